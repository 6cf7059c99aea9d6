/* The wide type in plain C. It is the definition that the other instruction sets follow. Include base/wide.h. */
#ifndef CULLIS_BASE_WIDE_SCALAR_H
#define CULLIS_BASE_WIDE_SCALAR_H

#include <math.h>

#define WIDE 4
#define KERNEL(name) cullis_##name##_scalar

typedef struct wf {
    float v[WIDE];
} wf;

typedef struct wi {
    int32_t v[WIDE];
} wi;

typedef wi wm;     /* 0 or -1 */
typedef wi worder; /* which lane each lane is taken from */

#define LANEWISE(type, name, parameters, value)                                                                        \
    ALWAYS_INLINE type name parameters                                                                                 \
    {                                                                                                                  \
        type result;                                                                                                   \
        for (int i = 0; i < WIDE; i++)                                                                                 \
            result.v[i] = (value);                                                                                     \
        return result;                                                                                                 \
    }

#define REINTERPRET(type, name, parameter, source)                                                                     \
    ALWAYS_INLINE type name(parameter)                                                                                 \
    {                                                                                                                  \
        type result;                                                                                                   \
        memcpy(&result, source, sizeof result);                                                                        \
        return result;                                                                                                 \
    }

/* No load or store needs alignment. */
REINTERPRET(wf, wf_load, const float *from, from)
REINTERPRET(wi, wi_load, const void *from, from)
REINTERPRET(wf, wf_from_bits, wi a, &a)
REINTERPRET(wi, wi_from_bits, wf a, &a)

ALWAYS_INLINE void wf_store(float *to, wf a)
{
    memcpy(to, &a, sizeof a);
}

ALWAYS_INLINE void wi_store(void *to, wi a)
{
    memcpy(to, &a, sizeof a);
}

/* Reads four floats from each lane's address. Column i gets the ith of each. */
ALWAYS_INLINE void wf_load_columns(const void *const rows[WIDE], wf columns[4])
{
    for (int lane = 0; lane < WIDE; lane++)
        for (size_t i = 0; i < 4; i++)
            memcpy(&columns[i].v[lane], (const char *)rows[lane] + i * sizeof(float), sizeof(float));
}

/* clang-format off */
LANEWISE(wf, wf_set, (float a), a)
LANEWISE(wf, wf_add, (wf a, wf b), a.v[i] + b.v[i])
LANEWISE(wf, wf_sub, (wf a, wf b), a.v[i] - b.v[i])
LANEWISE(wf, wf_mul, (wf a, wf b), a.v[i] * b.v[i])
LANEWISE(wf, wf_div, (wf a, wf b), a.v[i] / b.v[i])
LANEWISE(wf, wf_min, (wf a, wf b), a.v[i] < b.v[i] ? a.v[i] : b.v[i]) /* NaN in either gives b */
LANEWISE(wf, wf_max, (wf a, wf b), a.v[i] > b.v[i] ? a.v[i] : b.v[i])
LANEWISE(wf, wf_abs, (wf a), fabsf(a.v[i]))
LANEWISE(wm, wf_less, (wf a, wf b), -(a.v[i] < b.v[i]))
LANEWISE(wf, wf_select, (wm m, wf a, wf b), m.v[i] ? a.v[i] : b.v[i])
LANEWISE(wf, wf_from_int, (wi a), (float)a.v[i])
LANEWISE(wf, wf_reorder, (wf a, worder order), a.v[order.v[i]])

LANEWISE(wi, wi_set, (int32_t a), a)
LANEWISE(wi, wi_add, (wi a, wi b), (int32_t)((uint32_t)a.v[i] + (uint32_t)b.v[i]))
LANEWISE(wi, wi_sub, (wi a, wi b), (int32_t)((uint32_t)a.v[i] - (uint32_t)b.v[i]))
LANEWISE(wi, wi_min, (wi a, wi b), a.v[i] < b.v[i] ? a.v[i] : b.v[i])
LANEWISE(wi, wi_max, (wi a, wi b), a.v[i] > b.v[i] ? a.v[i] : b.v[i])
LANEWISE(wi, wi_and, (wi a, wi b), a.v[i] & b.v[i])
LANEWISE(wi, wi_or, (wi a, wi b), a.v[i] | b.v[i])
LANEWISE(wi, wi_without, (wi a, wi b), a.v[i] & ~b.v[i])
LANEWISE(wi, wi_shift_left, (wi a, int count), (int32_t)((uint32_t)a.v[i] << count))
LANEWISE(wi, wi_shift_right, (wi a, int count), (int32_t)((uint32_t)a.v[i] >> count))
LANEWISE(wm, wi_equal, (wi a, wi b), -(a.v[i] == b.v[i]))
LANEWISE(wm, wi_less, (wi a, wi b), -(a.v[i] < b.v[i]))
LANEWISE(wm, wi_overlap, (wi a, wi b), -((a.v[i] & b.v[i]) != 0))
LANEWISE(wi, wi_select, (wm m, wi a, wi b), m.v[i] ? a.v[i] : b.v[i])
LANEWISE(wi, wi_truncate, (wf a), (int32_t)a.v[i]) /* must be in range */
/* clang-format on */

#define wm_and wi_and
#define wm_or wi_or
#define wm_without wi_without

ALWAYS_INLINE uint32_t wm_bits(wm m)
{
    return (uint32_t)((m.v[0] & 1) | (m.v[1] & 2) | (m.v[2] & 4) | (m.v[3] & 8));
}

/* Moves the lanes in `bits` to the front. The lanes after them get anything. */
ALWAYS_INLINE worder worder_packing(uint32_t bits)
{
    worder order = {{0}};
    uint32_t count = 0;
    for (int32_t i = 0; i < WIDE; i++) {
        order.v[count] = i;
        count += bits >> i & 1;
    }
    return order;
}

/* The numbers of the lanes in `bits`, packed. */
#define wi_chosen_lanes worder_packing

ALWAYS_INLINE float wf_least(wf a)
{
    float low = a.v[0] < a.v[1] ? a.v[0] : a.v[1], high = a.v[2] < a.v[3] ? a.v[2] : a.v[3];
    return low < high ? low : high;
}

/* The "halves" operations take a lane as two unsigned 16-bit numbers. */
ALWAYS_INLINE uint32_t least_halves(uint32_t a, uint32_t b)
{
    return ((a & 0xffff) < (b & 0xffff) ? a & 0xffff : b & 0xffff) | (a < b ? a & 0xffff0000 : b & 0xffff0000);
}

/* Stops at 0. */
LANEWISE(wi, wi_sub_halves, (wi a, wi b),
         (int32_t)((uint32_t)a.v[i] - least_halves((uint32_t)a.v[i], (uint32_t)b.v[i])))

ALWAYS_INLINE int32_t inset_bits(uint32_t low, uint32_t high)
{
    return low < 32 && high < 32 ? (int32_t)(~0u << low & ~0u >> high) : 0;
}

/* All ones, less as many low bits as the low half says and as many high bits as the high half says. */
LANEWISE(wi, wi_inset_bits, (wi a), inset_bits((uint32_t)a.v[i] & 0xffff, (uint32_t)a.v[i] >> 16))

/* In each group of four lanes, byte j of lane i becomes byte i of lane j. */
ALWAYS_INLINE wi wi_transpose_bytes(wi a)
{
    wi result;
    for (int i = 0; i < WIDE; i++) {
        uint32_t bytes = 0;
        for (int j = 0; j < 4; j++)
            bytes |= ((uint32_t)a.v[j] >> 8 * i & 0xff) << 8 * j;
        result.v[i] = (int32_t)bytes;
    }
    return result;
}

#endif
