/* A generated city: a square grid of blocks with traffic in the streets between them. Metres, y up. */
#ifndef EXAMPLES_CITY_H
#define EXAMPLES_CITY_H

#include "level/level.h"
#include "level/path.h"

enum { CITY_MIN_BLOCKS = 2, CITY_DEFAULT_BLOCKS = 12, CITY_MAX_BLOCKS = 100, CITY_DEFAULT_SEED = 1 };

enum { CITY_BUSY_BLOCKS = 17 }; /* a larger city has traffic only in so many a side, round the tour */

/* `blocks` is their number along one side. From the default up, a city has each smaller one as its middle.
 * `world` must be empty. */
void city_build(uint32_t blocks, uint32_t seed, level *world);

/* A tour of the streets round the centre, which every city has. */
void city_tour(camera_path *path);

/* From the street up over the roofs, and down again. */
void city_flight(camera_path *path);

#endif
