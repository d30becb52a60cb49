/* terminal.h: takes a reader through a lesson on standard output. It asks and pauses only at a terminal. */
#pragma once

#include "harness/learn/course.h"

/* `answers` are used for the first questions, in place of asking. STATUS_FAILED if a run belied the lesson. */
Status terminal_teach(const Course *course, const Lesson *lesson, TextList answers);

/* Fills paragraphs to the width of a page. */
void terminal_put_prose(const char *text);
