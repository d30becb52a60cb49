#include "vm/tools/map/map_objects.h"

#include "vm/base/text_stream.h"
#include "vm/base/vec.h"
#include "vm/memory/intern.h"
#include "vm/memory/java_string.h"
#include "vm/tools/json_text.h"
#include "vm/tools/map/map_regions.h"
#include "vm/tools/trace/trace_text.h"

enum { MOST_UNNAMED = 8 };

typedef struct {
    Object **slot; /* a weak root */
    uint32_t number;
    bool named; /* in this step */
} Followed;

static VEC(Followed) followed;

static uint32_t number_of(Object *object) {
    static uint32_t last;
    FOR_EACH (each, followed) {
        if (*each->slot != object) continue;
        each->named = true;
        return each->number;
    }
    VEC_PUSH(followed, (Followed){roots_add(&weak_roots, object), ++last, true});
    return last;
}

static void put_text(FILE *out, char type, Value value) {
    TextStream stream;
    trace_text_value(text_stream_open(&stream), type, value);
    AUTO_FREE char *text = text_stream_close(&stream);
    fputs("\"text\":", out);
    json_text_put(out, text);
}

void map_objects_put_value(FILE *out, const char *name, char type, Value value) {
    fputc('{', out);
    put_text(out, type, value);
    if (name) {
        fputs(",\"name\":", out);
        json_text_put(out, name);
    }
    if (type == 'L' && value.l) fprintf(out, ",\"object\":%u", number_of(value.l));
    fputc('}', out);
}

static void put_object(FILE *out, const Followed *each) {
    Object *object = *each->slot;
    bool is_string = object_class(object) == known.String && string_value(object);
    fprintf(out, "{\"id\":%u,\"named\":%d,\"bytes\":%zu,\"age\":%u,\"pooled\":%d,", each->number, each->named,
            object_bytes(object), (object->state & OBJECT_AGE_MASK) >> OBJECT_AGE_SHIFT,
            is_string && intern_holds(object));
    map_regions_put_place(out, object);
    put_text(out, 'L', REF_VALUE(object));
    fputc('}', out);
}

/* The oldest of the unnamed go first. */
static void forget_some(void) {
    size_t unnamed = 0, kept = 0;
    FOR_EACH (each, followed) unnamed += *each->slot && !each->named;
    FOR_EACH (each, followed) {
        if (*each->slot && (each->named || unnamed-- <= MOST_UNNAMED))
            followed.items[kept++] = *each;
        else
            roots_remove(&weak_roots, each->slot);
    }
    followed.count = kept;
}

void map_objects_put(FILE *out) {
    forget_some();
    JsonList list = json_list_open(out, "objects");
    FOR_EACH (each, followed) {
        put_object(json_list_next(&list), each);
        each->named = false;
    }
    fputc(']', out);
}
