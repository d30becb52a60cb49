/* describe.h: results in words. The text views differ in markup only, and all take their wording from here. */
#pragma once

#include "reports/results.h"

/* One labelled line. A text of several lines gives several, and those after the first have the label "". */
typedef struct {
    const char *label, *text;
} Detail;
typedef LIST(Detail) DetailList;

extern const char *const describe_status_words[CASE_STATUS_COUNT]; /* "PASS", "FAIL"... */

/* All there is to say of a case. `folder` is the output folder, as the reader would name it. */
DetailList describe_case(Pool *pool, const CaseReport *report, const char *folder);
char *describe_case_text(Pool *pool, const CaseReport *report, const char *folder); /* the same, as lines */
const char *describe_label(Pool *pool, const Detail *detail);                       /* padded, to go before its text */

const char *describe_reason(const CaseReport *report);                         /* the main one; never NULL */
const char *describe_name(Pool *pool, const CaseReport *report, bool with_vm); /* "NAME [VM]" */
const char *describe_place(Pool *pool, const CaseReport *report);              /* "FILE:LINE" */
char *describe_totals(Pool *pool, const Results *results);                     /* "5 cases: 4 passed, 1 failed" */
char *describe_incomplete(Pool *pool, const Results *results);
char *describe_sweep(Pool *pool, const SweepReport *sweep); /* "tried 20 of 305 points" */

/* A broken check as a reason; and the reasons that say more than the checks do. */
char *describe_check(Pool *pool, const CheckReport *check);
TextList describe_other_reasons(Pool *pool, const CaseReport *report);
