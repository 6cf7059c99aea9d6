/* The wide type for 64-bit ARM. Include base/wide.h. */
#ifndef CULLIS_BASE_WIDE_NEON_H
#define CULLIS_BASE_WIDE_NEON_H

#include <arm_neon.h>

#include "base/wide_packing.h"

#define WIDE 4
#define KERNEL(name) cullis_##name##_neon

typedef float32x4_t wf;
typedef int32x4_t wi;
typedef uint32x4_t wm;
typedef uint8x16_t worder;

#define wf_set vdupq_n_f32
#define wf_load vld1q_f32
#define wf_store vst1q_f32
#define wf_from_bits vreinterpretq_f32_s32
#define wf_add vaddq_f32
#define wf_sub vsubq_f32
#define wf_mul vmulq_f32
#define wf_div vdivq_f32
#define wf_abs vabsq_f32
#define wf_less vcltq_f32
#define wf_select vbslq_f32
#define wf_from_int vcvtq_f32_s32
#define wf_reorder(a, order) vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(a), order))
#define wf_least vminvq_f32

#define wi_set vdupq_n_s32
#define wi_load(from) vreinterpretq_s32_u8(vld1q_u8((const uint8_t *)(from)))
#define wi_store(to, a) vst1q_u8((uint8_t *)(to), vreinterpretq_u8_s32(a))
#define wi_from_bits vreinterpretq_s32_f32
#define wi_add(a, b) vreinterpretq_s32_u32(vaddq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)))
#define wi_sub(a, b) vreinterpretq_s32_u32(vsubq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)))
#define wi_min vminq_s32
#define wi_max vmaxq_s32
#define wi_and vandq_s32
#define wi_or vorrq_s32
#define wi_without vbicq_s32
#define wi_shift_left vshlq_n_s32
#define wi_shift_right(a, count) vreinterpretq_s32_u32(vshrq_n_u32(vreinterpretq_u32_s32(a), count))
#define wi_equal vceqq_s32
#define wi_less vcltq_s32
#define wi_overlap vtstq_s32
#define wi_select vbslq_s32
#define wi_truncate vcvtq_s32_f32
#define wi_min_halves(a, b) vreinterpretq_s32_u16(vminq_u16(vreinterpretq_u16_s32(a), vreinterpretq_u16_s32(b)))
#define wi_sub_halves(a, b) vreinterpretq_s32_u16(vqsubq_u16(vreinterpretq_u16_s32(a), vreinterpretq_u16_s32(b)))

#define wm_and vandq_u32
#define wm_or vorrq_u32
#define wm_without vbicq_u32
#define wi_chosen_lanes(bits) wi_shift_right(wi_load(byte_packings[bits]), 26)
#define worder_packing(bits) vreinterpretq_u8_u32(vld1q_u32(byte_packings[bits]))

/* FMIN and FMAX treat NaN and signed zeros differently from the other instruction sets. */
ALWAYS_INLINE wf wf_min(wf a, wf b)
{
    return wf_select(wf_less(a, b), a, b);
}

ALWAYS_INLINE wf wf_max(wf a, wf b)
{
    return wf_select(wf_less(b, a), a, b);
}

ALWAYS_INLINE uint32_t wm_bits(wm m)
{
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(m, vld1q_u32(weights)));
}

ALWAYS_INLINE void wf_load_columns(const void *const rows[WIDE], wf columns[4])
{
    float32x4x2_t even = vzipq_f32(wf_from_bits(wi_load(rows[0])), wf_from_bits(wi_load(rows[2])));
    float32x4x2_t odd = vzipq_f32(wf_from_bits(wi_load(rows[1])), wf_from_bits(wi_load(rows[3])));
    REPEAT (i, 4)
        columns[i] = vzipq_f32(even.val[i / 2], odd.val[i / 2]).val[i % 2];
}

ALWAYS_INLINE wi wi_inset_bits(wi a)
{
    /* Only the low byte of a shift count is read, and a negative one shifts right. */
    wi counts = wi_min_halves(a, wi_set(0x00200020));
    uint32x4_t ones = vdupq_n_u32(~0u);
    return vreinterpretq_s32_u32(
        vandq_u32(vshlq_u32(ones, counts), vshlq_u32(ones, vnegq_s32(vshrq_n_s32(counts, 16)))));
}

ALWAYS_INLINE wi wi_transpose_bytes(wi a)
{
    static const uint8_t order[16] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return vreinterpretq_s32_u8(vqtbl1q_u8(vreinterpretq_u8_s32(a), vld1q_u8(order)));
}

#endif
