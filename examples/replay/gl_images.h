/* Draws the images that --verify compares, with GL. */
#ifndef REPLAY_GL_IMAGES_H
#define REPLAY_GL_IMAGES_H

#include "gl/depth_reader.h"
#include "render/renderer.h"
#include "replay/verify.h"

typedef struct gl_images {
    level_renderer *renderer;
    const target *canvas;
    depth_reader depth;
    render_pass opaque, see_through;
} gl_images;

/* Writes the object's id plus 1, a byte a channel. */
extern const char ID_FRAGMENT[];

/* `canvas` is a GL_RGBA8 target of the cameras' size. Destroy them whatever the result. */
bool gl_images_create(gl_images *images, level_renderer *renderer, const target *canvas);
/* Zeroed ones are allowed. */
void gl_images_destroy(gl_images *images);

/* As an id_photographer. */
cullis_result gl_images_take(const gl_images *images, const cullis_frame *frame, const cullis_camera *camera,
                             id_image *image);

#endif
