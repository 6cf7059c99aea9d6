/* A stage whose objects are also in a Cullis scene, and the frame loop of a host that draws it. */
#ifndef CULLIS_TESTS_GL_WORLD_H
#define CULLIS_TESTS_GL_WORLD_H

#include "stage.h"

enum { PHASE_COUNT = 3, SETTLE_FRAMES = 10 };

typedef struct world {
    stage *stage;
    cullis_scene *scene;
    cullis_view *view;
    cullis_drawing drawing;
    cullis_mesh_id meshes[SHAPE_COUNT];
    cullis_object_id objects[MAX_OBJECTS]; /* by index; zero if there is none */
    void (*meddle)(bool before);           /* if set, called on both sides of each frame call that is not a draw */
    /* Of the last frame. */
    traffic drawn[PHASE_COUNT];
    cullis_frame_counters counters;
    picture image;
} world;

/* With CULLIS_DRAWING_PER_OBJECT, frames are drawn by a loop of the host's own. */
world *world_create(stage *on, cullis_view_settings settings, cullis_drawing drawing);
void world_destroy(world *self);

/* `box` is a centre, then half sizes. Returns the object's index. */
uint32_t world_add(world *self, shape kind, const float box[6], uint32_t bucket);
void world_move(world *self, uint32_t index, const float box[6]);
void world_remove(world *self, uint32_t index);

/* Commits, culls and draws, with nothing that waits for the GPU. */
void world_draw(world *self);

/* Also records what was drawn, and reads the picture. */
void world_draw_watched(world *self);

/* Draws watched, and fails unless the picture is the one that drawing every object gives. */
void world_check_frame(world *self);

/* Checks enough frames for the results of queries to have come back. */
void world_settle(world *self);

uint32_t world_times_drawn(const world *self, uint32_t index);
uint32_t world_drawn_count(const world *self);

#endif
