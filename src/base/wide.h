/* WIDE lanes of floats (wf), of 32-bit integers (wi) and of truth values (wm), for files that are compiled once per
 * instruction set. wide_scalar.h says what each operation means; the others give the same bits. */
#ifndef CULLIS_BASE_WIDE_H
#define CULLIS_BASE_WIDE_H

#include <float.h>

#include "base/bits.h"
#include "base/compiler.h"

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Excess precision would make instruction sets disagree. On 32-bit x86, compile with -msse2 -mfpmath=sse."
#endif

#if defined(CULLIS_WIDE_AVX512)
#include "base/wide_avx512.h"
#elif defined(CULLIS_WIDE_AVX2)
#include "base/wide_avx2.h"
#elif defined(CULLIS_WIDE_SSE4_1)
#include "base/wide_sse4_1.h"
#elif defined(CULLIS_WIDE_NEON)
#include "base/wide_neon.h"
#elif defined(CULLIS_WIDE_SIMD128)
#include "base/wide_simd128.h"
#else
#include "base/wide_scalar.h"
#endif

/* Data comes in groups of 16 whatever the width, so that every instruction set sees it in the same order. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_VECTOR(lane) UNROLLED for (uint32_t lane = 0; lane < 16; lane += WIDE)

/* first, first + 1, ... */
ALWAYS_INLINE wi wi_count_from(uint32_t first)
{
    static const int32_t steps[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wi_add(wi_load(steps), wi_set((int32_t)first));
}

/* 1, 2, 4, ... */
ALWAYS_INLINE wi wi_lane_bits(void)
{
    static const int32_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return wi_load(bits);
}

/* a * b + c, rounded twice. */
ALWAYS_INLINE wf wf_mul_add(wf a, wf b, wf c)
{
    return wf_add(wf_mul(a, b), c);
}

ALWAYS_INLINE wf wf_negate(wf a)
{
    return wf_sub(wf_set(0), a);
}

/* NaN gives `low`. */
ALWAYS_INLINE wf wf_clamp(wf a, wf low, wf high)
{
    return wf_min(wf_max(a, low), high);
}

/* These two compare the bits as integers, which more of the processor's units can do. That is right unless both are
 * negative; then the answer is either of them. */
ALWAYS_INLINE wf wf_quick_min(wf a, wf b)
{
    return wf_from_bits(wi_min(wi_from_bits(a), wi_from_bits(b)));
}

ALWAYS_INLINE wf wf_quick_max(wf a, wf b)
{
    return wf_from_bits(wi_max(wi_from_bits(a), wi_from_bits(b)));
}

/* Bits for the first `count` lanes, however large `count` is. */
ALWAYS_INLINE uint32_t first_lanes(uint32_t count)
{
    return low_bits(count < WIDE ? count : WIDE);
}

/* Stores the lanes in `bits` one after another, and returns how many they are. It writes a whole vector. */
ALWAYS_INLINE uint32_t wi_store_chosen(void *to, wi a, uint32_t bits)
{
    wi_store(to, wi_from_bits(wf_reorder(wf_from_bits(a), worder_packing(bits))));
    return count_bits(bits);
}

ALWAYS_INLINE wf wf_min4(const wf a[4])
{
    return wf_min(wf_min(a[0], a[1]), wf_min(a[2], a[3]));
}

ALWAYS_INLINE wf wf_max4(const wf a[4])
{
    return wf_max(wf_max(a[0], a[1]), wf_max(a[2], a[3]));
}

ALWAYS_INLINE wf wf_dot(const wf a[3], const wf b[3])
{
    return wf_mul_add(a[2], b[2], wf_mul_add(a[1], b[1], wf_mul(a[0], b[0])));
}

ALWAYS_INLINE wf wf_dot_row(const float row[3], const wf b[3])
{
    const wf a[3] = {wf_set(row[0]), wf_set(row[1]), wf_set(row[2])};
    return wf_dot(a, b);
}

#endif
