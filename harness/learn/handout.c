#include "harness/learn/handout.h"

#include "harness/learn/terminal.h"
#include "harness/support/str.h"
#include "reports/results_json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define CHECK_FILE "check.yaml"

static json_t *json_of(const Node *node) {
    if (node->kind == NODE_SCALAR) return node_is_blank(node) ? json_null() : json_string(node->text);
    json_t *json = node->kind == NODE_LIST ? json_array() : json_object();
    if (node->kind == NODE_LIST)
        FOR_EACH (item, node->items) json_array_append_new(json, json_of(*item));
    else
        FOR_EACH (pair, node->pairs) json_object_set_new(json, pair->key->text, json_of(pair->value));
    return json;
}

/* The check's program, with the files that are handed out as its sources. */
static json_t *program_of(const Exercise *exercise, const Job *broken) {
    json_t *program = json_of(exercise->check->program.node), *files = json_array();
    for (const char *const *key = vocabulary_source_keys; *key; key++) json_object_del(program, *key);
    json_object_del(program, "native");
    for (size_t i = 0; i < broken->build->sources.count; i++) {
        json_t *name = json_string(broken->build->sources.items[i].name);
        if (broken->c->program.sources.items[i].language == SOURCE_C)
            json_object_set_new(program, "native", name);
        else
            json_array_append_new(files, name);
    }
    json_object_set_new(program, "files", files);
    TextList classpath = exercise->check->program.classpath;
    if (classpath.count) json_object_set_new(program, "classpath", results_json_texts(classpath));
    return program;
}

/* JSON is YAML. The check's own name and reason might give the repair away. */
static const char *check_text(Pool *pool, const Exercise *exercise, const Job *broken) {
    json_t *c = json_of(exercise->check->node), *value;
    json_object_set_new(c, "name", json_string("the program is repaired"));
    json_object_set_new(c, "why", json_string(text_join(pool, str_split(pool, exercise->task, "\n"), " ")));
    json_object_set_new(c, "program", program_of(exercise, broken));
    TextList lines = {0};
    const char *key;
    json_object_foreach (c, key, value) {
        char *flow = pool_require(json_dumps(value, JSON_ENCODE_ANY));
        STR_ADDF(pool, &lines, "%s: %s", key, flow);
        free(flow);
    }
    json_decref(c);
    return pool_format(pool,
                       "# Repair the program until `spillway run " CHECK_FILE
                       "` passes. Leave this file as it is.\ncases:\n  - %s\n",
                       text_join(pool, lines, "\n    "));
}

static Status write_files(Pool *pool, const char *folder, const SourceReport *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *path = disk_join(pool, folder, files[i].name);
        if (disk_exists(path))
            return status_report(STATUS_BAD_INPUT, "%s exists already, so nothing was written", path);
    }
    if (mkdir(folder, 0777) != 0 && !disk_make_folders(pool, folder))
        return status_report(STATUS_BAD_INPUT, "cannot create %s: %s", folder, strerror(errno));
    for (size_t i = 0; i < count; i++) {
        const char *path = disk_join(pool, folder, files[i].name);
        if (!disk_write_text(path, files[i].text))
            return status_report(STATUS_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
        printf("Wrote %s\n", text_as(pool, path, TEXT_LINE));
    }
    return STATUS_OK;
}

Status handout_write(Pool *pool, const Exercise *exercise, const char *folder) {
    Vm vm;
    Status status = vm_open(pool, VM_DEFAULT, ".", &vm);
    if (status != STATUS_OK) return status;
    Job job = {.c = exercise->broken, .vm = &vm};
    if ((status = job_build_all(pool, (Jobs){&job, 1, 1}, 1)) != STATUS_OK) return status;
    if (!job.build) return status_report(STATUS_BROKEN, "the built-in VM %s", vm.probe.problem);
    LIST(SourceReport) files = {0};
    FOR_EACH (source, job.build->sources) *LIST_ADD(pool, files) = *source;
    *LIST_ADD(pool, files) = (SourceReport){CHECK_FILE, check_text(pool, exercise, &job)};
    if ((status = write_files(pool, folder, files.items, files.count)) != STATUS_OK) return status;
    terminal_put_prose(exercise->task);
    printf("\nCheck it with: spillway run %s\n",
           str_shell_quote(pool, text_as(pool, disk_join(pool, folder, CHECK_FILE), TEXT_LINE)));
    return STATUS_OK;
}
