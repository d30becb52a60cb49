/* course.h: lessons made ready to run, and the runs of their parts. */
#pragma once

#include "harness/cases/lesson.h"
#include "harness/run/job.h"

#include <jansson.h>

typedef LIST(const Lesson *) Lessons;

typedef struct {
    Pool *pool;
    Table vms; /* by the name that lessons give them */
    Jobs jobs;
    LIST(const LessonPart *) owners; /* of each job */
} Course;

/* One case of a part, on one of its VMs. */
typedef struct {
    const char *label;   /* the VM and the flags that matter */
    const char *outcome; /* how it ended, as a sentence */
    const char *out, *err;
    const char *diagnosis; /* may be NULL */
    const char *surprise;  /* NULL if it went as the lesson says */
    json_t *steps;         /* of the memory map; empty unless it was recorded. The caller releases it */
} LessonRun;

/* Opens the VMs and compiles every program. */
Status course_prepare(Course *course, Lessons lessons);

/* A part's jobs, in order. There is at least one. */
Jobs course_jobs(const Course *course, const LessonPart *part);

/* The part's sources; NULL if it has none. */
const Build *course_program(const Course *course, const LessonPart *part);

/* The map is recorded if a view needs it, or with `for_map`. Gives false after an interrupt or a reported failure. */
bool course_run(const Course *course, const LessonPart *part, const Job *job, bool for_map, LessonRun *run);

/* How a job will be run: "built-in VM, -Xmx16m". */
const char *course_label(Pool *pool, const Job *job);
