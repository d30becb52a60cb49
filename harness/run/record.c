#include "harness/run/record.h"

#include "harness/support/digest.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REPLAY_FOLDER "replay/"
#define JOURNAL_SUFFIX ".tokens"

enum { MOST_LEFT_FILES = 20 };

static bool cannot_write(const char *path) {
    status_report(STATUS_BROKEN, "cannot write %s: %s", path, strerror(errno));
    return false;
}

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
    if (lstat(path, &file) != 0 || !S_ISREG(file.st_mode) || access(path, R_OK) != 0 ||
        !outdir_is_inside(disk_name_of(path)))
        return true;
    const char *copy = outdir_claim(
        recorder->out, pool_format(recorder->pool, "cases/%s.files/%s", report->replay, disk_name_of(path)));
    if (!copy) return false;
    if (!disk_move(path, copy)) return cannot_write(copy);
    STR_ADDF(recorder->pool, &report->notes, "it left %s", copy);
    return true;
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

static void put_field(FILE *journal, const char *key, const char *value) { fprintf(journal, "%s=%s%c", key, value, 0); }

/* An entry is "key=value" fields and then an empty one, each ended by NUL: paths need not be UTF-8, as JSON must. */
static void put_entry(FILE *journal, const Job *job, const RunOptions *options, Attempt *attempt, const char *copy) {
    Pool *pool = &attempt->scratch;
    put_field(journal, "token", job->token);
    put_field(journal, "path", job->c->file->diag.path);
    put_field(journal, "folder", job->c->file->folder);
    put_field(journal, "copy", copy);
    put_field(journal, "name", job->c->name);
    put_field(journal, "vm", job->vm->spec);
    put_field(journal, "working-folder", disk_absolute(pool, "."));
    put_field(journal, "seed", pool_format(pool, "%" PRId64, attempt->seed));
    put_field(journal, "max-memory", pool_format(pool, "%" PRId64, options->most_memory));
    put_field(journal, "max-output", pool_format(pool, "%" PRId64, options->most_output));
    if (job->build) put_field(journal, "build", job->build->key);
    fputc(0, journal);
}

/* One journal for the run costs far less than a file for each case. It is named by its first token, so that the
 * journals of merged runs can lie side by side. */
static bool write_entry(Recorder *recorder, const Job *job, const RunOptions *options, Attempt *attempt) {
    if (!recorder->journal)
        recorder->journal =
            outdir_claim(recorder->out, pool_format(recorder->pool, REPLAY_FOLDER "%s" JOURNAL_SUFFIX, job->token));
    const char *copy = recorder->journal ? copy_case_file(recorder, &job->c->file->diag) : NULL;
    if (!copy) return false;
    FILE *journal = fopen(recorder->journal, "ae");
    if (!journal) return cannot_write(recorder->journal);
    put_entry(journal, job, options, attempt, copy);
    bool whole = !ferror(journal);
    return (fclose(journal) == 0 && whole) || cannot_write(recorder->journal);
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

static Bytes find_entry(Pool *pool, const char *out_path, const char *token) {
    TextList files = {0};
    disk_list(pool, disk_join(pool, out_path, REPLAY_FOLDER), &files);
    FOR_EACH (file, files) {
        Bytes rest = str_ends(*file, JOURNAL_SUFFIX) ? disk_read(pool, *file, SIZE_MAX) : (Bytes){0};
        for (char *end; rest.length && (end = memmem(rest.data, rest.length, "\0\0", 2));) {
            Bytes entry = {rest.data, end + 2 - rest.data};
            if (str_equal(field(entry, "token"), token)) return entry;
            rest = (Bytes){rest.data + entry.length, rest.length - entry.length};
        }
    }
    return (Bytes){0};
}

Status record_read(Pool *pool, const char *out_path, const char *token, Record *record) {
    Bytes entry = find_entry(pool, out_path, token);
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
    return whole ? STATUS_OK
                 : status_report(STATUS_BAD_INPUT, "the record of `%s` is damaged; run the case again", token);
}
