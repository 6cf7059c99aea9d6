/* Buildings in the yard. */
#ifndef CULLIS_TESTS_YARD_BUILDING_H
#define CULLIS_TESTS_YARD_BUILDING_H

#include "support/building.h"
#include "support/yard.h"

/* For a building whose plan is filled in. It has no rooms yet. */
void begin_building(building *house);

/* Resets the yard, and builds any building at any angle in a region that may be far away. */
void random_building(uint32_t *dice, building *house);

#endif
