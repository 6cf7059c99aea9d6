/* Gets a level and a camera path by name. */
#ifndef EXAMPLES_LOAD_H
#define EXAMPLES_LOAD_H

#include "level/built_in.h"

/* The name in `options` is that of a built-in level, a model or a block file. If `cameras` is null, the path is the
 * level's tour or one that is made up. `world` and `path` must be empty; free them whatever the result. */
bool level_load(const level_options *options, const char *cameras, level *world, camera_path *path, problem *why);

#endif
