#include "harness/run/record.h"

#include "harness/support/digest.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define REPLAY_FOLDER "replay/"

enum { MOST_LEFT_FILES = 20, MOST_LEFT_MIB = 512 };

static bool keep(Recorder *recorder, CaseReport *report, const char *stream, const char *suffix, Bytes bytes) {
    if (!bytes.length) return true;
    const char *path = pool_format(recorder->pool, "cases/%s%s", report->replay, suffix);
    *LIST_ADD(recorder->pool, report->outputs) = (OutputReport){stream, path};
    return outdir_write(recorder->out, path, bytes.data, bytes.length);
}

static const char *quote_all(Pool *pool, TextList words) {
    TextList quoted = {0};
    FOR_EACH (word, words) str_add(pool, &quoted, str_shell_quote(pool, *word));
    return text_join(pool, quoted, " ");
}

/* A crash log or a heap dump, say. Links and devices are left behind. */
static bool keep_left_file(Recorder *recorder, CaseReport *report, const char *path) {
    struct stat file;
    if (lstat(path, &file) != 0 || !S_ISREG(file.st_mode) || !outdir_is_inside(disk_name_of(path))) return true;
    Pool scratch = {0};
    Bytes content = disk_read(&scratch, path, MOST_LEFT_MIB * MIB);
    const char *relative = pool_format(recorder->pool, "cases/%s.files/%s", report->replay, disk_name_of(path));
    const char *copy = content.data ? outdir_claim(recorder->out, relative) : NULL;
    if (copy && disk_write(copy, "", 0) && chmod(copy, file.st_mode & 0666) == 0 &&
        disk_write(copy, content.data, content.length))
        STR_ADDF(recorder->pool, &report->notes, "it left %s", copy);
    pool_free(&scratch);
    return copy || !content.data;
}

static bool keep_evidence(Recorder *recorder, Attempt *attempt) {
    char *command = pool_format(&attempt->scratch, "%s\n", quote_all(&attempt->scratch, attempt->launch.command));
    if (!keep(recorder, &attempt->report, "command", ".command", (Bytes){command, strlen(command)})) return false;
    TextList left = {0};
    disk_list(&attempt->scratch, attempt->launch.scratch, &left);
    for (size_t i = 0; i < left.count && i < MOST_LEFT_FILES; i++)
        if (!keep_left_file(recorder, &attempt->report, left.items[i])) return false;
    return true;
}

/* The copy is not named .yaml, lest a later run take it for a case file. NULL on failure. */
static const char *copy_case_file(Recorder *recorder, const Diag *file) {
    void **copy = table_slot(recorder->pool, &recorder->copies, file->path);
    if (*copy) return *copy;
    Digest digest = digest_begin();
    digest_add(&digest, file->text.data, file->text.length);
    char *path =
        pool_format(recorder->pool, REPLAY_FOLDER "%s.cases", digest_hex(recorder->pool, digest, DIGEST_DIGITS));
    return *copy = outdir_write(recorder->out, path, file->text.data, file->text.length) ? path : NULL;
}

/* One "key=value" field after another, each ended by NUL, because paths need not be UTF-8 as JSON must. */
static bool write_entry(Recorder *recorder, const Job *job, const RunOptions *options, Attempt *attempt) {
    Pool *pool = &attempt->scratch;
    const char *copy = copy_case_file(recorder, &job->c->file->diag);
    if (!copy) return false;
    Bytes entry = {0};
    FILE *stream = pool_require(open_memstream(&entry.data, &entry.length));
    fprintf(stream, "path=%s%cfolder=%s%ccopy=%s%c", job->c->file->diag.path, 0, job->c->file->folder, 0, copy, 0);
    fprintf(stream, "name=%s%cvm=%s%cworking-folder=%s%c", job->c->name, 0, job->vm->spec, 0, disk_resolve(pool, "."),
            0);
    fprintf(stream, "seed=%jd%cmax-memory=%jd%c", (intmax_t)attempt->seed, 0, (intmax_t)options->most_memory, 0);
    fprintf(stream, "max-output=%jd%c", (intmax_t)options->most_output, 0);
    if (job->build) fprintf(stream, "build=%s%c", job->build->key, 0);
    fclose(stream);
    bool written = outdir_write(recorder->out, pool_format(pool, REPLAY_FOLDER "%s", job->token),
                                pool_require(entry.data), entry.length);
    free(entry.data);
    return written;
}

static const char *rerun_command(Recorder *recorder, const Job *job) {
    const char *out = outdir_path(recorder->out);
    TextList words = {0};
    str_add_words(recorder->pool, &words, WORDS("spillway", "replay", job->token));
    if (!str_equal(out, RECORD_DEFAULT_OUT)) str_add_words(recorder->pool, &words, WORDS("--out", out));
    return quote_all(recorder->pool, words);
}

bool record_write(Recorder *recorder, const Job *job, const RunOptions *options, Attempt *attempt) {
    CaseReport *report = &attempt->report;
    const ProcessResult *process = &attempt->launch.process;
    report->rerun = rerun_command(recorder, job);
    bool failed_in_jvm = results_is_failure(report->status) && attempt->launch.folder;
    return write_entry(recorder, job, options, attempt) && keep(recorder, report, "stdout", ".stdout", process->out) &&
           keep(recorder, report, "stderr", ".stderr", process->err) &&
           (!attempt->launch.heap_dump || keep_left_file(recorder, report, attempt->launch.heap_dump)) &&
           (!failed_in_jvm || keep_evidence(recorder, attempt));
}

static const char *field(Bytes entry, const char *key) {
    for (const char *at = entry.data; at < entry.data + entry.length; at += strlen(at) + 1)
        if (str_starts(at, key) && at[strlen(key)] == '=') return at + strlen(key) + 1;
    return NULL;
}

static bool number_field(Bytes entry, const char *key, int64_t *number) {
    return field(entry, key) && units_parse_integer(field(entry, key), 0, INT64_MAX, number);
}

Status record_read(Pool *pool, const char *out_path, const char *token, Record *record) {
    const char *path = pool_format(pool, "%s/" REPLAY_FOLDER "%s", out_path, token);
    Bytes entry = strchr(token, '/') ? (Bytes){0} : disk_read(pool, path, SIZE_MAX);
    if (!entry.data)
        return status_report(STATUS_BAD_INPUT,
                             "there is no token `%s` in %s\n"
                             "help: name the run's folder with --out; a folder holds only the tokens of its last run",
                             token, out_path);
    const char *copy = field(entry, "copy");
    *record = (Record){.path = field(entry, "path"),
                       .folder = field(entry, "folder"),
                       .text = copy ? disk_read(pool, disk_join(pool, out_path, copy), SIZE_MAX) : (Bytes){0},
                       .name = field(entry, "name"),
                       .vm = field(entry, "vm"),
                       .working_folder = field(entry, "working-folder"),
                       .build_key = field(entry, "build"),
                       .options = job_default_options()};
    RunOptions *options = &record->options;
    bool whole = record->path && record->folder && record->text.data && record->name && record->vm &&
                 record->working_folder && number_field(entry, "seed", &options->seed) &&
                 number_field(entry, "max-memory", &options->most_memory) &&
                 number_field(entry, "max-output", &options->most_output);
    return whole ? STATUS_OK : status_report(STATUS_BAD_INPUT, "%s is damaged; run the case again", path);
}
