/* Each method gives the picture that no culling gives, on every frame. */
#include <math.h>
#include <string.h>

#include "world.h"

enum { CRATES = 120 };

/* The last is drawn without conditions, and so is exact only for a camera that stands still or jumps. */
static const cullis_view_settings methods[] = {{.method = CULLIS_METHOD_QUERIES},
                                               {.method = CULLIS_METHOD_SOFTWARE},
                                               {.method = CULLIS_METHOD_HZB},
                                               {CULLIS_METHOD_QUERIES, .queries.lagged = true}};

static bool start(cullis_view_settings settings)
{
    bool conditional = settings.method == CULLIS_METHOD_QUERIES && !settings.queries.lagged;
    if (!studio_can_use(settings.method) || (conditional && !traits.expected.conditions))
        return false;
    world_start(settings, CULLIS_DRAWING_INDIRECT);
    return true;
}

static void start_queries(void)
{
    assert_true(start((cullis_view_settings){CULLIS_METHOD_QUERIES, .queries.lagged = !traits.expected.conditions}));
}

static float random_between(uint32_t *seed, float low, float high)
{
    *seed = *seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*seed >> 8) / (float)(1 << 24);
}

/* One to a cell of a grid, so that no two meet and tie in depth. */
static void add_crates(void)
{
    uint32_t seed = 1;
    for (uint32_t i = 0; i < CRATES; i++) {
        uint32_t column = i % 10, row = i / 10;
        float box[6] = {3 * (float)column - 13.5f, random_between(&seed, -4, 4), -16 - 3 * (float)row};
        for (int axis = 3; axis < 6; axis++)
            box[axis] = random_between(&seed, 0.02f, 1.2f);
        world_add(i % 4 ? BOX : PANEL, box, i % 3);
    }
}

static void play_tour(cullis_view_settings settings)
{
    static const float cuts[][4] = {{0, 0, -70, 180}, {0, 0, 0, 0}, {30, 1, -30, -90}, {1, 0, -28, 40}, {0, 0, 0, 0}};
    if (!start(settings))
        return;
    bool has_late_phase = settings.method != CULLIS_METHOD_SOFTWARE && !settings.queries.lagged;
    add_crates();
    uint32_t wall = world_add(BOX, (float[]){0, 0, -10, 20, 12, 0.5f}, 0);
    world_look(0, 0, 0, 0);
    world_settle();
    assert_int_equal(world_drawn_count(), 1);

    for (size_t i = 0; i < 2 * COUNT_OF(cuts); i++) {
        const float *cut = cuts[i % COUNT_OF(cuts)];
        world_look(cut[0], cut[1], cut[2], cut[3]);
        studio.camera.cut = i < COUNT_OF(cuts); /* the second time round, the host does not say so */
        world_check_frame();
        studio.camera.cut = false;
        world_check_frame();
    }

    uint32_t uncovered_late = 0;
    world_settle();
    for (int step = 1; step <= 12; step++) {
        world_move(wall, (float[]){2.7f * (float)step, 0, -10, 20, 12, 0.5f});
        world_check_frame();
        uncovered_late += studio_pieces_in(CULLIS_LATE);
    }
    assert_true(uncovered_late > 0 || !has_late_phase);

    world_move(wall, (float[]){0, 0, -10, 20, 12, 0.5f});
    for (int frame = 0; frame < 64 && world_drawn_count() > 1; frame++) /* visible objects are rechecked in turns */
        world_check_frame();
    world_check_frame();
    assert_int_equal(world_drawn_count(), 1);
    studio_remove(wall);
    world_check_frame();
    assert_true((has_late_phase ? studio_pieces_in(CULLIS_LATE) : studio.piece_count) > CRATES / 2);

    for (int turn = 0; turn < 12; turn++) {
        world_look(0, 0, -32.5f, 67 * (float)turn);
        world_check_frame();
    }
}

/* How proxies are drawn is the backend's own, so `queries` meets every convention. Other cases do that for `hzb`. */
static void play_tour_in_every_depth_convention(bool orthographic)
{
    for (int way = 0; way < WORLD_CONVENTIONS; way++) {
        if (!world_use_convention(way))
            continue;
        if (orthographic)
            cullis_camera_orthographic(&studio.camera, 20, 0, 200);
        else
            cullis_camera_perspective(&studio.camera, 1, 0.1f, studio.camera.reversed_z ? INFINITY : 200);
        play_tour((cullis_view_settings){CULLIS_METHOD_QUERIES, .queries.lagged = !traits.expected.conditions});
    }
}

TEST(the_tour_is_right_in_perspective)
{
    NEEDS(has_queries());
    play_tour_in_every_depth_convention(false);
}

TEST(the_tour_is_right_when_orthographic)
{
    NEEDS(has_queries());
    play_tour_in_every_depth_convention(true);
}

TEST(the_tour_is_right_with_every_method_and_multisampled_if_the_host_can)
{
    world_multisample();
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        play_tour(methods[i]);
}

TEST(a_box_at_the_camera_is_drawn)
{
    NEEDS(has_queries());
    static const float eye_z[] = {-28, -21, -19.95f}; /* its middle, inside its face, and just outside */
    for (size_t i = 0; i < COUNT_OF(eye_z); i++) {
        start_queries();
        uint32_t box = world_add(BOX, (float[]){0, 0, -28, 8, 8, 8}, 0);
        world_add(PANEL, (float[]){0, 0, -5, 9, 9, 1}, 0);
        world_add(PANEL, (float[]){0, 0, -30, 7, 7, 1}, 0); /* covers the box's far side */
        world_look(0, 0, 0, 0);
        world_settle();
        assert_false(world_drew(box));
        world_look(0, 0, eye_z[i], 0);
        for (int frame = 0; frame < SETTLE_FRAMES; frame++) {
            world_check_frame();
            assert_true(world_drew(box));
        }
    }
}

TEST(flat_things_do_not_hide_themselves)
{
    NEEDS(has_queries());
    start_queries();
    for (int i = 0; i < 25; i++) {
        int column = i % 5 - 2, row = i / 5 - 2;
        world_add(PANEL, (float[]){2 * (float)column, 2 * (float)row, 0, 1, 1, 1}, 0);
        world_add(BOX, (float[]){2 * (float)column, -5.5f, 2 * (float)row + 5, 1, 0.001f, 1}, 0);
    }
    world_add(PANEL, (float[]){0.3f, 0.2f, 0.02f, 0.6f, 0.6f, 1}, 1);
    for (int zoom = 0; zoom < 8; zoom++) {
        float distance = 0.3f * powf(2.1f, (float)zoom);
        world_look(-0.4f * distance, 0.1f, distance, 20);
        studio.camera.cut = !traits.expected.conditions;
        studio_play(1); /* the tiles tie in depth where they meet */
        studio.camera.cut = false;
        studio_play(SETTLE_FRAMES);
        /* Being drawn late would keep the picture right, but mean that the tile's own depth had hidden it. */
        for (const piece *one = studio.pieces; one < studio.pieces + studio.piece_count; one++)
            assert_true(one->phase != CULLIS_LATE || world_pixels_of(one->object) == 0);
    }
}

TEST(the_back_of_a_single_sided_wall_hides_nothing)
{
    NEEDS(has_queries());
    start_queries();
    world_add(PANEL, (float[]){0, 0, -10, 9, 9, 1}, 0);
    uint32_t behind = world_add(BOX, (float[]){0, 0, -15, 1, 1, 1}, 0);
    uint32_t before = world_add(BOX, (float[]){3, 0, -5, 1, 1, 1}, 0);
    world_settle();
    assert_false(world_drew(behind));
    world_look(0, 0, -20, 180);
    world_settle();
    assert_true(world_pixels_of(before) > 0);
}

TEST(case_22_a_speck_between_samples_does_not_flicker)
{
    NEEDS(has_queries());
    const float pixel = 2 * 50 * tanf(0.5f) / HEIGHT, half = 0.15f * pixel; /* at a distance of 50 */
    start_queries();
    uint32_t speck = world_add(BOX, (float[]){0, 0, -50, half, 2, half}, 0), frames_seen = 0;
    for (int frame = 0; frame < 60; frame++) {
        world_look((float)frame * pixel / 23, 0, 0, 0);
        world_check_frame();
        assert_true(world_drew(speck));
        frames_seen += world_pixels_of(speck) > 0;
    }
    assert_in_range(frames_seen, 10, 30);
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(the_tour_is_right_in_perspective),
    WORLD_CASE(the_tour_is_right_when_orthographic),
    WORLD_CASE(the_tour_is_right_with_every_method_and_multisampled_if_the_host_can),
    WORLD_CASE(a_box_at_the_camera_is_drawn),
    WORLD_CASE(flat_things_do_not_hide_themselves),
    WORLD_CASE(the_back_of_a_single_sided_wall_hides_nothing),
    WORLD_CASE(case_22_a_speck_between_samples_does_not_flicker),
};
const suite picture_suite = {"picture", cases, COUNT_OF(cases), NULL};
