/* Checks the checker: an object is taken out of the scene behind its back, and it must notice if that shows. */
#include "level/path.h"
#include "level/shapes.h"
#include "needs_gl.h"
#include "replay/stage.h"
#include "support/check.h"

/* With this camera, a metre at a distance of 10 is 5 pixels. */
enum { SIZE = 100, PIXELS_IN_SQUARE = 10 * 10 };
static const camera_shot AHEAD = {
    .forward = {0, 0, -1}, .up = {0, 1, 0}, .fov_y_degrees = 90, .near_plane = 0.1f, .far_plane = 100};

typedef struct sheet {
    level_alpha alpha;
    float x, distance, width, height;
    float lean; /* how much farther its top is than its bottom */
} sheet;

static const sheet WALL = {LEVEL_OPAQUE, 0, 10, 8, 8, 0};

/* Ten pixels a side, wherever it is. */
static sheet square(level_alpha alpha, float distance)
{
    return (sheet){alpha, 0, distance, distance / 5, distance / 5, 0};
}

static void add_sheet(level *world, sheet face)
{
    static const float IDENTITY[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    level_add_object(world, level_add_mesh(world, face.alpha, false), IDENTITY, 0);
    shape_add(world, &(shape){.kind = SHAPE_SHEET,
                              .foot = {face.x, -face.height / 2, -face.distance},
                              .size = {face.width, face.height, face.lean}});
}

static uint32_t wrong_pixels_without(sheet missing, sheet present, cullis_method method)
{
    const replay_options options = {.width = SIZE, .height = SIZE, .settings.method = method, .verify = true};
    level world = {0};
    level_scene placed;
    meter counts = {0};
    problem why;
    add_sheet(&world, missing);
    add_sheet(&world, present);
    assert_ok(level_scene_create(&world, meter_hooks(&counts), &placed));
    assert_ok(cullis_scene_remove_object(placed.scene, placed.ids[0]));
    assert_ok(cullis_scene_commit(placed.scene));

    replay_stage *stage = stage_create(&options, &world, &placed, &counts, &why);
    assert_non_null(stage);
    cullis_view_desc desc = {
        .settings = options.settings, .drawing = CULLIS_DRAWING_INDIRECT, .backend = stage->device.backend};
    cullis_camera camera = shot_camera(&AHEAD, SIZE, SIZE);
    cullis_view *view;
    cullis_frame *frame;
    cullis_objects drawn;
    frame_figures figures = {0};
    uint64_t waits = 0;
    assert_ok(cullis_view_create(placed.scene, &desc, &view));
    assert_ok(cullis_view_cull(view, &camera, &frame));
    assert_ok(stage_draw(stage, frame, &camera, &figures.cull_ms, &waits));
    assert_ok(stage_inspect(stage, frame, &camera, &drawn, &figures));
    assert_true(drawn.count == 1 && drawn.ids[0] == 1);

    cullis_view_destroy(view);
    stage_destroy(stage);
    level_scene_destroy(&placed);
    level_free(&world);
    return figures.wrong_pixels;
}

static void a_missing_object_counts_only_if_it_would_show(void **state)
{
    (void)state;
    for (level_alpha alpha = LEVEL_OPAQUE; alpha < LEVEL_ALPHA_COUNT; alpha++) {
        assert_int_equal(wrong_pixels_without(square(alpha, 5), WALL, CULLIS_METHOD_QUERIES), PIXELS_IN_SQUARE);
        assert_int_equal(wrong_pixels_without(square(alpha, 5), WALL, CULLIS_METHOD_SOFTWARE), PIXELS_IN_SQUARE);
        assert_int_equal(wrong_pixels_without(square(alpha, 15), WALL, CULLIS_METHOD_QUERIES), 0);
    }
}

static void what_is_behind_glass_counts(void **state)
{
    (void)state;
    for (level_alpha alpha = LEVEL_OPAQUE; alpha < LEVEL_ALPHA_COUNT; alpha++)
        assert_int_equal(wrong_pixels_without(square(alpha, 15), square(LEVEL_BLENDED, 5), CULLIS_METHOD_FRUSTUM),
                         PIXELS_IN_SQUARE);
}

static void a_decal_counts_but_a_tie_does_not(void **state)
{
    (void)state;
    const sheet ramp = {LEVEL_OPAQUE, 0, 10, 7.7f, 6.6f, 13.2f};
    for (level_alpha alpha = LEVEL_OPAQUE; alpha < LEVEL_ALPHA_COUNT; alpha++) {
        assert_int_equal(wrong_pixels_without(square(alpha, 9.998f), WALL, CULLIS_METHOD_FRUSTUM), PIXELS_IN_SQUARE);
        assert_int_equal(wrong_pixels_without(square(alpha, 10), WALL, CULLIS_METHOD_FRUSTUM), 0);
        const sheet on_ramp = {alpha, 0.3f, 10, 3.1f, 2.3f, 4.6f}, over_ramp = {alpha, 0.3f, 9.9f, 3.1f, 2.3f, 4.6f};
        assert_int_equal(wrong_pixels_without(on_ramp, ramp, CULLIS_METHOD_FRUSTUM), 0);
        assert_true(wrong_pixels_without(over_ramp, ramp, CULLIS_METHOD_FRUSTUM) > PIXELS_IN_SQUARE);
    }
}

static void only_software_may_lose_a_sliver(void **state)
{
    (void)state;
    /* A fifth and a third of a pixel wide, over a column of pixel centres. */
    const sheet sliver = {LEVEL_OPAQUE, 0.05f, 5, 0.02f, 1, 0}, wire = {LEVEL_OPAQUE, 0.05f, 5, 0.033f, 1, 0};
    assert_int_equal(wrong_pixels_without(sliver, WALL, CULLIS_METHOD_SOFTWARE), 0);
    assert_int_equal(wrong_pixels_without(sliver, WALL, CULLIS_METHOD_QUERIES), 10);
    assert_int_equal(wrong_pixels_without(wire, WALL, CULLIS_METHOD_SOFTWARE), 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_object_counts_only_if_it_would_show),
        cmocka_unit_test(what_is_behind_glass_counts),
        cmocka_unit_test(a_decal_counts_but_a_tie_does_not),
        cmocka_unit_test(only_software_may_lose_a_sliver),
    };
    skip_without_gl();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
