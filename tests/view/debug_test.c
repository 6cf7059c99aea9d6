/* The debug views of what the CPU decides. */
#include <math.h>

#include "support/clutter.h"
#include "support/sketch.h"
#include "support/yard_building.h"

enum { SIDE = 100, BOX_EDGES = 12 };

static bool kept[YARD_OBJECTS];
static float distances[SIDE][SIDE];

static cullis_frame *cull_with(way method, const camera_plan *plan)
{
    const cullis_camera camera = make_camera(plan);
    return yard_cull(yard.views[method], &camera, kept);
}

static cullis_frame *cull_plainly(way method)
{
    const camera_plan plan = plain_camera(SIDE, SIDE);
    return cull_with(method, &plan);
}

TEST(objects_in_the_frustum_are_boxes_in_the_colour_of_their_state)
{
    const double origin[3] = {1e7, 0, 0};
    yard_reset(origin);
    yard_add_wall(-9, 0, -9, 9, -10);
    yard_add_cube(-5, 0, -20, 1);
    yard_add_cube(5, 0, -20, 2);
    yard_add_cube(0, 0, 20, 1);
    const matrix place = translation(8, 8, -30);
    yard_add((cullis_object_desc){.bounds = &(cullis_box){{0}, {1, 1, 1}}, .transform = place.m, .max_distance = 9});
    camera_plan plan = plain_camera(SIDE, SIDE);
    plan.origin[0] = origin[0];

    const cullis_frame *frame = cull_with(BY_SOFTWARE, &plan);
    const sketch hidden = sketch_of(frame, CULLIS_LINES_OBJECTS, CULLIS_COLOUR_OCCLUDED, origin);
    assert_int_equal(hidden.count, BOX_EDGES);
    assert_bounds(hidden, (cullis_box){{-6, -1, -21}, {-4, 1, -19}});
    assert_bounds(sketch_of(frame, CULLIS_LINES_OBJECTS, CULLIS_COLOUR_VISIBLE, origin),
                  (cullis_box){{-9, -9, -22}, {7, 9, -10}});
    assert_bounds(sketch_of(frame, CULLIS_LINES_OBJECTS, CULLIS_COLOUR_DROPPED, origin),
                  (cullis_box){{8, 8, -30}, {9, 9, -29}});
    assert_int_equal(
        sketch_of(cull_with(BY_FRUSTUM, &plan), CULLIS_LINES_OBJECTS, CULLIS_COLOUR_OCCLUDED, origin).count, 0);
}

TEST(the_occluders_are_those_that_were_drawn)
{
    const cullis_region_id region = yard_add_region(3, 0, -7);
    const matrix place = translation(-4, 0, -10);
    yard_add((cullis_object_desc){yard_add_block_mesh(false), place.m, .region = region});
    yard_add_wall(-1, 1, -1, 1, 10); /* behind the camera */
    cullis_frame *frame = cull_plainly(BY_SOFTWARE);
    const sketch block = sketch_of(frame, CULLIS_LINES_OCCLUDERS, CULLIS_COLOUR_OCCLUDER, NULL);
    assert_true(block.count == 6 * 4 && !block.others);
    assert_bounds(block, (cullis_box){{-5, -1, -11}, {-3, 1, -9}});
    cullis_frame_release(frame);

    /* A passing occluder hides the block, which then is not worth drawing. */
    const float curtain[] = {-50, -50, -5, 50, -50, -5, 0, 50, -5};
    const cullis_triangles triangles = {.positions = curtain, .vertex_count = 3, .triangle_count = 1};
    assert_ok(cullis_view_add_occluder(yard.views[BY_SOFTWARE], &triangles, NULL, false));
    const sketch passing = sketch_of(cull_plainly(BY_SOFTWARE), CULLIS_LINES_OCCLUDERS, CULLIS_COLOUR_OCCLUDER, NULL);
    assert_int_equal(passing.count, 3);
    assert_bounds(passing, (cullis_box){{-50, -50, -5}, {50, 50, -5}});
    assert_int_equal(sketch_of(cull_plainly(BY_FRUSTUM), CULLIS_LINES_OCCLUDERS, CULLIS_COLOUR_OCCLUDER, NULL).count,
                     0);
}

TEST(the_frustum_ends_at_the_far_plane_or_with_the_scene)
{
    yard_add_cube(0, 0, -39, 1);
    for (uint32_t conventions = 0; conventions < CONVENTION_COUNT; conventions++) {
        camera_plan plan = plain_camera(SIDE, SIDE / 2);
        plan.conventions = conventions;
        plan.far_plane = conventions % 3 ? INFINITY : 20;
        plan.middle[0] = 0.5;
        const float end = conventions % 3 ? 40 : 20, middle = conventions & LEFT_HANDED ? -end / 2 : end / 2;
        cullis_frame *frame = cull_with(BY_FRUSTUM, &plan);
        const sketch frustum = sketch_of(frame, CULLIS_LINES_FRUSTUM, CULLIS_COLOUR_FRUSTUM, NULL);
        assert_true(frustum.count == BOX_EDGES && !frustum.others);
        assert_bounds(frustum, (cullis_box){{middle - end, -end / 2, -end}, {middle + end, end / 2, -0.1f}});
        cullis_frame_release(frame);
    }
}

TEST(cells_and_portals_show_what_is_seen_into)
{
    cullis_cell_id cells[3];
    cullis_portal_id doors[2];
    for (int i = 0; i < 3; i++) {
        const float z = 5 - 10.0f * (float)i, corners[] = {-1, -1, z, 1, -1, z, 1, 1, z, -1, 1, z};
        assert_ok(
            cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){.bounds = {{-5, -5, z - 10}, {5, 5, z}}}, &cells[i]));
        if (i)
            assert_ok(cullis_scene_add_portal(
                yard.scene, &(cullis_portal_desc){{cells[i - 1], cells[i]}, {corners, 4}, .closed = i == 2},
                &doors[i - 1]));
    }
    const cullis_frame *frame = cull_plainly(BY_FRUSTUM);
    assert_bounds(sketch_of(frame, CULLIS_LINES_CELLS, CULLIS_COLOUR_VISIBLE, NULL),
                  (cullis_box){{-5, -5, -15}, {5, 5, 5}});
    assert_bounds(sketch_of(frame, CULLIS_LINES_CELLS, CULLIS_COLOUR_OCCLUDED, NULL),
                  (cullis_box){{-5, -5, -25}, {5, 5, -15}});
    const sketch open = sketch_of(frame, CULLIS_LINES_PORTALS, CULLIS_COLOUR_VISIBLE, NULL);
    assert_true(open.count == 4 && open.others == 4 + 2);
    assert_bounds(open, (cullis_box){{-1, -1, -5}, {1, 1, -5}});

    yard_configure(BY_FRUSTUM, (cullis_view_settings){.ignore_cells = true});
    assert_int_equal(sketch_of(cull_plainly(BY_FRUSTUM), CULLIS_LINES_CELLS, CULLIS_COLOUR_DROPPED, NULL).count,
                     3 * BOX_EDGES);
}

TEST(the_software_depth_is_read_and_shaded)
{
    assert_ok(cullis_debug_software_depth(cull_plainly(BY_SOFTWARE), *distances));
    assert_true(isinf(distances[0][0]));
    yard_add_wall(-20, 0, -20, 0, -10);
    yard_add_wall(0, 90, 0, 90, -80);
    const cullis_frame *frame = cull_plainly(BY_SOFTWARE);
    assert_ok(cullis_debug_software_depth(frame, *distances));
    assert_true(fabsf(distances[20][20] - 10) < 0.1f && fabsf(distances[80][80] - 80) < 1 && isinf(distances[20][80]));

    static uint8_t pixels[SIDE][SIDE][4];
    cullis_debug_shade(*distances, (size_t)SIDE * SIDE, **pixels);
    assert_true(pixels[20][20][1] > 240 && pixels[80][80][1] < 50 && pixels[80][80][2] > 50);
    assert_memory_equal(pixels[20][80], ((uint8_t[]){0, 0, 0, 255}), 4);

    /* There are no blocks. */
    assert_ok(cullis_debug_block_depth(frame, *distances));
    assert_true(isinf(distances[20][20]));
}

TEST(looking_changes_no_later_frame)
{
    static clutter things;
    static building house;
    static bool first[YARD_OBJECTS];
    FOR_EACH_TRIAL (dice, 40) {
        camera_plan plan = random_camera(dice);
        begin_clutter(dice, &things, &plan, 60);
        if (one_in(dice, 2)) {
            random_building(dice, &house);
            plan = random_visitor(dice, &house);
        }
        cullis_frame *frame = cull_with(BY_SOFTWARE, &plan);
        memcpy(first, kept, yard.index_count);
        assert_true(sketch_of(frame, CULLIS_LINES_ALL, CULLIS_COLOUR_FRUSTUM, plan.origin).count > 0);
        cullis_frame_release(frame);
        cullis_frame_release(cull_with(BY_SOFTWARE, &plan));
        assert_memory_equal(first, kept, yard.index_count);
    }
}

static void ignore_line(void *user UNUSED, const float from[3] UNUSED, const float to[3] UNUSED,
                        cullis_colour colour UNUSED)
{
}

TEST(what_cannot_be_shown_is_refused)
{
    const cullis_line_drawer drawer = {.line = ignore_line};
    yard_add_wall(-9, 9, -9, 9, -10);
    const cullis_frame *plain = cull_plainly(BY_FRUSTUM);
    assert_refused(cullis_debug_software_depth(plain, *distances), UNSUPPORTED, "method");
    assert_refused(cullis_debug_block_depth(plain, *distances), UNSUPPORTED, "method");
    assert_refused(cullis_debug_pyramid_depth(plain, NULL, 0, *distances), UNSUPPORTED, "method");
    assert_refused(cullis_debug_lines(plain, CULLIS_LINES_ALL + 1, &drawer), ARGUMENT, "lines");
    assert_refused(cullis_debug_lines(plain, CULLIS_LINES_ALL, &(cullis_line_drawer){0}), ARGUMENT, "drawer.line");
    assert_refused(cullis_frame_explain_all(plain, NULL, NULL), ARGUMENT, "visit");
    cullis_frame *frame = cull_plainly(BY_SOFTWARE);
    assert_refused(cullis_debug_software_depth(frame, NULL), ARGUMENT, "distances");
    cullis_frame_release(frame);
    assert_refused(cullis_debug_lines(frame, CULLIS_LINES_ALL, &drawer), ORDER, "released");
    assert_int_equal(cullis_debug_lines(NULL, CULLIS_LINES_ALL, &drawer), CULLIS_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(objects_in_the_frustum_are_boxes_in_the_colour_of_their_state),
        WITH_FIXTURE(the_occluders_are_those_that_were_drawn),
        WITH_FIXTURE(the_frustum_ends_at_the_far_plane_or_with_the_scene),
        WITH_FIXTURE(cells_and_portals_show_what_is_seen_into),
        WITH_FIXTURE(the_software_depth_is_read_and_shaded),
        WITH_FIXTURE(looking_changes_no_later_frame),
        WITH_FIXTURE(what_cannot_be_shown_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
