/* export.h: runs lessons, and writes each as a page that needs nothing but a browser, with an index of them. */
#pragma once

#include "harness/learn/course.h"

/* STATUS_FAILED if a run belied its lesson, which its page then says. */
Status export_lessons(const Course *course, Lessons lessons, const char *folder);
