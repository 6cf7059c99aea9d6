/* What the x86 wide types share. Each defines X86 and X86_BITS to spell an intrinsic at its own width. */
#ifndef CULLIS_BASE_WIDE_X86_H
#define CULLIS_BASE_WIDE_X86_H

#include <immintrin.h>

#define wf_set X86(set1_ps)
#define wf_load X86(loadu_ps)
#define wf_store X86(storeu_ps)
#define wf_add X86(add_ps)
#define wf_sub X86(sub_ps)
#define wf_mul X86(mul_ps)
#define wf_div X86(div_ps)
#define wf_min X86(min_ps)
#define wf_max X86(max_ps)
#define wf_abs(a) X86(andnot_ps)(wf_set(-0.0f), a)
#define wf_from_int X86(cvtepi32_ps)

#define wi_set X86(set1_epi32)
#define wi_load(from) X86_BITS(loadu)((const wi *)(const void *)(from))
#define wi_store(to, a) X86_BITS(storeu)((wi *)(void *)(to), a)
#define wi_from_bits X86_BITS(castps)
#define wi_add X86(add_epi32)
#define wi_sub X86(sub_epi32)
#define wi_min X86(min_epi32)
#define wi_max X86(max_epi32)
#define wi_and X86_BITS(and)
#define wi_or X86_BITS(or)
#define wi_without(a, b) X86_BITS(andnot)(b, a)
#define wi_shift_left X86(slli_epi32)
#define wi_shift_right X86(srli_epi32)
#define wi_truncate X86(cvttps_epi32)
#define wi_sub_halves X86(subs_epu16)

#ifndef CULLIS_WIDE_AVX512 /* without mask registers, a truth value is a lane of ones */
#define wf_select(m, a, b) X86(blendv_ps)(b, a, wf_from_bits(m))
#define wi_select(m, a, b) X86(blendv_epi8)(b, a, m)
#define wi_equal X86(cmpeq_epi32)
#define wi_less(a, b) X86(cmpgt_epi32)(b, a)
#define wi_overlap(a, b) X86_BITS (xor)(wi_equal(wi_and(a, b), wi_set(0)), wi_set(-1))
#define wm_and wi_and
#define wm_or wi_or
#define wm_without wi_without
#define wm_bits(m) ((uint32_t)X86(movemask_ps)(wf_from_bits(m)))
#endif

#define x86_inset_bits(a)                                                                                              \
    wi_and(X86(sllv_epi32)(wi_set(-1), wi_and(a, wi_set(0xffff))), X86(srlv_epi32)(wi_set(-1), wi_shift_right(a, 16)))

/* Each type defines x86_load_rows, which fills its quarters from every fourth address. */
#define wf_load_columns(rows, columns)                                                                                 \
    do {                                                                                                               \
        wf first = x86_load_rows(rows), second = x86_load_rows((rows) + 1);                                            \
        wf third = x86_load_rows((rows) + 2), fourth = x86_load_rows((rows) + 3);                                      \
        const wf low[2] = {X86(unpacklo_ps)(first, second), X86(unpacklo_ps)(third, fourth)};                          \
        const wf high[2] = {X86(unpackhi_ps)(first, second), X86(unpackhi_ps)(third, fourth)};                         \
        (columns)[0] = X86(shuffle_ps)(low[0], low[1], 0x44);                                                          \
        (columns)[1] = X86(shuffle_ps)(low[0], low[1], 0xee);                                                          \
        (columns)[2] = X86(shuffle_ps)(high[0], high[1], 0x44);                                                        \
        (columns)[3] = X86(shuffle_ps)(high[0], high[1], 0xee);                                                        \
    } while (0)

ALWAYS_INLINE __m128 x86_load_4(const void *from)
{
    return _mm_castsi128_ps(_mm_loadu_si128(from));
}

ALWAYS_INLINE __m128i x86_byte_transposition(void)
{
    return _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
}

ALWAYS_INLINE float x86_least_of_4(__m128 a)
{
    a = _mm_min_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_min_ps(a, _mm_movehdup_ps(a)));
}

#ifndef CULLIS_WIDE_SSE4_1
ALWAYS_INLINE float x86_least_of_8(__m256 a)
{
    return x86_least_of_4(_mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)));
}
#endif

#endif
