/* Casts a ray at a level's triangles, for picking and walking. It looks at every object, so it suits a few a frame. */
#ifndef EXAMPLES_RAY_H
#define EXAMPLES_RAY_H

#include "level/level_scene.h"

typedef struct level_ray {
    double origin[3];
    float direction[3]; /* of unit length */
    float reach;
    bool through_cut_outs;
    bool meets_clear_blocks; /* the water and glass of a block world */
} level_ray;

typedef struct ray_hit {
    uint32_t object; /* of the level */
    float distance;
} ray_hit;

/* Writes the nearest `room` of the loaded objects that the ray meets, from either side, nearest first. Returns how
 * many it wrote. */
uint32_t ray_cast(const level *world, const level_scene *placed, level_ray ray, ray_hit *hits, uint32_t room);

#endif
