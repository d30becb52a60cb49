/* sample.h: made-up results for the tests of the views, and a scratch folder to write them to. */
#pragma once

#include "reports/results.h"

/* Markup, control bytes, invalid UTF-8, and lines that look like TAP and like workflow commands. */
extern const char sample_hostile_text[];

CaseReport *sample_add_case(Results *results, const char *name, const char *vm, CaseStatus status);

/* A failed case with every field set, and with coverage. Each text holds `text`. Its output is "logs/ORDER.txt". */
CaseReport *sample_add_full_case(Results *results, const char *text, const char *vm);

/* Writes the reports to `folder`, and `output` to each file that a case names. */
bool sample_write(Results *results, const char *folder, const char *output);

/* cmocka fixtures: the test runs in an empty folder, and its state is a fresh Results. */
int sample_setup(void **state);
int sample_teardown(void **state);
#define SAMPLE_TEST(test) cmocka_unit_test_setup_teardown(test, sample_setup, sample_teardown)

const char *sample_read(Results *results, const char *path); /* "" if there is no such file */
void sample_put(const char *path, const char *text);
