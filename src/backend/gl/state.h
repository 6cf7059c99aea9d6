/* The fixed-function state that proxies are drawn with, and the host's, kept to be put back. */
#ifndef CULLIS_BACKEND_GL_STATE_H
#define CULLIS_BACKEND_GL_STATE_H

#include "backend/gl/calls.h"

enum { MAX_DRAW_BUFFERS = 32, MAX_CLIP_DISTANCES = 32, MAX_SWITCHES = MAX_DRAW_BUFFERS + MAX_CLIP_DISTANCES + 32 };

/* Something that glEnable or glEnablei turns on. */
typedef struct gl_switch {
    GLenum name;
    GLuint index;
    bool indexed, on;
} gl_switch;

typedef struct host_state {
    gl_switch switches[MAX_SWITCHES]; /* only those that were changed */
    uint32_t switch_count;
    GLint colour_masks[MAX_DRAW_BUFFERS][4];
    uint32_t draw_buffer_count;
    GLenum depth_function;
    GLboolean depth_mask;
    GLint polygon_modes[2]; /* front and back */
} host_state;

/* Makes triangles write nothing, and lose samples to nothing but the depth test. What places samples stays the
 * host's: viewport, depth range, clip control and GL_MULTISAMPLE. */
void cullis_gl_set_proxy_state(const gl_calls *gl, bool reversed_z, host_state *saved);

void cullis_gl_restore_state(const gl_calls *gl, const host_state *saved);

#endif
