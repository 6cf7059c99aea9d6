/* Bit tricks and bitsets. */
#ifndef CULLIS_BASE_BITS_H
#define CULLIS_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* `bits` must not be 0. */
static inline uint32_t lowest_bit(uint32_t bits)
{
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#else
    return (uint32_t)__builtin_ctz(bits);
#endif
}

static inline uint32_t lowest_bit_64(uint64_t bits)
{
#ifdef _MSC_VER
    return (uint32_t)bits ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32));
#else
    return (uint32_t)__builtin_ctzll(bits);
#endif
}

static inline uint32_t highest_bit_64(uint64_t bits)
{
#ifdef _MSC_VER
    unsigned long index;
    return _BitScanReverse(&index, (uint32_t)(bits >> 32)) ? 32 + index
                                                           : (_BitScanReverse(&index, (uint32_t)bits), index);
#else
    return 63 - (uint32_t)__builtin_clzll(bits);
#endif
}

static inline uint32_t count_bits(uint32_t bits)
{
#ifdef _MSC_VER
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return ((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24;
#else
    return (uint32_t)__builtin_popcount(bits);
#endif
}

/* `count` is below 32. */
static inline uint32_t low_bits(uint32_t count)
{
    return (1u << count) - 1;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_BIT(index, bits)                                                                                      \
    for (uint32_t index##_rest = (bits), index; index##_rest && ((index) = lowest_bit(index##_rest), true);            \
         index##_rest &= index##_rest - 1)

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float bits_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline size_t bitset_words(size_t count)
{
    return (count + 31) / 32;
}

static inline bool bitset_get(const uint32_t *words, size_t index)
{
    return words[index / 32] >> (index % 32) & 1;
}

static inline void bitset_set(uint32_t *words, size_t index)
{
    words[index / 32] |= 1u << (index % 32);
}

static inline void bitset_clear(uint32_t *words, size_t index)
{
    words[index / 32] &= ~(1u << (index % 32));
}

#endif
