/* Plays a camera path over a level and measures it. */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include <stdio.h>

#include "level/path.h"
#include "replay/figures.h"

/* `out` may be null. The caller frees `figures->frames`, whatever the result. */
bool replay_run(const replay_options *options, level *world, const camera_path *path, FILE *out,
                replay_figures *figures, problem *why);

#endif
