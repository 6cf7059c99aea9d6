/* ES before 3.2 and WebGL2 have no base vertex. The same vertices are reached by moving the host's arrays along. */
#ifndef CULLIS_BACKEND_GL_BASE_VERTEX_H
#define CULLIS_BACKEND_GL_BASE_VERTEX_H

#include "backend/gl/calls.h"

enum { MAX_ATTRIBUTES = 32 };

/* An attribute that is not instanced, or from ES 3.1 its binding point. */
typedef struct gl_stream {
    GLuint index, buffer;
    int64_t offset;
    GLint stride, size, type, normalised, integer; /* of which a binding point has only the first */
} gl_stream;

/* Those of the bound vertex array. */
typedef struct gl_streams {
    int32_t base_vertex; /* starts at 0 */
    bool found;          /* starts false, and the rest unset */
    bool are_bindings;
    uint32_t count;
    gl_stream items[MAX_ATTRIBUTES];
} gl_streams;

/* Move them back to 0 afterwards. False, with nothing moved, if an array would start before its buffer. */
bool cullis_gl_move_streams(const gl_calls *gl, gl_streams *streams, int32_t base_vertex);

#endif
