/* Mesa is more generous than ES and WebGL2 have to be. These loaders stand between it and the backend, and note what a
 * stricter implementation would refuse. Each gives what `loader` gives, with some calls watched or withheld. */
#ifndef CULLIS_TESTS_CONFORMANCE_ES_RULES_H
#define CULLIS_TESTS_CONFORMANCE_ES_RULES_H

#include <glad/gl.h>

/* Holds compute shaders and their dispatches to the least that ES 3.1 guarantees. */
GLADloadfunc es_limits_wrap(GLADloadfunc loader);

/* Makes ES 3.0 pass for WebGL2, with the rules that the latter adds. */
GLADloadfunc webgl_rules_wrap(GLADloadfunc loader);

/* Stands for a return to the browser's event loop, before which no query or fence is answered. */
void webgl_rules_yield(void);

/* Since the last call. Each was printed. */
uint32_t take_broken_rules(void);

#endif
