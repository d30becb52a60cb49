#include "harness/learn/views.h"

#include "harness/support/str.h"
#include "reports/json_fields.h"

enum { WIDEST_INSTRUCTION = 30 };

/* The first item of a list in `parent` whose `key` has this number; may be NULL. */
static const json_t *find(const json_t *parent, const char *list, const char *key, int64_t number) {
    const json_t *item;
    FOR_EACH_ITEM (item, json_object_get(parent, list))
        if (number_of(item, key) == number) return item;
    return NULL;
}

static const json_t *frames_of(const json_t *step) {
    return json_object_get(json_array_get(json_object_get(step, "threads"), 0), "frames");
}

static const json_t *top_frame(const json_t *step) { return json_array_get(frames_of(step), 0); }

static const char *list_values(Pool *pool, const json_t *values) {
    TextList parts = {0};
    const json_t *value;
    FOR_EACH_ITEM (value, values)
        STR_ADDF(pool, &parts, "%s%s%s", text_of(value, "name"), *text_of(value, "name") ? "=" : "",
                 text_of(value, "text"));
    return text_join(pool, parts, " ");
}

static void draw_bytecodes(Pool *pool, const json_t *steps, TextList *lines) {
    static const char row[] = "%4s  %-33s %-24s %s";
    STR_ADDF(pool, lines, row, "pc", "next bytecode", "operand stack", "locals");
    const char *method = NULL;
    const json_t *step;
    FOR_EACH_ITEM (step, steps) {
        const json_t *frame = top_frame(step), *instruction = find(step, "code", "pc", number_of(frame, "pc"));
        if (!instruction) continue;
        if (!str_equal(method, text_of(frame, "method")))
            STR_ADDF(pool, lines, "in %s, frame %zu:", method = text_of(frame, "method"),
                     json_array_size(frames_of(step)));
        STR_ADDF(pool, lines, row, text_number(pool, number_of(frame, "pc")),
                 str_clip(pool, text_of(instruction, "text"), WIDEST_INSTRUCTION),
                 list_values(pool, json_object_get(frame, "operands")),
                 list_values(pool, json_object_get(frame, "locals")));
    }
}

static bool is_in_class_of(const json_t *step, const json_t *other) {
    return json_equal(json_object_get(find(step, "constants", "index", 1), "text"),
                      json_object_get(find(other, "constants", "index", 1), "text")) &&
           json_array_size(json_object_get(step, "constants")) == json_array_size(json_object_get(other, "constants"));
}

/* A step shows the state before its bytecode, so the one that resolved a constant is the step before. */
static const char *when_resolved(Pool *pool, const json_t *steps, int64_t index) {
    const json_t *step, *before = NULL;
    FOR_EACH_ITEM (step, steps) {
        if (!is_in_class_of(step, json_array_get(steps, 0))) continue;
        if (number_of(find(step, "constants", "index", index), "resolved"))
            return before ? pool_format(pool, "at line %jd", (intmax_t)number_of(top_frame(before), "line"))
                          : "at the start";
        before = step;
    }
    return "never";
}

/* Those of the class that ran first. */
static void draw_constants(Pool *pool, const json_t *steps, TextList *lines) {
    static const char row[] = "%5s  %-7s %-13s %s";
    STR_ADDF(pool, lines, row, "entry", "kind", "first used", "symbolic reference");
    const json_t *constant;
    FOR_EACH_ITEM (constant, json_object_get(json_array_get(steps, 0), "constants"))
        STR_ADDF(pool, lines, row, pool_format(pool, "#%jd", (intmax_t)number_of(constant, "index")),
                 text_of(constant, "kind"), when_resolved(pool, steps, number_of(constant, "index")),
                 text_of(constant, "text"));
}

static const char *describe_place(Pool *pool, const json_t *object) {
    if (!object) return "collected";
    const char *space = text_of(object, "space");
    if (str_starts(space, "survivor"))
        return pool_format(pool, "%s, age %jd", space, (intmax_t)number_of(object, "age"));
    return pool_format(pool, "%s at %s", space, text_size(pool, number_of(object, "offset")));
}

/* The variables of a step that hold an object. The caller releases the array. */
static json_t *references_in(const json_t *step) {
    json_t *all = json_array(), *references = json_array(), *value;
    const json_t *frame;
    json_array_extend(all, json_object_get(step, "handles"));
    json_array_extend(all, json_object_get(step, "statics"));
    FOR_EACH_ITEM (frame, frames_of(step)) json_array_extend(all, json_object_get(frame, "locals"));
    FOR_EACH_ITEM (value, all)
        if (number_of(value, "object") && !str_equal(text_of(value, "name"), "args"))
            json_array_append(references, value);
    json_decref(all);
    return references;
}

/* From each variable's name to the one object that it ever held, or to 0. Those of a loop would bury the rest. */
static json_t *steady_variables(const json_t *steps) {
    json_t *variables = json_object();
    const json_t *step, *value;
    FOR_EACH_ITEM (step, steps) {
        json_t *references = references_in(step);
        FOR_EACH_ITEM (value, references) {
            const char *name = text_of(value, "name");
            bool steady = !json_object_get(variables, name) || number_of(variables, name) == number_of(value, "object");
            json_object_set_new(variables, name, json_integer(steady ? number_of(value, "object") : 0));
        }
        json_decref(references);
    }
    return variables;
}

static void draw_moves(Pool *pool, json_t *variables, const json_t *before, const json_t *after, TextList *lines) {
    const char *name;
    const json_t *id;
    json_object_foreach (variables, name, id) {
        const json_t *object = find(before, "objects", "id", json_integer_value(id));
        const char *from = describe_place(pool, object),
                   *to = describe_place(pool, find(after, "objects", "id", json_integer_value(id)));
        if (object && !str_equal(from, to)) STR_ADDF(pool, lines, "    %s: %s -> %s", name, from, to);
    }
}

static void draw_collections(Pool *pool, const json_t *steps, TextList *lines) {
    json_t *variables = steady_variables(steps);
    const json_t *step, *space;
    FOR_EACH_ITEM (step, steps) {
        if (!json_object_get(step, "cause")) continue;
        const json_t *before = json_object_get(json_array_get(steps, step_index - 1), "spaces");
        TextList changes = {0};
        FOR_EACH_ITEM (space, json_object_get(step, "spaces")) {
            int64_t was = number_of(json_array_get(before, space_index), "used"), is = number_of(space, "used");
            if (was != is)
                STR_ADDF(pool, &changes, "%s %s -> %s", text_of(space, "name"), text_size(pool, was),
                         text_size(pool, is));
        }
        STR_ADDF(pool, lines, "%s %jd: %s", text_of(step, "event"), (intmax_t)number_of(step, "pass"),
                 text_join(pool, changes, "; "));
        draw_moves(pool, variables, json_array_get(steps, step_index - 1), step, lines);
    }
    json_decref(variables);
    if (!lines->count) str_add(pool, lines, "No collection ran.");
}

TextList views_draw(Pool *pool, const char *view, const json_t *steps) {
    TextList lines = {0};
    if (!json_array_size(steps)) return lines;
    if (str_equal(view, "bytecodes")) draw_bytecodes(pool, steps, &lines);
    if (str_equal(view, "constants")) draw_constants(pool, steps, &lines);
    if (str_equal(view, "collections")) draw_collections(pool, steps, &lines);
    return lines;
}
