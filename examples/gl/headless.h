/* A GL context with no window and no display, through EGL. It has no default framebuffer: see target.h. */
#ifndef EXAMPLES_GL_HEADLESS_H
#define EXAMPLES_GL_HEADLESS_H

#include <glad/gl.h>

typedef struct headless {
    void *display, *context;
} headless;

/* Makes a core context of version 3.3 or later current, and loads glad. Returns null, or else why there is none.
 * It is on the first GPU that EGL lists, unless Mesa's LIBGL_ALWAYS_SOFTWARE or DRI_PRIME is set. */
const char *headless_open(headless *gl);

/* The same for OpenGL ES 3.0 or later, after which GLAD_GL_ES_VERSION_3_0 is set. A process uses one or the other. */
const char *headless_open_es(headless *gl);

/* A zeroed or failed `gl` is allowed. */
void headless_close(headless *gl);

/* Fits cullis_gl_desc.get_proc_address. */
GLADapiproc headless_get_proc_address(const char *name);

#endif
