/* The OpenGL backend, for OpenGL from 3.3, OpenGL ES from 3.0, and WebGL2. Link cullis::gl.
 *
 * It is a guest: it loads its own entry points, leaves GL state as it found it and never calls glGetError. When a
 * frame call is made, no occlusion query, conditional rendering or transform feedback may be active.
 *
 * Threads: every call that reaches the backend needs the context it was created in to be current. */
#ifndef CULLIS_GL_H
#define CULLIS_GL_H

#include "backend.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*cullis_gl_function)(void);

typedef struct cullis_gl_desc {
    cullis_gl_function (*get_proc_address)(const char *name); /* required: glfwGetProcAddress, say */
    /* The vertex attribute by which cullis_frame_draw gives shaders the object's index, as an `in uint`. The host's
     * vertex arrays must leave it, and the binding point of the same number, unused; its current value is not kept.
     * Default: 15. */
    uint32_t id_attribute;
    cullis_hooks hooks;
} cullis_gl_desc;

/* Compiles one small program, so it belongs in loading. One backend serves any number of views in its context. */
cullis_result cullis_gl_create(const cullis_gl_desc *desc, cullis_backend **backend);

/* For when the context has been lost or destroyed. From then on no call reaches GL, so the views and the backend can be
 * destroyed with another context current, or none. Frames draw nothing meanwhile. Null is allowed. */
void cullis_gl_abandon(cullis_backend *backend);

/* Destroy its views first. Null is allowed. */
void cullis_gl_destroy(cullis_backend *backend);

#ifdef __cplusplus
}
#endif

#endif
