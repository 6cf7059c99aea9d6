/* The wide type for AVX2 with BMI2. Include base/wide.h. */
#ifndef CULLIS_BASE_WIDE_AVX2_H
#define CULLIS_BASE_WIDE_AVX2_H

#include "base/wide_x86.h"

#define WIDE 8
#define KERNEL(name) cullis_##name##_avx2
#define X86(operation) _mm256_##operation
#define X86_BITS(operation) _mm256_##operation##_si256

typedef __m256 wf;
typedef __m256i wi, wm, worder;

#define wf_from_bits _mm256_castsi256_ps
#define wf_less(a, b) wi_from_bits(_mm256_cmp_ps(a, b, _CMP_LT_OQ))
#define wf_reorder _mm256_permutevar8x32_ps
#define wi_chosen_lanes(bits) wi_and(worder_packing(bits), wi_set(7))
#define x86_load_rows(rows) _mm256_set_m128(x86_load_4((rows)[4]), x86_load_4(*(rows)))
#define wf_least x86_least_of_8
#define wi_inset_bits x86_inset_bits
#define wi_transpose_bytes(a) _mm256_shuffle_epi8(a, _mm256_broadcastsi128_si256(x86_byte_transposition()))

ALWAYS_INLINE worder worder_packing(uint32_t bits)
{
    /* A lane number a nibble, for each choice of four lanes. PEXT would do, but is very slow before Zen 3. */
    static const uint16_t chosen[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                        0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    uint32_t nibbles = chosen[bits & 15] | (chosen[bits >> 4] | 0x4444u) << 4 * count_bits(bits & 15);
    return _mm256_srlv_epi32(wi_set((int32_t)nibbles), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

#endif
