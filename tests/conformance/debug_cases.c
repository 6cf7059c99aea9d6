/* The debug views of the methods that run on the GPU. */
#include <math.h>

#include "support/sketch.h"
#include "world.h"

enum { SETTLE = 4, WALL = 0, HIDDEN, SEEN, BEHIND, CRATE_MESH = 1, BOX_EDGES = 12 };

static float distances[HEIGHT][WIDTH];
static uint32_t level;
static cullis_result outcome;

/* A wall at 10 hides the lower left quarter. */
static void add_scene(void)
{
    studio_add_wall(-20, 0, -20, 0, -10);
    studio_add_box_mesh((cullis_box){{-1, -1, -1}, {1, 1, 1}}, 0);
    studio_add(CRATE_MESH, translation(-10, -5, -20));
    studio_add(CRATE_MESH, translation(10, -5, -20));
    studio_add(CRATE_MESH, translation(10, 5, 20));
}

static void read_pyramid(const cullis_frame *frame)
{
    outcome = cullis_debug_pyramid_depth(frame, host_begin_commands(), level, *distances);
    host_submit();
    host_wait();
}

static uint32_t pixels_at(float distance)
{
    uint32_t count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += fabsf(distances[i / WIDTH][i % WIDTH] - distance) < 0.01f;
    return count;
}

TEST(a_pyramid_level_comes_back_without_a_wait)
{
    NEEDS(has_compute());
    for (int way = 0; way < 2; way++) {
        studio_reset();
        camera_plan plan = plain_camera(WIDTH, HEIGHT);
        plan.conventions = way ? REVERSED_Z : MINUS_ONE_TO_ONE;
        studio.image.flipped = way;
        studio_aim(&plan);
        add_scene();
        studio.inspect = read_pyramid;
        level = 5;
        studio_play(1);
        assert_int_equal(outcome, CULLIS_ERROR_BUSY);
        studio_play(SETTLE);
        assert_true(outcome == CULLIS_OK && pixels_at(10) == 32 * 32 && isinf(distances[0][32]));

        level = 0;
        spy.holds_fences = true;
        studio_play(SETTLE);
        assert_int_equal(outcome, CULLIS_ERROR_BUSY);
        spy.holds_fences = false;
        studio_play(SETTLE);
        assert_true(outcome == CULLIS_OK && pixels_at(10) == PIXELS / 4 && pixels_at(19) > 0);
        assert_true(distances[0][0] < 11 && isinf(distances[HEIGHT - 1][0]));

        level = CULLIS_PYRAMID_LEVELS - 1;
        studio_play(1);
        assert_true(outcome == CULLIS_OK && isinf(distances[0][0]));
        level++;
        studio_play(1);
        assert_int_equal(outcome, CULLIS_ERROR_ARGUMENT);
    }
}

static sketch occluded, unknown;

static void sketch_objects(const cullis_frame *frame)
{
    occluded = sketch_of(frame, CULLIS_LINES_OBJECTS, CULLIS_COLOUR_OCCLUDED, NULL);
    unknown = sketch_of(frame, CULLIS_LINES_OBJECTS, CULLIS_COLOUR_FALLBACK_VISIBLE, NULL);
}

TEST(hzb_colours_objects_once_it_reads_back)
{
    NEEDS(has_compute());
    add_scene();
    studio.inspect = sketch_objects;
    studio_play(SETTLE);
    assert_true(unknown.count > 2 * BOX_EDGES && !unknown.others);
    studio_configure((cullis_view_settings){.method = CULLIS_METHOD_HZB, .read_back = true});
    studio_play(SETTLE);
    assert_true(occluded.count == BOX_EDGES && !unknown.count);
    assert_bounds(occluded, (cullis_box){{-11, -6, -21}, {-9, -4, -19}});
    studio_change(HIDDEN, CRATE_MESH, translation(-9, -5, -20), (cullis_object_desc){0});
    studio_play(1);
    assert_true(!occluded.count && unknown.count == BOX_EDGES);
}

static void look_from_outside(const cullis_frame *frame)
{
    const cullis_camera frozen = studio.camera;
    world_look(0, 0, -45, 180);
    for (int repeat = 0; repeat < 2; repeat++) {
        studio_redraw(frame);
        host_read_pixels(studio.picture);
        assert_true(world_pixels_of(SEEN) && !world_pixels_of(HIDDEN) && !world_pixels_of(BEHIND));
    }
    studio.camera = frozen;
    studio_redraw(frame);
}

TEST(a_frozen_frame_shows_from_outside_what_was_culled)
{
    add_scene();
    for (cullis_method method = CULLIS_METHOD_SOFTWARE; method <= CULLIS_METHOD_HZB; method++) {
        if (!studio_can_use(method))
            continue;
        studio.inspect = NULL;
        studio_configure((cullis_view_settings){method, .queries = {.cost = 1, .lagged = !traits.expected.conditions}});
        studio_play(SETTLE);
        studio.inspect = look_from_outside;
        studio_play(2);
    }
}

static const struct CMUnitTest cases[] = {
    CASE(a_pyramid_level_comes_back_without_a_wait),
    CASE(hzb_colours_objects_once_it_reads_back),
    WORLD_CASE(a_frozen_frame_shows_from_outside_what_was_culled),
};
const suite debug_suite = {"debug", cases, COUNT_OF(cases), NULL};
