#ifndef CULLIS_TESTS_NEEDS_GL_H
#define CULLIS_TESTS_NEEDS_GL_H

#include <stdio.h>
#include <stdlib.h>

#include "gl/headless.h"

enum { EXIT_SKIPPED = 77 };

static inline void skip_without_gl(void)
{
    headless gl;
    const char *reason = headless_open(&gl);
    headless_close(&gl);
    if (reason) {
        printf("skipped: %s\n", reason);
        exit(EXIT_SKIPPED);
    }
}

#endif
