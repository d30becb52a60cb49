#include "harness/cases/vocabulary.h"

#include "faults/sweep/protocol.h"

#include <stddef.h>

#define LIMITS "heap", "young", "stack", "metaspace", "permgen", "direct"
#define REGIONS "stack", "heap", "metaspace", "permgen", "direct", "native"
#define SOURCES "java", "files", "jasm"
#define ERROR_DETAILS "region", "message", "in", "thread", "caught"
#define CONDITION "java", "vm", "gc"
#define ADJUSTABLE "why", "limits", "flags", "faults", "expect", "timeout", "known-failure"

const char *const vocabulary_file_keys[] = {"defaults", "cases", "lesson", NULL};
const char *const vocabulary_case_keys[] = {"name",  "tags",     "program",   ADJUSTABLE, "gc",
                                            "sweep", "requires", "overrides", "matrix",   NULL};
const char *const vocabulary_program_keys[] = {SOURCES, "main", "classpath", "args", "stdin", "native", NULL};
const char *const vocabulary_limit_keys[] = {LIMITS, NULL};
const char *const vocabulary_fault_keys[] = {"exhaust", "fail", "at", "leave", "request", "times", "until", NULL};
const char *const vocabulary_trigger_keys[] = {"method", "line", "call", NULL};
const char *const vocabulary_expect_keys[] = {"error", ERROR_DETAILS, "exit", "stdout", "stderr", NULL};
const char *const vocabulary_error_details[] = {ERROR_DETAILS, NULL};
const char *const vocabulary_source_keys[] = {SOURCES, NULL};
const char *const vocabulary_sweep_keys[] = {"class",   "regions",    "times",         "all",     "budget", "include",
                                             "exclude", "every-call", "jdk-internals", "fail-on", "known",  NULL};
const char *const vocabulary_condition_keys[] = {CONDITION, NULL};
const char *const vocabulary_override_keys[] = {"when", "requires", CONDITION, ADJUSTABLE, NULL};
const char *const vocabulary_axis_keys[] = {"gc", "flags", "limits", LIMITS, NULL};
const char *const vocabulary_variant_keys[] = {"name", "gc", "requires", ADJUSTABLE, LIMITS, NULL};
const char *const vocabulary_known_failure_keys[] = {"reason", "when", CONDITION, NULL};
const char *const vocabulary_lesson_keys[] = {"title", "parts", "summary", "exercise", NULL};
const char *const vocabulary_lesson_part_keys[] = {"heading", "text",   "case", "vms",  "ask",
                                                   "choices", "answer", "show", "then", NULL};
const char *const vocabulary_exercise_keys[] = {"task", "broken", "check", NULL};

const char *const vocabulary_lesson_vms[] = {"builtin", "builtin:jdk6", "builtin:jdk7", "stock", NULL};
const char *const vocabulary_lesson_views[] = {"bytecodes", "constants", "collections", "stderr", NULL};
const char *const vocabulary_regions[] = {REGIONS, NULL};
const char *const vocabulary_expected_regions[] = {REGIONS, "none", NULL};
const char *const vocabulary_exhaustibles[] = {"stack", "heap", "metaspace", "permgen", "direct", "intern", NULL};
const char *const vocabulary_sweep_times[] = {"1", "once", "always", NULL};
const char *const vocabulary_finding_kinds[] = {FINDING_KIND_NAMES, NULL};
const char *const vocabulary_releases[] = {"error", "return", "exit", NULL};
const char *const vocabulary_errors[] = {"StackOverflowError", "OutOfMemoryError", "none", NULL};
const char *const vocabulary_collectors[] = {"serial", "parallel", "g1", "cms", "zgc", "shenandoah", "epsilon", NULL};
const char *const vocabulary_vms[] = {"builtin", "builtin:jdk6", "builtin:jdk7", "hotspot",
                                      "zero",    "openj9",       "stock",        NULL};
