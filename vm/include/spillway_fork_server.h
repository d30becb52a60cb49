/* spillway_fork_server.h: how to talk to a VM that boots once and then forks for each program.
 *
 * Start it with a seed and SPILLWAY_FORK_SERVER_FLAG, and with a SOCK_SEQPACKET socket as its standard input. Once it
 * has booted, it sends a pid_t of 0. A request is one packet with the rest of a command line, each word ended by NUL:
 * perhaps the flags of spillway_counters.h, and then `-cp`, a class path, a main class and its arguments. The program's
 * three standard streams come with it, as SCM_RIGHTS. The program sends its pid before it starts, or -1 if it cannot.
 * A server that cannot fork ends. The next request must wait until the program has ended.
 *
 * The program is a child of the server's parent, and leads its own process group. It runs in the folder that has the
 * name of the server's, and does exactly what it would in a VM started afresh with the whole command line. */
#pragma once

#define SPILLWAY_FORK_SERVER_FLAG "-XX:+SpillwayForkServer"

enum { SPILLWAY_FORK_STREAMS = 3, SPILLWAY_FORK_REQUEST_BYTES = 64 * 1024 };
