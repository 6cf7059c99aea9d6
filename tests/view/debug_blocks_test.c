/* The debug views of a block world. */
#include <math.h>

#include "support/sketch.h"
#include "support/terrain.h"

enum { SIDE = 64 };

static bool kept[TERRAIN_OBJECTS];
static float distances[SIDE][SIDE];

/* A cliff fills the left half of the picture from 24 blocks on, and there is a rock behind it. */
static const cullis_frame *look_at_cliff(void)
{
    terrain_begin((terrain_plan){.chunk_counts = {4, 4, 5}, .first_chunk = {-100, 3, 7}});
    FILL(0, 0, 32, 32, 64, 48, STONE);
    PUT(8, 40, 8, STONE);
    terrain_load_all();
    assert_ok(cullis_scene_commit(terrain.scene));
    camera_plan plan = plain_camera(SIDE, SIDE);
    memcpy(plan.eye, (double[]){31, 32, 72}, sizeof plan.eye);
    return terrain_cull(terrain.views[PROJECTED], &plan, kept);
}

TEST(the_projection_holds_the_walls)
{
    const cullis_frame *frame = look_at_cliff();
    assert_ok(cullis_debug_block_depth(frame, *distances));
    assert_true(distances[32][16] >= 24 && distances[32][16] < 40.1f && isinf(distances[32][48]));
    const double corner[3] = {terrain.corner[0], terrain.corner[1], terrain.corner[2]};
    const sketch walls = sketch_of(frame, CULLIS_LINES_OCCLUDERS, CULLIS_COLOUR_OCCLUDER, corner);
    assert_true(walls.bounds.max[0] == 32 && walls.bounds.max[2] <= 48 && walls.bounds.min[2] >= 32);
}

static void compare(void *user, const cullis_explanation *why)
{
    assert_int_equal(why->reason == CULLIS_KEPT, kept[why->object]);
    if (why->object == chunk_at(8, 40, 8)->object.index)
        *(cullis_reason *)user = why->reason;
}

TEST(every_chunk_is_explained_at_once)
{
    const cullis_frame *frame = look_at_cliff();
    cullis_reason reason = CULLIS_KEPT;
    assert_ok(cullis_frame_explain_all(frame, compare, &reason));
    assert_true(reason == CULLIS_DROPPED_CELLS || reason == CULLIS_DROPPED_OCCLUDED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(the_projection_holds_the_walls),
        WITH_FIXTURE(every_chunk_is_explained_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
