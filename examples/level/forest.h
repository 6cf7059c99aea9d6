/* A generated forest on hills, which are all that hides much in it. Metres, y up. */
#ifndef EXAMPLES_FOREST_H
#define EXAMPLES_FOREST_H

#include "level/level.h"
#include "level/path.h"

#define FOREST_BLOCK 128.0f

/* `blocks` is their number along one side; the origin is in the middle. `world` must be empty. */
void forest_build(uint32_t blocks, uint32_t seed, level *world);

/* It stays within three blocks of the origin. */
void forest_tour(uint32_t seed, camera_path *path);

#endif
