#include "harness/cases/field.h"

#include "harness/support/str.h"
#include "harness/support/units.h"

#include <inttypes.h>
#include <string.h>

static const char *const kind_names[] = {"a single value", "a list", "a mapping"};

static void report_unknown_key(Diag *diag, const Pair *pair, const char *what, const char *const *keys) {
    const char *key = pair->key->text;
    diag_error(diag, pair->key->span, "unknown key `%s` in %s", key, what);
    if (!node_is_blank(pair->value) || str_nearest(key, keys))
        diag_help_choose(diag, key, keys);
    else
        diag_help(diag, "put a space after each `:`, and quotes around text that holds a comma");
}

const Node *field_as_mapping(Diag *diag, const Node *node, const char *what, const char *const *keys) {
    if (!node || node_is_blank(node)) return NULL;
    if (node->kind != NODE_MAPPING) {
        diag_error(diag, node->span, "%s must be a mapping, but this is %s", what, kind_names[node->kind]);
        diag_help(diag, "write `key: value`, where a key is %s", str_choices(diag->pool, keys));
        return NULL;
    }
    FOR_EACH (pair, node->pairs)
        if (str_index(pair->key->text, keys) < 0) report_unknown_key(diag, pair, what, keys);
    return node;
}

const Node *field_mapping(Diag *diag, const Node *parent, const char *key, const char *const *keys) {
    const Node *node = node_get(parent, key);
    return node ? field_as_mapping(diag, node, pool_format(diag->pool, "`%s`", key), keys) : NULL;
}

static bool is_scalar(Diag *diag, const Node *node, const char *key) {
    if (node->kind != NODE_SCALAR) {
        diag_error(diag, node->span, "`%s` needs a single value here, but this is %s", key, kind_names[node->kind]);
        diag_help(diag, "put quotes around text that holds `: ` or starts with `[` or `{`");
        return false;
    }
    if (*node->text || !node->plain) return true;
    diag_error(diag, node->span, "`%s` has no value", key);
    diag_help(diag, "give it one or remove it; put quotes around text that starts with `#`");
    return false;
}

const Node *field_scalar(Diag *diag, const Node *parent, const char *key) {
    const Node *node = node_get(parent, key);
    return node && is_scalar(diag, node, key) ? node : NULL;
}

const char *field_text(Diag *diag, const Node *parent, const char *key) {
    const Node *node = field_scalar(diag, parent, key);
    return node ? node->text : NULL;
}

NodeList field_scalars(Diag *diag, const Node *parent, const char *key) {
    NodeList items = node_items(diag->pool, node_get(parent, key)), scalars = {0};
    FOR_EACH (item, items)
        if (is_scalar(diag, *item, key)) *LIST_ADD(diag->pool, scalars) = *item;
    return scalars;
}

TextList field_texts(Diag *diag, const Node *parent, const char *key) {
    NodeList scalars = field_scalars(diag, parent, key);
    TextList texts = {0};
    FOR_EACH (scalar, scalars) str_add(diag->pool, &texts, (*scalar)->text);
    return texts;
}

int64_t field_integer(Diag *diag, const Node *parent, const char *key, int64_t least, int64_t most, int64_t missing) {
    const Node *node = field_scalar(diag, parent, key);
    int64_t number = missing;
    if (!node || units_parse_integer(node->text, least, most, &number)) return number;
    diag_error(diag, node->span, "`%s` cannot be `%s`", key, node->text);
    diag_help(diag, "use a whole number from %" PRId64 " to %" PRId64, least, most);
    return missing;
}

int64_t field_size(Diag *diag, const Node *parent, const char *key, int64_t missing) {
    const Node *node = field_scalar(diag, parent, key);
    int64_t bytes = missing;
    if (!node || units_parse_size(node->text, &bytes)) return bytes;
    diag_error(diag, node->span, "`%s` is not a possible size for `%s`", node->text, key);
    diag_help(diag, "write a size such as `512k`, `16m`, `16 MiB` or `1g`, or plain bytes; at most 1024 TiB");
    return missing;
}

double field_duration(Diag *diag, const Node *parent, const char *key, double missing) {
    const Node *node = field_scalar(diag, parent, key);
    double seconds = missing;
    if (!node || units_parse_duration(node->text, &seconds)) return seconds;
    diag_error(diag, node->span, "`%s` is not a possible time for `%s`", node->text, key);
    diag_help(diag, "write a time such as `500ms`, `30s` or `2m`");
    return missing;
}

static int index_in_any_case(const char *text, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcasecmp(text, words[i]) == 0) return i;
    return -1;
}

int field_boolean(Diag *diag, const Node *parent, const char *key) {
    const Node *node = field_scalar(diag, parent, key);
    if (!node) return -1;
    int index = index_in_any_case(node->text, WORDS("false", "true", "no", "yes", "off", "on"));
    if (index >= 0) return index % 2;
    diag_error(diag, node->span, "`%s` cannot be `%s`", key, node->text);
    diag_help(diag, "use `true` or `false`");
    return -1;
}

const char *field_as_word(Diag *diag, Span span, const char *text, const char *what, const char *const *words) {
    int index = index_in_any_case(text, words);
    if (index >= 0) return words[index];
    diag_error(diag, span, "unknown %s `%s`", what, text);
    diag_help_choose(diag, text, words);
    return NULL;
}

const char *field_word(Diag *diag, const Node *parent, const char *key, const char *what, const char *const *words) {
    const Node *node = field_scalar(diag, parent, key);
    return node ? field_as_word(diag, node->span, node->text, what, words) : NULL;
}

TextList field_words(Diag *diag, const Node *parent, const char *key, const char *what, const char *const *words) {
    TextList found = {0};
    NodeList scalars = field_scalars(diag, parent, key);
    FOR_EACH (scalar, scalars) {
        const char *word = field_as_word(diag, (*scalar)->span, (*scalar)->text, what, words);
        if (word && !str_listed(found, word)) str_add(diag->pool, &found, word);
    }
    return found;
}
