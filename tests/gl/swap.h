#ifndef CULLIS_TESTS_GL_SWAP_H
#define CULLIS_TESTS_GL_SWAP_H

#include "conformance/gl_host.h"

/* Resets the studio, on a backend that gets `function` for the GL call `name`. */
void swap_call(const char *name, GLADapiproc function);

#endif
