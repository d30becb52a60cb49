#include "harness/cases/condition.h"

#include "harness/cases/field.h"
#include "harness/cases/vocabulary.h"
#include "harness/support/str.h"

#include <stdlib.h>
#include <string.h>

enum { NEWEST = 1000000 };

static bool take(const char **text, const char *token) {
    const char *at = *text + strspn(*text, " ");
    if (!str_starts(at, token)) return false;
    *text = at + strlen(token);
    return true;
}

/* A feature release, such as 17 or 1.8; 0 if there is none. */
static int take_version(const char **text) {
    take(text, "1.");
    *text += strspn(*text, " ");
    size_t digits = strspn(*text, "0123456789");
    int version = digits && digits < 6 ? atoi(*text) : 0;
    *text += digits;
    return version;
}

static VersionRange take_range(const char **text, LoneVersion lone) {
    if (take(text, ">=")) return (VersionRange){take_version(text), NEWEST};
    if (take(text, "<=")) return (VersionRange){1, take_version(text)};
    if (take(text, "<")) return (VersionRange){1, take_version(text) - 1};
    bool above = take(text, ">"), exact = take(text, "==") || take(text, "=");
    int version = take_version(text);
    if (above) return (VersionRange){version ? version + 1 : 0, NEWEST};
    if (take(text, "+")) return (VersionRange){version, NEWEST};
    if (take(text, "-") || take(text, "..")) return (VersionRange){version, **text ? take_version(text) : NEWEST};
    return (VersionRange){version, exact || lone == LONE_VERSION_IS_EXACT ? version : NEWEST};
}

static VersionRange parse_range(Diag *diag, const Node *scalar, LoneVersion lone) {
    VersionRange range = {1, NEWEST};
    const char *text = scalar->text;
    do {
        VersionRange part = take_range(&text, lone);
        if (part.least < 1) range.most = 0;
        if (part.least > range.least) range.least = part.least;
        if (part.most < range.most) range.most = part.most;
        text += strspn(text, " ,");
    } while (*text && range.least <= range.most);
    if (range.least > range.most) {
        diag_error(diag, scalar->span, "no Java version matches `%s`", scalar->text);
        diag_help(diag, "write versions as `17`, `11+`, `8-11`, `\"<21\"` or `[8, 11]`");
    }
    return range;
}

static void parse_versions(Diag *diag, const Node *mapping, LoneVersion lone, Condition *condition) {
    const Node *node = node_get(mapping, "java");
    if (node_is(node, NODE_MAPPING)) {
        field_mapping(diag, mapping, "java", WORDS("min", "max"));
        int least = field_integer(diag, node, "min", 1, NEWEST, 1);
        *LIST_ADD(diag->pool, condition->java) =
            (VersionRange){least, field_integer(diag, node, "max", least, NEWEST, NEWEST)};
        return;
    }
    NodeList scalars = field_scalars(diag, mapping, "java");
    FOR_EACH (scalar, scalars)
        *LIST_ADD(diag->pool, condition->java) =
            parse_range(diag, *scalar, scalars.count > 1 ? LONE_VERSION_IS_EXACT : lone);
}

const char *condition_parse_collector(Diag *diag, Span span, const char *text) {
    size_t length = strlen(text);
    if (length > 3 && strcasecmp(text + length - 2, "gc") == 0) text = pool_copy_bytes(diag->pool, text, length - 2);
    if (strcasecmp(text, "z") == 0) text = "zgc";
    return field_as_word(diag, span, text, "collector", vocabulary_collectors);
}

static const char *parse_vm(Diag *diag, Span span, const char *text) {
    return field_as_word(diag, span, str_equal(text, "java") ? "stock" : text, "VM", vocabulary_vms);
}

static NameTest parse_names(Diag *diag, const Node *mapping, const char *key,
                            const char *(*parse)(Diag *, Span, const char *)) {
    NameTest test = {0};
    NodeList scalars = field_scalars(diag, mapping, key);
    FOR_EACH (scalar, scalars) {
        const char *text = (*scalar)->text;
        bool refused = take(&text, "not ") || take(&text, "!");
        const char *name = parse(diag, (*scalar)->span, text);
        if (name) str_add(diag->pool, refused ? &test.refused : &test.wanted, name);
    }
    return test;
}

Condition condition_parse(Diag *diag, const Node *node, LoneVersion lone) {
    const Node *mapping = node_is(node, NODE_MAPPING) ? node : node_with(diag->pool, NULL, "vm", node);
    Condition condition = {0};
    parse_versions(diag, mapping, lone, &condition);
    condition.vm = parse_names(diag, mapping, "vm", parse_vm);
    condition.gc = parse_names(diag, mapping, "gc", condition_parse_collector);
    return condition;
}

Condition condition_parse_field(Diag *diag, const Node *parent, const char *key, LoneVersion lone) {
    const Node *node = node_get(parent, key);
    if (node_is(node, NODE_MAPPING)) field_mapping(diag, parent, key, vocabulary_condition_keys);
    return condition_parse(diag, node, lone);
}

static const char *describe_range(Pool *pool, VersionRange range) {
    if (range.least == range.most) return pool_format(pool, "%d", range.least);
    if (range.most == NEWEST) return pool_format(pool, "%d or later", range.least);
    if (range.least == 1) return pool_format(pool, "%d or earlier", range.most);
    return pool_format(pool, "%d to %d", range.least, range.most);
}

static const char *version_unmet(Pool *pool, const Condition *condition, int java) {
    TextList wanted = {0};
    FOR_EACH (range, condition->java) {
        if (range->least <= java && java <= range->most) return NULL;
        str_add(pool, &wanted, describe_range(pool, *range));
    }
    return wanted.count ? pool_format(pool, "Java %s, and this is %d", text_join(pool, wanted, " or "), java) : NULL;
}

static const char *name_unmet(Pool *pool, const NameTest *test, const char *what, TextList names) {
    bool wanted = test->wanted.count == 0;
    FOR_EACH (name, names) {
        if (str_listed(test->refused, *name)) return pool_format(pool, "a %s other than %s", what, *name);
        wanted |= str_listed(test->wanted, *name);
    }
    if (wanted) return NULL;
    return pool_format(pool, "the %s %s, and this is %s", what, text_join(pool, test->wanted, " or "), names.items[0]);
}

const char *condition_unmet(Pool *pool, const Condition *condition, const Platform *platform) {
    const char *gc = platform->gc, *unmet = version_unmet(pool, condition, platform->java);
    if (!unmet) unmet = name_unmet(pool, &condition->vm, "VM", platform->vm_names);
    return unmet ? unmet : name_unmet(pool, &condition->gc, "collector", (TextList){&gc, 1, 1});
}
