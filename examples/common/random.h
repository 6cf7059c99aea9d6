/* Seeded random numbers that are the same on every platform. */
#ifndef EXAMPLES_RANDOM_H
#define EXAMPLES_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct dice {
    uint64_t state;
} dice;

/* From 0 to count - 1. The high half of Knuth's 64-bit linear congruential generator. */
static inline uint32_t roll(dice *random, size_t count)
{
    random->state = random->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((random->state >> 32) * count >> 32);
}

static inline float roll_between(dice *random, float low, float high)
{
    return low + (high - low) * (float)roll(random, 1 << 16) / (1 << 16);
}

#endif
