/* lesson.h: the `lesson` of a case file, which strings its cases together for `spillway learn`.
 * docs/learn.md gives the format. Text that is not given is NULL. */
#pragma once

#include "harness/cases/case.h"

#define LESSON_STOCK_VM "stock" /* the JDK whose class library the built-in VM runs */

typedef LIST(const Case *) CaseList;

typedef struct {
    const char *heading, *text;
    CaseList cases; /* one, or the variants of its matrix */
    TextList vms;   /* at least one */
    const char *question;
    TextList choices;
    int64_t answer; /* from 1; 0 if there are no choices */
    TextList shows; /* of vocabulary_lesson_views */
    const char *explanation;
} LessonPart;

typedef struct {
    const char *task;
    const Case *broken; /* whose program is handed out */
    const Case *check;  /* whose limits and expectations the repair must meet */
} Exercise;

struct Lesson {
    const char *name; /* of its file, without the extension */
    const char *title, *summary;
    LIST(LessonPart) parts;
    Exercise *exercise;
};

/* Once all of the file's cases are read. Mistakes go to its diag. */
Lesson *lesson_parse(CaseFile *file, const Node *node);
