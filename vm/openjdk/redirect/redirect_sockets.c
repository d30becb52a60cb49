/* redirect_sockets.c: making connections and receiving, and noting which descriptors have both ends in this process. */
#include "vm/openjdk/redirect/redirect.h"

#include "vm/core/options.h"
#include "vm/isolation/private_files.h"
#include "vm/threads/descriptors.h"
#include "vm/threads/offload.h"
#include "vm/threads/scheduler.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static uint8_t own_ports[(UINT16_MAX + 1) / 8]; /* a bit for each port that this process has bound */

static bool may_receive(int descriptor, int flags) {
    return flags & (MSG_DONTWAIT | MSG_OOB | MSG_ERRQUEUE) || redirect_await(descriptor, POLLIN);
}

static ssize_t parking_recv(int descriptor, void *buffer, size_t bytes, int flags) {
    return may_receive(descriptor, flags) ? recv(descriptor, buffer, bytes, flags) : -1;
}

static ssize_t parking_recvfrom(int descriptor, void *buffer, size_t bytes, int flags, struct sockaddr *address,
                                socklen_t *address_bytes) {
    return may_receive(descriptor, flags) ? recvfrom(descriptor, buffer, bytes, flags, address, address_bytes) : -1;
}

static ssize_t parking_recvmsg(int descriptor, struct msghdr *message, int flags) {
    return may_receive(descriptor, flags) ? recvmsg(descriptor, message, flags) : -1;
}

static bool kinds_matter(void) { return options.deterministic && scheduler_owns_os_thread(); }

static int mark_inside(int descriptor) {
    if (kinds_matter()) descriptors_set_kind(descriptor, DESCRIPTOR_INSIDE);
    return descriptor;
}

/* Nagle's algorithm would hold data back on the kernel's clock, while the virtual one jumps past the timeouts. */
static void mark_socket_inside(int descriptor) {
    setsockopt(mark_inside(descriptor), IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

/* -1 unless it is an internet address. */
static int port_of(const struct sockaddr *address) {
    if (address->sa_family != AF_INET && address->sa_family != AF_INET6) return -1;
    return ntohs(((const struct sockaddr_in *)address)->sin_port); /* both families have it in this place */
}

static bool is_local_ipv4(in_addr_t address) { return !address || ntohl(address) >> 24 == IN_LOOPBACKNET; }

static void note_own_port(int port) { own_ports[port / 8] |= 1 << port % 8; }
static bool is_own_port(int port) { return own_ports[port / 8] & 1 << port % 8; }

static bool is_own_address(const struct sockaddr *address) {
    int port = port_of(address);
    if (port < 0 || !is_own_port(port)) return false;
    if (address->sa_family == AF_INET) return is_local_ipv4(((const struct sockaddr_in *)address)->sin_addr.s_addr);
    const struct in6_addr *ipv6 = &((const struct sockaddr_in6 *)address)->sin6_addr;
    if (IN6_IS_ADDR_V4MAPPED(ipv6)) return is_local_ipv4(ipv6->s6_addr32[3]);
    return IN6_IS_ADDR_LOOPBACK(ipv6) || IN6_IS_ADDR_UNSPECIFIED(ipv6);
}

/* The processes of a sweep run side by side, so they take turns at a fixed port. A turn is a name in the kernel's
 * abstract namespace, which is given up when the process ends. */
static void await_turn_at(int port) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "spillway-port-%d", port);
    int turn = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    while (bind(turn, (struct sockaddr *)&name, sizeof name) != 0 && errno == EADDRINUSE) usleep(1000);
    note_own_port(port);
}

/* No other process knows a port that the kernel chose, so its clients are taken to be this one's threads. */
static int noting_bind(int descriptor, const struct sockaddr *address, socklen_t address_bytes) {
    if (private_files_are_on() && port_of(address) > 0 && !is_own_port(port_of(address)))
        await_turn_at(port_of(address));
    if (bind(descriptor, address, address_bytes) != 0) return -1;
    if (!kinds_matter() || port_of(address) < 0) return 0;
    struct sockaddr_storage bound;
    if (getsockname(descriptor, (struct sockaddr *)&bound, &(socklen_t){sizeof bound}) != 0) return 0;
    note_own_port(port_of((struct sockaddr *)&bound));
    if (port_of(address) == 0) mark_inside(descriptor);
    return 0;
}

static int parking_accept4(int listener, struct sockaddr *address, socklen_t *address_bytes, int flags) {
    int accepted = redirect_await(listener, POLLIN) ? accept4(listener, address, address_bytes, flags) : -1;
    if (accepted >= 0 && kinds_matter() && descriptors_kind(listener) == DESCRIPTOR_INSIDE)
        mark_socket_inside(accepted);
    return accepted;
}

static int parking_accept(int listener, struct sockaddr *address, socklen_t *address_bytes) {
    return parking_accept4(listener, address, address_bytes, 0);
}

/* The error number, or 0. */
static int start_connecting(int descriptor, const struct sockaddr *address, socklen_t address_bytes) {
    int mode = fcntl(descriptor, F_GETFL);
    fcntl(descriptor, F_SETFL, mode | O_NONBLOCK);
    int error = connect(descriptor, address, address_bytes) == 0 ? 0 : errno;
    fcntl(descriptor, F_SETFL, mode);
    return error;
}

static int parking_connect(int descriptor, const struct sockaddr *address, socklen_t address_bytes) {
    if (kinds_matter()) descriptors_set_kind(descriptor, DESCRIPTOR_OUTSIDE);
    if (kinds_matter() && is_own_address(address)) mark_socket_inside(descriptor);
    Thread *t = redirect_blocking_caller(descriptor);
    if (!t) return connect(descriptor, address, address_bytes);
    int error;
    while ((error = start_connecting(descriptor, address, address_bytes)) == EAGAIN) /* a Unix socket's full backlog */
        if (!descriptors_pause(t, NANOS_PER_MILLI)) return -1;
    if (error == EINPROGRESS || error == EALREADY) {
        if (!descriptors_await(t, descriptor, POLLOUT)) return -1;
        if (getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) != 0) return -1;
    }
    errno = error;
    return error ? -1 : 0;
}

/* Under a seed a look-up stalls every thread, so that its duration does not change their order. */
static Thread *lookup_caller(void) { return options.deterministic ? NULL : redirect_caller(); }

static int parking_getaddrinfo(const char *node, const char *service, const struct addrinfo *hints,
                               struct addrinfo **result) {
    Thread *t = lookup_caller();
    if (!t) return getaddrinfo(node, service, hints, result);
    return (int)OFFLOAD(t, getaddrinfo, (intptr_t)node, (intptr_t)service, (intptr_t)hints, (intptr_t)result);
}

static int parking_getnameinfo(const struct sockaddr *address, socklen_t address_bytes, char *host,
                               socklen_t host_bytes, char *service, socklen_t service_bytes, int flags) {
    Thread *t = lookup_caller();
    if (!t) return getnameinfo(address, address_bytes, host, host_bytes, service, service_bytes, flags);
    return (int)OFFLOAD(t, getnameinfo, (intptr_t)address, address_bytes, (intptr_t)host, host_bytes, (intptr_t)service,
                        service_bytes, flags);
}

static int noting_eventfd(unsigned count, int flags) { return mark_inside(eventfd(count, flags)); }
static int noting_epoll_create1(int flags) { return mark_inside(epoll_create1(flags)); }

static int noting_epoll_ctl(int epoll, int operation, int descriptor, struct epoll_event *event) {
    if (kinds_matter() && operation != EPOLL_CTL_DEL && descriptors_kind(descriptor) == DESCRIPTOR_OUTSIDE)
        descriptors_set_kind(epoll, DESCRIPTOR_OUTSIDE);
    return epoll_ctl(epoll, operation, descriptor, event);
}

/* A pipe to a subprocess is marked too, but then the wait for that process holds the clock back. */
static int noting_pipe(int ends[2]) {
    if (pipe(ends) != 0) return -1;
    mark_inside(ends[0]);
    mark_inside(ends[1]);
    return 0;
}

const Redirect redirect_sockets[] = {
    {"recv", parking_recv, false},
    {"recvfrom", parking_recvfrom, false},
    {"recvmsg", parking_recvmsg, false},
    {"accept", parking_accept, false},
    {"accept4", parking_accept4, false},
    {"connect", parking_connect, false},
    {"getaddrinfo", parking_getaddrinfo, false},
    {"getnameinfo", parking_getnameinfo, false},
    {"bind", noting_bind, true},
    {"eventfd", noting_eventfd, true},
    {"epoll_create1", noting_epoll_create1, true},
    {"epoll_ctl", noting_epoll_ctl, true},
    {"pipe", noting_pipe, true},
    {0},
};
