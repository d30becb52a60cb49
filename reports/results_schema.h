/* results_schema.h: the layout of results.json, as a table that its writer and its reader both follow. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SHAPE_TEXT,
    SHAPE_INTEGER,
    SHAPE_NUMBER,
    SHAPE_FLAG,
    SHAPE_CHOICE,   /* an enum, by name */
    SHAPE_OPTIONAL, /* a pointer to `inner`, or NULL */
    SHAPE_LIST,     /* a LIST of `inner` */
    SHAPE_RECORD,   /* a struct as an object */
    SHAPE_TUPLE,    /* a struct as an array */
} ShapeKind;

typedef enum {
    FIELD_IF_SET,   /* left out when null or an empty list */
    FIELD_ALWAYS,   /* always written */
    FIELD_REQUIRED, /* always written, and a file without it is refused */
} FieldPresence;

typedef struct {
    const char *key;
    size_t offset;
    const struct Shape *shape;
    FieldPresence presence;
} Field;

typedef struct Shape {
    ShapeKind kind;
    size_t size;
    const struct Shape *inner;
    size_t count; /* of `fields` or `names` */
    const Field *fields;
    const char *const *names;
} Shape;

extern const Shape results_schema; /* of Results */
