/* An off-screen framebuffer with colour, 32-bit float depth and stencil. The last two are a texture. */
#ifndef EXAMPLES_GL_TARGET_H
#define EXAMPLES_GL_TARGET_H

#include <stdbool.h>
#include <stdint.h>

#include <cullis/pyramid.h>
#include <glad/gl.h>

typedef struct target {
    GLuint framebuffer, colour, depth;
    GLenum format;
    GLsizei width, height;
    uint32_t samples; /* that the driver chose; 0 for no multisampling */
} target;

/* `format` is GL_RGBA8 or GL_R32UI; `samples` is 0 for no multisampling, as ES 3.0 needs. Leaves it bound. False, with
 * nothing to destroy, if the driver cannot make it. */
bool target_create(target *out, uint32_t width, uint32_t height, GLenum format, uint32_t samples);

/* A zeroed target is allowed. */
void target_destroy(target *self);

/* Binds it for drawing and reading, and sets the viewport to all of it. */
void target_bind(const target *self);

static inline cullis_depth_image target_depth(const target *self)
{
    return (cullis_depth_image){.image = self->depth, .sample_count = self->samples};
}

/* Writes four bytes a pixel, bottom row first. A multisampled target is resolved first. Waits for the GPU, and
 * leaves the target bound. */
void target_read(const target *self, void *pixels);

#endif
