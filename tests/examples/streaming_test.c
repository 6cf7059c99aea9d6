#include <math.h>

#include "level/built_in.h"
#include "level/streaming.h"
#include "support/check.h"

static level world;
static level_scene placed;
static const double WEST[3] = {-400, 50, 0}, EAST[3] = {400, 50, 0};

static int set_up(void **state UNUSED)
{
    const level_options options = {"forest", .blocks = 7, .seed = 1};
    camera_path tour = {0};
    problem why;
    built_in_load(&options, &world, &tour);
    path_free(&tour);
    return !apply_streaming(&options, &world, &why) || level_scene_create(&world, (cullis_hooks){0}, &placed) ||
           stream_settle(&placed, &world, WEST);
}

static int tear_down(void **state UNUSED)
{
    level_scene_destroy(&placed);
    level_free(&world);
    return 0;
}

/* Returns how many frames it took. */
static uint32_t catch_up(const double eye[3])
{
    for (uint32_t frames = 0;; frames++) {
        uint32_t before = placed.revision;
        assert_ok(stream_step(&placed, &world, eye));
        assert_ok(level_scene_update(&placed, &world));
        assert_in_range(placed.revision - before, 0, 2 * STREAM_REGIONS_A_FRAME);
        if (placed.revision == before)
            return frames;
    }
}

TEST(after_a_teleport_a_few_regions_a_frame_come_and_go)
{
    assert_int_equal(catch_up(WEST), 0);
    assert_true(catch_up(EAST) > 5);
    for (uint32_t i = 0; i < world.region_count; i++) {
        double distance = hypot(world.regions[i].origin[0] - EAST[0], world.regions[i].origin[2] - EAST[2]);
        bool loaded = placed.regions[i].loaded_in;
        assert_true(loaded ? distance < 1.4 * world.stream_reach : distance > world.stream_reach);
    }
}

/* Looks down on a strip from above, so that only objects in their right places are kept. */
TEST(indices_that_are_given_out_again_lead_to_their_new_objects)
{
    const double strip = 50;
    bool *was_taken = calloc(world.object_count, sizeof *was_taken);
    assert_non_null(was_taken);
    for (uint32_t i = 0; i < world.object_count; i++)
        was_taken[i] = placed.object_at[i] != LEVEL_NO_OBJECT;
    catch_up(EAST);

    cullis_camera camera = {.origin = {EAST[0], 0, 0},
                            .width = 64,
                            .height = 64,
                            .depth_range = CULLIS_DEPTH_MINUS_ONE_TO_ONE,
                            .projection = {[0] = (float)(1 / strip), [5] = 1e-3f, [10] = -1e-3f, [15] = 1}};
    cullis_camera_look(&camera, (float[3]){0}, (float[3]){0, -1, 0}, (float[3]){0, 0, -1});
    cullis_view *view;
    cullis_frame *frame;
    assert_ok(cullis_view_create(placed.scene, &(cullis_view_desc){.settings.method = CULLIS_METHOD_FRUSTUM}, &view));
    assert_ok(cullis_view_cull(view, &camera, &frame));
    const cullis_objects kept = cullis_frame_objects(frame);
    uint32_t reused = 0, loaded = 0;
    for (uint32_t i = 0; i < kept.count; i++) {
        cullis_box box = level_object_bounds(&world, placed.object_at[kept.ids[i]]);
        assert_true(box.max[0] > EAST[0] - strip - 5 && box.min[0] < EAST[0] + strip + 5);
        reused += was_taken[kept.ids[i]];
    }
    for (uint32_t i = 0; i < world.object_count; i++)
        loaded += level_scene_holds(&placed, i);
    assert_true(reused > 100);
    assert_int_equal(loaded, cullis_frame_get_counters(frame).objects);
    cullis_view_destroy(view);
    free(was_taken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(after_a_teleport_a_few_regions_a_frame_come_and_go),
        WITH_FIXTURE(indices_that_are_given_out_again_lead_to_their_new_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
