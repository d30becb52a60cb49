/* flags.h: the -XX flags that the VM obeys, under HotSpot's names. A new flag is one row. */
#pragma once

#include "vm/base/base.h"

#include <stdio.h>

#define FLAG_NO_LIMIT UINT64_MAX

/* X(name, kind, default, least, greatest, traits). A REAL's default is in ten-thousandths, and a TEXT's is NULL. */
#define FLAGS(X)                                                  \
    X(ActiveProcessorCount, INTX, -1, -1, INT32_MAX, 0)           \
    X(AlwaysPreTouch, BOOL, 0, 0, 1, 0)                           \
    X(AlwaysTenure, BOOL, 0, 0, 1, 0)                             \
    X(AutoBoxCacheMax, INTX, 128, 0, INT32_MAX, 0)                \
    X(BytecodeVerificationLocal, BOOL, 0, 0, 1, 0)                \
    X(BytecodeVerificationRemote, BOOL, 1, 0, 1, 0)               \
    X(ClassUnloading, BOOL, 1, 0, 1, 0)                           \
    X(CompactStrings, BOOL, 1, 0, 1, FLAG_FIXED)                  \
    X(CompressedClassSpaceSize, SIZE, GIB, MIB, 3 * GIB, 0)       \
    X(CrashOnOutOfMemoryError, BOOL, 0, 0, 1, 0)                  \
    X(DisableAttachMechanism, BOOL, 0, 0, 1, 0)                   \
    X(DisableExplicitGC, BOOL, 0, 0, 1, 0)                        \
    X(ExitOnOutOfMemoryError, BOOL, 0, 0, 1, 0)                   \
    X(HeapDumpGzipLevel, INTX, 0, 0, 9, FLAG_MANAGEABLE)          \
    X(HeapDumpOnOutOfMemoryError, BOOL, 0, 0, 1, FLAG_MANAGEABLE) \
    X(HeapDumpPath, TEXT, 0, 0, 0, FLAG_MANAGEABLE)               \
    X(IgnoreUnrecognizedVMOptions, BOOL, 0, 0, 1, 0)              \
    X(InitialHeapSize, SIZE, 0, 0, FLAG_NO_LIMIT, 0)              \
    X(InitialRAMFraction, UINTX, 64, 1, FLAG_NO_LIMIT, 0)         \
    X(InitialRAMPercentage, REAL, 15625, 0, 100, 0)               \
    X(MaxDirectMemorySize, SIZE, 0, 0, INT64_MAX, 0)              \
    X(MaxHeapFreeRatio, UINTX, 70, 0, 100, FLAG_MANAGEABLE)       \
    X(MaxHeapSize, SIZE, 130862280, 0, FLAG_NO_LIMIT, 0)          \
    X(MaxJavaStackTraceDepth, INTX, 1024, 0, INT32_MAX / 2, 0)    \
    X(MaxMetaspaceSize, SIZE, FLAG_NO_LIMIT, 0, FLAG_NO_LIMIT, 0) \
    X(MaxNewSize, SIZE, FLAG_NO_LIMIT, 0, FLAG_NO_LIMIT, 0)       \
    X(MaxPermSize, SIZE, 82 * MIB, 0, 4 * GIB, FLAG_PERMGEN)      \
    X(MaxRAM, SIZE, 128 * GIB, 0, FLAG_NO_LIMIT, 0)               \
    X(MaxRAMFraction, UINTX, 4, 1, FLAG_NO_LIMIT, 0)              \
    X(MaxRAMPercentage, REAL, 250000, 0, 100, 0)                  \
    X(MaxTenuringThreshold, UINTX, 15, 0, 16, 0)                  \
    X(MetaspaceSize, SIZE, 21 * MIB, 0, FLAG_NO_LIMIT, 0)         \
    X(MinHeapFreeRatio, UINTX, 40, 0, 100, FLAG_MANAGEABLE)       \
    X(MinHeapSize, SIZE, 0, 0, FLAG_NO_LIMIT, 0)                  \
    X(MinMetaspaceFreeRatio, UINTX, 40, 0, 99, 0)                 \
    X(MinRAMFraction, UINTX, 2, 1, FLAG_NO_LIMIT, 0)              \
    X(MinRAMPercentage, REAL, 500000, 0, 100, 0)                  \
    X(NeverTenure, BOOL, 0, 0, 1, 0)                              \
    X(NewRatio, UINTX, 2, 0, FLAG_NO_LIMIT - 1, 0)                \
    X(NewSize, SIZE, 1363144, 0, FLAG_NO_LIMIT, 0)                \
    X(ObjectAlignmentInBytes, INTX, 8, 8, 256, FLAG_FIXED)        \
    X(OldSize, SIZE, 5452592, 0, FLAG_NO_LIMIT, 0)                \
    X(OnOutOfMemoryError, TEXT, 0, 0, 0, FLAG_ACCUMULATES)        \
    X(PermSize, SIZE, 21 * MIB, 0, 4 * GIB, FLAG_PERMGEN)         \
    X(PretenureSizeThreshold, SIZE, 0, 0, FLAG_NO_LIMIT, 0)       \
    X(PrintCommandLineFlags, BOOL, 0, 0, 1, 0)                    \
    X(PrintFlagsFinal, BOOL, 0, 0, 1, 0)                          \
    X(PrintGC, BOOL, 0, 0, 1, 0)                                  \
    X(PrintGCDetails, BOOL, 0, 0, 1, 0)                           \
    X(PrintStringTableStatistics, BOOL, 0, 0, 1, 0)               \
    X(ReduceSignalUsage, BOOL, 0, 0, 1, 0)                        \
    X(ShowCodeDetailsInExceptionMessages, BOOL, 1, 0, 1, 0)       \
    X(ShrinkHeapInSteps, BOOL, 1, 0, 1, 0)                        \
    X(SoftRefLRUPolicyMSPerMB, INTX, 1000, 0, INT32_MAX, 0)       \
    X(SpillwayCompileThreshold, UINTX, 250, 0, INT32_MAX, 0)      \
    X(SpillwayCountedPath, TEXT, 0, 0, 0, 0)                      \
    X(SpillwayCountersFolder, TEXT, 0, 0, 0, 0)                   \
    X(SpillwayDumpRefusals, TEXT, 0, 0, 0, 0)                     \
    X(SpillwayForkServer, BOOL, 0, 0, 1, 0)                       \
    X(SpillwayMapBytecodes, BOOL, 0, 0, 1, 0)                     \
    X(SpillwayMapFile, TEXT, 0, 0, 0, 0)                          \
    X(SpillwayRecordSites, BOOL, 0, 0, 1, 0)                      \
    X(SpillwayMemoryModel, TEXT, 0, 0, 0, 0)                      \
    X(SpillwaySeed, UINTX, 0, 0, FLAG_NO_LIMIT, 0)                \
    X(SpillwayStressGC, UINTX, 0, 0, UINT32_MAX, 0)               \
    X(SpillwayTraceBytecodes, TEXT, 0, 0, 0, 0)                   \
    X(StringTableSize, UINTX, 65536, 128, 16777216, 0)            \
    X(SurvivorRatio, UINTX, 8, 1, FLAG_NO_LIMIT - 2, 0)           \
    X(TargetSurvivorRatio, UINTX, 50, 0, 100, 0)                  \
    X(ThreadStackSize, INTX, 1024, 0, MIB, 0)                     \
    X(UnlockDiagnosticVMOptions, BOOL, 0, 0, 1, 0)                \
    X(UnlockExperimentalVMOptions, BOOL, 0, 0, 1, 0)              \
    X(UseCompressedClassPointers, BOOL, 1, 0, 1, FLAG_FIXED)      \
    X(UseCompressedOops, BOOL, 1, 0, 1, FLAG_FIXED)               \
    X(UseContainerSupport, BOOL, 1, 0, 1, 0)                      \
    X(UseG1GC, BOOL, 0, 0, 1, FLAG_FIXED)                         \
    X(UseParallelGC, BOOL, 0, 0, 1, FLAG_FIXED)                   \
    X(UsePerfData, BOOL, 1, 0, 1, 0)                              \
    X(UseSerialGC, BOOL, 1, 0, 1, FLAG_FIXED)                     \
    X(UseSharedSpaces, BOOL, 1, 0, 1, 0)                          \
    X(UseShenandoahGC, BOOL, 0, 0, 1, FLAG_FIXED)                 \
    X(UseTLAB, BOOL, 1, 0, 1, 0)                                  \
    X(UseZGC, BOOL, 0, 0, 1, FLAG_FIXED)

typedef enum {
    FLAG_KIND_BOOL,
    FLAG_KIND_INTX,
    FLAG_KIND_UINTX,
    FLAG_KIND_SIZE,
    FLAG_KIND_REAL,
    FLAG_KIND_TEXT
} FlagKind;
typedef enum { FLAG_BY_DEFAULT, FLAG_BY_COMMAND_LINE, FLAG_BY_MANAGEMENT, FLAG_BY_ERGONOMICS } FlagOrigin;

enum {
    FLAG_MANAGEABLE = 1,  /* may change while the VM runs */
    FLAG_FIXED = 2,       /* any value is accepted, and the default stays */
    FLAG_PERMGEN = 4,     /* exists only in the memory models that have a PermGen */
    FLAG_ACCUMULATES = 8, /* each use adds a line */
};

typedef struct {
    const char *name;
    uint64_t number, least, greatest;
    char *text;
    FlagKind kind;
    FlagOrigin origin;
    uint8_t traits;
    bool given; /* on the command line, whatever ergonomics made of it since */
} Flag;

#define AS_FLAG_INDEX(name, ...) FLAG_INDEX_##name,
enum { FLAGS(AS_FLAG_INDEX) FLAG_COUNT };
#undef AS_FLAG_INDEX

SHARED Flag flag_table[FLAG_COUNT];

#define FLAG_ROW(name) (&flag_table[FLAG_INDEX_##name])
#define FLAG(name) (FLAG_ROW(name)->number)
#define FLAG_TEXT(name) (FLAG_ROW(name)->text)
#define FLAG_GIVEN(name) (FLAG_ROW(name)->given)
#define FLAG_CHOOSE(name, value) flag_set(FLAG_ROW(name), value, FLAG_BY_ERGONOMICS)

enum { FLAG_REAL_SCALE = 10000 };
static inline double flag_real(const Flag *flag) { return (double)flag->number / FLAG_REAL_SCALE; }

Flag *flag_find(const char *name, size_t length); /* NULL if there is none */
/* Digits, decimal or after 0x, and then perhaps k, m, g or t. */
MUST_CHECK bool flag_parse_size(const char *text, uint64_t *size);
/* For any kind but BOOL and TEXT. */
MUST_CHECK bool flag_parse_number(FlagKind kind, const char *text, uint64_t *number);
/* HotSpot's complaint, which the caller frees, or NULL if the number is in the flag's range. */
char *flag_range_error(const Flag *flag, uint64_t number);
void flag_set(Flag *flag, uint64_t number, FlagOrigin origin);
void flag_set_text(Flag *flag, const char *text, FlagOrigin origin);
void flag_print_changed(FILE *out);
void flag_print_all(FILE *out);
/* What -XX:+PrintCommandLineFlags and -XX:+PrintFlagsFinal ask for. */
void flag_print_requested(void);
