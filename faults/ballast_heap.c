/* ballast_heap.c: fills the heap with arrays, or the intern pool's region with interned strings.
 * Only a refusal proves that a heap is full, but each one costs several full collections and one of the few stack
 * traces that HotSpot keeps for such errors. So pieces shrink with the estimated free space, and usually only the
 * last and smallest is refused. The room to leave is held meanwhile as a reserve, and then dropped. */
#include <stdint.h>

#include "faults/ballast.h"
#include "faults/jvm.h"
#include "faults/sampler.h"
#include "faults/usage.h"

#include "faults/checked.h"

enum {
    ARRAY_HEADER = 16,
    STRING_OVERHEAD = 24 + ARRAY_HEADER,
    SERIAL_CHARS = 4,
    EXTRA_PASSES = 2,
    CRAWLING = 4,
    LARGEST_ARRAY = 1 << 30,
    LARGEST_STRING = 32 * 1024,
    ESTIMATE_ERROR = 16 * 1024,   /* the last of the estimated space is filled with the smallest pieces */
    MARGIN_FOR_HOOKS = 64 * 1024, /* what is left at least, where no refusal may be provoked */
    SMALL_REFUSAL = 64 * 1024,    /* after a piece this small is refused, only the smallest are worth trying */
    FILLER_CHAR = 0x2588,         /* beyond Latin-1, so that a character takes two bytes on every JVM */
};

typedef struct {
    Laying *laying;
    jmethodID intern; /* NULL for arrays */
    jchar *text;
    jlong smallest, largest;
    jlong expected; /* estimated free bytes; negative once the estimate has proved too low */
    int crawl;      /* how many small pieces in a row have each cost a collection */
} Filler;

static jobject new_interned_string(Filler *filler, jlong bytes) {
    static _Atomic unsigned strings_made;
    JNIEnv *jni = filler->laying->jni;
    unsigned serial = strings_made++;
    for (int i = 0; i < SERIAL_CHARS; i++) filler->text[i] = FILLER_CHAR + (serial >> 8 * i & 0xFF);
    jstring string = (*jni)->NewString(jni, filler->text, (jsize)(bytes - STRING_OVERHEAD) / 2);
    if (!string) return NULL;
    jstring interned = (*jni)->CallObjectMethod(jni, string, filler->intern);
    (*jni)->DeleteLocalRef(jni, string);
    return interned;
}

static jlong clamp(jlong value, jlong low, jlong high) { return value < low ? low : value > high ? high : value; }

/* Once eden is full, some collectors run for every allocation, and thousands of the smallest pieces would take minutes.
 * Refusals are then the cheaper way: it starts again from large pieces, and shrinks them only when one is refused. */
static bool is_crawling(const Filler *filler) { return filler->crawl == CRAWLING; }

static void note_pace(Filler *filler, jlong bytes, bool collected) {
    if (is_crawling(filler)) return;
    filler->crawl = collected && bytes <= LARGEST_STRING ? filler->crawl + 1 : 0;
    if (is_crawling(filler)) filler->largest = LARGEST_STRING;
}

static jlong largest_after_refusal(const Filler *filler, jlong bytes) {
    if (bytes > SMALL_REFUSAL) return bytes / 16 & ~7;
    return is_crawling(filler) ? clamp(bytes / 4 & ~7, filler->smallest, bytes) : filler->smallest;
}

/* Returns false when the region is full. After a refusal, later pieces are smaller. */
static bool add_piece(Filler *filler, Ballast *ballast, jlong wanted) {
    JNIEnv *jni = filler->laying->jni;
    jlong bytes = clamp(wanted & ~7, filler->smallest, filler->largest);
    long collections = sampler_collections();
    jobject piece =
        filler->intern ? new_interned_string(filler, bytes) : (*jni)->NewByteArray(jni, (jsize)bytes - ARRAY_HEADER);
    jthrowable error = (*jni)->ExceptionOccurred(jni);
    if (jvm_threw(jni)) {
        ballast_hold(jni, filler->laying->ballast, error, 0); /* it was made in advance, and would turn into room */
        filler->largest = largest_after_refusal(filler, bytes);
        return bytes > filler->smallest;
    }
    ballast_hold(jni, ballast, piece, bytes);
    filler->expected -= bytes;
    note_pace(filler, bytes, sampler_collections() != collections);
    return true;
}

/* Free space may lie in three places (old, eden and a survivor), so a quarter of it fits in one of them. */
static jlong piece_that_fits(jlong free_bytes) { return free_bytes / 4; }

static jlong next_piece(const Filler *filler) {
    if (is_crawling(filler)) return filler->largest;
    if (filler->expected > ESTIMATE_ERROR) return piece_that_fits(filler->expected);
    return filler->expected < -ESTIMATE_ERROR ? -filler->expected / 16 : 0;
}

static bool hold_reserve(Filler *filler, Ballast *reserve) {
    jlong leave = filler->laying->plan->leave;
    while (reserve->bytes < leave)
        if (!add_piece(filler, reserve, clamp(leave - reserve->bytes, 0, piece_that_fits(filler->expected))))
            return ballast_fail_no_room(filler->laying, reserve->bytes);
    return true;
}

static bool fill_to_refusal(Filler *filler, jlong limit) {
    Laying *laying = filler->laying;
    while (add_piece(filler, laying->ballast, next_piece(filler)))
        if (laying->ballast->bytes > limit + limit / 2) return ballast_fail_limit_ignored(laying, limit);
    return true;
}

/* Up to 17, HotSpot lets go of a kilobyte as it throws each of its first errors. That matters where `leave` is 0. */
static bool fill_what_errors_free(Filler *filler, jlong limit) {
    Laying *laying = filler->laying;
    if (laying->plan->leave > 0 || jvm_has_extensions()) return true;
    for (int pass = 0; pass < EXTRA_PASSES; pass++) {
        jlong before = laying->ballast->bytes;
        if (!fill_to_refusal(filler, limit)) return false;
        if (laying->ballast->bytes == before) break;
    }
    return true;
}

static bool fill_around_reserve(Filler *filler, jlong limit) {
    Ballast reserve = {0};
    bool laid =
        hold_reserve(filler, &reserve) && fill_to_refusal(filler, limit) && fill_what_errors_free(filler, limit);
    ballast_drop(filler->laying->jni, &reserve);
    return laid;
}

/* A hook such as ExitOnOutOfMemoryError would take a refusal for the program's error, so the estimate must do. */
static bool fill_by_estimate(Filler *filler) {
    Laying *laying = filler->laying;
    jlong leave = laying->plan->leave > MARGIN_FOR_HOOKS ? laying->plan->leave : MARGIN_FOR_HOOKS;
    while (filler->expected > leave && !laying->thread->refusal.evidence)
        if (!add_piece(filler, laying->ballast, clamp(filler->expected - leave, 0, piece_that_fits(filler->expected))))
            break;
    return !laying->thread->refusal.evidence || ballast_fail(laying, "the ballast set off an OutOfMemoryError hook");
}

static void use_strings(Filler *filler) {
    JNIEnv *jni = filler->laying->jni;
    filler->intern = jvm_method(jni, jvm_class(jni, "java/lang/String"), "intern", "()Ljava/lang/String;");
    filler->smallest = STRING_OVERHEAD + 2 * SERIAL_CHARS;
    filler->largest = LARGEST_STRING;
    filler->text = checked_malloc(LARGEST_STRING);
    for (int i = 0; i < LARGEST_STRING / 2; i++) filler->text[i] = FILLER_CHAR;
}

/* Under the rules of JDK 6, interning copies a string into PermGen. */
static Region region_of_pieces(const Filler *filler) {
    JNIEnv *jni = filler->laying->jni;
    Usage permgen;
    if (!filler->intern || !usage_measure(jni, REGION_PERMGEN, &permgen)) return REGION_HEAP;
    jstring string = (*jni)->NewString(jni, filler->text, SERIAL_CHARS - 1);
    jstring interned = string ? (*jni)->CallObjectMethod(jni, string, filler->intern) : NULL;
    return jvm_threw(jni) || (*jni)->IsSameObject(jni, string, interned) ? REGION_HEAP : REGION_PERMGEN;
}

static bool fill(Filler *filler) {
    Laying *laying = filler->laying;
    Usage usage;
    (*jvmti)->ForceGarbageCollection(jvmti);
    if (!usage_measure(laying->jni, region_of_pieces(filler), &usage))
        return ballast_fail(laying, "the heap cannot be measured");
    if (usage.limit < 0 || usage.limit == INT64_MAX) return ballast_fail(laying, "the heap has no limit");
    filler->expected = usage.limit - usage.used;
    if (laying->plan->leave > filler->expected) return ballast_fail_no_room(laying, filler->expected);
    return laying->flags.has_error_hook ? fill_by_estimate(filler) : fill_around_reserve(filler, usage.limit);
}

bool ballast_lay_heap(Laying *laying) {
    Filler filler = {laying, .smallest = ARRAY_HEADER, .largest = LARGEST_ARRAY};
    if (laying->plan->kind == FAULT_EXHAUST_INTERN) use_strings(&filler);
    bool laid = fill(&filler);
    free(filler.text);
    return laid;
}
