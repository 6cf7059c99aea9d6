/* A studio of boxes and panels, none of which tie in depth, so that whole pictures can be compared. */
#ifndef CULLIS_TESTS_CONFORMANCE_WORLD_H
#define CULLIS_TESTS_CONFORMANCE_WORLD_H

#include "play.h"

enum { SETTLE_FRAMES = 10, BOX_TRIANGLES = 12, PANEL_TRIANGLES = 2 };

/* Both span -1 to 1. The panel lies in z = 0 and faces +z. With `hzb`, a box is drawn in clusters. */
typedef enum shape { BOX, PANEL } shape;

/* Resets the studio. The camera keeps its projection, and is put at the origin, looking along -z. */
void world_start(cullis_view_settings settings, cullis_drawing drawing);

/* As studio_begin, with a camera in perspective, a radian high and reaching from 0.1 to 200. */
int world_begin(void **state);
#define WORLD_CASE(test) cmocka_unit_test_setup_teardown(test, world_begin, studio_end)

void world_look(float x, float y, float z, float yaw_degrees);
void world_multisample(void);

/* Sets the camera's depth range and direction, but not its projection. False if the host cannot draw like that. */
enum { WORLD_CONVENTIONS = 4 };
bool world_use_convention(int way);

/* `box` is a centre, then half sizes. Returns the object's index. */
uint32_t world_add(shape kind, const float box[6], uint32_t bucket);
void world_move(uint32_t object, const float box[6]);

/* Draws a frame, and fails unless the picture is the one that drawing every object gives. */
void world_check_frame(void);

/* Checks enough frames for the results of queries to have come back. */
void world_settle(void);

/* Of the last frame that was checked. */
bool world_drew(uint32_t object);
uint32_t world_drawn_count(void);
uint32_t world_pixels_of(uint32_t object);

#endif
