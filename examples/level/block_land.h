/* A generated block world: hills, lakes, trees and glasshouses above, and caves below. y is up. */
#ifndef EXAMPLES_BLOCK_LAND_H
#define EXAMPLES_BLOCK_LAND_H

#include "level/path.h"

/* It reaches `reach` chunks from the origin each way in x and z. The land at a place does not depend on that.
 * `world` must be empty. */
void block_land_build(uint32_t reach, uint32_t seed, level *world);

/* It stays within six chunks of the origin. */
void block_land_tour(uint32_t seed, camera_path *path);

#endif
