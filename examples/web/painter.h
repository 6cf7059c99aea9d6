/* The host's part: a level on the GPU, in WebGL 2. It draws into the current target. */
#ifndef EXAMPLES_WEB_PAINTER_H
#define EXAMPLES_WEB_PAINTER_H

#include <GLES3/gl3.h>
#include <cullis/frame.h>

#include "level/level_scene.h"

typedef struct painter {
    const level *world;
    const level_scene *placed;
    GLuint program;
} painter;

/* Keeps both pointers, and leaves its objects bound for good. False if the shaders do not build. */
bool painter_init(painter *self, const level *world, const level_scene *placed);

/* Uploads where the movers are, and clears the target. */
void painter_begin(const painter *self, const cullis_camera *camera);

/* The frame loop. */
cullis_result painter_draw_frame(painter *self, cullis_frame *frame);

/* Every object, without Cullis. */
void painter_draw_all(painter *self);

#endif
