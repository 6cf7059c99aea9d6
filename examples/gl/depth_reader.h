/* Reads a target's depth. OpenGL ES cannot, so there a shader first copies its bits into colours. */
#ifndef EXAMPLES_GL_DEPTH_READER_H
#define EXAMPLES_GL_DEPTH_READER_H

#include "gl/target.h"

typedef struct depth_reader {
    const target *source;
    target bits;
    GLuint program, vertex_array;
} depth_reader;

/* Keeps the pointer. `source` is not multisampled. Destroy it even if this fails. */
bool depth_reader_create(depth_reader *out, const target *source);

/* A zeroed reader is allowed. */
void depth_reader_destroy(depth_reader *self);

/* Bottom row first. Waits for the GPU, and leaves the source bound. On ES it changes what a draw needs: the program,
 * the vertex array, the texture, blending, face culling, the depth test and the colour mask. */
void depth_reader_read(const depth_reader *self, float *depths);

#endif
