/* Names the objects that a frame's wrong pixels lack. */
#ifndef REPLAY_MISSING_H
#define REPLAY_MISSING_H

#include "level/level_scene.h"
#include "replay/verify.h"

/* Prints a line on standard error for the verifier's last check, which found wrong pixels. `is_drawn` is by object of
 * the level. */
void missing_print(const frame_verifier *verifier, const level *world, const level_scene *placed, const bool *is_drawn,
                   uint32_t frame, uint32_t wrong_pixels);

#endif
