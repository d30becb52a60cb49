/* node_parse.c: builds the tree from libyaml's events, with aliases and merge keys resolved. */
#include "harness/cases/node.h"
#include "harness/cases/node_event.h"
#include "harness/cases/node_weigh.h"
#include "harness/support/str.h"

#include <string.h>

enum { MOST_KEYS = 256 };

typedef struct {
    Diag *diag;
    Pool *pool;
    yaml_parser_t yaml;
    yaml_event_t event; /* the next one to use */
    Table anchors;
} Parser;

static bool is_indented_by_tab(Diag *diag, Span span) {
    const char *line = diag_line(diag, span.line);
    return line[strspn(line, " ")] == '\t';
}

static bool follows_no_break_space(Diag *diag, Span span) {
    return strstr(diag_line(diag, span.line), "\xC2\xA0") || strstr(diag_line(diag, span.line - 1), "\xC2\xA0");
}

static void report_syntax(Parser *p) {
    const yaml_parser_t *yaml = &p->yaml;
    Span span = {yaml->problem_mark.line + 1, yaml->problem_mark.column + 1, 1};
    if (yaml->error == YAML_READER_ERROR) {
        diag_error(p->diag, diag_span_at(p->diag, yaml->problem_offset), "this is not text: %s", yaml->problem);
        diag_help(p->diag, "save the file as UTF-8, or as UTF-16 with a byte-order mark");
    } else if (is_indented_by_tab(p->diag, span)) {
        diag_error(p->diag, span, "this line is indented with a tab");
        diag_help(p->diag, "YAML indents with spaces only");
    } else if (follows_no_break_space(p->diag, span)) {
        diag_error(p->diag, span, "bad YAML: %s", yaml->problem);
        diag_help(p->diag, "this line or the one before holds a no-break space (U+00A0); retype it as a plain one");
    } else {
        diag_error(p->diag, span, "bad YAML: %s", yaml->problem);
        if (yaml->context)
            diag_help(p->diag, "this is %s that starts on line %zu", yaml->context, yaml->context_mark.line + 1);
        diag_help(p->diag, "check the indentation, and put quotes around text that holds `: `, `#`, `[` or `{`");
    }
}

static bool advance(Parser *p) {
    if (node_event_next(&p->yaml, &p->event)) return true;
    report_syntax(p);
    return false;
}

static const Node *parse_value(Parser *p);

static const Node *parse_alias(Parser *p) {
    const char *name = pool_copy(p->pool, node_event_anchor(&p->event));
    const Node *anchored = *table_slot(p->pool, &p->anchors, name);
    if (anchored) return advance(p) ? anchored : NULL;
    diag_error(p->diag, node_event_span(&p->event), "the alias `*%s` has no anchor", name);
    diag_help(p->diag, "define `&%s` on a value that ends before this one", name);
    return NULL;
}

static void fill_scalar(Parser *p, Node *node) {
    size_t length = p->event.data.scalar.length;
    const char *tag = (const char *)p->event.data.scalar.tag;
    node->text = pool_copy_bytes(p->pool, p->event.data.scalar.value, length);
    node->plain = p->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !str_equal(tag, YAML_STR_TAG);
    node->literal = p->event.data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
    if (strlen(node->text) != length) diag_error(p->diag, node->span, "text cannot hold a NUL character");
    if (tag && tag[0] == '!') {
        diag_error(p->diag, node->span, "YAML reads `%s` as a tag", tag);
        diag_help(p->diag, "put quotes around text that starts with `!`");
    }
}

static bool fill_list(Parser *p, Node *list) {
    if (!advance(p)) return false;
    while (p->event.type != YAML_SEQUENCE_END_EVENT) {
        const Node *item = parse_value(p);
        if (!item) return false;
        *LIST_ADD(p->pool, list->items) = item;
    }
    return true;
}

static bool add_pair(Parser *p, Node *mapping, Pair pair) {
    *LIST_ADD(p->pool, mapping->pairs) = pair;
    if (mapping->pairs.count <= MOST_KEYS) return true;
    diag_error(p->diag, pair.key->span, "past the limit of %d keys in a mapping", MOST_KEYS);
    return false;
}

/* A mapping's own keys win over merged ones, and an earlier merge over a later one. */
static bool apply_merges(Parser *p, Node *mapping, NodeList merges) {
    FOR_EACH (merge, merges) {
        if (!node_is(*merge, NODE_MAPPING)) {
            diag_error(p->diag, (*merge)->span, "`<<` can merge only mappings");
            continue;
        }
        FOR_EACH (pair, (*merge)->pairs)
            if (!node_find(mapping, pair->key->text) && !add_pair(p, mapping, *pair)) return false;
    }
    return true;
}

static bool is_fresh_key(Parser *p, const Node *mapping, const Node *key) {
    if (key->kind != NODE_SCALAR) {
        diag_error(p->diag, key->span, "a key must be a word");
        return false;
    }
    const Pair *earlier = node_find(mapping, key->text);
    if (!earlier) return true;
    diag_error(p->diag, key->span, "repeated key `%s`", key->text);
    diag_help(p->diag, "it is already set on line %u; keep one of the two", earlier->key->span.line);
    return false;
}

static bool fill_mapping(Parser *p, Node *mapping) {
    NodeList merges = {0};
    if (!advance(p)) return false;
    while (p->event.type != YAML_MAPPING_END_EVENT) {
        const Node *key = parse_value(p), *value = key ? parse_value(p) : NULL;
        if (!value) return false;
        if (key->plain && str_equal(key->text, "<<")) {
            NodeList merged = node_items(p->pool, value);
            FOR_EACH (item, merged) *LIST_ADD(p->pool, merges) = *item;
        } else if (is_fresh_key(p, mapping, key) && !add_pair(p, mapping, (Pair){key, value})) {
            return false;
        }
    }
    return apply_merges(p, mapping, merges);
}

static const Node *parse_fresh(Parser *p) {
    yaml_event_type_t type = p->event.type;
    NodeKind kind = type == YAML_SCALAR_EVENT           ? NODE_SCALAR
                    : type == YAML_SEQUENCE_START_EVENT ? NODE_LIST
                                                        : NODE_MAPPING;
    Node *node = node_new(p->pool, kind, node_event_span(&p->event));
    if (kind == NODE_SCALAR) fill_scalar(p, node);
    bool filled = kind == NODE_SCALAR || (kind == NODE_LIST ? fill_list(p, node) : fill_mapping(p, node));
    return filled && advance(p) ? node : NULL;
}

/* Gives NULL if parsing cannot go on. */
static const Node *parse_value(Parser *p) {
    if (p->event.type == YAML_ALIAS_EVENT) return parse_alias(p);
    const char *name = pool_copy(p->pool, node_event_anchor(&p->event));
    const Node *node = parse_fresh(p);
    if (name) *table_slot(p->pool, &p->anchors, name) = (void *)node;
    return node;
}

NodeList node_parse(Diag *diag) {
    Parser p = {.diag = diag, .pool = diag->pool};
    NodeList documents = {0};
    if (!node_weigh(diag)) return documents;
    node_event_open(&p.yaml, diag->text);
    bool going = advance(&p);
    while (going && advance(&p) && p.event.type == YAML_DOCUMENT_START_EVENT) {
        const Node *document = advance(&p) ? parse_value(&p) : NULL;
        if (document) *LIST_ADD(p.pool, documents) = document;
        going = document;
    }
    node_event_close(&p.yaml, &p.event);
    return documents;
}
