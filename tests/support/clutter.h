/* Fills the yard with random meshes and objects, in front of a camera. */
#ifndef CULLIS_TESTS_CLUTTER_H
#define CULLIS_TESTS_CLUTTER_H

#include "support/yard.h"

enum { CLUTTER_MESHES = 6 };

typedef struct clutter {
    camera_plan plan;
    cullis_mesh_id meshes[CLUTTER_MESHES];
    /* What the last descriptor points to. */
    matrix transform;
    cullis_box bounds;
} clutter;

/* Resets the yard, and gives it the meshes and some objects. */
void begin_clutter(uint32_t *dice, clutter *things, const camera_plan *plan, uint32_t object_count);

cullis_mesh_id add_random_mesh(uint32_t *dice);

/* Mostly near, large occluders and far, small things, of every kind that a scene takes. */
cullis_object_desc random_object(uint32_t *dice, clutter *things);

#endif
