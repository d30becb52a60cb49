/* case_file.c: finds case files, and turns the documents of each into its cases. */
#include "harness/cases/case_parse.h"
#include "harness/cases/field.h"
#include "harness/cases/lesson.h"
#include "harness/support/status.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <errno.h>
#include <string.h>

enum { MOST_FILE_MIB = 16, MOST_CASES = 100000, MOST_EXPANDED_VALUES = 8000000, MOST_ERRORS = 10000 };

typedef struct {
    CaseFile *file;
    Table lines_by_name;
} Loader;

/* What a file comes to with defaults, matrices and overrides expanded. */
typedef struct {
    size_t cases, values;
} Expansion;

static size_t count_values(const Node *node) {
    size_t count = 1;
    if (node_is(node, NODE_LIST))
        FOR_EACH (item, node->items) count += count_values(*item);
    if (node_is(node, NODE_MAPPING))
        FOR_EACH (pair, node->pairs) count += 1 + count_values(pair->value);
    return count;
}

static void weigh_case(Expansion *sum, const Node *defaults, const Node *written) {
    Pool scratch = {0};
    const Node *node = case_overlay(&scratch, defaults, written), *overrides = node_get(node, "overrides");
    size_t variants = case_matrix_count(&scratch, node);
    size_t entries = node_is(overrides, NODE_MAPPING) ? overrides->pairs.count : node_items(&scratch, overrides).count;
    sum->cases += variants;
    sum->values += (count_values(node) - count_values(node_get(node, "matrix"))) * variants * (1 + entries);
    pool_free(&scratch);
}

static bool is_within_limits(Diag *diag, Expansion sum, Span span) {
    if (sum.cases > MOST_CASES)
        diag_error(diag, span, "past the limit of %d cases in a file", MOST_CASES);
    else if (sum.values > MOST_EXPANDED_VALUES)
        diag_error(diag, span, "past the limit of %d values in a file's expanded cases", MOST_EXPANDED_VALUES);
    else
        return true;
    diag_help(diag, "split the file");
    return false;
}

/* Defaults, matrices and overrides multiply the work as aliases do, so all of it is weighed before any is done. */
static bool admit(Diag *diag, NodeList documents) {
    Expansion sum = {0};
    FOR_EACH (document, documents) {
        const Node *defaults = node_get(*document, "defaults");
        NodeList cases = node_items(diag->pool, node_get(*document, "cases"));
        FOR_EACH (c, cases) {
            weigh_case(&sum, defaults, *c);
            if (!is_within_limits(diag, sum, (*c)->span)) return false;
        }
    }
    return true;
}

static void check_name_is_new(Loader *loader, const Case *c, const Node *written) {
    Diag *diag = &loader->file->diag;
    void **first = table_slot(diag->pool, &loader->lines_by_name, c->name);
    if (!*first) {
        *first = (void *)written;
        return;
    }
    diag_error(diag, node_get(c->node, "name")->span, "repeated case name `%s`", c->name);
    diag_help(diag, "the case on line %u has it too; reports tell cases apart by name",
              ((const Node *)*first)->span.line);
}

static void add_variant(Loader *loader, const Variant *variant, const Node *written) {
    Pool *pool = loader->file->diag.pool;
    Case c = case_parse(loader->file, variant->node);
    case_override_parse_all(&c);
    if (!c.name) return;
    if (variant->label) c.name = pool_format(pool, "%s [%s]", c.name, variant->label);
    c.line = written->span.line;
    check_name_is_new(loader, &c, written);
    *LIST_ADD(pool, loader->file->cases) = c;
}

/* Gives false if the rest of the file is not to be read. */
static bool add_case(Loader *loader, const Node *defaults, const Node *written) {
    Diag *diag = &loader->file->diag;
    if (written->kind != NODE_MAPPING) {
        diag_error(diag, written->span, "a case must be a mapping");
        diag_help(diag, "give it `name:` and `program:`");
        return diag->errors < MOST_ERRORS;
    }
    const Node *node = case_overlay(diag->pool, defaults, written);
    Variants variants = case_matrix_expand(diag, node);
    FOR_EACH (variant, variants) add_variant(loader, variant, written);
    return diag->errors < MOST_ERRORS;
}

static const Node *without_extensions(Pool *pool, const Node *document) {
    if (!node_is(document, NODE_MAPPING)) return document;
    Node *kept = node_new(pool, NODE_MAPPING, document->span);
    FOR_EACH (pair, document->pairs)
        if (!str_starts(pair->key->text, "x-")) *LIST_ADD(pool, kept->pairs) = *pair;
    return kept;
}

static bool add_document(Loader *loader, const Node *written) {
    Diag *diag = &loader->file->diag;
    const Node *document =
        field_as_mapping(diag, without_extensions(diag->pool, written), "a case file", vocabulary_file_keys);
    const Node *defaults = node_get(document, "defaults");
    field_mapping(diag, document, "defaults", vocabulary_case_keys + 1);
    if (!node_is(defaults, NODE_MAPPING)) defaults = NULL;
    if (defaults && !node_find(document, "cases")) {
        diag_error(diag, document->span, "these `defaults` have no `cases`");
        diag_help(diag, "defaults hold within their own YAML document; remove any `---` between the two");
    }
    NodeList cases = node_items(diag->pool, node_get(document, "cases"));
    FOR_EACH (c, cases)
        if (!add_case(loader, defaults, *c)) return false;
    return true;
}

static void add_lesson(CaseFile *file, NodeList documents) {
    FOR_EACH (document, documents) {
        const Node *node = node_get(*document, "lesson");
        if (node && file->lesson) diag_error(&file->diag, node->span, "a file can have only one `lesson`");
        if (node) file->lesson = lesson_parse(file, node);
    }
}

CaseFile *case_file_parse(Pool *pool, const char *path, const char *folder, Bytes text, FILE *messages) {
    CaseFile *file = POOL_NEW(pool, CaseFile);
    file->diag = (Diag){.pool = pool, .stream = messages, .path = path, .text = text};
    file->folder = folder;
    Loader loader = {.file = file};
    NodeList documents = node_parse(&file->diag);
    if (!admit(&file->diag, documents)) return file;
    FOR_EACH (document, documents)
        if (!add_document(&loader, *document)) break;
    if (!file->cases.count && !file->diag.errors) {
        diag_error(&file->diag, (Span){1, 1, 1}, "this file has no `cases`");
        diag_help(&file->diag, "`spillway init` writes a case to start from");
    }
    add_lesson(file, documents);
    return file;
}

static bool load_file(Pool *pool, const char *path, CaseFiles *files) {
    Bytes text = disk_read(pool, path, MOST_FILE_MIB * MIB);
    if (!text.data) {
        if (errno == EFBIG)
            status_report(STATUS_BAD_INPUT, "%s is past the limit of %d MiB for a case file", path, MOST_FILE_MIB);
        else
            status_report(STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
        return false;
    }
    CaseFile *file = case_file_parse(pool, path, disk_resolve(pool, disk_folder_of(pool, path)), text, stderr);
    *LIST_ADD(pool, *files) = file;
    return file->diag.errors == 0;
}

static bool is_yaml(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".yaml") == 0 || strcasecmp(extension, ".yml") == 0);
}

static bool find_in_folder(Pool *pool, const char *folder, TextList *found) {
    TextList all = {0};
    size_t before = found->count;
    if (!disk_list_tree(pool, folder, &all)) {
        status_report(STATUS_BAD_INPUT, "cannot list all of %s: %s", folder, strerror(errno));
        return false;
    }
    FOR_EACH (path, all)
        if (is_yaml(*path)) str_add(pool, found, *path);
    if (found->count == before) status_report(STATUS_BAD_INPUT, "there is no .yaml or .yml file in %s", folder);
    return found->count > before;
}

bool case_file_load_all(Pool *pool, TextList paths, CaseFiles *files) {
    bool good = true;
    TextList found = {0};
    FOR_EACH (path, paths) {
        if (disk_is_folder(*path))
            good &= find_in_folder(pool, *path, &found);
        else
            str_add(pool, &found, *path);
    }
    Table loaded = {0};
    FOR_EACH (path, found) {
        const char *resolved = disk_resolve(pool, *path);
        void **seen = table_slot(pool, &loaded, resolved ? resolved : *path);
        if (!*seen) good &= load_file(pool, *path, files);
        *seen = files;
    }
    return good;
}
