/* A fixed set-up for calling the backend's table directly: a wall, three queries about it, and a list to draw. */
#ifndef CULLIS_TESTS_GL_RIG_H
#define CULLIS_TESTS_GL_RIG_H

#include "stage.h"

enum { BEHIND_WALL, BESIDE_WALL, ONE_OF_EACH, QUERY_COUNT };
enum { WALL, LISTED = 7 }; /* objects 1 to LISTED stand in a row in front of the wall */

typedef struct rig {
    stage *stage;
    const cullis_backend_calls *calls;
    void *self;
    cullis_proxy_pass pass;
    cullis_draw_list list; /* indirect */
    const uint32_t *ids;
} rig;

/* Leaves the wall drawn. */
rig rig_create(stage *on);
void rig_destroy(const rig *self);

/* Asks until the GPU has answered. */
void rig_poll(const rig *self, uint32_t samples[QUERY_COUNT]);

/* Polls, and fails unless just the first query is hidden. */
void rig_assert_answers(const rig *self);

/* Draws the list, and fails unless the shader got exactly `count` of its ids. */
void rig_assert_draws(const rig *self, uint32_t count);

#endif
