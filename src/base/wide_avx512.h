/* The wide type for AVX-512 F, DQ, BW and VL. Include base/wide.h. */
#ifndef CULLIS_BASE_WIDE_AVX512_H
#define CULLIS_BASE_WIDE_AVX512_H

#include "base/wide_x86.h"

#define WIDE 16
#define KERNEL(name) cullis_##name##_avx512
#define X86(operation) _mm512_##operation
#define X86_BITS(operation) _mm512_##operation##_si512

typedef __m512 wf;
typedef __m512i wi, worder;
typedef __mmask16 wm;

#define wf_from_bits _mm512_castsi512_ps
#define wf_less(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define wf_select(m, a, b) _mm512_mask_blend_ps(m, b, a)
#define wf_reorder(a, order) _mm512_permutexvar_ps(order, a)
#define wi_equal _mm512_cmpeq_epi32_mask
#define wi_less _mm512_cmplt_epi32_mask
#define wi_overlap _mm512_test_epi32_mask
#define wi_select(m, a, b) _mm512_mask_blend_epi32(m, b, a)
#define wi_inset_bits x86_inset_bits
#define wi_transpose_bytes(a) _mm512_shuffle_epi8(a, _mm512_broadcast_i32x4(x86_byte_transposition()))
#define wi_chosen_lanes worder_packing
#define wm_and _kand_mask16
#define wm_or _kor_mask16
#define wm_without(a, b) _kandn_mask16(b, a)
#define wm_bits(m) ((uint32_t)(m))

ALWAYS_INLINE worder worder_packing(uint32_t bits)
{
    /* Merging, not zeroing: on Zen 4 and 5 the zeroing form waits for its destination's old value. */
    wi lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_mask_compress_epi32(lanes, (wm)bits, lanes);
}

ALWAYS_INLINE wf x86_load_rows(const void *const *rows)
{
    /* A masked broadcast from memory needs no shuffle unit. */
    wf all = _mm512_broadcast_f32x4(x86_load_4(rows[0]));
    all = _mm512_mask_broadcast_f32x4(all, 0x00f0, x86_load_4(rows[4]));
    all = _mm512_mask_broadcast_f32x4(all, 0x0f00, x86_load_4(rows[8]));
    return _mm512_mask_broadcast_f32x4(all, 0xf000, x86_load_4(rows[12]));
}

ALWAYS_INLINE float wf_least(wf a)
{
    return x86_least_of_8(_mm256_min_ps(_mm512_castps512_ps256(a), _mm512_extractf32x8_ps(a, 1)));
}

#endif
