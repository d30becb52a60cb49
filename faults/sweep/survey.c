/* survey.c: see survey.h. */
#include "faults/sweep/survey.h"

#include "faults/sweep/ledger.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/site.h"
#include "faults/sweep/span.h"
#include "faults/sweep/tally.h"

static void list(const Site *site, Point point) {
    static Tally sites, contexts;
    point.occurrence = ++*tally_of(&contexts, site->context);
    bool new_site = ++*tally_of(&sites, site->site) == 1;
    point.novelty = new_site ? FIRST_OF_SITE : point.occurrence == 1 ? FIRST_OF_CONTEXT : REPEAT;
    point.site = (uint32_t)site->site;
    point.context = (uint32_t)site->context;
    /* Half of the room is kept for contexts that are yet to come. */
    if (ledger->point_count < (point.novelty == REPEAT ? MOST_POINTS / 2 : MOST_POINTS))
        ledger->points[ledger->point_count++] = point;
    else
        ledger->unlisted++;
}

/* A stack overflows only at a call that goes deeper than any before it. Loading, linking and initialising do not hide
 * the calls after them: they happen once, so a JVM that has run for a while does none of them. */
void survey_request(JNIEnv *jni, ThreadState *self, Region region, jlong request) {
    bool is_call = region == REGION_STACK;
    jint depth = span_depth(self);
    bool goes_deeper = depth >= self->deepest;
    if (is_call && !goes_deeper && !settings.every_call) return;
    Site site = site_here(jni, region, depth);
    if (site.in_mockito) return; /* nor do its calls hide any: a deployed program makes none of them */
    if (is_call && goes_deeper) {
        jint *deepest = site.in_jdk           ? &self->deepest_linking
                        : site.in_initialiser ? &self->deepest_initialising
                                              : &self->deepest;
        goes_deeper = depth >= *deepest;
        if (goes_deeper) *deepest = depth + 1;
    }
    /* Outside the program's code, a call is near the bottom of its stack, and the span's thread is in the driver. */
    if (!site.wanted || (!site.in_program && (is_call || self == span.state))) return;
    /* The workload's method may be called on a stack that is nearly full, but another thread starts with an empty one.
     * There only the program's own calls can lead deep. */
    bool may_lead_deep = self == span.state || site.by_program;
    bool impossible = is_call && (!goes_deeper || site.in_reserve || !may_lead_deep);
    if (impossible && !settings.every_call) return;
    if (site.in_jdk && !settings.jdk_internals)
        ledger->left_out++;
    else
        list(&site,
             (Point){request, .depth = depth, .region = region, .in_jdk = site.in_jdk, .impossible = impossible});
}
