/* A fixed set-up for calling the backend's table directly: a wall, three queries about it, and a list to draw. */
#ifndef CULLIS_TESTS_CONFORMANCE_RIG_H
#define CULLIS_TESTS_CONFORMANCE_RIG_H

#include "world.h"

enum { BEHIND_WALL, BESIDE_WALL, ONE_OF_EACH, QUERY_COUNT };
enum { WALL, LISTED = 7 }; /* objects 1 to LISTED stand in a row in front of the wall */

typedef struct rig_upload {
    uint32_t padding[2], draw_count; /* so that no offset is 0 */
    uint32_t ids[LISTED];
    cullis_draw_command draws[3];
    /* Four are used. Vulkan's validation layer takes a draw to read one for each of its vertices. */
    cullis_proxy proxies[2 * CULLIS_PROXY_VERTICES];
} rig_upload;

extern struct rig {
    const cullis_backend_calls *calls;
    void *self, *commands;
    rig_upload upload;
    cullis_proxy_pass pass;
    cullis_draw_list list; /* indirect, where the backend can */
} rig;

/* Starts a world, with the studio's present projection, and uploads. */
void rig_create(void);
void rig_destroy(void);

/* Uploads `rig.upload` again, and waits. */
void rig_write(void);

/* Begins commands and a pass, with the queries reset and the wall drawn. */
void rig_begin(void);

/* Ends the pass and resolves the queries. Does not submit. */
void rig_resolve(void);

/* All of that around running the queries. Then submits and waits. */
void rig_ask(void);

/* Fails unless the results are in, and just the first query is hidden. */
void rig_assert_answers(void);

/* Inside a pass. */
void rig_draw(const uint32_t *ids);

/* Finishes the pass, and fails unless it drew the wall and the first `count` of the list, and nothing else. */
void rig_assert_picture(uint32_t count);

#endif
