/* mutf8.h: the JVM's modified UTF-8, made fit for JSON. */
#pragma once

/* A malloc'ed copy in standard UTF-8. U+0000, lone surrogates and malformed bytes become U+FFFD. */
char *mutf8_to_utf8(const char *text);
