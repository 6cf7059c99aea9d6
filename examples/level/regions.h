/* Cuts a level into regions, for streaming. */
#ifndef EXAMPLES_REGIONS_H
#define EXAMPLES_REGIONS_H

#include "level/level.h"

/* Gives each object that stands still to a square of a grid in x and z, by the middle of its bounds. A `side` of 0
 * makes eight squares along the level's longer side. Returns the side. The level must have no regions yet. */
float level_cut_into_regions(level *world, float side);

#endif
