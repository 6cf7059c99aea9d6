#include "level/block_grid.h"

#include <math.h>
#include <string.h>

#include "common/memory.h"

const block_kind BLOCK_KINDS[BLOCK_ID_COUNT] = {
    [BLOCK_STONE] = {FORM_OPAQUE_CUBE, {138, 136, 132}, LEVEL_SPECKLED},
    [BLOCK_WATER] = {FORM_CLEAR_CUBE, {36, 104, 168}, LEVEL_WATER},
    /* A file does not tell its shape, so its stand-in must hide nothing. */
    [BLOCK_PLANT] = {FORM_CLEAR_TUFT, {226, 190, 72}, LEVEL_SPECKLED},
    [BLOCK_SOIL] = {FORM_OPAQUE_CUBE, {122, 90, 62}, LEVEL_SPECKLED},
    [BLOCK_GRASS] = {FORM_OPAQUE_CUBE, {100, 146, 66}, LEVEL_SPECKLED},
    [BLOCK_SAND] = {FORM_OPAQUE_CUBE, {206, 190, 142}, LEVEL_SPECKLED},
    [BLOCK_WOOD] = {FORM_OPAQUE_CUBE, {100, 74, 48}, LEVEL_SPECKLED},
    [BLOCK_FOLIAGE] = {FORM_OPAQUE_CUBE, {60, 112, 54}, LEVEL_SPECKLED},
    [BLOCK_BRICK] = {FORM_OPAQUE_CUBE, {164, 88, 68}, LEVEL_SPECKLED},
    [BLOCK_GLASS] = {FORM_CLEAR_CUBE, {200, 228, 236}, LEVEL_SPECKLED},
    [BLOCK_FLOWER] = {FORM_TUFT, {226, 190, 72}, LEVEL_SPECKLED},
};

block_grid *level_add_blocks(level *world, block_place first, const int32_t size[3])
{
    size_t count = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    block_grid *grid = world->blocks = allocate_array(1, sizeof *grid + count);
    grid->first = first;
    memcpy(grid->size, size, sizeof grid->size);
    for (uint32_t chunk = 0; chunk < count / CHUNK_SIDE / CHUNK_SIDE / CHUNK_SIDE; chunk++) {
        float transform[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        block_place start = grid_chunk_start(grid, chunk);
        for (int axis = 0; axis < 3; axis++)
            transform[12 + axis] = (float)start.at[axis];
        level_add_object(world, level_add_mesh(world, LEVEL_OPAQUE, false), transform, 0xffffff);
        world->meshes[chunk].bounds = (cullis_box){{0, 0, 0}, {CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE}};
    }
    return grid;
}

uint32_t grid_chunk_at(const block_grid *grid, block_place place)
{
    int32_t chunk[3];
    for (int axis = 0; axis < 3; axis++)
        chunk[axis] = (place.at[axis] - grid->first.at[axis]) / CHUNK_SIDE;
    return (uint32_t)((chunk[1] * (grid->size[2] / CHUNK_SIDE) + chunk[2]) * (grid->size[0] / CHUNK_SIDE) + chunk[0]);
}

block_place grid_chunk_start(const block_grid *grid, uint32_t chunk)
{
    int32_t number = (int32_t)chunk, columns = grid->size[0] / CHUNK_SIDE, rows = grid->size[2] / CHUNK_SIDE;
    const int32_t *first = grid->first.at;
    return (block_place){{first[0] + number % columns * CHUNK_SIDE, first[1] + number / columns / rows * CHUNK_SIDE,
                          first[2] + number / columns % rows * CHUNK_SIDE}};
}

bool grid_aim(const block_grid *grid, const double eye[3], const float forward[3], double reach, block_place *hit,
              block_place *before)
{
    double leaves_at[3]; /* how far along the ray it crosses the next plane of each axis */
    for (int axis = 0; axis < 3; axis++) {
        hit->at[axis] = (int32_t)floor(eye[axis]);
        double plane = hit->at[axis] + (forward[axis] > 0);
        leaves_at[axis] = forward[axis] != 0 ? (plane - eye[axis]) / forward[axis] : INFINITY;
    }
    for (;;) {
        int axis = leaves_at[1] < leaves_at[0];
        axis = leaves_at[2] < leaves_at[axis] ? 2 : axis;
        if (!(leaves_at[axis] <= reach))
            return false;
        leaves_at[axis] += 1.0 / fabsf(forward[axis]);
        *before = *hit;
        *hit = block_beside(*hit, 2 * axis + (forward[axis] > 0));
        uint8_t id = grid_holds(grid, *hit) ? grid->ids[grid_index(grid, *hit)] : BLOCK_AIR;
        if (id != BLOCK_AIR && id != BLOCK_WATER)
            return true;
    }
}
