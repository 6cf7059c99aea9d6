/* A scene, a view and a host that draws on the fake backend. The camera starts at the origin and looks down -z. */
#ifndef CULLIS_TESTS_STAGE_H
#define CULLIS_TESTS_STAGE_H

#include "cullis/cullis.h"
#include "support/check.h"
#include "support/fake_backend.h"
#include "support/heap.h"

enum { MESH_COUNT = 3, MESH_INDICES = 36 }; /* mesh i is a cube of side 1, and starts at index i * MESH_INDICES */

typedef struct test_stage {
    test_heap heap;
    fake_backend gpu;
    cullis_scene *scene;
    cullis_mesh_id meshes[MESH_COUNT];
    cullis_view *view;
    cullis_drawing drawing;
    cullis_camera camera;
    uint32_t binds; /* since the frame began */
} test_stage;

extern test_stage stage;

int set_up(void **state);

/* Fails if memory or backend objects are left. */
int tear_down(void **state);

/* Replaces the view. */
void open_view(cullis_method method, cullis_drawing drawing);

/* Replaces it with one that draws indirectly, by queries. */
void open_queries(cullis_query_settings settings);

/* Takes effect at the next commit, as do the two after it. */
cullis_object_id add_object(cullis_object_desc desc, float x, float y, float z);
cullis_object_id add_cube(float x, float y, float z);
void move_cube(cullis_object_id object, float x, float y, float z);

/* Cubes at depth 50, in rows of 40 across the screen. Their indices follow on from each other. */
void add_crowd(uint32_t count);

void look(float eye_x, float eye_z, float forward_x, float forward_z);

/* Puts a wall in the fake depth buffer, from `left` to `right` in normalised x. */
void put_wall(double left, double right, double distance);

/* Commits and culls. */
cullis_frame *cull_frame(void);

void draw_phase(const cullis_frame *frame, cullis_phase phase);

/* The frame loop after cullis_frame_prepare, with the release. */
cullis_frame_counters finish_frame(cullis_frame *frame);

/* Starts the GPU's next frame, and runs the whole loop. */
cullis_frame_counters draw_frame(cullis_frame *frame);

/* Culls and draws. Returns the last frame's counters. */
cullis_frame_counters play(uint32_t frame_count);

/* Null if the object was not drawn in this frame. Fails if it was drawn twice. */
const fake_instance *drawn(cullis_object_id object);

bool drawn_early(cullis_object_id object);

void assert_drawn_ids(const uint32_t *ids, size_t count);

#define assert_drawn(...) assert_drawn_ids((const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

#endif
