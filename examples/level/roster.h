/* All the objects that are loaded, in the order for drawing them without Cullis. */
#ifndef EXAMPLES_LEVEL_ROSTER_H
#define EXAMPLES_LEVEL_ROSTER_H

#include "level/level_scene.h"

typedef struct sorted_object {
    uint32_t bucket, mesh;
    uint32_t id; /* the scene's index */
} sorted_object;

/* `sorted` needs room for each of the level's objects. Returns how many are loaded. */
uint32_t roster_sort(const level *world, const level_scene *placed, sorted_object *sorted);

/* The end of those from `first` on that one instanced draw can take. */
uint32_t roster_run_end(const sorted_object *sorted, uint32_t count, uint32_t first);

#endif
