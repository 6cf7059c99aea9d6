/* Puts a level into a cullis_scene. Object i of the level has index i in the scene. */
#ifndef EXAMPLES_LEVEL_SCENE_H
#define EXAMPLES_LEVEL_SCENE_H

#include "level/level.h"

#define LEVEL_MAX_BUCKETS (LEVEL_ALPHA_COUNT * LEVEL_WINDING_COUNT)

/* The state that a bucket is drawn with. */
typedef struct level_bucket {
    level_alpha alpha;
    level_winding winding;
} level_bucket;

typedef struct level_scene {
    cullis_scene *scene;
    cullis_object_id *ids;
    uint32_t *bucket_of_object;
    level_bucket buckets[LEVEL_MAX_BUCKETS];
    uint32_t bucket_count;
    double setup_ms; /* spent in the library */
} level_scene;

/* Destroy it whatever the result. */
cullis_result level_scene_create(const level *world, cullis_hooks hooks, level_scene *placed);
void level_scene_destroy(level_scene *placed);

/* Tells the scene where level_animate has put the movers, and commits. */
cullis_result level_scene_update(level_scene *placed, const level *world);

#endif
