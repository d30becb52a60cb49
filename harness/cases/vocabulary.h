/* vocabulary.h: every key and fixed word of a case file. A test keeps case.schema.json in step with these.
 * Each array ends with NULL. */
#pragma once

typedef enum { LIMIT_HEAP, LIMIT_YOUNG, LIMIT_STACK, LIMIT_METASPACE, LIMIT_PERMGEN, LIMIT_DIRECT, LIMIT_COUNT } Limit;

extern const char *const vocabulary_file_keys[];
extern const char *const vocabulary_case_keys[]; /* "name" is first; `defaults` takes the rest */
extern const char *const vocabulary_program_keys[];
extern const char *const vocabulary_limit_keys[]; /* indexed by Limit */
extern const char *const vocabulary_fault_keys[];
extern const char *const vocabulary_trigger_keys[];
extern const char *const vocabulary_expect_keys[];
extern const char *const vocabulary_error_details[]; /* the `expect` keys that describe the error */
extern const char *const vocabulary_source_keys[];   /* the `program` keys of which there may be one */
extern const char *const vocabulary_sweep_keys[];
extern const char *const vocabulary_condition_keys[];
extern const char *const vocabulary_override_keys[];
extern const char *const vocabulary_axis_keys[];
extern const char *const vocabulary_variant_keys[];
extern const char *const vocabulary_known_failure_keys[];
extern const char *const vocabulary_lesson_keys[];
extern const char *const vocabulary_lesson_part_keys[];
extern const char *const vocabulary_exercise_keys[];

extern const char *const vocabulary_lesson_vms[]; /* the default is first */
extern const char *const vocabulary_lesson_views[];
extern const char *const vocabulary_regions[];
extern const char *const vocabulary_expected_regions[];
extern const char *const vocabulary_exhaustibles[];
extern const char *const vocabulary_sweep_times[];
extern const char *const vocabulary_finding_kinds[]; /* indexed by FindingKind */
extern const char *const vocabulary_releases[];
extern const char *const vocabulary_errors[];
extern const char *const vocabulary_collectors[];
extern const char *const vocabulary_vms[];
