/* Writes what a failed --verify saw, for people to look at. */
#ifndef REPLAY_PICTURES_H
#define REPLAY_PICTURES_H

#include "common/problem.h"
#include "replay/verify.h"

/* Of the verifier's last check: PREFIX-culled.png, PREFIX-unculled.png and PREFIX-difference.png. */
bool pictures_write(const frame_verifier *verifier, const char *prefix, problem *why);

#endif
