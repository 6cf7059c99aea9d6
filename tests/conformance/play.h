/* The studio's frame loop, and the checks on what it draws. */
#ifndef CULLIS_TESTS_CONFORMANCE_PLAY_H
#define CULLIS_TESTS_CONFORMANCE_PLAY_H

#include "studio.h"

typedef enum keeping { KEEP_NOTHING, KEEP_DEPTH, KEEP_ALL } keeping;

/* With the studio's camera and image. */
void studio_begin_pass(keeping kept);
host_state studio_state_for(uint32_t bucket);

/* Binds its bucket, and draws it without Cullis. */
void studio_draw_object(uint32_t object);

/* Ends the pass, submits and waits. */
void studio_finish_pass(void);

/* Commits and culls. */
cullis_frame *studio_cull(void);

/* Records and submits the frame, with nothing that waits for the GPU. With CULLIS_DRAWING_PER_OBJECT it is drawn by a
 * loop of the host's own. */
void studio_submit(cullis_frame *frame);

/* Submits the frame, fills in the studio's record of it and releases it. Fails if a piece is drawn twice, an object in
 * two LODs, or if the GPU draws other than what the lists say. */
void studio_draw(cullis_frame *frame);

/* Draws a resolved frame once more, with the studio's present camera. */
void studio_redraw(const cullis_frame *frame);

/* Draws every object in full, over the last frame's depth or over none. */
void studio_draw_all(keeping kept);

/* After studio_draw: in how many pixels drawing every object in full would change a sample. Spoils the picture. */
uint32_t studio_missing_samples(void);

/* Culls and draws so many frames, and fails if any lacks a sample or was not tested. */
void studio_play(uint32_t frames);

uint32_t studio_triangles_of(uint32_t object);
uint32_t studio_pieces_in(cullis_phase phase);

#endif
