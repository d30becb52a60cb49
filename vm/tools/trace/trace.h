/* trace.h: prints each bytecode that chosen methods run, with the frame's locals and operand stack. */
#pragma once

/* `patterns` are shell patterns over "pkg.Class.method", with commas between them. Before any Java code runs. */
void trace_start(const char *patterns);
