/* The masked depth buffer, after Hasselgren, Andersson and Akenine-Moeller, "Masked Software Occlusion Culling", 2016.
 * docs/software.md derives the margins.
 *
 * Depth is kept as nearness, which is linear on screen: 1 at the near plane, falling to 0. Screen coordinates put
 * each pixel's sample on whole numbers. A tile is 8x4 pixels, a block is 4x4 tiles, and a band is a row of blocks. */
#ifndef CULLIS_RASTER_CANVAS_H
#define CULLIS_RASTER_CANVAS_H

#include "base/host.h"
#include "base/lens.h"

enum { TILE_WIDTH = 8, TILE_HEIGHT = 4, BLOCK_WIDTH = 32, BLOCK_HEIGHT = 16, BLOCK_TILES = 16 };

enum { MOST_COLUMNS = CULLIS_MAX_VIEWPORT / BLOCK_WIDTH };

/* In pixels. Occluders grow a little, so that rounding opens no cracks between them. A quad that floats could move
 * by more than TRANSFORM_ERROR, or that leaves the guard band, is worked out in doubles. */
#define EDGE_GROWTH (1.0f / 64)
#define TRANSFORM_ERROR (1.0f / 16)
#define EDGE_TOLERANCE (1.0f / 8) /* more than those two and the rounding of edges together */
#define GUARD_BAND 4096.0f

#define ROUNDING_BOUND 0x1p-20f         /* of a float transform, relative to the size of its terms */
#define OCCLUDER_SETBACK (1 - 0x1p-14f) /* more than that rounding can bring an occluder nearer */

/* Every pixel of a tile is at least as near as `whole`, and those in a layer's mask at least as near as the layer. The
 * first layer is the nearer, and its pixels are in the second too. With only one, silhouettes would lose their depth
 * whenever what lies behind them came in two parts. */
typedef struct depth_block {
    float whole[BLOCK_TILES], layers[2][BLOCK_TILES];
    uint32_t masks[2][BLOCK_TILES]; /* bit 8 * y + x */
} depth_block;

/* The pixels from (x0, y0) up to but not including (x1, y1), and how near the thing in them comes. */
typedef struct screen_rect {
    int32_t x0, y0, x1, y1;
    float nearness;
} screen_rect;

enum { QUEUE_LIMIT = 64, QUEUE_ROOM = QUEUE_LIMIT + 64 };

/* Convex quads on screen, of either winding, that wait to be filled. */
typedef struct quad_queue {
    float x[4][QUEUE_ROOM], y[4][QUEUE_ROOM], nearness[4][QUEUE_ROOM];
    uint32_t count, padding[15];
} quad_queue;

/* Where the blocks of one viewport live. Canvases share it out by columns. */
typedef struct canvas_memory {
    ARRAY(depth_block) blocks;
    ARRAY(float) block_nearness;
    ARRAY(uint8_t) touched;
} canvas_memory;

/* Some whole columns of blocks, at one sample position. One thread uses it at a time. */
typedef struct canvas {
    quad_queue queue;
    depth_block blank;
    float column_x[MOST_COLUMNS + 16]; /* the first pixel of each column, and its span, ready to be broadcast */
    int32_t column_span[MOST_COLUMNS];

    /* Each is indexed by band * column_count + column - first_column. */
    depth_block *blocks; /* a block holds rubbish until it is touched, so clearing need not visit it */
    uint8_t *touched;
    float *block_nearness; /* all of the block is at least this near: its least `whole`, or better */
    int32_t first_column, column_count, band_count;

    const lens *camera;
    screen_rect area;    /* its part of the viewport */
    float columns[3][4]; /* lens space from (point - eye) */
    float half_size[2];  /* of the viewport */
    float offset[2];     /* screen from X / Z and Y / Z */
    float near_min, near_max, far_max;
    float pixel_reach; /* the most pixels that one unit can span at Z = 1, anywhere on screen */
    float depth_reach; /* the most that one unit can change Z */
    float depth_steps; /* nearness added to what is tested, for the steps of the host's depth buffer and its bias */
    float margin;      /* pixels added to what is tested, on each side */
    uint32_t quads_drawn;
    uint32_t work; /* a rough count, for sharing the viewport out fairly; filling one block is 1 */
} canvas;

/* A run of pixels in a row. The end is stored from the other side, so that both are measured inward. */
static inline int32_t make_span(int32_t start, int32_t end)
{
    return (int32_t)((uint32_t)start | (0xffffu - (uint32_t)end) << 16);
}

static inline int32_t columns_across(const lens *camera)
{
    return (int32_t)(camera->width + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
}

static inline int32_t bands_down(const lens *camera)
{
    return (int32_t)(camera->height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT;
}

static inline size_t canvas_blocks(const lens *camera)
{
    return (size_t)columns_across(camera) * (size_t)bands_down(camera);
}

/* Makes room for a viewport that is split into at most `canvas_count` canvases. */
bool cullis_reserve_canvases(canvas_memory *memory, const lens *camera, uint32_t canvas_count,
                             const cullis_hooks *hooks);

void cullis_release_canvases(canvas_memory *memory, const cullis_hooks *hooks);

/* Sets up and clears the canvas that is `index`th from the left. It keeps `camera`. */
void cullis_begin_canvas(canvas *target, const canvas_memory *memory, const lens *camera, uint32_t sample,
                         uint32_t index, int32_t first_column, int32_t end_column);

static inline const depth_block *canvas_block(const canvas *target, int32_t index)
{
    const depth_block *choices[2] = {&target->blank, &target->blocks[index]};
    return choices[target->touched[index]];
}

/* How near the occluders are known to be at some pixels of the tile that (x, y) is in. */
static inline float canvas_tile(const canvas *target, uint32_t x, uint32_t y, uint32_t pixels)
{
    int32_t index =
        (int32_t)(y / BLOCK_HEIGHT) * target->column_count + (int32_t)(x / BLOCK_WIDTH) - target->first_column;
    const depth_block *block = canvas_block(target, index);
    uint32_t tile = y / TILE_HEIGHT % 4 * 4 + x / TILE_WIDTH % 4;
    const uint32_t missed[2] = {pixels & ~block->masks[0][tile], pixels & ~block->masks[1][tile]};
    const int outside = missed[0] & missed[1] ? 2 : (missed[0] | missed[1]) != 0;
    const float *depths[3] = {block->layers[0], block->layers[1], block->whole};
    float nearness = MAX(depths[outside][tile], block->whole[tile]);
    return MAX(nearness, target->block_nearness[index]);
}

static inline float canvas_pixel(const canvas *target, uint32_t x, uint32_t y)
{
    return canvas_tile(target, x, y, 1u << (y % TILE_HEIGHT * TILE_WIDTH + x % TILE_WIDTH));
}

/* Along the view axis, in the scene's units. */
static inline float distance_of_nearness(const canvas *target, float nearness)
{
    if (nearness <= 0)
        return INFINITY;
    return target->camera->orthographic ? (1 - nearness) / target->depth_reach : target->near_min / nearness;
}

#endif
