/* After Checchi, The Advanced Cave Culling Algorithm, 2014. A chunk gathers all the faces that it is entered by before
 * it is left, so the order of the visits does not matter. */
#include "search.h"

#include <math.h>
#include <stdlib.h>

#include <cglm/cglm.h>

#include "common/memory.h"

enum { SIDES = 6, ALL_SIDES = 63, CHUNK_BLOCKS = CHUNK_SIDE * CHUNK_SIDE * CHUNK_SIDE, PLANES = 5 };

/* A visit has a bit for each face that is entered, and this where the search begins. */
enum { STARTS = 64 };

typedef struct search_chunk {
    uint8_t exits[SIDES];
    bool filled;
    uint8_t visit;
} search_chunk;

typedef struct search_step {
    uint32_t chunk;
    int16_t at[3];
} search_step;

struct chunk_search {
    tiling tiles;
    search_chunk *chunks;
    search_step *queue;
    uint32_t *kept;
    uint32_t queued;
    vec4 planes[PLANES]; /* for a chunk's place in the box */
};

/* Closes the blocks that are joined to `start`, and returns the faces that they touch. */
static uint8_t flood(bool *open, int start)
{
    uint16_t stack[CHUNK_BLOCKS] = {(uint16_t)start};
    uint8_t faces = 0;
    open[start] = false;
    for (int count = 1; count;) {
        int block = stack[--count];
        for (int side = 0; side < SIDES; side++) {
            int shift = side / 2 * 4, beside = block + (side % 2 ? 1 : -1) * (1 << shift);
            if ((block >> shift & 15) == side % 2 * 15) {
                faces |= (uint8_t)(1 << side);
            } else if (open[beside]) {
                open[beside] = false;
                stack[count++] = (uint16_t)beside;
            }
        }
    }
    return faces;
}

static search_chunk survey(const block_grid *grid, block_place start)
{
    search_chunk chunk = {0};
    bool open[CHUNK_BLOCKS];
    for (int i = 0; i < CHUNK_BLOCKS; i++) {
        const block_place place = {{start.at[0] + (i & 15), start.at[1] + (i >> 4 & 15), start.at[2] + (i >> 8)}};
        block_form form = BLOCK_KINDS[grid->ids[grid_index(grid, place)]].form;
        open[i] = form != FORM_OPAQUE_CUBE;
        chunk.filled |= form != FORM_NONE;
    }
    for (int i = 0; i < CHUNK_BLOCKS; i++) {
        uint8_t faces = open[i] ? flood(open, i) : 0;
        for (int side = 0; faces && side < SIDES; side++)
            chunk.exits[side] |= faces >> side & 1 ? faces : 0;
    }
    return chunk;
}

chunk_search *search_create(const tiling *tiles)
{
    const block_grid *grid = tiles->grid;
    uint32_t count = tiling_count(tiles);
    uint32_t sources = (uint32_t)((size_t)grid->size[0] * (size_t)grid->size[1] * (size_t)grid->size[2] / CHUNK_BLOCKS);
    search_chunk *surveyed = allocate_array(sources, sizeof *surveyed);
    for (uint32_t i = 0; i < sources; i++)
        surveyed[i] = survey(grid, grid_chunk_start(grid, i));
    chunk_search *search = allocate_array(1, sizeof *search);
    *search = (chunk_search){.tiles = *tiles,
                             .chunks = allocate_array(count, sizeof *search->chunks),
                             .queue = allocate_array(count, sizeof *search->queue),
                             .kept = allocate_array(count, sizeof *search->kept)};
    for (uint32_t i = 0; i < count; i++)
        search->chunks[i] = surveyed[grid_chunk_at(grid, tiling_source(tiles, tiling_chunk(tiles, i)))];
    free(surveyed);
    return search;
}

void search_destroy(chunk_search *search)
{
    free(search->chunks);
    free(search->queue);
    free(search->kept);
    free(search);
}

/* `eye` is in chunks from the box's corner. */
static void set_planes(chunk_search *search, camera_shot shot, float aspect, const vec3 eye)
{
    vec3 axes[2];
    glm_normalize(shot.forward);
    glm_vec3_crossn(shot.forward, shot.up, axes[0]);
    glm_vec3_cross(axes[0], shot.forward, axes[1]);
    float slope = tanf(glm_rad(shot.fov_y_degrees) / 2);
    for (int i = 0; i < PLANES; i++) {
        float *plane = search->planes[i];
        plane[3] = i < 4 ? 0 : shot.far_plane / CHUNK_SIDE;
        for (int axis = 0; axis < 3; axis++) {
            float ahead = shot.forward[axis];
            plane[axis] =
                i < 4 ? ahead * slope * (i < 2 ? aspect : 1) + axes[i / 2][axis] * (i % 2 ? 1.0f : -1) : -ahead;
            plane[3] += fmaxf(plane[axis], 0) - plane[axis] * eye[axis];
        }
    }
}

static inline void enter(chunk_search *search, search_step step, uint32_t faces)
{
    search_chunk *chunk = &search->chunks[step.chunk];
    if (!chunk->visit) {
        bool outside = false;
        for (int i = 0; i < PLANES; i++) {
            const float *plane = search->planes[i];
            outside |=
                plane[0] * (float)step.at[0] + plane[1] * (float)step.at[1] + plane[2] * (float)step.at[2] + plane[3] <
                0;
        }
        if (outside)
            return;
        search->queue[search->queued++] = step;
    }
    chunk->visit |= (uint8_t)faces;
}

static void enter_at(chunk_search *search, const int32_t at[3])
{
    const int32_t *counts = search->tiles.counts;
    uint32_t chunk = (uint32_t)((at[1] * counts[2] + at[2]) * counts[0] + at[0]);
    enter(search, (search_step){chunk, {(int16_t)at[0], (int16_t)at[1], (int16_t)at[2]}}, STARTS);
}

/* In the eye's chunk, or else all over the sides of the box that face it. */
static void start(chunk_search *search, const int32_t home[3])
{
    const int32_t *counts = search->tiles.counts;
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        if (home[axis] >= 0 && home[axis] < counts[axis])
            continue;
        inside = false;
        int32_t at[3], u = (axis + 1) % 3, v = (axis + 2) % 3;
        at[axis] = home[axis] < 0 ? 0 : counts[axis] - 1;
        for (at[u] = 0; at[u] < counts[u]; at[u]++)
            for (at[v] = 0; at[v] < counts[v]; at[v]++)
                enter_at(search, at);
    }
    if (inside)
        enter_at(search, home);
}

uint32_t search_run(chunk_search *search, const camera_shot *shot, float aspect)
{
    const int32_t *counts = search->tiles.counts, strides[3] = {1, counts[0] * counts[2], counts[0]};
    int32_t home[3];
    vec3 eye;
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = (float)(shot->eye[axis] / CHUNK_SIDE - search->tiles.first[axis]);
        home[axis] = (int32_t)floorf(eye[axis]);
    }
    set_planes(search, *shot, aspect, eye);
    search->queued = 0;
    start(search, home);
    uint32_t kept = 0;
    for (uint32_t next = 0; next < search->queued; next++) {
        const search_step step = search->queue[next];
        const search_chunk *chunk = &search->chunks[step.chunk];
        search->kept[kept] = step.chunk;
        kept += chunk->filled;
        uint32_t exits = chunk->visit & STARTS ? ALL_SIDES : 0;
        for (int side = 0; side < SIDES; side++)
            exits |= chunk->exits[side] & -(chunk->visit >> side & 1u);
#pragma GCC unroll 6
        for (int side = 0; side < SIDES; side++) {
            int axis = side / 2, way = side % 2 ? 1 : -1, at = step.at[axis];
            if (!(exits >> side & 1) || (at - home[axis]) * way < 0 || at + way < 0 || at + way >= counts[axis])
                continue;
            search_step beside = step;
            beside.chunk += (uint32_t)(way * strides[axis]);
            beside.at[axis] = (int16_t)(at + way);
            enter(search, beside, 1u << (side ^ 1));
        }
    }
    for (uint32_t i = 0; i < search->queued; i++)
        search->chunks[search->queue[i].chunk].visit = 0;
    return kept;
}
