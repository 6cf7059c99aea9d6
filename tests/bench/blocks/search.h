/* The usual way to cull chunks, as a baseline: a breadth-first search over which of their faces are joined. */
#ifndef BENCH_SEARCH_H
#define BENCH_SEARCH_H

#include "level/block_grid.h"
#include "level/path.h"

/* A box of chunks, filled by repeating a grid along x and z. */
typedef struct tiling {
    const block_grid *grid;
    int32_t first[3], counts[3];
} tiling;

static inline uint32_t tiling_count(const tiling *tiles)
{
    return (uint32_t)(tiles->counts[0] * tiles->counts[1] * tiles->counts[2]);
}

/* x is fastest, then z, then y. */
static inline block_place tiling_chunk(const tiling *tiles, uint32_t number)
{
    const int32_t *first = tiles->first, *counts = tiles->counts, i = (int32_t)number;
    return (block_place){
        {first[0] + i % counts[0], first[1] + i / counts[0] / counts[2], first[2] + i / counts[0] % counts[2]}};
}

/* The grid's block that a chunk starts with. */
static inline block_place tiling_source(const tiling *tiles, block_place chunk)
{
    for (int axis = 0; axis < 3; axis++) {
        int32_t first = tiles->grid->first.at[axis], size = tiles->grid->size[axis];
        chunk.at[axis] = first + ((chunk.at[axis] * CHUNK_SIDE - first) % size + size) % size;
    }
    return chunk;
}

typedef struct chunk_search chunk_search;

chunk_search *search_create(const tiling *tiles);
void search_destroy(chunk_search *search);

/* Lists the chunks that it reaches and that are not all air, and returns how many. */
uint32_t search_run(chunk_search *search, const camera_shot *shot, float aspect);

#endif
