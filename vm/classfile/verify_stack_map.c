/* verify_stack_map.c: reads the StackMapTable attribute (JVMS 4.7.4). */
#include "vm/classfile/verify_context.h"

#include <string.h>

enum {
    FRAME_SAME_ONE_ITEM = 64,
    FRAME_RESERVED = 128,
    FRAME_SAME_ONE_ITEM_EXTENDED = 247,
    FRAME_SAME_EXTENDED = 251,
    FRAME_FULL = 255,
    ITEM_OBJECT = 7,
    ITEM_UNINITIALIZED = 8,
    /* Three bytes can ask for a copy of 65,535 locals, so a small file could take gigabytes. */
    MAX_COPIED_LOCALS = 32 << 20,
};

static const struct {
    Type type;
    const char *name;
} items[] = {
    {TYPE_TOP, "Top"},
    {TYPE_INT, "Integer"},
    {TYPE_FLOAT, "Float"},
    {TYPE_DOUBLE, "Double"},
    {TYPE_LONG, "Long"},
    {TYPE_NULL, "Null"},
    {TYPE_UNINITIALIZED_THIS, "UninitializedThis"},
    {TYPE_NAMED, "Object"},
    {TYPE_UNINITIALIZED, "Uninitialized"},
};

typedef struct {
    const uint8_t *at, *end;
    bool overran;
    uint32_t copied_locals;
} MapReader;

static MapReader open_reader(const Verifier *v) {
    Bytes table = classfile_attribute(v->file, v->code.attributes, "StackMapTable");
    return table.length ? (MapReader){.at = table.data, .end = table.data + table.length} : (MapReader){0};
}

static uint32_t next(MapReader *reader, uint32_t bytes) {
    reader->overran |= reader->end - reader->at < bytes;
    if (reader->overran) return 0;
    reader->at += bytes;
    return bytes == 1 ? reader->at[-1] : read_u2(reader->at - 2);
}

static uint32_t next_delta(MapReader *reader, uint32_t kind) {
    return kind < FRAME_RESERVED ? kind % FRAME_SAME_ONE_ITEM : next(reader, 2);
}

static bool has_one_item(uint32_t kind) {
    return kind == FRAME_SAME_ONE_ITEM_EXTENDED || (kind >= FRAME_SAME_ONE_ITEM && kind < FRAME_RESERVED);
}

/* Whatever was read past the end is no cause of its own. */
static void require(Verifier *v, const MapReader *reader, bool condition, VerifyVerdict verdict, const char *fault) {
    if (unlikely(reader->overran))
        verify_refuse(v, VERIFY_MALFORMED_STACK_MAP, "StackMapTable format error: access beyond the end of attribute");
    if (!condition) verify_refuse(v, verdict, "StackMapTable format error: %s", fault);
}

static Type read_type(Verifier *v, MapReader *reader) {
    uint32_t tag = next(reader, 1);
    require(v, reader, tag < COUNT_OF(items), VERIFY_MALFORMED_STACK_MAP, "bad verification type");
    if (tag >= COUNT_OF(items)) return TYPE_TOP;
    if (tag < ITEM_OBJECT) return items[tag].type;
    uint32_t operand = next(reader, 2);
    if (tag == ITEM_UNINITIALIZED) {
        require(v, reader, verify_mark_at(v, operand) == MARK_NEW, VERIFY_MALFORMED, "bad offset for Uninitialized");
        return TYPE_UNINITIALIZED + operand;
    }
    bool is_class = classfile_tag(v->file, operand) == CONSTANT_CLASS;
    require(v, reader, is_class, VERIFY_MALFORMED_STACK_MAP, "bad class index");
    return is_class ? verify_type_of_class(v, operand) : TYPE_TOP;
}

/* Replaces the list by a copy with `added` more items. */
static void read_types(Verifier *v, MapReader *reader, Type **list, uint32_t *count, uint32_t added, uint32_t limit) {
    Type *types = ARENA_NEW(&v->method_arena, Type, *count + 2 * added);
    if (*count) memcpy(types, *list, *count * sizeof *types);
    reader->copied_locals += *count;
    if (reader->copied_locals > MAX_COPIED_LOCALS) verify_reject(v, NULL, "StackMapTable error: too large");
    while (added-- && verify_ok(v)) {
        Type type = types[(*count)++] = read_type(v, reader);
        if (type_takes_two(type)) types[(*count)++] = type + 1;
    }
    *list = types;
    require(v, reader, *count <= limit, VERIFY_MALFORMED, "bad type array size");
}

static void chop_locals(Verifier *v, const MapReader *reader, TypeState *map, uint32_t chopped) {
    for (; chopped && map->local_count; chopped--) {
        Type last = map->locals[map->local_count - 1];
        map->local_count -= last == TYPE_LONG_2ND || last == TYPE_DOUBLE_2ND ? 2 : 1;
    }
    require(v, reader, chopped == 0, VERIFY_MALFORMED, "bad type array size");
}

static bool holds_uninitialized_this(const Type *types, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (types[i] == TYPE_UNINITIALIZED_THIS) return true;
    return false;
}

/* Turns a copy of the previous map into the next one. */
static void read_map(Verifier *v, MapReader *reader, TypeState *map) {
    uint32_t kind = next(reader, 1);
    map->bci += next_delta(reader, kind) + 1;
    map->stack_count = 0;
    require(v, reader, kind < FRAME_RESERVED || kind >= FRAME_SAME_ONE_ITEM_EXTENDED, VERIFY_MALFORMED_STACK_MAP,
            "reserved frame type");
    if (has_one_item(kind)) {
        read_types(v, reader, &map->stack, &map->stack_count, 1, v->code.max_stack);
    } else if (kind == FRAME_FULL) {
        map->local_count = 0;
        read_types(v, reader, &map->locals, &map->local_count, next(reader, 2), v->code.max_locals);
        read_types(v, reader, &map->stack, &map->stack_count, next(reader, 2), v->code.max_stack);
        map->this_uninitialized = holds_uninitialized_this(map->locals, map->local_count);
    } else if (kind > FRAME_SAME_EXTENDED) {
        uint32_t old = map->local_count;
        read_types(v, reader, &map->locals, &map->local_count, kind - FRAME_SAME_EXTENDED, v->code.max_locals);
        map->this_uninitialized |= holds_uninitialized_this(map->locals + old, map->local_count - old);
    } else if (kind > FRAME_SAME_ONE_ITEM_EXTENDED && kind < FRAME_SAME_EXTENDED) {
        chop_locals(v, reader, map, FRAME_SAME_EXTENDED - kind);
        map->this_uninitialized = holds_uninitialized_this(map->locals, map->local_count);
    }
}

void verify_read_stack_maps(Verifier *v) {
    MapReader reader = open_reader(v);
    v->map_count = 0;
    if (!reader.at) return;
    uint32_t count = next(&reader, 2);
    v->maps = ARENA_NEW(&v->method_arena, TypeState, MIN(count, (size_t)(reader.end - reader.at) + 1));
    TypeState map = v->state;
    map.bci = -1;
    read_types(v, &reader, &map.locals, &map.local_count, 0, v->code.max_locals);
    while (v->map_count < count && verify_ok(v)) {
        read_map(v, &reader, &map);
        v->maps[v->map_count++] = map;
        if (verify_mark_at(v, map.bci) == MARK_NONE)
            verify_reject(v, BAD_STACK_MAP(&map), "StackMapTable error: bad offset");
    }
    require(v, &reader, reader.at == reader.end, VERIFY_MALFORMED_STACK_MAP, "wrong attribute size");
}

const TypeState *verify_find_stack_map(const Verifier *v, uint32_t bci) {
    for (uint32_t low = 0, high = v->map_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (v->maps[middle].bci == bci) return &v->maps[middle];
        if (v->maps[middle].bci < bci)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static void print_items(MapReader *reader, FILE *out, uint32_t count, bool braced) {
    fputs(braced ? ",{" : ",", out);
    for (uint32_t i = 0; i < count && !reader->overran; i++) {
        uint32_t tag = next(reader, 1);
        fputs(i ? "," : "", out);
        fprintf(out, tag < COUNT_OF(items) ? items[tag].name : "BAD:%u", tag);
        if (tag == ITEM_OBJECT || tag == ITEM_UNINITIALIZED) fprintf(out, "[#%u]", next(reader, 2));
    }
    if (braced) fputc('}', out);
}

static const char *frame_name(uint32_t kind) {
    if (kind < FRAME_SAME_ONE_ITEM) return "same_frame";
    if (kind < FRAME_RESERVED) return "same_locals_1_stack_item_frame";
    if (kind == FRAME_SAME_ONE_ITEM_EXTENDED) return "same_locals_1_stack_item_extended";
    if (kind < FRAME_SAME_EXTENDED) return "chop_frame";
    if (kind == FRAME_SAME_EXTENDED) return "same_frame_extended";
    return kind < FRAME_FULL ? "append_frame" : "full_frame";
}

void verify_print_stack_maps(const Verifier *v, FILE *out) {
    MapReader reader = open_reader(v);
    if (!reader.at) return;
    fputs("  Stackmap Table:\n", out);
    for (uint32_t count = next(&reader, 2), bci = -1; count-- && !reader.overran;) {
        uint32_t kind = next(&reader, 1);
        bci += next_delta(&reader, kind) + 1;
        fprintf(out, "    %s(@%u", frame_name(kind), bci);
        if (has_one_item(kind)) {
            print_items(&reader, out, 1, false);
        } else if (kind == FRAME_FULL) {
            print_items(&reader, out, next(&reader, 2), true);
            print_items(&reader, out, next(&reader, 2), true);
        } else if (kind > FRAME_SAME_EXTENDED) {
            print_items(&reader, out, kind - FRAME_SAME_EXTENDED, false);
        } else if (kind >= FRAME_RESERVED && kind < FRAME_SAME_EXTENDED) {
            fprintf(out, ",%u", FRAME_SAME_EXTENDED - kind);
        }
        fputs(")\n", out);
    }
}
