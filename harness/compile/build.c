#include "harness/compile/build.h"

#include "harness/compile/cache.h"
#include "harness/compile/javac.h"
#include "harness/compile/native.h"
#include "harness/support/digest.h"
#include "harness/support/place.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SOURCE_MIB = 64 };

/* Constants of the class path are copied into what is compiled against it. */
static const char *stamp_classpath_entry(BuildSet *set, const char *entry) {
    void **stamp = table_slot(set->pool, &set->classpath_stamps, entry);
    if (*stamp) return *stamp;
    Pool scratch = {0};
    TextList files = {0};
    Digest digest = digest_begin();
    if (!disk_list_tree(&scratch, entry, &files)) digest_add_stamp(&digest, entry);
    FOR_EACH (file, files)
        if (str_ends(*file, ".class")) digest_add_stamp(&digest, *file);
    pool_free(&scratch);
    return *stamp = (void *)digest_hex(set->pool, digest, DIGEST_DIGITS);
}

/* NULL after reporting why not. */
static const char *read_source(const Case *c, const Source *source) {
    if (!source->path) return source->node->text;
    Diag *diag = &c->file->diag;
    Bytes text = disk_read(diag->pool, source->path, MOST_SOURCE_MIB * MIB);
    if (text.data && strlen(text.data) == text.length) return text.data;
    diag_error(diag, source->node->span, "cannot read `%s`: %s", source->node->text,
               text.data ? "it is not UTF-8 text" : strerror(errno));
    return NULL;
}

static bool describe(BuildSet *set, Build *build) {
    const Program *program = &build->owner->program;
    Digest digest = digest_begin();
    digest_add_text(&digest, build->toolchain->name);
    FOR_EACH (entry, program->classpath) digest_add_text(&digest, stamp_classpath_entry(set, *entry));
    FOR_EACH (source, program->sources) {
        SourceReport report = {source->path ? disk_name_of(source->path) : "", read_source(build->owner, source)};
        if (!report.text) return false;
        digest_add_number(&digest, source->language);
        digest_add_text(&digest, report.name);
        digest_add_text(&digest, report.text);
        if (source->language == SOURCE_C) native_add_inputs(set->pool, source, &digest);
        *LIST_ADD(set->pool, build->sources) = report;
    }
    build->key = digest_hex(set->pool, digest, DIGEST_DIGITS);
    return true;
}

Status build_request(BuildSet *set, const Case *c, const Vm *vm, const Build **build) {
    *build = NULL;
    if (!c->program.sources.count) return STATUS_OK;
    void **toolchain = table_slot(set->pool, &set->toolchains, vm->spec);
    if (!*toolchain && !(*toolchain = javac_choose_toolchain(set->pool, vm))) return STATUS_BROKEN;
    Build *fresh = POOL_NEW(set->pool, Build);
    *fresh = (Build){.owner = c, .toolchain = *toolchain};
    if (!describe(set, fresh)) return STATUS_BAD_INPUT;
    void **known = table_slot(set->pool, &set->by_key, fresh->key);
    if (!*known) *known = *LIST_ADD(set->pool, set->builds) = fresh;
    *build = *known;
    return STATUS_OK;
}

void build_report_mistake(Build *build, size_t index, Span place, const char *message) {
    const Source *source = &build->owner->program.sources.items[index];
    Diag *yaml = &build->owner->file->diag, *diag = yaml;
    Span span = source->node->span;
    if (source->path && place.line) {
        const char *text = build->sources.items[index].text;
        diag = POOL_NEW(yaml->pool, Diag);
        *diag = (Diag){
            .pool = yaml->pool, .stream = yaml->stream, .path = source->path, .text = {(char *)text, strlen(text)}};
        span = place;
    } else if (source->node->literal && place.line) {
        span = node_span_within(diag, source->node, place.line, place.column);
        span.width = place.width;
    }
    TextList lines = str_split(yaml->pool, message, "\t");
    diag_error(diag, span, "%s", lines.count ? lines.items[0] : "this does not compile");
    for (size_t i = 1; i < lines.count; i++) diag_help(diag, "%s", lines.items[i]);
    if (diag != yaml) diag_help(diag, "this file is compiled for %s:%u", yaml->path, source->node->span.line);
    if (*build->toolchain->release)
        diag_help(diag, "this is compiled for Java %s; `requires` can ask for a later one", build->toolchain->release);
    build->flawed = true;
}

/* The compiler's manifest has a line "source NAME" for each source that is not C, then "main CLASS" lines. */
static void read_manifest(Pool *pool, Build *build) {
    Bytes manifest = disk_read(pool, disk_join(pool, build->folder, BUILD_MANIFEST), SIZE_MAX);
    TextList lines = str_split(pool, manifest.data ? manifest.data : "", "\n");
    size_t named = 0;
    FOR_EACH (line, lines) {
        if (str_starts(*line, "main ")) str_add(pool, &build->mains, strchr(*line, ' ') + 1);
        if (str_starts(*line, "source ") && named < build->sources.count)
            build->sources.items[named++].name = strchr(*line, ' ') + 1;
    }
    FOR_EACH (source, build->sources)
        if (!*source->name) source->name = NATIVE_INLINE_NAME;
}

static Status compile_staged(Pool *pool, Builds builds, size_t threads) {
    Status status = javac_compile(pool, builds, threads);
    FOR_EACH (build, builds)
        if (status == STATUS_OK) status = native_compile(pool, *build);
    return status;
}

static Status cannot_store(const char *cache) {
    return status_report(STATUS_BROKEN, "cannot write compiled classes in %s: %s", cache, strerror(errno));
}

/* Sound builds are kept even if others have mistakes, so that the next try compiles only those. */
static Status compile_and_publish(Pool *pool, Builds builds, const char *cache, const char *staging, size_t threads) {
    FOR_EACH (build, builds) {
        (*build)->folder = disk_join(pool, staging, (*build)->key);
        if (!disk_make_folders(pool, (*build)->folder)) return cannot_store(cache);
    }
    Status status = compile_staged(pool, builds, threads);
    if (status != STATUS_OK) return status;
    FOR_EACH (build, builds) {
        const char *entry = disk_join(pool, cache, (*build)->key);
        if ((*build)->flawed)
            status = STATUS_BAD_INPUT;
        else if (!cache_publish((*build)->folder, entry))
            return cannot_store(cache);
        (*build)->folder = entry;
    }
    return status;
}

static Status compile_missing(Pool *pool, Builds builds, const char *cache, size_t threads) {
    cache_prune(cache);
    if (!disk_has_room(cache)) cache = place_spare_cache(pool, cache, strerror(errno));
    if (!disk_has_room(cache)) return cannot_store(cache);
    const char *staging = disk_make_unique_folder(pool, disk_join(pool, cache, CACHE_STAGING_PREFIX));
    if (!staging) return cannot_store(cache);
    if (isatty(STDERR_FILENO)) fprintf(stderr, "compiling %s\n", text_count(pool, builds.count, "program"));
    Status status = compile_and_publish(pool, builds, cache, staging, threads);
    disk_remove_tree(staging);
    return status;
}

Status build_all(BuildSet *set, size_t threads) {
    if (!set->builds.count) return STATUS_OK;
    Pool *pool = set->pool;
    const char *cache = place_cache(pool, "classes");
    Builds missing = {0};
    FOR_EACH (build, set->builds) {
        (*build)->folder = disk_join(pool, cache, (*build)->key);
        if (!cache_is_sound((*build)->folder)) *LIST_ADD(pool, missing) = *build;
    }
    Status status = missing.count ? compile_missing(pool, missing, cache, threads) : STATUS_OK;
    if (status == STATUS_OK)
        FOR_EACH (build, set->builds) read_manifest(pool, *build);
    return status;
}

const char *build_main_class(const Build *build, const Case *c) {
    if (c->sweep && c->sweep->class_name) return c->sweep->class_name;
    if (c->program.main) return c->program.main;
    TextList mains = build ? build->mains : (TextList){0};
    if (mains.count == 1) return mains.items[0];
    Diag *diag = &c->file->diag;
    if (mains.count) {
        diag_error(diag, c->program.node->span, "several classes have a `main` method: %s",
                   text_join(diag->pool, mains, ", "));
        diag_help(diag, "choose one, as in `main: %s`", mains.items[0]);
    } else {
        diag_error(diag, c->program.node->span, "no class of this program has a `main` method");
        diag_help(diag, "add `public static void main(String[] args)`, or name a class on the class path with `main:`");
    }
    return NULL;
}
