/* case.h: a validated case, and the files that cases come from. docs/case-files.md gives the format.
 * Fixed words, such as regions, are spelled as in vocabulary.h. Text that a case does not give is NULL. */
#pragma once

#include "harness/cases/condition.h"
#include "harness/cases/vocabulary.h"

#define CASE_UNSET (-1)  /* a number that the case does not give */
#define CASE_ALWAYS (-1) /* `times: always` */

typedef enum { SOURCE_JAVA, SOURCE_JASM, SOURCE_C } Language;

typedef struct {
    Language language;
    const Node *node; /* the inline text, or the name of the file */
    const char *path; /* absolute; NULL if the text is inline */
} Source;

typedef struct {
    const Node *node;
    LIST(Source) sources;
    const char *main;
    TextList classpath; /* absolute, with wildcards expanded */
    TextList args;
    const char *input;
} Program;

/* Entry to `method`, or `line` of `file`, or else entry to main. */
typedef struct {
    const char *method, *file;
    int64_t line, call;
} Trigger;

typedef struct {
    bool exhausts;      /* `exhaust` rather than `fail` */
    const char *target; /* a region, or "intern" */
    Trigger at;
    const char *until;
    int64_t leave, request, times;
} Fault;

typedef struct {
    const char *error; /* the simple class name; NULL for none */
    const char *region, *message, *thread;
    TextList in;
    int caught, exit;
    TextList out, err;
} Expect;

typedef struct {
    const char *class_name;
    TextList regions;
    bool always, all, every_call, jdk_internals;
    double budget;
    TextList include, exclude, fail_on, known;
} Sweep;

#define SWEEP_DEFAULT_BUDGET_SECONDS 60.0

typedef struct {
    Condition when;
    const Node *changes;
} Override;

typedef struct CaseFile CaseFile;
typedef struct Lesson Lesson;

typedef struct {
    CaseFile *file;
    const Node *node;      /* with defaults and its variant merged in */
    const char *name;      /* with its variant of the matrix */
    const char *base_name; /* as written */
    uint32_t line;
    const char *why;
    TextList tags;
    Program program;
    int64_t limits[LIMIT_COUNT];
    const char *gc;
    TextList flags;
    LIST(Fault) faults;
    Expect expect;
    Sweep *sweep;
    double timeout;
    Condition requirement;
    LIST(Override) overrides;
    const char *known_failure;
    Condition known_failure_when;
} Case;

struct CaseFile {
    Diag diag;          /* holds the path as given, and the text */
    const char *folder; /* absolute; paths in the file start from here */
    LIST(Case) cases;
    Lesson *lesson; /* NULL if it has none */
};

typedef LIST(CaseFile *) CaseFiles;

/* Parses the text of a case file. It is good if `diag.errors` is 0; otherwise the mistakes are on `messages`. */
CaseFile *case_file_parse(Pool *pool, const char *path, const char *folder, Bytes text, FILE *messages);

/* Loads the files named and the YAML files below the folders named, each once.
 * Gives false if any is bad, having reported every mistake on stderr. */
bool case_file_load_all(Pool *pool, TextList paths, CaseFiles *files);

/* The case with the overrides that match a platform merged in. Mistakes count in its file's `diag`. */
const Case *case_for_platform(const Case *c, const Platform *platform);
