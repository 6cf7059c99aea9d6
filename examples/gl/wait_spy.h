/* Counts, from outside, the GL calls of a backend that could make the CPU wait for the GPU:
 *
 *     cullis_gl_desc desc = {.get_proc_address = wait_spy_wrap(headless_get_proc_address)};
 *
 * The host's own calls go through glad and are not counted. GL functions carry no user pointer, so there is one spy
 * a process, for one context and one thread at a time. */
#ifndef EXAMPLES_GL_WAIT_SPY_H
#define EXAMPLES_GL_WAIT_SPY_H

#include <stdint.h>

#include <glad/gl.h>

/* Returns a loader that gives what `loader` gives, with the calls that can block watched. Needs glad loaded. */
GLADloadfunc wait_spy_wrap(GLADloadfunc loader);

/* Since the process began. */
uint64_t wait_spy_count(void);

#endif
