/* The debug views of `queries`. */
#include "stage.h"
#include "support/sketch.h"

enum { CROWD = 40, BOX_EDGES = 12, PROXY_EDGES = 9 };

static sketch sketch_next_frame(uint32_t lines, cullis_colour colour, cullis_frame_counters *counters)
{
    cullis_frame *frame = cull_frame();
    fake_next_frame(&stage.gpu);
    assert_ok(cullis_frame_prepare(frame, NULL));
    const sketch drawn = sketch_of(frame, lines, colour, NULL);
    *counters = finish_frame(frame);
    return drawn;
}

TEST(objects_go_from_pending_to_what_the_gpu_answered)
{
    open_queries((cullis_query_settings){.cost = 1});
    add_cube(-5, 0, -20);
    add_cube(5, 0, -20);
    put_wall(-1, 0, 10);
    cullis_frame_counters counters;
    assert_int_equal(sketch_next_frame(CULLIS_LINES_OBJECTS, CULLIS_COLOUR_PENDING, &counters).count, 2 * BOX_EDGES);
    play(3);
    assert_bounds(sketch_next_frame(CULLIS_LINES_OBJECTS, CULLIS_COLOUR_OCCLUDED, &counters),
                  (cullis_box){{-5.5f, -0.5f, -20.5f}, {-4.5f, 0.5f, -19.5f}});
    assert_int_equal(sketch_next_frame(CULLIS_LINES_OBJECTS, CULLIS_COLOUR_VISIBLE, &counters).count, BOX_EDGES);

    open_queries((cullis_query_settings){.cost = 1e9f});
    assert_int_equal(sketch_next_frame(CULLIS_LINES_OBJECTS, CULLIS_COLOUR_FALLBACK_VISIBLE, &counters).count,
                     2 * BOX_EDGES);
}

TEST(proxies_and_their_groups_lie_around_the_objects)
{
    open_queries((cullis_query_settings){0});
    add_crowd(CROWD);
    put_wall(-1, 1, 10);
    look(3, 2, 0, -1);
    play(3);
    cullis_frame_counters counters;
    const sketch proxies = sketch_next_frame(CULLIS_LINES_PROXIES, CULLIS_COLOUR_PROXY, &counters);
    assert_true(counters.proxies > counters.queries && proxies.count == PROXY_EDGES * counters.proxies &&
                !proxies.others);
    assert_true(proxies.bounds.min[2] > -53 && proxies.bounds.min[2] < -50.5f && proxies.bounds.max[2] > -49.5f &&
                proxies.bounds.max[2] < -47);
    const sketch groups = sketch_next_frame(CULLIS_LINES_GROUPS, CULLIS_COLOUR_GROUP, &counters);
    assert_true(groups.count >= BOX_EDGES && groups.count <= BOX_EDGES * counters.queries && !groups.others);
    assert_true(groups.bounds.min[2] > -53 && groups.bounds.max[2] < -47 &&
                groups.bounds.max[0] - groups.bounds.min[0] > 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(objects_go_from_pending_to_what_the_gpu_answered),
        WITH_FIXTURE(proxies_and_their_groups_lie_around_the_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
