/* A generated shopping centre, with a cell for each room and a forecourt outdoors. Metres, y up. */
#ifndef EXAMPLES_MALL_H
#define EXAMPLES_MALL_H

#include "level/level.h"
#include "level/path.h"

enum { MALL_ATRIUM_GROUP = 1, MALL_ATRIUM_PROPS = 200 };

/* The hoarding stands before the atrium from frame 0, then slides aside, waits as long and slides back. */
enum { MALL_HOARDING_WAITS = 70, MALL_HOARDING_SLIDES = 20 };

/* The seed changes colours and goods, not the plan. `world` must be empty. */
void mall_build(uint32_t seed, level *world);

/* It starts by watching the hoarding. */
void mall_tour(camera_path *path);

#endif
