/* --compare: plays the path with every method that is available, and says which suits the scene. */
#ifndef REPLAY_COMPARE_H
#define REPLAY_COMPARE_H

#include "level/path.h"
#include "replay/options.h"

/* Prints a table on standard error and a line of JSON on standard output. The level ends up with clusters. */
bool compare_methods(const replay_options *options, level *world, const camera_path *path, uint64_t *wrong_pixels,
                     problem *why);

#endif
