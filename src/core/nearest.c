/* Each candidate becomes one integer key. A sample gives a key that a few more than K lie below, as in Floyd and
 * Rivest's selection (1975), one pass without branches keeps those, and a radix sort orders them. */
#include "core/nearest.h"

#include "base/bits.h"
#include "base/maths.h"

enum {
    INSERTION_LIMIT = 24, /* keys that are quicker to sort by insertion */
    SPARE_BITS = 8,       /* sorted by radix beyond what tells evenly spread keys apart, as distances are not even */
    MAX_DIGIT_BITS = 12,
    SAMPLE_SPACING = 64,
    MIN_SAMPLES = 32,
    MAX_SAMPLES = 4096,
    MIN_SAMPLED_COUNT = 512
};

#define INFINITY_BITS 0x7f800000u
#define RANK_OF_ZERO 0x80000000u

static inline cullis_candidate candidate_at(const cullis_candidates *candidates, size_t index)
{
    cullis_candidate candidate;
    memcpy(&candidate, (const char *)candidates->items + index * candidates->stride, sizeof candidate);
    return candidate;
}

static inline uint64_t key_at(const cullis_candidates *candidates, size_t index)
{
    cullis_candidate candidate = candidate_at(candidates, index);
    uint32_t bits = float_bits(candidate.distance), magnitude = bits & 0x7fffffffu, negative = 0u - (bits >> 31);
    uint32_t rank = RANK_OF_ZERO + ((magnitude ^ negative) - negative);
    uint32_t is_number = 0u - (magnitude <= INFINITY_BITS);
    return (uint64_t)(rank & is_number) << 32 | candidate.id;
}

static uint32_t bit_length(uint64_t value)
{
    uint32_t length = 0;
    for (uint32_t step = 32; step; step /= 2)
        if (value >> step) {
            value >>= step;
            length += step;
        }
    return length + (uint32_t)value;
}

static uint32_t digit_bits(uint32_t count)
{
    uint32_t length = bit_length(count);
    return MIN(MIN((length + SPARE_BITS) / 2, length), MAX_DIGIT_BITS);
}

static void insertion_sort(uint64_t *keys, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        for (; at && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

/* Sorts by (key - least) >> shift, which has two digits of `bits` bits. */
static void sort_two_digits(uint64_t *keys, uint32_t count, uint64_t least, uint32_t shift, uint32_t bits,
                            uint64_t *spare, uint32_t *tallies)
{
    const uint32_t mask = low_bits(bits);
    uint32_t *low = tallies, *high = tallies + mask + 1;
    memset(tallies, 0, sizeof *tallies * 2 << bits);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t digits = (keys[i] - least) >> shift;
        low[digits & mask]++;
        high[digits >> bits]++;
    }
    for (uint32_t digit = 0, low_start = 0, high_start = 0; digit <= mask; digit++) {
        uint32_t low_count = low[digit], high_count = high[digit];
        low[digit] = low_start;
        high[digit] = high_start;
        low_start += low_count;
        high_start += high_count;
    }
    for (uint32_t i = 0; i < count; i++)
        spare[low[(keys[i] - least) >> shift & mask]++] = keys[i];
    for (uint32_t i = 0; i < count; i++)
        keys[high[(spare[i] - least) >> (shift + bits)]++] = spare[i];
}

/* Sorts by the leading bits of the keys' range, then each of the few runs that those leave out of order. */
static void sort_keys(uint64_t *keys, uint32_t count, uint64_t *spare, uint32_t *tallies)
{
    if (count <= INSERTION_LIMIT) {
        insertion_sort(keys, count);
        return;
    }
    uint64_t least = keys[0], most = keys[0];
    uint32_t descents = 0;
    for (uint32_t i = 1; i < count; i++) {
        least = MIN(least, keys[i]);
        most = MAX(most, keys[i]);
        descents += keys[i] < keys[i - 1];
    }
    if (!descents)
        return;
    uint32_t range_bits = bit_length(most - least), bits = MIN(digit_bits(count), (range_bits + 1) / 2);
    uint32_t shift = range_bits - MIN(range_bits, 2 * bits);
    sort_two_digits(keys, count, least, shift, bits, spare, tallies);

    for (uint32_t i = 1; i < count; i++) {
        if (keys[i] >= keys[i - 1])
            continue;
        uint64_t digits = (keys[i] - least) >> shift;
        uint32_t first = i - 1;
        while (first && (keys[first - 1] - least) >> shift == digits)
            first--;
        while (i + 1 < count && (keys[i + 1] - least) >> shift == digits)
            i++;
        sort_keys(keys + first, i + 1 - first, spare, tallies);
    }
}

/* A key that at least `keep` candidates almost surely do not exceed. */
static uint64_t estimate_limit(const cullis_candidates *candidates, uint32_t keep, uint64_t *keys, uint64_t *spare,
                               uint32_t *tallies)
{
    if (candidates->count < MIN_SAMPLED_COUNT)
        return UINT64_MAX;
    uint32_t samples = MIN(MAX(candidates->count / SAMPLE_SPACING, MIN_SAMPLES), MAX_SAMPLES);
    double share = (double)keep / candidates->count, expected = share * samples;
    uint32_t rank = (uint32_t)(expected + 3 * sqrt(expected * (1 - share))) + 2;
    if (rank >= samples)
        return UINT64_MAX;
    /* One from each stretch, at an uneven offset so that input with a period cannot fool it. */
    uint32_t stretch = candidates->count / samples, noise = 1;
    for (uint32_t i = 0; i < samples; i++) {
        noise = noise * 1664525u + 1013904223u;
        keys[i] = key_at(candidates, i * stretch + (uint32_t)((uint64_t)noise * stretch >> 32));
    }
    sort_keys(keys, samples, spare, tallies);
    return keys[rank];
}

/* Most candidates go for a positive distance beyond the limit, which shows without making a key. */
static cullis_candidates without_the_far(cullis_candidates candidates, uint64_t limit, uint64_t *room)
{
    uint32_t first_far = MAX((uint32_t)(limit >> 32), RANK_OF_ZERO) - RANK_OF_ZERO + 1;
    uint32_t far_values = INFINITY_BITS + 1 - first_far;
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        cullis_candidate candidate = candidate_at(&candidates, i);
        memcpy(&room[count], &candidate, sizeof candidate);
        count += float_bits(candidate.distance) - first_far >= far_values;
    }
    return (cullis_candidates){room, (uint32_t)count, sizeof *room};
}

static uint32_t gather_up_to(cullis_candidates candidates, uint64_t limit, uint64_t *keys)
{
    if (limit != UINT64_MAX)
        candidates = without_the_far(candidates, limit, keys);
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        uint64_t key = key_at(&candidates, i);
        keys[count] = key;
        count += key <= limit;
    }
    return (uint32_t)count;
}

size_t cullis_nearest_scratch(uint32_t count)
{
    return 2 * (size_t)count + ((size_t)1 << digit_bits(count));
}

void cullis_nearest(cullis_candidates candidates, uint32_t keep, uint64_t *scratch, uint32_t *ids)
{
    uint64_t *keys = scratch, *spare = keys + candidates.count;
    uint32_t *tallies = (uint32_t *)(spare + candidates.count);
    uint32_t count = gather_up_to(candidates, estimate_limit(&candidates, keep, keys, spare, tallies), keys);
    if (count < keep)
        count = gather_up_to(candidates, UINT64_MAX, keys);
    sort_keys(keys, count, spare, tallies);
    for (uint32_t i = 0; i < keep; i++)
        ids[i] = (uint32_t)keys[i];
}
