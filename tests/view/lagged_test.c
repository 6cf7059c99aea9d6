/* The lagged mode of `queries`: what it leaves out, and each reason that it has to stop doing so. */
#include <math.h>

#include "view/stage.h"

enum { LATENCY = 3, SETTLED = 4 * LATENCY };

static cullis_object_id cube;

static int set_up_cube(void **state)
{
    int failed = set_up(state);
    cube = add_cube(0, 0, -20);
    return failed;
}

#define WITH_CUBE(name) cmocka_unit_test_setup_teardown(name, set_up_cube, tear_down)

/* The GPU has no conditional rendering, and finds `cube` behind a wall that fills the screen. */
static void withhold_cube(cullis_query_settings settings)
{
    stage.gpu.backend.capabilities.conditions = false;
    stage.gpu.result_delay = LATENCY;
    look(0, 0, 0, -1);
    put_wall(-1, 1, 10);
    settings.lagged = true;
    open_queries(settings);
    assert_true(play(SETTLED).withheld >= 1);
    assert_null(drawn(cube));
}

static bool cube_is_drawn_next(void)
{
    play(1);
    return drawn(cube);
}

/* The object that the fake's wall stands for, or part of it. */
static cullis_object_id add_door(float x)
{
    return add_object((cullis_object_desc){.bounds = &(cullis_box){{-2, -2, -0.1f}, {2, 2, 0.1f}}}, x, 0, -10);
}

TEST(hidden_draws_are_never_submitted)
{
    add_crowd(400);
    cullis_object_id near_one = add_cube(0, 0, -5);
    add_object((cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED}, 0, 0, -30);
    withhold_cube((cullis_query_settings){0});
    play(SETTLED);
    for (int frame = 0; frame < 50; frame++) {
        cullis_frame_counters counters = play(1);
        assert_true(counters.withheld == 402 && !counters.conditional && !stage.gpu.skipped_count);
        assert_drawn(near_one.index);
    }
}

TEST(without_conditions_only_the_lagged_mode_is_accepted)
{
    withhold_cube((cullis_query_settings){0});
    assert_int_equal(cullis_view_configure(stage.view, &(cullis_view_settings){.method = CULLIS_METHOD_QUERIES}),
                     CULLIS_ERROR_UNSUPPORTED);
    assert_false(cube_is_drawn_next());
}

TEST(what_shows_for_no_known_reason_is_less_than_twice_the_latency_late)
{
    for (uint32_t phase = 0; phase < LATENCY; phase++) {
        withhold_cube((cullis_query_settings){0});
        play(phase);
        put_wall(0, 0, 10);
        uint32_t late = 0;
        while (late < SETTLED && !cube_is_drawn_next())
            late++;
        assert_in_range(late, LATENCY, 2 * LATENCY - 1);
    }
}

TEST(a_result_that_is_pending_too_long_counts_as_visible)
{
    for (uint32_t max_age = 5; max_age <= 8; max_age += 3) {
        stage.gpu.lose_results = false;
        withhold_cube((cullis_query_settings){.max_age = max_age});
        stage.gpu.lose_results = true; /* the last that comes was asked for LATENCY - 1 frames ago */
        for (uint32_t age = LATENCY; age < 40; age++)
            assert_int_equal(cube_is_drawn_next(), age > max_age);
    }
}

TEST(a_result_that_comes_too_old_counts_as_visible)
{
    withhold_cube((cullis_query_settings){0});
    stage.gpu.result_delay = 9;
    uint64_t committed = play(SETTLED).gate.verdicts[CULLIS_COMMITTED];
    for (int frame = 0; frame < 30; frame++)
        assert_true(cube_is_drawn_next());
    assert_true(play(1).gate.verdicts[CULLIS_COMMITTED] > committed);
}

TEST(a_fast_move_voids_results_and_a_slow_one_does_not)
{
    for (int way = 0; way < 3; way++) {
        withhold_cube((cullis_query_settings){.max_move = way == 2 ? 4.0f : 0});
        for (int frame = 1; frame <= 10; frame++) {
            look((float)frame * (way ? 0.6f : 0.1f), 0, 0, -1); /* it adds up while a result is on its way */
            assert_int_equal(cube_is_drawn_next(), way == 1 && frame > 1);
        }
        play(SETTLED);
        assert_null(drawn(cube));
    }
}

TEST(a_fast_turn_voids_results_and_a_slow_one_does_not)
{
    for (int way = 0; way < 3; way++) {
        withhold_cube((cullis_query_settings){.max_turn = way == 2 ? 0.5f : 0});
        float yaw = way ? 0.3f : 0.1f;
        look(0, 0, sinf(yaw), -cosf(yaw));
        assert_int_equal(cube_is_drawn_next(), way == 1);
    }
}

TEST(no_queries_are_wasted_on_a_camera_that_outruns_them)
{
    withhold_cube((cullis_query_settings){0});
    for (int frame = 1; frame <= 10; frame++) {
        look((float)(frame % 2) * 3, 0, 0, -1);
        assert_true(play(1).queries == 0 || frame == 1);
        assert_true(drawn_early(cube));
    }
}

TEST(a_cut_voids_results)
{
    withhold_cube((cullis_query_settings){0});
    stage.camera.cut = true;
    put_wall(0, 0, 10);
    for (int frame = 0; frame < SETTLED; frame++)
        assert_true(cube_is_drawn_next());
}

TEST(case_18_off_screen_when_asked_does_not_mean_hidden)
{
    cullis_object_id cut_off = add_cube(20, 0, -20), outside = add_cube(23, 0, -20);
    withhold_cube((cullis_query_settings){0});
    assert_int_equal(stage.gpu.drawn_count, 0);
    look(0, 0, 0.1f, -1);
    play(1);
    assert_true(drawn(cut_off) && drawn(outside) && !drawn(cube));
}

TEST(a_box_that_the_eye_enters_is_drawn)
{
    cullis_object_id booth = add_object((cullis_object_desc){0}, 0, 0, -1.2f);
    withhold_cube((cullis_query_settings){0});
    put_wall(-1, 1, 0.3);
    play(70);
    assert_null(drawn(booth));
    look(0, -0.8f, 0, -1);
    play(1);
    assert_non_null(drawn(booth));
}

TEST(a_door_that_changes_uncovers_what_is_behind_it_and_nothing_else)
{
    cullis_object_id aside = add_cube(15, 0, -20);
    for (int change = 0; change < 4; change++) {
        cullis_object_id door = add_door(0);
        withhold_cube((cullis_query_settings){0});
        const cullis_object_desc changed = {.bounds = &(cullis_box){{-2, -2, -10}, {2, 2, -10}},
                                            .flags = change == 2 ? CULLIS_OBJECT_DISABLED : CULLIS_OBJECT_BLENDED};
        if (change == 0)
            move_cube(door, -4, 0, -10);
        else if (change == 1)
            assert_ok(cullis_scene_remove_object(stage.scene, door));
        else
            assert_ok(cullis_scene_change_object(stage.scene, door, &changed));
        put_wall(0.3, 1, 10);
        for (int frame = 0; frame < SETTLED; frame++) /* results from before the change are still coming */
            assert_true(cube_is_drawn_next() && (frame || !drawn(aside)));
        if (change != 1)
            assert_ok(cullis_scene_remove_object(stage.scene, door));
    }
}

TEST(a_door_is_looked_for_where_it_is_on_this_frames_screen)
{
    cullis_object_id door = add_door(0), just_behind = add_cube(0, 0, -11);
    withhold_cube((cullis_query_settings){.max_move = 100});
    assert_null(drawn(just_behind));
    assert_ok(cullis_scene_remove_object(stage.scene, door));
    look(6, 0, 0, -1);
    play(1);
    assert_non_null(drawn(just_behind));
}

TEST(what_has_been_out_of_view_is_drawn_on_its_return)
{
    withhold_cube((cullis_query_settings){.max_turn = 4});
    look(0, 0, 0, 1);
    play(1);
    look(0, 0, 0, -1);
    assert_true(cube_is_drawn_next());
}

TEST(a_change_of_face_culling_voids_results)
{
    withhold_cube((cullis_query_settings){0});
    stage.camera.faces = CULLIS_FACES_BACK;
    assert_true(cube_is_drawn_next());
}

TEST(a_change_behind_an_object_does_not_uncover_it)
{
    cullis_object_id backdrop = add_cube(0, 0, -40);
    const float stretched[16] = {60, [5] = 10, [10] = 1, [14] = -40, [15] = 1};
    assert_ok(cullis_scene_move_object(stage.scene, backdrop, stretched));
    withhold_cube((cullis_query_settings){0});
    put_wall(-0.3, 0.3, 10);
    play(SETTLED);
    assert_true(drawn(backdrop) && !drawn(cube));
    assert_ok(cullis_scene_remove_object(stage.scene, backdrop));
    assert_false(cube_is_drawn_next());
}

TEST(what_keeps_moving_or_deforms_is_drawn_after_the_queries)
{
    cullis_object_id walker = add_cube(0, 0, -5), flag = add_object((cullis_object_desc){.margin = 1}, 0, 0, -6);
    withhold_cube((cullis_query_settings){0});
    for (int frame = 0; frame < SETTLED; frame++) {
        move_cube(walker, (float)frame / 50, 0, -5);
        play(1);
    }
    move_cube(walker, 0, 0, -5);
    cullis_frame *frame = cull_frame();
    fake_next_frame(&stage.gpu);
    assert_ok(cullis_frame_prepare(frame, NULL));
    draw_phase(frame, CULLIS_EARLY);
    assert_int_equal(stage.gpu.drawn_count, 0);
    finish_frame(frame);
    assert_true(drawn(walker) && drawn(flag) && !drawn(cube));
}

TEST(case_15_a_new_object_is_drawn_until_it_is_found_hidden)
{
    withhold_cube((cullis_query_settings){0});
    uint32_t index = cube.index;
    assert_ok(cullis_scene_remove_object(stage.scene, cube));
    assert_ok(cullis_scene_commit(stage.scene));
    cube = add_cube(0, 0, -20);
    cullis_object_id neighbour = add_cube(1, 0, -20);
    assert_int_equal(cube.index, index);
    for (int frame = 0; frame < SETTLED; frame++) {
        assert_int_equal(cube_is_drawn_next(), frame < LATENCY);
        assert_int_equal(drawn(neighbour) != NULL, frame < LATENCY);
    }
}

TEST(case_16_an_object_that_moves_is_drawn_at_once)
{
    withhold_cube((cullis_query_settings){0});
    move_cube(cube, 0, 0, -5);
    for (int frame = 0; frame < SETTLED; frame++)
        assert_true(cube_is_drawn_next());
}

TEST(results_from_before_the_mode_was_on_are_not_acted_on)
{
    cullis_object_id door = add_door(0);
    put_wall(-1, 1, 10);
    const cullis_view_settings settings = {.method = CULLIS_METHOD_QUERIES, .queries.lagged = true};
    stage.gpu.result_delay = LATENCY;
    open_queries((cullis_query_settings){0});
    play(SETTLED);
    assert_ok(cullis_scene_remove_object(stage.scene, door));
    put_wall(0, 0, 10);
    assert_ok(cullis_view_configure(stage.view, &settings));
    for (int frame = 0; frame < SETTLED; frame++)
        assert_true(cube_is_drawn_next());
}

TEST(nothing_is_allocated_after_the_first_frame)
{
    add_crowd(400);
    put_wall(-1, 0, 10);
    open_queries((cullis_query_settings){.lagged = true});
    play(1);
    size_t allocations = stage.heap.allocations;
    for (int frame = 0; frame < 100; frame++) {
        look(0, 0, sinf((float)frame / 15), -cosf((float)frame / 15));
        play(1);
    }
    assert_int_equal(stage.heap.allocations, allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CUBE(hidden_draws_are_never_submitted),
        WITH_CUBE(without_conditions_only_the_lagged_mode_is_accepted),
        WITH_CUBE(what_shows_for_no_known_reason_is_less_than_twice_the_latency_late),
        WITH_CUBE(a_result_that_is_pending_too_long_counts_as_visible),
        WITH_CUBE(a_result_that_comes_too_old_counts_as_visible),
        WITH_CUBE(a_fast_move_voids_results_and_a_slow_one_does_not),
        WITH_CUBE(a_fast_turn_voids_results_and_a_slow_one_does_not),
        WITH_CUBE(no_queries_are_wasted_on_a_camera_that_outruns_them),
        WITH_CUBE(a_cut_voids_results),
        WITH_CUBE(case_18_off_screen_when_asked_does_not_mean_hidden),
        WITH_CUBE(a_box_that_the_eye_enters_is_drawn),
        WITH_CUBE(a_door_that_changes_uncovers_what_is_behind_it_and_nothing_else),
        WITH_CUBE(a_door_is_looked_for_where_it_is_on_this_frames_screen),
        WITH_CUBE(what_has_been_out_of_view_is_drawn_on_its_return),
        WITH_CUBE(a_change_of_face_culling_voids_results),
        WITH_CUBE(a_change_behind_an_object_does_not_uncover_it),
        WITH_CUBE(what_keeps_moving_or_deforms_is_drawn_after_the_queries),
        WITH_CUBE(case_15_a_new_object_is_drawn_until_it_is_found_hidden),
        WITH_CUBE(case_16_an_object_that_moves_is_drawn_at_once),
        WITH_CUBE(results_from_before_the_mode_was_on_are_not_acted_on),
        WITH_CUBE(nothing_is_allocated_after_the_first_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
