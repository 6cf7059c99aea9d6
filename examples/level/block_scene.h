/* Puts the chunks of a block world into a cullis_scene, and keeps the two in step as blocks change. */
#ifndef EXAMPLES_BLOCK_SCENE_H
#define EXAMPLES_BLOCK_SCENE_H

#include <cullis/blocks.h>

#include "level/block_grid.h"
#include "level/level_scene.h"

/* Gives the scene the materials of BLOCK_KINDS. */
cullis_result block_scene_use_blocks(cullis_scene *scene);

/* Borrows the chunk that starts at that block. */
cullis_chunk_blocks block_scene_chunk(const block_grid *grid, block_place start);

/* For level_scene_create. */
cullis_result block_scene_add_chunks(level_scene *placed, const level *world);

/* For a place that the grid holds, in a world that has been meshed. Meshes what the block touches again. It takes
 * effect with the next level_scene_update. */
cullis_result block_scene_set_block(level_scene *placed, level *world, block_place place, block_id id);

#endif
