/* Puts a level into a cullis_scene, and keeps the two in step. Without regions, object i of the level has index i in
 * the scene. With them, `ids` and `object_at` map one to the other; indices stay below the level's object count. */
#ifndef EXAMPLES_LEVEL_SCENE_H
#define EXAMPLES_LEVEL_SCENE_H

#include <cullis/cells.h>

#include "level/level.h"

#define LEVEL_MAX_BUCKETS (LEVEL_ALPHA_COUNT * LEVEL_WINDING_COUNT)
#define LEVEL_NO_OBJECT UINT32_MAX

/* The state that a bucket is drawn with. */
typedef struct level_bucket {
    level_alpha alpha;
    level_winding winding;
} level_bucket;

typedef struct placed_region {
    cullis_region_id id;
    uint32_t loaded_in; /* the revision that loaded it; 0 while it is not loaded */
} placed_region;

typedef struct level_scene {
    cullis_scene *scene;
    cullis_object_id *ids; /* for each object of the level; stale while it is not loaded */
    uint32_t *object_at;   /* for each index of the scene, or LEVEL_NO_OBJECT */
    uint32_t *bucket_of_object;
    level_bucket buckets[LEVEL_MAX_BUCKETS];
    uint32_t bucket_count;
    cullis_mesh_id *meshes;
    cullis_portal_id *portals;
    placed_region *regions;
    uint32_t revision; /* counts the loads, unloads and changes of a block */
    bool edited;       /* there has been one since the last update */
    double setup_ms;   /* spent in the library */
} level_scene;

/* The regions of a streamed level are left unloaded. Destroy it whatever the result. */
cullis_result level_scene_create(const level *world, cullis_hooks hooks, level_scene *placed);
void level_scene_destroy(level_scene *placed);

/* These take effect with the next update. */
cullis_result level_scene_load(level_scene *placed, const level *world, uint32_t region);
cullis_result level_scene_unload(level_scene *placed, const level *world, uint32_t region);

/* Tells the scene what level_animate has moved, opened and closed, and commits. */
cullis_result level_scene_update(level_scene *placed, const level *world);

static inline bool level_scene_holds(const level_scene *placed, uint32_t object)
{
    return placed->object_at[placed->ids[object].index] == object;
}

#endif
