/* The wide type for WebAssembly's SIMD128. Include base/wide.h. */
#ifndef CULLIS_BASE_WIDE_SIMD128_H
#define CULLIS_BASE_WIDE_SIMD128_H

#include <wasm_simd128.h>

#include "base/wide_packing.h"

#define WIDE 4
#define KERNEL(name) cullis_##name##_simd128

typedef v128_t wf, wi, wm, worder;

#define wf_set wasm_f32x4_splat
#define wf_load wasm_v128_load
#define wf_store wasm_v128_store
#define wf_from_bits(a) (a)
#define wf_add wasm_f32x4_add
#define wf_sub wasm_f32x4_sub
#define wf_mul wasm_f32x4_mul
#define wf_div wasm_f32x4_div
#define wf_min(a, b) wasm_f32x4_pmin(b, a) /* these two give their first operand for NaN */
#define wf_max(a, b) wasm_f32x4_pmax(b, a)
#define wf_abs wasm_f32x4_abs
#define wf_less wasm_f32x4_lt
#define wf_select wi_select
#define wf_from_int wasm_f32x4_convert_i32x4
#define wf_reorder wi_look_up_bytes

#define wi_set wasm_i32x4_splat
#define wi_load wasm_v128_load
#define wi_store wasm_v128_store
#define wi_from_bits(a) (a)
#define wi_add wasm_i32x4_add
#define wi_sub wasm_i32x4_sub
#define wi_min wasm_i32x4_min
#define wi_max wasm_i32x4_max
#define wi_and wasm_v128_and
#define wi_or wasm_v128_or
#define wi_without wasm_v128_andnot
#define wi_shift_left wasm_i32x4_shl
#define wi_shift_right wasm_u32x4_shr
#define wi_equal wasm_i32x4_eq
#define wi_less wasm_i32x4_lt
#define wi_overlap(a, b) wasm_i32x4_ne(wi_and(a, b), wi_set(0))
#define wi_select(m, a, b) wasm_v128_bitselect(a, b, m)
#define wi_truncate wasm_i32x4_trunc_sat_f32x4
#define wi_min_halves wasm_u16x8_min
#define wi_sub_halves wasm_u16x8_sub_sat
#define wi_min_bytes wasm_u8x16_min
#define wi_sub_bytes wasm_u8x16_sub_sat
#define wi_look_up_bytes wasm_i8x16_swizzle

#define wm_and wi_and
#define wm_or wi_or
#define wm_without wi_without
#define wm_bits(m) ((uint32_t)wasm_i32x4_bitmask(m))
#define wi_chosen_lanes(bits) wi_shift_right(worder_packing(bits), 26)
#define worder_packing(bits) wi_load(byte_packings[bits])

ALWAYS_INLINE float wf_least(wf a)
{
    a = wf_min(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
    return wasm_f32x4_extract_lane(wf_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1)), 0);
}

ALWAYS_INLINE void wf_load_columns(const void *const rows[WIDE], wf columns[4])
{
    wf low[2], high[2];
    REPEAT (i, 2) {
        const wf first = wi_load(rows[2 * i]), second = wi_load(rows[2 * i + 1]);
        low[i] = wasm_i32x4_shuffle(first, second, 0, 4, 1, 5);
        high[i] = wasm_i32x4_shuffle(first, second, 2, 6, 3, 7);
    }
    columns[0] = wasm_i64x2_shuffle(low[0], low[1], 0, 2);
    columns[1] = wasm_i64x2_shuffle(low[0], low[1], 1, 3);
    columns[2] = wasm_i64x2_shuffle(high[0], high[1], 0, 2);
    columns[3] = wasm_i64x2_shuffle(high[0], high[1], 1, 3);
}

ALWAYS_INLINE wi wi_transpose_bytes(wi a)
{
    return wasm_i8x16_shuffle(a, a, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
}

#include "base/wide_inset.h"

#endif
