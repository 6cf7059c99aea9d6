/* The wide type for SSE4.1. Include base/wide.h. */
#ifndef CULLIS_BASE_WIDE_SSE4_1_H
#define CULLIS_BASE_WIDE_SSE4_1_H

#include "base/wide_packing.h"
#include "base/wide_x86.h"

#define WIDE 4
#define KERNEL(name) cullis_##name##_sse4_1
#define X86(operation) _mm_##operation
#define X86_BITS(operation) _mm_##operation##_si128

typedef __m128 wf;
typedef __m128i wi, wm, worder;

#define wf_from_bits _mm_castsi128_ps
#define wf_less(a, b) wi_from_bits(_mm_cmplt_ps(a, b))
#define wf_reorder(a, order) wf_from_bits(_mm_shuffle_epi8(wi_from_bits(a), order))
#define x86_load_rows(rows) x86_load_4(*(rows))
#define wf_least x86_least_of_4
#define wi_transpose_bytes(a) _mm_shuffle_epi8(a, x86_byte_transposition())
#define wi_chosen_lanes(bits) wi_shift_right(worder_packing(bits), 26)
#define worder_packing(bits) wi_load(byte_packings[bits])

/* There is no shift by lane, so each byte looks up how many of its own bits are taken. */
ALWAYS_INLINE wi wi_inset_bits(wi a)
{
    wi counts = _mm_min_epu16(a, _mm_set1_epi16(32)), eight = _mm_set1_epi8(8);
    wi low = _mm_shuffle_epi8(counts, _mm_setr_epi8(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12));
    wi high = _mm_shuffle_epi8(counts, _mm_setr_epi8(2, 2, 2, 2, 6, 6, 6, 6, 10, 10, 10, 10, 14, 14, 14, 14));
    low = _mm_min_epu8(_mm_subs_epu8(low, wi_set(0x18100800)), eight);
    high = _mm_min_epu8(_mm_subs_epu8(high, wi_set(0x00081018)), eight);
    return wi_and(_mm_shuffle_epi8(_mm_setr_epi8(-1, -2, -4, -8, -16, -32, -64, -128, 0, 0, 0, 0, 0, 0, 0, 0), low),
                  _mm_shuffle_epi8(_mm_setr_epi8(-1, 127, 63, 31, 15, 7, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0), high));
}

#endif
