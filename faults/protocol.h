/* protocol.h: the names that the harness and the agent share. docs/agent-protocol.md gives each field.
 * The harness writes a plan (one JSON object) and starts the JVM with -agentpath:AGENT_LIBRARY=FOLDER.
 * The agent appends events (one JSON object a line) as they occur, so a killed JVM still leaves them. */
#pragma once

#define AGENT_LIBRARY "libspillway-agent.so"
#define AGENT_PLAN_FILE "plan.json"
#define AGENT_EVENTS_FILE "events.jsonl"

/* A line on stderr begins so if the agent cannot write a file. It then kills the JVM. */
#define AGENT_PREFIX "spillway agent: "
#define AGENT_CANNOT_WRITE AGENT_PREFIX "cannot write "

/* The values of an event's "event" key. */
#define EVENT_STARTED "started"           /* the JVM is initialised and the agent has its plan */
#define EVENT_PROBLEM "problem"           /* the agent cannot do its job, so the case must not pass */
#define EVENT_MAIN "main"                 /* the program's main method was entered */
#define EVENT_TRIGGERED "triggered"       /* a fault's trigger was reached */
#define EVENT_FIRED "fired"               /* its ballast is in place, or its first request was refused */
#define EVENT_FAULT_FAILED "fault-failed" /* it could not be laid */
#define EVENT_RELEASED "released"         /* it was lifted */
#define EVENT_UNREACHED "unreached"       /* at the end: why it never fired */
#define EVENT_ERROR "error"               /* the case's error was thrown */
#define EVENT_UNCAUGHT "uncaught"         /* a throwable ended a thread */
#define EVENT_SAMPLE "sample"             /* the regions' use at one time */
#define EVENT_COLLECTION "collection"     /* one garbage collection */
#define EVENT_END "end"                   /* the JVM is shutting down in good order */

/* The values of an error's "evidence" key: what its region rests on. */
#define EVIDENCE_GATE "gate"                    /* the VM named the region that refused */
#define EVIDENCE_EXHAUSTED "resource-exhausted" /* JVMTI's ResourceExhausted came just before it */
#define EVIDENCE_SITE "throw-site"              /* where and how it was thrown */
#define EVIDENCE_CONSTRUCTED "constructed"      /* code forged it: the region is none */

/* An error's "region" when the JVM raised it and nothing tells which region was full. The case must not pass. */
#define REGION_NAME_UNKNOWN "unknown"
