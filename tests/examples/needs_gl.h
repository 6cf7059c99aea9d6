#ifndef CULLIS_TESTS_NEEDS_GL_H
#define CULLIS_TESTS_NEEDS_GL_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "gl/headless.h"

enum { EXIT_SKIPPED = 77 };

/* Returns whether it has compute shaders. */
static inline bool skip_without_gl(void)
{
    headless gl;
    const char *reason = headless_open(&gl);
    bool has_compute = !reason && GLAD_GL_VERSION_4_3;
    headless_close(&gl);
    if (reason) {
        printf("skipped: %s\n", reason);
        exit(EXIT_SKIPPED);
    }
    return has_compute;
}

#endif
