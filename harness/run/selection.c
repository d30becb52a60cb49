#include "harness/run/selection.h"

#include "harness/support/digest.h"
#include "harness/support/str.h"

#include <fnmatch.h>

/* A name is tried as it stands too, since it may hold brackets or stars. */
static bool matches(const char *pattern, const char *name) {
    return str_equal(pattern, name) || fnmatch(pattern, name, 0) == 0;
}

bool selection_takes(const Selection *selection, const Case *c) {
    bool named = !selection->name_patterns.count, tagged = !selection->tags.count;
    FOR_EACH (pattern, selection->name_patterns) named |= matches(*pattern, c->name) || matches(*pattern, c->base_name);
    FOR_EACH (tag, selection->tags) tagged |= str_listed(c->tags, *tag);
    return named && tagged;
}

int64_t selection_shard_of(const Case *c, int64_t shards) {
    Digest digest = digest_begin();
    digest_add_text(&digest, disk_name_of(c->file->diag.path));
    digest_add_text(&digest, c->name);
    return 1 + (int64_t)(digest_number(digest) % shards);
}
