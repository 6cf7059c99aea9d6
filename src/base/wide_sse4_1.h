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
#define wi_min_halves _mm_min_epu16
#define wi_min_bytes _mm_min_epu8
#define wi_sub_bytes _mm_subs_epu8
#define wi_look_up_bytes _mm_shuffle_epi8

#include "base/wide_inset.h"

#endif
