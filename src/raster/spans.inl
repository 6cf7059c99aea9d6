/* The tile masks that spans make. */
#ifndef CULLIS_RASTER_SPANS_INL
#define CULLIS_RASTER_SPANS_INL

#include "base/wide.h"
#include "raster/canvas.h"

#define EMPTY_SPAN (-1)
#define HALF_BAND ((BLOCK_HEIGHT - 1) / 2.0f) /* from a block's middle to its last row */
#define HALF_COLUMN ((BLOCK_WIDTH - 1) / 2.0f)

/* Each lane is the span of a row of the band; returns the masks of the same lanes' tiles in one block. */
ALWAYS_INLINE wi cover_tiles(wi spans, int32_t block_span)
{
    return wi_transpose_bytes(wi_inset_bits(wi_sub_halves(spans, wi_set(block_span))));
}

/* The middle of each tile, from its block's first pixel. */
static const float tile_centre_x[BLOCK_TILES] = {3.5f, 11.5f, 19.5f, 27.5f, 3.5f, 11.5f, 19.5f, 27.5f,
                                                 3.5f, 11.5f, 19.5f, 27.5f, 3.5f, 11.5f, 19.5f, 27.5f};
static const float tile_centre_y[BLOCK_TILES] = {1.5f, 1.5f, 1.5f, 1.5f, 5.5f,  5.5f,  5.5f,  5.5f,
                                                 9.5f, 9.5f, 9.5f, 9.5f, 13.5f, 13.5f, 13.5f, 13.5f};

#endif
