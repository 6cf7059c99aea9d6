#ifndef EXAMPLES_GL_PROGRAM_H
#define EXAMPLES_GL_PROGRAM_H

#include <glad/gl.h>

/* Compiles and links two whole shaders. On failure, prints the driver's log on standard error and returns 0. */
GLuint program_create(const char *vertex_source, const char *fragment_source);

#endif
