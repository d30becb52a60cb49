/* seeded.h: streams of numbers that depend on the run's seed alone. Each use has a stream of its own, so that drawing
 * from one never shifts another. */
#pragma once

#include "vm/core/options.h"

typedef enum { SEEDED_ORDER = 1, SEEDED_SLICES, SEEDED_CLOCK, SEEDED_ENTROPY } SeededUse;

/* The finaliser of SplitMix64. */
static inline uint64_t seeded_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint64_t seeded_number(SeededUse use, uint64_t index) {
    return seeded_mix(seeded_mix(options.seed + use * GOLDEN_RATIO) + index * GOLDEN_RATIO);
}
