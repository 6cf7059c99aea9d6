/* --explain: prints one object's record whenever what becomes of it changes. */
#ifndef REPLAY_FOLLOW_H
#define REPLAY_FOLLOW_H

#include <cullis/explain.h>

#include "level/level_scene.h"

/* Set `object`, and zero the rest. */
typedef struct follower {
    uint32_t object; /* of the level */
    bool started, was_loaded;
    cullis_explanation last;
} follower;

/* Once a frame, after it has been drawn. */
cullis_result follow(follower *self, const level_scene *placed, const cullis_frame *frame, uint32_t index);

#endif
