/* Runs of pixels in a row, and the tile masks they make. A span holds its start in the low half and 0xffff minus its
 * end in the high half, so that the least halves of several spans are the span around them all. */
#ifndef CULLIS_RASTER_SPANS_INL
#define CULLIS_RASTER_SPANS_INL

#include "base/wide.h"
#include "raster/canvas.h"

#define EMPTY_SPAN (-1)

KERNEL_INLINE int32_t make_span(int32_t start, int32_t end)
{
    return (int32_t)((uint32_t)start | (0xffffu - (uint32_t)end) << 16);
}

/* Each lane is the span of a row of the band; returns the masks of the same lanes' tiles in one block. */
KERNEL_INLINE wi cover_tiles(wi spans, int32_t column)
{
    wi block = wi_set(make_span(column * BLOCK_WIDTH, (column + 1) * BLOCK_WIDTH));
    return wi_transpose_bytes(wi_inset_bits(wi_sub_halves(spans, block)));
}

/* The middle of each tile, from its block's first pixel. */
static const float tile_centre_x[BLOCK_TILES] = {3.5f, 11.5f, 19.5f, 27.5f, 3.5f, 11.5f, 19.5f, 27.5f,
                                                 3.5f, 11.5f, 19.5f, 27.5f, 3.5f, 11.5f, 19.5f, 27.5f};
static const float tile_centre_y[BLOCK_TILES] = {1.5f, 1.5f, 1.5f, 1.5f, 5.5f,  5.5f,  5.5f,  5.5f,
                                                 9.5f, 9.5f, 9.5f, 9.5f, 13.5f, 13.5f, 13.5f, 13.5f};

/* Bits for the first `count` lanes, however large `count` is. */
KERNEL_INLINE uint32_t first_lanes(int32_t count)
{
    return low_bits((uint32_t)MIN(count, WIDE));
}

#endif
