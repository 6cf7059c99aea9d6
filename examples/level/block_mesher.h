/* Makes the meshes of a block world: a quad wherever a block meets one that is not opaque. There is none toward the
 * outside of the world, nor between two of the same clear cube. */
#ifndef EXAMPLES_BLOCK_MESHER_H
#define EXAMPLES_BLOCK_MESHER_H

#include "level/level.h"

/* Once, before the level is put into a scene. Only drawing needs it. */
void level_mesh_blocks(level *world);

/* After that, for a chunk that has changed or whose neighbour has. Its vertices may move to the end of the level's. */
void level_mesh_chunk(level *world, uint32_t chunk);

#endif
