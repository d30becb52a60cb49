#include "vm/jvmti/tags.h"

#include "vm/core/options.h"
#include "vm/jvmti/events.h"
#include "vm/threads/scheduler.h"

typedef struct {
    Object **object; /* a slot in weak_roots */
    jlong value;
} Tag;

/* Keyed by address and rebuilt after each collection: identity hashes would do too, but drawing one changes a seeded
 * run. */
typedef struct TagTable {
    Map tags;
    VEC(jlong) freed;
} TagTable;

#define FOR_EACH_TAG(tag, map)                                \
    for (uint32_t index = 0; index < (map).capacity; index++) \
        for (Tag *tag = (map).entries[index].value; tag; tag = NULL)

static bool frees_are_due;

static void free_tag(Tag *tag) {
    roots_remove(&weak_roots, tag->object);
    free(tag);
}

static Tag *find_tag(const Env *env, const Object *object) {
    return env->tags ? map_get(&env->tags->tags, MAP_KEY(object)) : NULL;
}

jlong tags_get(Env *env, const Object *object) {
    const Tag *tag = find_tag(env, object);
    return tag ? tag->value : 0;
}

static void add_tag(Env *env, Object *object, jlong value) {
    if (!env->tags) {
        env->tags = checked_calloc(1, sizeof(TagTable));
        events_update_listeners();
    }
    Tag *tag = checked_calloc(1, sizeof *tag);
    *tag = (Tag){roots_add(&weak_roots, object), value};
    map_put(&env->tags->tags, MAP_KEY(object), tag);
}

void tags_set(Env *env, Object *object, jlong value) {
    Tag *tag = find_tag(env, object);
    if (tag && value) {
        tag->value = value;
    } else if (tag) {
        map_remove(&env->tags->tags, MAP_KEY(object));
        free_tag(tag);
    } else if (value) {
        add_tag(env, object, value);
    }
}

void tags_post_frees(Thread *t) {
    frees_are_due = false;
    FOR_EACH_ENV (env) {
        while (env->tags && env->tags->freed.count) {
            jlong value = VEC_POP(env->tags->freed);
            CALLBACK_SCOPE(t, false);
            if (env->callbacks.ObjectFree) env->callbacks.ObjectFree(&env->functions, value);
        }
    }
}

static void post_frees_as_tool(Thread *t, void *unused) { tags_post_frees(t); }

static void follow_objects(Env *env) {
    Map before = env->tags->tags;
    env->tags->tags = (Map){0};
    FOR_EACH_TAG (tag, before) {
        if (*tag->object) {
            map_put(&env->tags->tags, MAP_KEY(*tag->object), tag);
            continue;
        }
        if (events_are_enabled(env, NULL, EVENT(OBJECT_FREE))) VEC_PUSH(env->tags->freed, tag->value);
        free_tag(tag);
    }
    map_free(&before);
}

/* The callback may take raw monitors, so it gets a thread of its own. */
void tags_after_collection(void) {
    FOR_EACH_ENV (env) {
        if (!env->tags) continue;
        follow_objects(env);
        if (env->tags->freed.count && !frees_are_due)
            frees_are_due = scheduler_spawn(options.stack_bytes, true, post_frees_as_tool, NULL);
    }
}

void tags_dispose(Env *env) {
    if (!env->tags) return;
    FOR_EACH_TAG (tag, env->tags->tags) free_tag(tag);
    map_free(&env->tags->tags);
    VEC_FREE(env->tags->freed);
    free(env->tags);
}

static jvmtiError check_object(jobject object) {
    REQUIRE_STARTED();
    return handle_get(object) ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_OBJECT;
}

jvmtiError jvmti_GetTag(jvmtiEnv *jvmti, jobject object, jlong *tag) {
    REQUIRE_CAPABILITY(jvmti, can_tag_objects);
    TRY(check_object(object));
    REQUIRE(tag, NULL_POINTER);
    *tag = tags_get(env_of(jvmti), handle_get(object));
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetTag(jvmtiEnv *jvmti, jobject object, jlong tag) {
    REQUIRE_CAPABILITY(jvmti, can_tag_objects);
    TRY(check_object(object));
    tags_set(env_of(jvmti), handle_get(object), tag);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetObjectsWithTags(jvmtiEnv *jvmti, jint wanted_count, const jlong *wanted, jint *count,
                                    jobject **objects, jlong **tags) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_tag_objects);
    REQUIRE(wanted_count >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(wanted && count, NULL_POINTER);
    for (jint i = 0; i < wanted_count; i++) REQUIRE(wanted[i], ILLEGAL_ARGUMENT);
    const Map all = env_of(jvmti)->tags ? env_of(jvmti)->tags->tags : (Map){0};
    if (objects) *objects = RESULT_ARRAY(jobject, all.count);
    if (tags) *tags = RESULT_ARRAY(jlong, all.count);
    *count = 0;
    FOR_EACH_TAG (tag, all) {
        jint i = 0;
        while (i < wanted_count && wanted[i] != tag->value) i++;
        if (i == wanted_count) continue;
        if (objects) (*objects)[*count] = env_local(*tag->object);
        if (tags) (*tags)[*count] = tag->value;
        ++*count;
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetObjectSize(jvmtiEnv *jvmti, jobject object, jlong *bytes) {
    TRY(check_object(object));
    REQUIRE(bytes, NULL_POINTER);
    *bytes = (jlong)object_bytes(handle_get(object));
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetObjectHashCode(jvmtiEnv *jvmti, jobject object, jint *hash) {
    TRY(check_object(object));
    REQUIRE(hash, NULL_POINTER);
    *hash = object_identity_hash(handle_get(object));
    return JVMTI_ERROR_NONE;
}
