#include "vm/jvmti/debugger_stop.h"

#include "vm/core/options.h"
#include "vm/jvmti/events.h"

#include <dlfcn.h>
#include <jdwpTransport.h>
#include <stdio.h>
#include <string.h>

/* From the specification of JDWP, with ids of 8 bytes. */
enum { EVENT_REQUEST_COMMANDS = 15, SET_REQUEST = 1, EVENT_COMMANDS = 64 };
enum { KIND_STEP = 1, KIND_MONITOR_WAIT = 45, SUSPEND_ALL = 2, MODIFIER_CLASS_MATCH = 5 };

typedef struct {
    uint8_t kind, request[4], thread[8], object[9], location[25], timeout[8];
} WaitEvent;

typedef struct {
    uint8_t policy, count[4];
    WaitEvent events[];
} WaitReport;

typedef struct {
    uint8_t policy, count[4], kind, request[4], thread[8], location[25];
} StepReport;

#define AWAITED_CLASS "java.lang.Module"
static const struct {
    uint8_t kind, policy, modifier_count[4], modifier, name_length[4];
    char name[sizeof AWAITED_CLASS - 1];
} stop_request = {
    KIND_MONITOR_WAIT, SUSPEND_ALL, {0, 0, 0, 1}, MODIFIER_CLASS_MATCH, {0, 0, 0, sizeof AWAITED_CLASS - 1},
    AWAITED_CLASS};

enum { OWN_PACKET_ID = -1 }; /* debuggers count theirs up from 1 */

static jdwpTransportEnv *sockets;
static jdwpTransportCallback memory;
static bool has_asked;
static uint32_t request_id; /* 0 until the agent has answered */

/* With quiet=y, this stands in for the agent's own line, which tools look for by the name of the usual transport. */
static jdwpTransportError start_listening(jdwpTransportEnv *env, const char *address, char **actual_address) {
    jdwpTransportError error = (*sockets)->StartListening(sockets, address, actual_address);
    if (!error) printf("Listening for transport dt_socket at address: %s\n", *actual_address);
    fflush(stdout);
    return error;
}

static jdwpTransportError accept_debugger(jdwpTransportEnv *env, jlong accept_timeout, jlong handshake_timeout) {
    has_asked = false;
    request_id = 0;
    return (*sockets)->Accept(sockets, accept_timeout, handshake_timeout);
}

static jdwpTransportError read_packet(jdwpTransportEnv *env, jdwpPacket *packet) {
    if (has_asked) return (*sockets)->ReadPacket(sockets, packet);
    has_asked = true;
    jbyte *data = memory.alloc(sizeof stop_request);
    if (!data) return JDWPTRANSPORT_ERROR_OUT_OF_MEMORY;
    packet->type.cmd = (jdwpCmdPacket){JDWP_HEADER_SIZE + sizeof stop_request,
                                       OWN_PACKET_ID,
                                       JDWPTRANSPORT_FLAGS_NONE,
                                       EVENT_REQUEST_COMMANDS,
                                       SET_REQUEST,
                                       memcpy(data, &stop_request, sizeof stop_request)};
    return JDWPTRANSPORT_ERROR_NONE;
}

/* The events of one report are all about one happening, so waits come only with other waits. */
static const WaitEvent *find_stop(const jdwpCmdPacket *command) {
    const WaitReport *report = (const WaitReport *)command->data;
    if (command->cmdSet != EVENT_COMMANDS) return NULL;
    for (uint32_t i = 0; i < read_u4(report->count) && report->events[i].kind == KIND_MONITOR_WAIT; i++)
        if (read_u4(report->events[i].request) == request_id) return &report->events[i];
    return NULL;
}

static jdwpTransportError write_step(jdwpPacket packet, const WaitEvent *stop) {
    StepReport report = {.policy = SUSPEND_ALL, .count = {0, 0, 0, 1}, .kind = KIND_STEP};
    memcpy(report.thread, stop->thread, sizeof report.thread);
    memcpy(report.location, stop->location, sizeof report.location);
    packet.type.cmd.len = JDWP_HEADER_SIZE + sizeof report;
    packet.type.cmd.data = (jbyte *)&report;
    return (*sockets)->WritePacket(sockets, &packet);
}

static jdwpTransportError write_packet(jdwpTransportEnv *env, const jdwpPacket *packet) {
    const jdwpReplyPacket *reply = &packet->type.reply;
    bool is_reply = reply->flags & JDWPTRANSPORT_FLAGS_REPLY;
    if (is_reply && reply->id == OWN_PACKET_ID) {
        if (!reply->errorCode) request_id = read_u4((const uint8_t *)reply->data);
        return JDWPTRANSPORT_ERROR_NONE;
    }
    const WaitEvent *stop = is_reply ? NULL : find_stop(&packet->type.cmd);
    return stop ? write_step(*packet, stop) : (*sockets)->WritePacket(sockets, packet);
}

EXPORT jint jdwpTransport_OnLoad(JavaVM *vm, jdwpTransportCallback *callbacks, jint version, jdwpTransportEnv **env) {
    AUTO_FREE char *path = checked_format("%s/lib/libdt_socket.so", options.java_home);
    const char *error;
    void *library = upcalls.load_library(path, &error);
    if (!library) {
        fprintf(stderr, "%s\n", error);
        return JNI_ERR;
    }
    jint status = ((jdwpTransport_OnLoad_t)dlsym(library, "jdwpTransport_OnLoad"))(vm, callbacks, version, &sockets);
    if (status != JNI_OK) return status;
    static struct jdwpTransportNativeInterface_ functions;
    static jdwpTransportEnv wrapper = &functions;
    memory = *callbacks;
    functions = **sockets;
    functions.StartListening = start_listening;
    functions.Accept = accept_debugger;
    functions.ReadPacket = read_packet;
    functions.WritePacket = write_packet;
    *env = &wrapper;
    return JNI_OK;
}

bool debugger_stop(Thread *t) {
    if (!request_id || !frame_skip_glue(t->frame)) return false;
    POST(t, MONITOR_WAIT, MonitorWait, THIS_THREAD(),
         env_local(object_get_ref(class_mirror(known.Object), known.class_module)), 0);
    return true;
}
