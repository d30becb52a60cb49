/* record.h: what a run keeps of each case in its output folder, beside the reports.
 * Files are named by the case's token, so no text of a user's can steer a path. */
#pragma once

#include "harness/run/attempt.h"
#include "reports/outdir.h"

/* All that `spillway replay` needs to run a case again, even after its file has changed. */
typedef struct {
    const char *path, *folder; /* as in CaseFile */
    Bytes text;
    const char *name;
    const char *vm, *working_folder;
    const char *build_key; /* NULL if nothing was compiled */
    RunOptions options;
} Record;

typedef struct {
    Pool *pool;
    OutDir *out;
    const char *journal; /* its path, once there is one */
    Table copies;        /* of case files, by path */
} Recorder;

/* Keeps the record, the program's output and, after a failure, its command and the files that it left.
 * Adds them and the command to rerun it to the attempt's report. Gives false after reporting the cause. */
bool record_write(Recorder *recorder, const Job *job, const RunOptions *options, Attempt *attempt);

Status record_read(Pool *pool, const char *out_path, const char *token, Record *record);

#define RECORD_DEFAULT_OUT "spillway-out"
