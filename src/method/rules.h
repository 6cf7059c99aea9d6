/* What a view decides of one object without looking at any other: by its layers, its distance and its size. */
#ifndef CULLIS_METHOD_RULES_H
#define CULLIS_METHOD_RULES_H

#include "base/lens.h"
#include "cullis/view.h"
#include "scene/world.h"

/* A ruling is an LOD and these bits. The last one made of an object is all that hysteresis needs. */
enum { RULING_LOD = 7, RULED_FAR = 8, RULED_SMALL = 16, RULED_MASKED = 32, RULED_OUT = 56 };

_Static_assert(CULLIS_MAX_LODS <= RULING_LOD + 1, "an LOD fits in a ruling");

typedef struct view_rules {
    const scene_world *world;
    const lens *viewer; /* whose distances and sizes count */
    const cullis_view_settings *settings;
    const uint8_t *last_rulings; /* by object */
} view_rules;

/* If not, every ruling is 0, and `last_rulings` may be null. */
static inline bool rules_apply(const scene_world *world, const cullis_view_settings *settings)
{
    return world->ruled_count || settings->min_pixels > 0 || !(settings->layers & 1);
}

/* To the nearest point; along the view axis if orthographic. `eye` is the viewer's, in the box's coordinates. */
double cullis_box_distance(const cullis_box *box, vec3 eye, const lens *viewer);

/* For an object in the tree. */
double cullis_object_distance(const scene_world *world, uint32_t object, const lens *viewer);

/* For an object that is shown. */
uint32_t cullis_rule_on(const view_rules *rules, uint32_t object);

/* Takes out the objects that are ruled out, keeping the order, and returns how many are left. `rulings` is by object,
 * and may be null or the rules' own. */
uint32_t cullis_apply_rules(const view_rules *rules, uint32_t *ids, uint32_t count, uint8_t *rulings);

#endif
