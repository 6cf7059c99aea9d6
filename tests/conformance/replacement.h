/* For loaders that give a backend other GL functions than the driver's. */
#ifndef CULLIS_TESTS_CONFORMANCE_REPLACEMENT_H
#define CULLIS_TESTS_CONFORMANCE_REPLACEMENT_H

#include <string.h>

#include <glad/gl.h>

typedef struct gl_replacement {
    const char *name;
    GLADapiproc function;
} gl_replacement;

static inline GLADapiproc load_replaced(const gl_replacement *replacements, size_t count, GLADloadfunc loader,
                                        const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, replacements[i].name) == 0)
            return replacements[i].function;
    return loader(name);
}

#endif
