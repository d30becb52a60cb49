/* judge_stack.c: says what kind of recursion filled a stack, if any did. */
#include "explain/rules/judge.h"

#include <ctype.h>
#include <string.h>

enum { MANY_CALLS = 10, LARGE_FRAME = 400, MOST_ROUNDS_PER_SUBJECT = 8 };

/* The program's own frames come first, since those are what it can change. */
static const char *describe_cycle(Judge *judge, const Recursion *recursion) {
    enum { MOST_NAMED = 4 };
    TextList names = {0};
    FOR_EACH (frame, recursion->cycle)
        if (!heap_is_library_name(frame->name) && names.count < MOST_NAMED && frame->count >= MANY_CALLS)
            *LIST_ADD(judge->pool, names) = frame->name;
    return names.count ? text_join(judge->pool, names, recursion->regular ? " -> " : ", ")
                       : recursion->cycle.items->name;
}

static bool cycle_has(const Recursion *recursion, const char *text) {
    FOR_EACH (frame, recursion->cycle)
        if (strstr(frame->name, text)) return true;
    return false;
}

static void advise_on_jdk_cycle(Judge *judge, const Recursion *recursion) {
    if (cycle_has(recursion, "java.util.regex."))
        ADVISE("A repeated group, such as (a|b)*, takes frames for each match. Use a character class, or a possessive "
               "quantifier.");
    else if (cycle_has(recursion, ".hashCode(") || cycle_has(recursion, ".toString(") ||
             cycle_has(recursion, ".equals("))
        ADVISE("A collection seems to contain itself, directly or through another. Leave the way back out.");
    else if (cycle_has(recursion, "java.io.Object"))
        ADVISE("Serialization follows each reference by a call. Write a long chain as a list, in writeObject.");
    else
        ADVISE("The JDK recurses over what it was given there. Check that for a circle, or for nesting without end.");
}

static void blame_recursion(Judge *judge, const Recursion *recursion) {
    uint64_t rounds = recursion->regular ? recursion->cycle.items->count : recursion->depth;
    uint64_t frame = recursion->bytes / (recursion->end - recursion->first);
    const char *suspect = describe_cycle(judge, recursion), *depth = NUMBER(rounds);
    const char *entry = recursion->entry;
    bool in_jdk = heap_is_library_name(suspect), in_package = islower((unsigned char)*suspect);
    if (entry && in_package && !in_jdk) suspect = FORMAT("%s, called from %s", suspect, entry);
    if (in_jdk) {
        judge_conclude(judge, entry ? entry : suspect,
                       FORMAT("recursion %s levels deep inside the JDK, in %s", depth, suspect));
        advise_on_jdk_cycle(judge, recursion);
    } else if (frame >= LARGE_FRAME) {
        judge_conclude(judge, suspect,
                       FORMAT("recursion with large frames: only %s levels fit, at %s a frame", depth, SIZE(frame)));
        ADVISE("A frame has room for all of its method's locals. Move those that the recursive call does not need into "
               "a method of their own.");
    } else if (recursion->subjects >= MANY_CALLS && recursion->subjects * MOST_ROUNDS_PER_SUBJECT >= rounds) {
        judge_conclude(judge, suspect,
                       FORMAT("recursion %s levels deep, each on a different %s", depth, recursion->subject));
        ADVISE("The data is deeper than the stack. Walk it with a loop and a stack of your own.");
    } else if (recursion->subject) {
        const char *subject = recursion->argument ? recursion->argument : recursion->subject;
        judge_conclude(judge, suspect,
                       FORMAT("recursion %s levels deep, which comes back to the same %s", depth, subject));
        ADVISE("If objects refer to each other in a circle, leave the way back out, or remember which were visited. "
               "Otherwise check the condition that should end the calls.");
    } else {
        judge_conclude(judge, suspect, FORMAT("recursion %s levels deep", depth));
        ADVISE("Check the condition that should end it. If the depth is right, turn it into a loop.");
    }
    ADVISE("A larger -Xss helps only if the recursion ends.");
}

void judge_stack(Judge *judge) {
    const Recursion *recursion = &judge->evidence->recursion;
    if (recursion->cycle.count && recursion->cycle.items->count >= MANY_CALLS) {
        blame_recursion(judge, recursion);
        return;
    }
    judge_conclude(
        judge, judge_program_frame(judge->evidence),
        FORMAT("the stack is too small for %s, and none of them repeats much", COUNT(recursion->depth, "frame")));
    ADVISE("Raise -Xss, or the stack size given to the Thread.");
}
