/* A block world as a small game would hold it: a box of whole chunks, a byte a block. */
#ifndef EXAMPLES_BLOCK_GRID_H
#define EXAMPLES_BLOCK_GRID_H

#include "level/level.h"

enum { CHUNK_SIDE = 16 };

/* The first four are the classes of a .blocks.gz file. */
typedef enum block_id {
    BLOCK_AIR,
    BLOCK_STONE,
    BLOCK_WATER,
    BLOCK_PLANT,
    BLOCK_SOIL,
    BLOCK_GRASS,
    BLOCK_SAND,
    BLOCK_WOOD,
    BLOCK_FOLIAGE,
    BLOCK_BRICK,
    BLOCK_GLASS,
    BLOCK_FLOWER,
    BLOCK_ID_COUNT
} block_id;

typedef enum block_form { FORM_NONE, FORM_OPAQUE_CUBE, FORM_CLEAR_CUBE, FORM_TUFT, FORM_CLEAR_TUFT } block_form;

typedef struct block_kind {
    block_form form;
    uint8_t colour[3]; /* sRGB */
    level_surface surface;
} block_kind;

extern const block_kind BLOCK_KINDS[BLOCK_ID_COUNT];

typedef struct block_place {
    int32_t at[3];
} block_place;

typedef struct block_grid {
    block_place first; /* multiples of CHUNK_SIDE, as are the sizes */
    int32_t size[3];
    bool is_meshed;
    uint8_t ids[]; /* x is fastest, then z, then y */
} block_grid;

/* Makes an empty level a world of air. Each chunk is an object and has the mesh of the same number, with no faces yet.
 * Chunks are numbered in the same order as blocks. */
block_grid *level_add_blocks(level *world, block_place first, const int32_t size[3]);

static inline bool grid_holds(const block_grid *grid, block_place place)
{
    for (int axis = 0; axis < 3; axis++)
        if (place.at[axis] < grid->first.at[axis] || place.at[axis] >= grid->first.at[axis] + grid->size[axis])
            return false;
    return true;
}

/* Into `ids`, for a place that the grid holds. */
static inline size_t grid_index(const block_grid *grid, block_place place)
{
    size_t x = (size_t)(place.at[0] - grid->first.at[0]), y = (size_t)(place.at[1] - grid->first.at[1]);
    size_t z = (size_t)(place.at[2] - grid->first.at[2]);
    return (y * (size_t)grid->size[2] + z) * (size_t)grid->size[0] + x;
}

/* The sides are -x, +x, -y, +y, -z and +z. */
static inline block_place block_beside(block_place place, int side)
{
    place.at[side / 2] += side % 2 ? 1 : -1;
    return place;
}

uint32_t grid_chunk_at(const block_grid *grid, block_place place);
block_place grid_chunk_start(const block_grid *grid, uint32_t chunk);

/* Finds the first block within `reach` along a unit direction that is neither air nor water, and the place from which
 * the ray enters it. That may lie outside the grid. The eye's own block does not count. */
bool grid_aim(const block_grid *grid, const double eye[3], const float forward[3], double reach, block_place *hit,
              block_place *before);

#endif
