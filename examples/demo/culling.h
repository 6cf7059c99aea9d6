/* The demo's use of Cullis. level/level_scene.c adds the meshes and objects. */
#ifndef DEMO_CULLING_H
#define DEMO_CULLING_H

#include <cullis/cullis.h>

#include "level/level_scene.h"

typedef struct culling {
    level_scene placed;
    cullis_view *view;
} culling;

/* `backend` is from cullis_gl_create. Destroy it whatever the result. */
cullis_result culling_create(culling *self, const level *world, const cullis_backend *backend, cullis_hooks hooks);
void culling_destroy(culling *self);

/* Needs no GL, so an engine could run it on any thread. Release the frame once it is drawn. */
cullis_result culling_cull(culling *self, const level *world, const cullis_view_settings *settings,
                           const cullis_camera *camera, cullis_frame **frame);

cullis_result culling_draw(cullis_frame *frame, const cullis_drawer *drawer, const cullis_depth_image *depth);

/* Draws the frame's opaque objects once more, with whatever the drawer binds: other shaders, or another camera. */
cullis_result culling_draw_again(const cullis_frame *frame, const cullis_drawer *drawer);

#endif
