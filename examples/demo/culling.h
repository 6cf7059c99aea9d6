/* The demo's use of Cullis. level/level_scene.c adds the meshes and objects. */
#ifndef DEMO_CULLING_H
#define DEMO_CULLING_H

#include <cullis/cullis.h>
#include <cullis/gl.h>

#include "level/level_scene.h"

typedef struct culling {
    level_scene placed;
    cullis_backend *backend;
    cullis_view *view;
} culling;

/* Destroy it whatever the result. */
cullis_result culling_create(culling *self, const level *world, const cullis_gl_desc *gl);
void culling_destroy(culling *self);

/* Needs no GL, so an engine could run it on any thread. Release the frame once it is drawn. */
cullis_result culling_cull(culling *self, const level *world, const cullis_camera *camera, cullis_frame **frame);

cullis_result culling_draw(cullis_frame *frame, const cullis_drawer *drawer, const cullis_depth_image *depth);

#endif
