/* case_program.c: the `program` of a case, with its paths resolved and checked. */
#include "harness/cases/case_parse.h"
#include "harness/cases/field.h"
#include "harness/support/str.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* The absolute path for `text`, which `scalar` holds; NULL after reporting that nothing can be read there. */
static const char *find_path(CaseFile *file, const Node *scalar, const char *text) {
    const char *path = disk_join(file->diag.pool, file->folder, text);
    if (access(path, R_OK) == 0) return path;
    diag_error(&file->diag, scalar->span, "cannot read `%s`: %s", text, strerror(errno));
    diag_help(&file->diag, "paths start from the case file's folder, %s", file->folder);
    return NULL;
}

static void add_file(Case *c, Language language, const Node *scalar) {
    const char *path = find_path(c->file, scalar, scalar->text);
    if (path) *LIST_ADD(c->file->diag.pool, c->program.sources) = (Source){language, scalar, path};
}

/* Inline text, unless it is one line that ends like the name of a file. */
static void add_source(Case *c, Language language, const char *key, const char *extension) {
    const Node *scalar = field_scalar(&c->file->diag, c->program.node, key);
    if (!scalar) return;
    if (str_ends(scalar->text, extension) && !strchr(scalar->text, '\n'))
        add_file(c, language, scalar);
    else
        *LIST_ADD(c->file->diag.pool, c->program.sources) = (Source){language, scalar, NULL};
}

static void parse_files(Case *c) {
    Diag *diag = &c->file->diag;
    NodeList files = field_scalars(diag, c->program.node, "files");
    FOR_EACH (file, files) {
        bool assembly = str_ends((*file)->text, ".jasm");
        if (assembly || str_ends((*file)->text, ".java")) {
            add_file(c, assembly ? SOURCE_JASM : SOURCE_JAVA, *file);
            continue;
        }
        diag_error(diag, (*file)->span, "`%s` is not a `.java` or `.jasm` file", (*file)->text);
        diag_help(diag, "compiled code goes in `classpath`, and C in `native`");
    }
}

static void add_classpath_entry(Case *c, const Node *scalar, const char *entry) {
    Pool *pool = c->file->diag.pool;
    bool wildcard = str_index(disk_name_of(entry), WORDS("*", "*.jar")) >= 0;
    const char *path = find_path(c->file, scalar, wildcard ? disk_folder_of(pool, entry) : entry);
    if (!path) return;
    if (!wildcard) {
        str_add(pool, &c->program.classpath, path);
        return;
    }
    TextList children = {0};
    disk_list(pool, path, &children);
    FOR_EACH (child, children)
        if (str_ends(*child, ".jar") || str_ends(*child, ".JAR")) str_add(pool, &c->program.classpath, *child);
}

static void parse_classpath(Case *c) {
    Diag *diag = &c->file->diag;
    NodeList scalars = field_scalars(diag, c->program.node, "classpath");
    FOR_EACH (scalar, scalars) {
        TextList entries = str_split(diag->pool, (*scalar)->text, ":\n");
        FOR_EACH (entry, entries) add_classpath_entry(c, *scalar, *entry);
    }
}

static void parse_main(Case *c) {
    Diag *diag = &c->file->diag;
    const Node *main = field_scalar(diag, c->program.node, "main");
    if (!main) return;
    c->program.main = main->text;
    if (*main->text && !strchr("-@", main->text[0]) && !strpbrk(main->text, " /")) return;
    diag_error(diag, main->span, "`%s` is not the name of a class", main->text);
    diag_help(diag, "write it as in `com.example.Main`");
}

/* Gives whether the program has a source of its own. */
static bool check_one_kind(Case *c) {
    Diag *diag = &c->file->diag;
    const char *kind = NULL;
    FOR_EACH (pair, c->program.node->pairs) {
        const char *key = pair->key->text;
        if (str_index(key, vocabulary_source_keys) < 0 || !node_get(c->program.node, key)) continue;
        if (kind) {
            diag_error(diag, pair->key->span, "a program cannot have both `%s` and `%s`", kind, key);
            diag_help(diag, "keep one; `files` can list several sources, in Java and in assembly");
        }
        kind = key;
    }
    return kind;
}

void case_program_parse(Case *c) {
    Diag *diag = &c->file->diag;
    Program *program = &c->program;
    size_t errors = diag->errors;
    program->node = field_mapping(diag, c->node, "program", vocabulary_program_keys);
    bool has_source = program->node && check_one_kind(c);
    add_source(c, SOURCE_JAVA, "java", ".java");
    add_source(c, SOURCE_JASM, "jasm", ".jasm");
    parse_files(c);
    parse_main(c);
    bool runnable = program->sources.count || program->main || (program->node && c->sweep && c->sweep->class_name);
    if (!runnable && diag->errors == errors) {
        diag_error(diag, (program->node ? program->node : c->node)->span, "this case has no `program` to run");
        diag_help(diag, "give `program` one of `java`, `files`, `jasm` and `main`");
    }
    add_source(c, SOURCE_C, "native", ".c");
    parse_classpath(c);
    if (!has_source && !program->classpath.count) str_add(diag->pool, &program->classpath, c->file->folder);
    program->args = field_texts(diag, program->node, "args");
    program->input = field_text(diag, program->node, "stdin");
}
