#include "explain/rules/judge.h"

void judge_conclude(Judge *judge, const char *suspect, const char *summary) {
    judge->verdict.suspect = suspect;
    judge->verdict.summary = summary;
}

void judge_blame_holder(Judge *judge, const Holder *holder, const char *summary) {
    judge_conclude(judge, holder->path, summary);
    if (holder->sites.count) judge->verdict.site = holder->sites.items->name;
}

bool judge_reaches(uint64_t part, unsigned percent, uint64_t whole) {
    return (double)part * 100 >= (double)whole * percent;
}

const char *judge_program_frame(const Evidence *evidence) {
    FOR_EACH (frame, evidence->frames)
        if (!heap_is_library_name(*frame)) return *frame;
    return evidence->frames.count ? evidence->frames.items[0] : NULL;
}
