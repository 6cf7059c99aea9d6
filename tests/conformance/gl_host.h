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
    bool es, web;
    target target;
    GLuint program, array, buffers[2], transforms, counts[3];
    uint32_t count_total, index_size;
    uint64_t known_waits;
    GLADloadfunc loader; /* of the next backend; null for the context's own */
} gl_host;

#endif
