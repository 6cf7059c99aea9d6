/* The `queries` method under results that are late, stale, lost or out of order. Case 22 is with the proxies. */
#include "view/stage.h"

static uint64_t verdicts(cullis_frame_counters counters, cullis_verdict verdict)
{
    return counters.gate.verdicts[verdict];
}

/* A cube behind a wall that fills the screen. */
static cullis_object_id open_hidden_cube(uint32_t result_delay)
{
    stage.gpu.result_delay = result_delay;
    put_wall(-1, 1, 10);
    open_queries((cullis_query_settings){0});
    return add_cube(0, 0, -20);
}

TEST(a_hidden_object_is_skipped_by_the_gpu_however_it_is_drawn)
{
    cullis_object_id hidden = add_cube(-10, 0, -20), beside = add_cube(10, 0, -20), before = add_cube(-2, 0, -5);
    cullis_object_id glass = add_object((cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED}, -10, 0, -30);
    for (int drawing = CULLIS_DRAWING_PER_OBJECT; drawing <= CULLIS_DRAWING_INDIRECT; drawing++) {
        open_view(CULLIS_METHOD_QUERIES, (cullis_drawing)drawing);
        put_wall(-1, 0, 10);
        assert_int_equal(play(1).unconditional, 4);
        for (int frame = 0; frame < 20; frame++) {
            assert_int_equal(play(1).conditional, 2);
            assert_true(drawn_early(beside) && drawn_early(before) && !drawn(hidden) && !drawn(glass));
            assert_int_equal(stage.gpu.skipped_count, 2);
        }
        put_wall(0, 0, 10);
        play(1);
        assert_drawn(before.index, beside.index, hidden.index, glass.index);
    }
}

TEST(case_15_a_result_for_a_destroyed_object_does_not_hide_its_successor)
{
    cullis_object_id first = open_hidden_cube(3);
    play(1);
    assert_ok(cullis_scene_remove_object(stage.scene, first));
    play(2);
    cullis_object_id second = add_cube(0, 0, -5);
    assert_int_equal(second.index, first.index);
    cullis_frame_counters counters = play(1);
    assert_true(drawn_early(second));
    assert_true(verdicts(counters, CULLIS_REFUSED_FORCED) == 1 && !verdicts(counters, CULLIS_COMMITTED));
}

TEST(case_16_an_old_result_that_overtakes_a_move_is_refused)
{
    cullis_object_id cube = open_hidden_cube(8);
    play(1);
    stage.gpu.result_delay = 1;
    move_cube(cube, 0, 0, -5);
    cullis_frame_counters counters = {0};
    for (int frame = 0; frame < 10; frame++) {
        counters = play(1);
        assert_true(drawn_early(cube));
    }
    assert_int_equal(verdicts(counters, CULLIS_REFUSED_REPLACED), 1);
    assert_true(verdicts(counters, CULLIS_COMMITTED) >= 1);
}

TEST(case_16_two_frames_in_flight_keep_their_own_answers)
{
    cullis_object_id cube = open_hidden_cube(1);
    play(3);
    cullis_frame *first = cull_frame();
    move_cube(cube, 0, 0, -5);
    cullis_frame *second = cull_frame();
    fake_next_frame(&stage.gpu);
    assert_ok(cullis_frame_prepare(first, NULL));
    assert_ok(cullis_frame_prepare(second, NULL));
    finish_frame(first);
    assert_null(drawn(cube));
    finish_frame(second);
    assert_true(drawn_early(cube));
    assert_int_equal(verdicts(play(1), CULLIS_REFUSED_REPLACED), 1);
    assert_true(drawn_early(cube));
}

TEST(case_17_slow_results_still_commit)
{
    cullis_object_id cube = open_hidden_cube(0);
    const uint32_t delays[] = {2, 3, 10};
    for (size_t i = 0; i < 2 * COUNT_OF(delays); i++) {
        uint32_t delay = stage.gpu.result_delay = delays[i / 2];
        stage.gpu.lag = i % 2 ? delay - 1 : 0;
        open_queries((cullis_query_settings){0});
        for (uint32_t frame = 0; frame < 50; frame++) {
            cullis_frame_counters counters = play(1);
            assert_int_equal(drawn(cube) != NULL, frame < delay);
            assert_int_equal(verdicts(counters, CULLIS_COMMITTED), frame / delay);
            assert_true(counters.gate.issued == frame / delay + 1 && counters.gate.pending == 1 && !counters.direct);
        }
    }
}

TEST(case_18_what_is_uncovered_is_drawn_in_that_frame)
{
    cullis_object_id ahead = open_hidden_cube(3), aside = add_cube(20, 0, 0);
    for (int event = 0; event < 3; event++) {
        look(0, 0, 0, -1);
        put_wall(-1, 1, 10);
        play(21);
        assert_int_equal(stage.gpu.drawn_count, 0);
        if (event != 1)
            put_wall(0, 0, 10);
        look(0, event == 1 ? -15 : 0, event == 2 ? 1 : 0, event == 2 ? 0 : -1); /* stay, teleport or turn */
        for (int frame = 0; frame < 10; frame++) {
            play(1);
            assert_non_null(drawn(event == 2 ? aside : ahead));
        }
    }
}

TEST(case_18_off_screen_when_asked_does_not_mean_hidden)
{
    /* A slanted rod just outside the frustum, which its world box reaches into. */
    const float slanted[16] = {20, 0, -20, 0, 0, 1, 0, 0, 0.7f, 0, 0.7f, 0, 26, 0, -20, 1};
    cullis_object_id rod = add_cube(0, 0, 0);
    assert_ok(cullis_scene_move_object(stage.scene, rod, slanted));
    open_queries((cullis_query_settings){0});
    stage.gpu.result_delay = 3;
    assert_int_equal(play(8).conditional, 1);
    assert_null(drawn(rod));
    look(0, 0, 1, -1);
    for (int frame = 0; frame < 8; frame++) {
        play(1);
        assert_non_null(drawn(rod));
    }
}

TEST(a_cut_voids_results_even_if_its_frame_is_never_drawn)
{
    cullis_object_id cube = open_hidden_cube(2);
    play(4);
    assert_null(drawn(cube));
    stage.camera.cut = true;
    cullis_frame_release(cull_frame());
    put_wall(0, 0, 10);
    cullis_frame_counters counters = play(1);
    assert_non_null(drawn(cube));
    assert_true(counters.gate.epoch == 1 && verdicts(counters, CULLIS_REFUSED_CUT) == 1 && counters.queries == 1);
}

TEST(case_19_lost_results_leave_the_object_drawn_and_the_pool_bounded)
{
    cullis_object_id cube = open_hidden_cube(1);
    stage.gpu.lose_results = true;
    for (int frame = 0; frame < 200; frame++) {
        add_cube(0, 0, -30);
        assert_false(play(1).direct);
        assert_true(drawn_early(cube) && stage.gpu.live[FAKE_POOL] <= 16 && stage.gpu.live[FAKE_FENCE] <= 16);
    }
    stage.gpu.lose_results = false;
    play(15);
    assert_int_equal(stage.gpu.drawn_count, 0);
}

TEST(case_20_what_gets_no_query_is_drawn)
{
    enum { CROWD = 40, POOL = 8 };
    for (uint32_t i = 0; i < CROWD; i++) /* each in a group of its own, so that none can share a query */
        add_object((cullis_object_desc){.group = 1 + i}, (float)i - 20, 0, -50);
    put_wall(-1, 1, 10);
    open_queries((cullis_query_settings){.cost = 1, .pool_size = POOL});
    assert_int_equal(play(5).queries, POOL);
    assert_true(stage.gpu.skipped_count == POOL && stage.gpu.drawn_count == CROWD - POOL);
    look(0, 0, 0, 1);
    assert_int_equal(play(3).queries, 0);
    look(0, 0, 0, -1);
    put_wall(0, 0, 10);
    play(1);
    assert_int_equal(stage.gpu.drawn_count, CROWD);
    open_queries((cullis_query_settings){.cost = 1e9f});
    put_wall(-1, 1, 10);
    assert_int_equal(play(3).queries, 0);
    assert_int_equal(stage.gpu.drawn_count, CROWD);
}

TEST(case_21_views_have_separate_answers_in_either_order)
{
    cullis_object_id cube = open_hidden_cube(2);
    cullis_view *views[2] = {stage.view};
    stage.view = NULL;
    open_queries((cullis_query_settings){0});
    views[1] = stage.view;
    for (int turn = 0; turn < 40; turn++) {
        int mirror = (turn + turn / 2) % 2;
        stage.view = views[mirror];
        put_wall(-1, mirror ? -1 : 1, 10);
        play(1);
        assert_true(mirror ? drawn_early(cube) : turn < 4 || !drawn(cube));
    }
    cullis_view_destroy(views[stage.view == views[0]]);
}

TEST(a_change_made_under_another_method_is_not_missed)
{
    cullis_object_id cube = open_hidden_cube(2);
    play(5);
    assert_ok(cullis_view_configure(stage.view, &(cullis_view_settings){.method = CULLIS_METHOD_FRUSTUM}));
    move_cube(cube, 0, 0, -5);
    assert_int_equal(play(4).gate.pending, 0);
    assert_ok(cullis_view_configure(stage.view, &(cullis_view_settings){.method = CULLIS_METHOD_QUERIES}));
    play(1);
    assert_true(drawn_early(cube));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_hidden_object_is_skipped_by_the_gpu_however_it_is_drawn),
        WITH_FIXTURE(case_15_a_result_for_a_destroyed_object_does_not_hide_its_successor),
        WITH_FIXTURE(case_16_an_old_result_that_overtakes_a_move_is_refused),
        WITH_FIXTURE(case_16_two_frames_in_flight_keep_their_own_answers),
        WITH_FIXTURE(case_17_slow_results_still_commit),
        WITH_FIXTURE(case_18_what_is_uncovered_is_drawn_in_that_frame),
        WITH_FIXTURE(case_18_off_screen_when_asked_does_not_mean_hidden),
        WITH_FIXTURE(a_cut_voids_results_even_if_its_frame_is_never_drawn),
        WITH_FIXTURE(case_19_lost_results_leave_the_object_drawn_and_the_pool_bounded),
        WITH_FIXTURE(case_20_what_gets_no_query_is_drawn),
        WITH_FIXTURE(case_21_views_have_separate_answers_in_either_order),
        WITH_FIXTURE(a_change_made_under_another_method_is_not_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
