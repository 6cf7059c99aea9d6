/* Late, stale and lost results on a real driver, whose answers are held back. Every frame is compared with one that
 * is not culled. Case 22 is with the pictures. */
#include "gl/late_results.h"
#include "world.h"

enum { NEVER = 1000, CRATES = 12 };

static void start(uint32_t delay, cullis_query_settings settings)
{
    settings.lagged = settings.lagged || !traits.expected.conditions;
    world_start((cullis_view_settings){.method = CULLIS_METHOD_QUERIES, .queries = settings}, CULLIS_DRAWING_INDIRECT);
    delay_results(studio.backend, delay);
}

static const float hidden_place[6] = {0, 0, -20, 1, 1, 1}, open_place[6] = {0, 0, -5, 1, 1, 1};

static uint32_t add_wall(void)
{
    return world_add(PANEL, (float[]){0, 0, -10, 9, 9, 1}, 0);
}

static void add_crates(void)
{
    for (int i = 0; i < CRATES; i++)
        world_add(BOX, (float[]){2 * (float)i - 11, 0, -20, 0.5f, 0.5f, 0.5f}, 0);
}

static void check_frames(uint32_t count)
{
    while (count--)
        world_check_frame();
}

static uint64_t verdicts(cullis_verdict verdict)
{
    return studio.counters.gate.verdicts[verdict];
}

TEST(case_15_a_result_for_a_destroyed_object_does_not_hide_its_successor)
{
    for (int lagged = !traits.expected.conditions; lagged < 2; lagged++) {
        start(3, (cullis_query_settings){.lagged = lagged});
        add_wall();
        uint32_t first = world_add(BOX, hidden_place, 0);
        world_check_frame();
        studio_remove(first);
        world_check_frame();
        assert_int_equal(world_add(BOX, open_place, 0), first);
        world_settle();
        assert_true(world_pixels_of(first) > 0 && verdicts(CULLIS_REFUSED_REPLACED) == 1);
    }
}

TEST(case_16_the_result_from_before_a_move_is_refused)
{
    for (int lagged = !traits.expected.conditions; lagged < 2; lagged++) {
        start(3, (cullis_query_settings){.lagged = lagged});
        add_wall();
        uint32_t box = world_add(BOX, hidden_place, 0);
        world_check_frame();
        world_move(box, open_place);
        world_settle();
        assert_true(world_pixels_of(box) > 0 && verdicts(CULLIS_REFUSED_REPLACED) == 1);
    }
}

TEST(case_17_slow_results_still_commit)
{
    static const uint32_t delays[] = {2, 3, 10};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        start(delays[i], (cullis_query_settings){.max_age = CULLIS_MAX_QUERY_AGE});
        add_wall();
        uint32_t box = world_add(BOX, hidden_place, 0);
        for (uint32_t frame = 0; frame < 3 * delays[i] + 1; frame++) {
            world_check_frame();
            assert_int_equal(world_drew(box), frame < delays[i]);
        }
        assert_true(verdicts(CULLIS_COMMITTED) >= 4 && !verdicts(CULLIS_REFUSED_REPLACED));
    }
}

TEST(case_18_what_is_uncovered_is_drawn_in_that_frame)
{
    for (int run = 0; run < 6; run++) {
        int event = run / 2;
        start(3, (cullis_query_settings){.lagged = run % 2});
        uint32_t wall = add_wall(), ahead = world_add(BOX, hidden_place, 0);
        uint32_t aside = world_add(BOX, (float[]){20, 0, 0, 1, 1, 1}, 0);
        world_settle();
        assert_int_equal(world_drawn_count(), 1);
        if (event == 0)
            studio_remove(wall);
        world_look(0, 0, event == 1 ? -12 : 0, event == 2 ? 90 : 0); /* stay, teleport or turn */
        for (int frame = 0; frame < 6; frame++) {
            world_check_frame();
            assert_true(world_pixels_of(event == 2 ? aside : ahead) > 0);
        }
    }
}

TEST(case_19_results_that_never_come_leave_the_object_drawn)
{
    for (int lagged = !traits.expected.conditions; lagged < 2; lagged++) {
        start(NEVER, (cullis_query_settings){.lagged = lagged});
        add_wall();
        uint32_t box = world_add(BOX, hidden_place, 0);
        check_frames(30);
        size_t allocations = studio.heap.allocations; /* of which a new pool would be one */
        for (int frame = 0; frame < 40; frame++) {
            world_check_frame();
            assert_true(world_drew(box) && !studio.counters.direct);
        }
        assert_int_equal(studio.heap.allocations, allocations);
    }
}

TEST(case_20_what_gets_no_query_is_drawn)
{
    start(1, (cullis_query_settings){.pool_size = 2});
    add_crates();
    add_wall();
    check_frames(2);
    assert_int_equal(studio.counters.queries, 2);
    assert_in_range(world_drawn_count(), 2, CRATES);
    const cullis_view_settings too_dear = {.method = CULLIS_METHOD_QUERIES, .queries = {.cost = 1e9f, .lagged = true}};
    assert_ok(cullis_view_configure(studio.view, &too_dear));
    world_settle();
    assert_true(studio.counters.queries == 0 && world_drawn_count() == CRATES + 1);
}

TEST(case_21_views_have_separate_answers_in_either_order)
{
    for (int lagged = !traits.expected.conditions; lagged < 2; lagged++) {
        start(2, (cullis_query_settings){.lagged = lagged});
        add_wall();
        uint32_t box = world_add(BOX, hidden_place, 0);
        cullis_view *views[2] = {studio.view};
        const cullis_view_desc desc = {.settings = {.method = CULLIS_METHOD_QUERIES, .queries.lagged = lagged},
                                       .drawing = studio.drawing,
                                       .backend = studio.backend};
        assert_ok(cullis_view_create(studio.scene, &desc, &views[1]));
        for (int turn = 0; turn < 24; turn++) {
            int mirror = (turn + turn / 2) % 2;
            studio.view = views[mirror];
            world_look(0, 0, mirror ? -30 : 0, mirror ? 180 : 0);
            world_check_frame();
            assert_int_equal(world_drew(box), mirror || turn < 4);
        }
        cullis_view_destroy(views[studio.view == views[0]]);
    }
}

TEST(a_sliding_door_makes_nothing_late_in_the_lagged_mode)
{
    start(3, (cullis_query_settings){.lagged = true});
    add_crates();
    uint32_t door = add_wall();
    for (int step = 0; step < 12; step++) {
        check_frames(step % 4 ? (uint32_t)step % 4 : SETTLE_FRAMES); /* it moves in fits and starts */
        assert_true(step || (studio.counters.withheld == CRATES && !studio.counters.conditional));
        world_move(door, (float[]){1.5f * (float)(step + 1), 0, -10, 9, 9, 1});
    }
    world_check_frame();
    assert_true(world_drawn_count() >= CRATES);
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(case_15_a_result_for_a_destroyed_object_does_not_hide_its_successor),
    WORLD_CASE(case_16_the_result_from_before_a_move_is_refused),
    WORLD_CASE(case_17_slow_results_still_commit),
    WORLD_CASE(case_18_what_is_uncovered_is_drawn_in_that_frame),
    WORLD_CASE(case_19_results_that_never_come_leave_the_object_drawn),
    WORLD_CASE(case_20_what_gets_no_query_is_drawn),
    WORLD_CASE(case_21_views_have_separate_answers_in_either_order),
    WORLD_CASE(a_sliding_door_makes_nothing_late_in_the_lagged_mode),
};
const suite late_result_suite = {"late_result", cases, COUNT_OF(cases), has_queries};
