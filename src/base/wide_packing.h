/* For four-lane types that reorder by bytes: the shuffle that packs each choice of lanes to the front. */
#ifndef CULLIS_BASE_WIDE_PACKING_H
#define CULLIS_BASE_WIDE_PACKING_H

#include <stdint.h>

#define FROM(lane) (0x03020100u + 0x04040404u * (lane))
#define PACKING(a, b, c, d)                                                                                            \
    {                                                                                                                  \
        FROM(a), FROM(b), FROM(c), FROM(d)                                                                             \
    }

static const uint32_t byte_packings[16][4] = {
    PACKING(0, 0, 0, 0), PACKING(0, 0, 0, 0), PACKING(1, 0, 0, 0), PACKING(0, 1, 0, 0),
    PACKING(2, 0, 0, 0), PACKING(0, 2, 0, 0), PACKING(1, 2, 0, 0), PACKING(0, 1, 2, 0),
    PACKING(3, 0, 0, 0), PACKING(0, 3, 0, 0), PACKING(1, 3, 0, 0), PACKING(0, 1, 3, 0),
    PACKING(2, 3, 0, 0), PACKING(0, 2, 3, 0), PACKING(1, 2, 3, 0), PACKING(0, 1, 2, 3)};

#undef FROM
#undef PACKING

#endif
