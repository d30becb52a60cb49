/* log.h: HotSpot's unified logging (-Xlog), for the few sets of tags that this VM writes. */
#pragma once

#include "vm/base/base.h"

typedef enum { LOG_TRACE, LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_OFF } LogLevel;

/* `request` is what follows "-Xlog:". False after logging what is wrong with it. */
MUST_CHECK bool log_configure(const char *request);

typedef enum { VERBOSE_COLLECTIONS, VERBOSE_CLASSES } VerboseTopic;
void log_set_verbose(VerboseTopic topic, bool on); /* as -verbose:gc and -verbose:class do */

/* `tags` are joined by commas: "gc,heap". */
bool log_is_on(LogLevel level, const char *tags);
void log_line(LogLevel level, const char *tags, const char *format, ...) PRINTF_LIKE(3);

/* Nanoseconds on the VM's clock since log_start_clock; 0 before it. */
int64_t log_uptime(void);
void log_start_clock(void);
