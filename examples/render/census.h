/* Finds which objects a frame really drew. Only GL knows that of a conditional span or of a list that the GPU made,
 * so this waits for the GPU. */
#ifndef EXAMPLES_CENSUS_H
#define EXAMPLES_CENSUS_H

#include <cullis/frame.h>

#include "gl/target.h"
#include "level/level_scene.h"

typedef struct draw_census {
    const level *world;
    const level_scene *placed;
    target marks;
    GLuint program, vertex_array;

    /* Of the last frame. */
    uint32_t *ids, count; /* the scene's indices */
    uint64_t triangles;
} draw_census;

/* Destroy it whatever the result. */
bool census_create(draw_census *census, const level *world, const level_scene *placed);
/* A zeroed census is allowed. */
void census_destroy(draw_census *census);

/* For a frame that has been resolved. Leaves another target bound. */
cullis_result census_take(draw_census *census, const cullis_frame *frame);

#endif
