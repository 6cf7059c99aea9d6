/* The GL host's own objects, for the tests that are about GL alone. */
#ifndef CULLIS_TESTS_CONFORMANCE_GL_HOST_H
#define CULLIS_TESTS_CONFORMANCE_GL_HOST_H

#include "cullis/gl.h"
#include "gl/headless.h"
#include "gl/target.h"
#include "host.h"

enum { ID_ATTRIBUTE = 15 };

extern struct gl_host {
    headless context;
    const char *run;
    bool es, web;
    target target;
    GLuint program, array, buffers[2], transforms, counts[3];
    uint32_t count_total, index_size;
    uint64_t known_waits;
    GLADloadfunc loader; /* of the next backend; null for the context's own */
} gl_host;

/* Destroys the context with all that is in it, and sets the host up in a new one, with no target and empty arrays. */
void gl_host_replace_context(void);

#endif
