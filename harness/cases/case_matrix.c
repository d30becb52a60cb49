/* case_matrix.c: expands the `matrix` of a case. Each axis is a list of changes to the case, and so is a matrix that is
 * written as a list; the variants are the product of the axes. */
#include "harness/cases/case_parse.h"
#include "harness/cases/field.h"
#include "harness/support/str.h"

enum { MOST_VARIANTS = 1000 };

typedef LIST(NodeList) Axes;

static const char *describe(Pool *pool, const Node *node) {
    if (node->kind == NODE_SCALAR) return node->text;
    TextList parts = {0};
    if (node->kind == NODE_LIST) {
        FOR_EACH (item, node->items) str_add(pool, &parts, describe(pool, *item));
        return parts.count ? text_join(pool, parts, " ") : "none";
    }
    FOR_EACH (pair, node->pairs) {
        const char *key = pair->key->text;
        if (str_equal(key, "limits"))
            str_add(pool, &parts, describe(pool, pair->value));
        else if (str_index(key, vocabulary_axis_keys) >= 0)
            STR_ADDF(pool, &parts, "%s=%s", key, describe(pool, pair->value));
    }
    return text_join(pool, parts, ", ");
}

static const char *label_of(Diag *diag, const Node *change, size_t index) {
    const char *label = field_text(diag, change, "name");
    if (!label) label = describe(diag->pool, change);
    return *label ? label : pool_format(diag->pool, "%zu", index + 1);
}

static void append_flags(Pool *pool, Node *list, const Node *flags) {
    if (!node_is(flags, NODE_SCALAR) || node_is_blank(flags)) {
        NodeList items = node_items(pool, flags);
        FOR_EACH (item, items) *LIST_ADD(pool, list->items) = *item;
        return;
    }
    TextList words = str_split_quoted(pool, flags->text);
    FOR_EACH (word, words) {
        Node *flag = node_new(pool, NODE_SCALAR, flags->span);
        flag->text = *word;
        *LIST_ADD(pool, list->items) = flag;
    }
}

static const Node *apply(Pool *pool, const Node *base, const Node *change) {
    const Node *top = case_overlay_nest(pool, node_with(pool, change, "name", NULL), "limits", vocabulary_limit_keys);
    if (node_find(top, "flags")) {
        Node *flags = node_new(pool, NODE_LIST, top->span);
        append_flags(pool, flags, node_get(base, "flags"));
        append_flags(pool, flags, node_get(top, "flags"));
        top = node_with(pool, top, "flags", flags);
    }
    return case_overlay(pool, base, top);
}

static void add_axes(Diag *diag, const Node *mapping, const char *what, const char *const *keys, Axes *axes) {
    if (!field_as_mapping(diag, mapping, what, keys)) return;
    FOR_EACH (pair, mapping->pairs) {
        const char *key = pair->key->text;
        if (str_index(key, keys) < 0 || !node_get(mapping, key)) continue;
        if (str_equal(key, "limits") && pair->value->kind == NODE_MAPPING) {
            add_axes(diag, pair->value, "`limits`", vocabulary_limit_keys, axes);
            continue;
        }
        NodeList values = node_items(diag->pool, pair->value), *changes = LIST_ADD(diag->pool, *axes);
        FOR_EACH (value, values) *LIST_ADD(diag->pool, *changes) = node_with(diag->pool, NULL, key, *value);
    }
}

static Axes parse_axes(Diag *diag, const Node *matrix) {
    Axes axes = {0};
    if (!node_is(matrix, NODE_LIST)) {
        add_axes(diag, matrix, "`matrix`", vocabulary_axis_keys, &axes);
        return axes;
    }
    NodeList *changes = LIST_ADD(diag->pool, axes);
    FOR_EACH (item, matrix->items)
        if (field_as_mapping(diag, *item, "a variant", vocabulary_variant_keys))
            *LIST_ADD(diag->pool, *changes) = *item;
    return axes;
}

static Variants multiply(Diag *diag, Variants variants, NodeList changes) {
    Pool *pool = diag->pool;
    Variants product = {0};
    FOR_EACH (variant, variants) {
        FOR_EACH (change, changes) {
            const char *label = label_of(diag, *change, change - changes.items);
            if (variant->label) label = pool_format(pool, "%s, %s", variant->label, label);
            *LIST_ADD(pool, product) = (Variant){apply(pool, variant->node, *change), label};
        }
    }
    return product;
}

/* 0 if there are too many. */
static size_t count_variants(Axes axes) {
    size_t count = 1;
    FOR_EACH (axis, axes) count = count * axis->count > MOST_VARIANTS ? 0 : count * axis->count;
    return count;
}

size_t case_matrix_count(Pool *scratch, const Node *node) {
    size_t count = count_variants(parse_axes(&(Diag){.pool = scratch}, node_get(node, "matrix")));
    return count ? count : 1;
}

Variants case_matrix_expand(Diag *diag, const Node *node) {
    const Node *matrix = node_get(node, "matrix");
    Variants variants = {0};
    *LIST_ADD(diag->pool, variants) = (Variant){node, NULL};
    size_t errors = diag->errors;
    Axes axes = parse_axes(diag, matrix);
    if (diag->errors != errors) return variants;
    if (!count_variants(axes)) {
        diag_error(diag, matrix->span, "a matrix must have from 1 to %d variants", MOST_VARIANTS);
        diag_help(diag, "it has one for each combination of its lists");
        return variants;
    }
    FOR_EACH (axis, axes) variants = multiply(diag, variants, *axis);
    return variants;
}
