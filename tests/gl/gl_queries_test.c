/* Late, stale and lost results on a real driver, whose answers are held back. Every frame is compared with one that
 * is not culled. Case 22 is with the pictures. */
#include "gl/late_results.h"
#include "world.h"

enum { NEVER = 1000, CRATES = 12 };

static world *create_world(stage *on, uint32_t delay, cullis_query_settings settings)
{
    delay_results(on->backend, delay);
    stage_look(on, 0, 0, 0, 0);
    return world_create(on, (cullis_view_settings){.method = CULLIS_METHOD_QUERIES, .queries = settings},
                        CULLIS_DRAWING_INDIRECT);
}

static const float hidden_place[6] = {0, 0, -20, 1, 1, 1}, open_place[6] = {0, 0, -5, 1, 1, 1};

static uint32_t add_wall(world *w)
{
    return world_add(w, PANEL, (float[]){0, 0, -10, 9, 9, 1}, 0);
}

static void add_crates(world *w)
{
    for (int i = 0; i < CRATES; i++)
        world_add(w, BOX, (float[]){2 * (float)i - 11, 0, -20, 0.5f, 0.5f, 0.5f}, 0);
}

static void check_frames(world *w, uint32_t count)
{
    while (count--)
        world_check_frame(w);
}

static uint64_t verdicts(const world *w, cullis_verdict verdict)
{
    return w->counters.gate.verdicts[verdict];
}

static void case_15_a_result_for_a_destroyed_object_does_not_hide_its_successor(void **state)
{
    for (int lagged = 0; lagged < 2; lagged++) {
        world *w = create_world(*state, 3, (cullis_query_settings){.lagged = lagged});
        add_wall(w);
        uint32_t first = world_add(w, BOX, hidden_place, 0);
        world_check_frame(w);
        world_remove(w, first);
        world_check_frame(w);
        assert_int_equal(world_add(w, BOX, open_place, 0), first);
        world_settle(w);
        assert_true(picture_count(&w->image, first) > 0 && verdicts(w, CULLIS_REFUSED_REPLACED) == 1);
        world_destroy(w);
    }
}

static void case_16_the_result_from_before_a_move_is_refused(void **state)
{
    for (int lagged = 0; lagged < 2; lagged++) {
        world *w = create_world(*state, 3, (cullis_query_settings){.lagged = lagged});
        add_wall(w);
        uint32_t box = world_add(w, BOX, hidden_place, 0);
        world_check_frame(w);
        world_move(w, box, open_place);
        world_settle(w);
        assert_true(picture_count(&w->image, box) > 0 && verdicts(w, CULLIS_REFUSED_REPLACED) == 1);
        world_destroy(w);
    }
}

static void case_17_slow_results_still_commit(void **state)
{
    static const uint32_t delays[] = {2, 3, 10};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        world *w = create_world(*state, delays[i], (cullis_query_settings){0});
        add_wall(w);
        uint32_t box = world_add(w, BOX, hidden_place, 0);
        for (uint32_t frame = 0; frame < 3 * delays[i] + 1; frame++) {
            world_check_frame(w);
            assert_int_equal(world_times_drawn(w, box), frame < delays[i]);
        }
        assert_true(verdicts(w, CULLIS_COMMITTED) >= 4 && !verdicts(w, CULLIS_REFUSED_REPLACED));
        world_destroy(w);
    }
}

static void case_18_what_is_uncovered_is_drawn_in_that_frame(void **state)
{
    for (int run = 0; run < 6; run++) {
        int event = run / 2;
        world *w = create_world(*state, 3, (cullis_query_settings){.lagged = run % 2});
        uint32_t wall = add_wall(w), ahead = world_add(w, BOX, hidden_place, 0);
        uint32_t aside = world_add(w, BOX, (float[]){20, 0, 0, 1, 1, 1}, 0);
        world_settle(w);
        assert_int_equal(world_drawn_count(w), 1);
        if (event == 0)
            world_remove(w, wall);
        stage_look(*state, 0, 0, event == 1 ? -12 : 0, event == 2 ? 90 : 0); /* stay, teleport or turn */
        for (int frame = 0; frame < 6; frame++) {
            world_check_frame(w);
            assert_true(picture_count(&w->image, event == 2 ? aside : ahead) > 0);
        }
        world_destroy(w);
    }
}

static void case_19_results_that_never_come_leave_the_object_drawn(void **state)
{
    const stage *on = *state;
    for (int lagged = 0; lagged < 2; lagged++) {
        world *w = create_world(*state, NEVER, (cullis_query_settings){.lagged = lagged});
        add_wall(w);
        uint32_t box = world_add(w, BOX, hidden_place, 0);
        check_frames(w, 30);
        size_t allocations = on->heap.allocations; /* of which a new pool would be one */
        for (int frame = 0; frame < 40; frame++) {
            world_check_frame(w);
            assert_true(world_times_drawn(w, box) == 1 && !w->counters.direct);
        }
        assert_int_equal(on->heap.allocations, allocations);
        world_destroy(w);
    }
}

static void case_20_what_gets_no_query_is_drawn(void **state)
{
    world *w = create_world(*state, 1, (cullis_query_settings){.pool_size = 2});
    add_crates(w);
    add_wall(w);
    check_frames(w, 2);
    assert_int_equal(w->counters.queries, 2);
    assert_in_range(world_drawn_count(w), 2, CRATES);
    const cullis_view_settings too_dear = {.method = CULLIS_METHOD_QUERIES, .queries.cost = 1e9f};
    assert_ok(cullis_view_configure(w->view, &too_dear));
    world_settle(w);
    assert_true(w->counters.queries == 0 && world_drawn_count(w) == CRATES + 1);
    world_destroy(w);
}

static void case_21_views_have_separate_answers_in_either_order(void **state)
{
    stage *on = *state;
    for (int lagged = 0; lagged < 2; lagged++) {
        world *w = create_world(on, 2, (cullis_query_settings){.lagged = lagged});
        add_wall(w);
        uint32_t box = world_add(w, BOX, hidden_place, 0);
        cullis_view *views[2] = {w->view};
        const cullis_view_desc desc = {.settings = {.method = CULLIS_METHOD_QUERIES, .queries.lagged = lagged},
                                       .drawing = w->drawing,
                                       .backend = on->backend};
        assert_ok(cullis_view_create(w->scene, &desc, &views[1]));
        for (int turn = 0; turn < 24; turn++) {
            int mirror = (turn + turn / 2) % 2;
            w->view = views[mirror];
            stage_look(on, 0, 0, mirror ? -30 : 0, mirror ? 180 : 0);
            world_check_frame(w);
            assert_int_equal(world_times_drawn(w, box), mirror || turn < 4);
        }
        cullis_view_destroy(views[w->view == views[0]]);
        world_destroy(w);
    }
}

static void a_sliding_door_makes_nothing_late_in_the_lagged_mode(void **state)
{
    world *w = create_world(*state, 3, (cullis_query_settings){.lagged = true});
    add_crates(w);
    uint32_t door = add_wall(w);
    for (int step = 0; step < 12; step++) {
        check_frames(w, step % 4 ? (uint32_t)step % 4 : SETTLE_FRAMES); /* it moves in fits and starts */
        assert_true(step || (w->counters.withheld == CRATES && !w->counters.conditional));
        world_move(w, door, (float[]){1.5f * (float)(step + 1), 0, -10, 9, 9, 1});
    }
    world_check_frame(w);
    assert_true(world_drawn_count(w) >= CRATES);
    world_destroy(w);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(case_15_a_result_for_a_destroyed_object_does_not_hide_its_successor),
        STAGE_TEST(case_16_the_result_from_before_a_move_is_refused),
        STAGE_TEST(case_17_slow_results_still_commit),
        STAGE_TEST(case_18_what_is_uncovered_is_drawn_in_that_frame),
        STAGE_TEST(case_19_results_that_never_come_leave_the_object_drawn),
        STAGE_TEST(case_20_what_gets_no_query_is_drawn),
        STAGE_TEST(case_21_views_have_separate_answers_in_either_order),
        STAGE_TEST(a_sliding_door_makes_nothing_late_in_the_lagged_mode),
    };
    return stage_main(argc, argv, tests, COUNT_OF(tests));
}
