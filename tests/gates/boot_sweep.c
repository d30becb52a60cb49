/* boot_sweep.c: refuses the requests that boot makes, each in a fork taken at the request. No agent can, since the
 * Request event begins after boot. SWEEP_BOOT=N tries every Nth request for heap or stack, and all the rest.
 * A fork must fail to boot as HotSpot does, or else run its main class, which prints "booted". */
#include "tests/gates/wrap.h"
#include "vm/memory/gate.h"
#include "vm/openjdk/boot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 30, MOST_FAILURES = 10 };
/* A lasting shortage must end some time, since the JDK's ClassLoaderValue retries for as long as it is refused. */
enum { LASTING_REFUSALS = 1000 };

static long stride, requests[SPILLWAY_REGION_COUNT], tried, absorbed, failures;
static bool in_fork;
static int refusals_left[SPILLWAY_REGION_COUNT];

static void judge(int status, int output, Region region, int times) {
    char text[2048] = {0};
    UNCHECKED(pread(output, text, sizeof text - 1, 0));
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    bool booted = code == 0 && strstr(text, "booted\n");
    tried++;
    absorbed += booted;
    if (booted || (code == 1 && strstr(text, "Error occurred during initialization of"))) return;
    fprintf(stderr, "request %ld of region %d, refused %d times: wait status %#x\n%s\n", requests[region], region,
            times, status, text);
    if (++failures == MOST_FAILURES) _exit(1);
}

/* True in the fork. */
static bool try_point(Region region, int times) {
    int output = memfd_create("output", 0), status;
    pid_t child = _Fork();
    if (output < 0 || child < 0) fatal("cannot fork: %m");
    if (child) {
        waitpid(child, &status, 0);
        judge(status, output, region, times);
        close(output);
        return false;
    }
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    alarm(HANG_SECONDS);
    refusals_left[region] = times - 1;
    return in_fork = true;
}

static bool on_request(Thread *t, Region region, size_t bytes) {
    if (in_fork) return refusals_left[region] && refusals_left[region]--;
    bool is_common = region == SPILLWAY_REGION_HEAP || region == SPILLWAY_REGION_STACK;
    if (++requests[region] % (is_common ? stride : 1)) return false;
    return try_point(region, 1) || try_point(region, LASTING_REFUSALS);
}

static void watch_all(bool watch) {
    for (Region region = 0; region < SPILLWAY_REGION_COUNT; region++) gate_watch(region, watch);
}

WRAP(boot_modules);
bool wrapped_boot_modules(Thread *t) {
    const char *setting = getenv("SWEEP_BOOT");
    if (setting) {
        stride = atol(setting);
        listeners.request_refused = on_request;
        watch_all(true);
    }
    return real_boot_modules(t);
}

WRAP(boot_application);
bool wrapped_boot_application(Thread *t) {
    bool booted = real_boot_application(t);
    if (!stride) return booted;
    watch_all(false);
    if (in_fork) return booted;
    dprintf(STDOUT_FILENO, "boot: %ld points, of which %ld booted all the same\n", tried, absorbed);
    _exit(!booted || failures || tried == absorbed);
}
