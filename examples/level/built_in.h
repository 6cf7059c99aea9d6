/* The generated levels, by name. */
#ifndef EXAMPLES_BUILT_IN_H
#define EXAMPLES_BUILT_IN_H

#include <cullis/view.h>

#include "level/path.h"

typedef struct level_options {
    const char *name;
    uint32_t blocks, seed;
    bool fly;     /* the city's flight in place of its tour */
    bool regions; /* all of them loaded, unless the level is streamed */
    bool stream;
    bool has_profile; /* the user has named one */
} level_options;

bool is_built_in(const char *name);

/* For any name: a level that is not built in gets the default. */
cullis_profile built_in_profile(const char *name);

/* `world` and `tour` must be empty. */
void built_in_load(const level_options *options, level *world, camera_path *tour);

/* Cuts any level into regions and has it streamed, as far as the options or its own kind ask for that. */
bool apply_streaming(const level_options *options, level *world, problem *why);

#endif
