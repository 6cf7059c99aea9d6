#ifndef EXAMPLES_GL_PROGRAM_H
#define EXAMPLES_GL_PROGRAM_H

#include <glad/gl.h>

/* Both compile and link whole shaders. On failure, they print the driver's log on standard error and return 0.
 * On OpenGL ES, the first line, which has the version, is replaced with that API's. */
GLuint program_create(const char *vertex_source, const char *fragment_source);
GLuint program_create_compute(const char *source);

#endif
