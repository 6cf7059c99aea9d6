/* `queries` gives the picture that no culling gives, on every frame. */
#include <math.h>
#include <string.h>

#include "world.h"

enum { CRATES = 120 };

static world *create_world(stage *on)
{
    return world_create(on, (cullis_view_settings){.method = CULLIS_METHOD_QUERIES}, CULLIS_DRAWING_INDIRECT);
}

static float random_between(uint32_t *seed, float low, float high)
{
    *seed = *seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*seed >> 8) / (float)(1 << 24);
}

/* One to a cell of a grid, so that no two meet and tie in depth. */
static void add_crates(world *w)
{
    uint32_t seed = 1;
    for (uint32_t i = 0; i < CRATES; i++) {
        uint32_t column = i % 10, row = i / 10;
        float box[6] = {3 * (float)column - 13.5f, random_between(&seed, -4, 4), -16 - 3 * (float)row};
        for (int axis = 3; axis < 6; axis++)
            box[axis] = random_between(&seed, 0.02f, 1.2f);
        world_add(w, i % 4 ? BOX : PANEL, box, i % 3);
    }
}

static void play_tour(stage *on)
{
    static const float cuts[][4] = {{0, 0, -70, 180}, {0, 0, 0, 0}, {30, 1, -30, -90}, {1, 0, -28, 40}, {0, 0, 0, 0}};
    world *w = create_world(on);
    add_crates(w);
    uint32_t wall = world_add(w, BOX, (float[]){0, 0, -10, 20, 12, 0.5f}, 0);
    stage_look(on, 0, 0, 0, 0);
    world_settle(w);
    assert_int_equal(world_drawn_count(w), 1);

    for (size_t i = 0; i < 2 * COUNT_OF(cuts); i++) {
        const float *cut = cuts[i % COUNT_OF(cuts)];
        stage_look(on, cut[0], cut[1], cut[2], cut[3]);
        on->camera.cut = i < COUNT_OF(cuts); /* the second time round, the host does not say so */
        world_check_frame(w);
        on->camera.cut = false;
        world_check_frame(w);
    }

    uint32_t uncovered_late = 0;
    world_settle(w);
    for (int step = 1; step <= 12; step++) {
        world_move(w, wall, (float[]){2.7f * (float)step, 0, -10, 20, 12, 0.5f});
        world_check_frame(w);
        uncovered_late += w->drawn[CULLIS_LATE].count;
    }
    assert_true(uncovered_late > 0);

    world_move(w, wall, (float[]){0, 0, -10, 20, 12, 0.5f});
    for (int frame = 0; frame < 64 && world_drawn_count(w) > 1; frame++) /* visible objects are rechecked in turns */
        world_check_frame(w);
    world_check_frame(w);
    assert_int_equal(world_drawn_count(w), 1);
    world_remove(w, wall);
    world_check_frame(w);
    assert_true(w->drawn[CULLIS_LATE].count > CRATES / 2);

    for (int turn = 0; turn < 12; turn++) {
        stage_look(on, 0, 0, -32.5f, 67 * (float)turn);
        world_check_frame(w);
    }
    world_destroy(w);
}

static void use_orthographic(cullis_camera *camera, float half_height)
{
    float near_z = camera->depth_range == CULLIS_DEPTH_ZERO_TO_ONE ? 0 : -1;
    float slope = (1 - near_z) / 200; /* the near plane is at the eye */
    float *matrix = memset(camera->projection, 0, sizeof camera->projection);
    matrix[0] = (float)HEIGHT / WIDTH / half_height;
    matrix[5] = 1 / half_height;
    matrix[10] = camera->reversed_z ? slope : -slope;
    matrix[14] = camera->reversed_z ? 1 : near_z;
    matrix[15] = 1;
}

static void play_tour_in_every_depth_convention(stage *on, bool orthographic)
{
    for (int convention = 0; convention < (GLAD_GL_ARB_clip_control ? 4 : 2); convention++) {
        on->camera.reversed_z = convention & 1;
        on->camera.depth_range = convention & 2 ? CULLIS_DEPTH_ZERO_TO_ONE : CULLIS_DEPTH_MINUS_ONE_TO_ONE;
        if (orthographic)
            use_orthographic(&on->camera, 10);
        else
            cullis_camera_perspective(&on->camera, 1, 0.1f, on->camera.reversed_z ? INFINITY : 200);
        play_tour(on);
    }
}

static void the_tour_is_right_in_perspective(void **state)
{
    play_tour_in_every_depth_convention(*state, false);
}

static void the_tour_is_right_when_orthographic(void **state)
{
    play_tour_in_every_depth_convention(*state, true);
}

static void the_tour_is_right_when_multisampled(void **state)
{
    stage_use_samples(*state, 4);
    play_tour(*state);
}

static void a_box_at_the_camera_is_drawn(void **state)
{
    static const float eye_z[] = {-28, -21, -19.95f}; /* its middle, inside its face, and just outside */
    for (size_t i = 0; i < COUNT_OF(eye_z); i++) {
        world *w = create_world(*state);
        uint32_t box = world_add(w, BOX, (float[]){0, 0, -28, 8, 8, 8}, 0);
        world_add(w, PANEL, (float[]){0, 0, -5, 9, 9, 1}, 0);
        world_add(w, PANEL, (float[]){0, 0, -30, 7, 7, 1}, 0); /* covers the box's far side */
        stage_look(*state, 0, 0, 0, 0);
        world_settle(w);
        assert_int_equal(world_times_drawn(w, box), 0);
        stage_look(*state, 0, 0, eye_z[i], 0);
        for (int frame = 0; frame < SETTLE_FRAMES; frame++) {
            world_check_frame(w);
            assert_int_equal(world_times_drawn(w, box), 1);
        }
        world_destroy(w);
    }
}

static void flat_things_do_not_hide_themselves(void **state)
{
    world *w = create_world(*state);
    for (int i = 0; i < 25; i++) {
        int column = i % 5 - 2, row = i / 5 - 2;
        world_add(w, PANEL, (float[]){2 * (float)column, 2 * (float)row, 0, 1, 1, 1}, 0);
        world_add(w, BOX, (float[]){2 * (float)column, -5.5f, 2 * (float)row + 5, 1, 0.001f, 1}, 0);
    }
    world_add(w, PANEL, (float[]){0.3f, 0.2f, 0.02f, 0.6f, 0.6f, 1}, 1);
    for (int zoom = 0; zoom < 8; zoom++) {
        float distance = 0.3f * powf(2.1f, (float)zoom);
        stage_look(*state, -0.4f * distance, 0.1f, distance, 20);
        world_settle(w);
        /* Being drawn late would keep the picture right, but mean that the tile's own depth had hidden it. */
        const traffic *late = &w->drawn[CULLIS_LATE];
        for (uint32_t i = 0; i < late->count; i++)
            assert_int_equal(picture_count(&w->image, late->ids[i]), 0);
    }
    world_destroy(w);
}

static void the_back_of_a_single_sided_wall_hides_nothing(void **state)
{
    world *w = create_world(*state);
    world_add(w, PANEL, (float[]){0, 0, -10, 9, 9, 1}, 0);
    uint32_t behind = world_add(w, BOX, (float[]){0, 0, -15, 1, 1, 1}, 0);
    uint32_t before = world_add(w, BOX, (float[]){3, 0, -5, 1, 1, 1}, 0);
    world_settle(w);
    assert_int_equal(world_times_drawn(w, behind), 0);
    stage_look(*state, 0, 0, -20, 180);
    world_settle(w);
    assert_true(picture_count(&w->image, before) > 0);
    world_destroy(w);
}

static void case_22_a_speck_between_samples_does_not_flicker(void **state)
{
    const float pixel = 2 * 50 * tanf(0.5f) / HEIGHT, half = 0.15f * pixel; /* at a distance of 50 */
    world *w = create_world(*state);
    uint32_t speck = world_add(w, BOX, (float[]){0, 0, -50, half, 2, half}, 0), frames_seen = 0;
    for (int frame = 0; frame < 60; frame++) {
        stage_look(*state, (float)frame * pixel / 23, 0, 0, 0);
        world_check_frame(w);
        assert_int_equal(world_times_drawn(w, speck), 1);
        frames_seen += picture_count(&w->image, speck) > 0;
    }
    assert_in_range(frames_seen, 10, 30);
    world_destroy(w);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_tour_is_right_in_perspective),
        STAGE_TEST(the_tour_is_right_when_orthographic),
        STAGE_TEST(the_tour_is_right_when_multisampled),
        STAGE_TEST(a_box_at_the_camera_is_drawn),
        STAGE_TEST(flat_things_do_not_hide_themselves),
        STAGE_TEST(the_back_of_a_single_sided_wall_hides_nothing),
        STAGE_TEST(case_22_a_speck_between_samples_does_not_flicker),
    };
    return stage_main(argc, argv, tests, COUNT_OF(tests));
}
