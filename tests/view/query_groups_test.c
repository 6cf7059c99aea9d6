/* How the `queries` method spends its queries: who shares one, how often, and when none is worth it. */
#include <math.h>

#include "view/stage.h"

enum { CROWD = 800, SETTLED = 40 };

static const cullis_query_settings defaults = {0};

static void hide_crowd(cullis_query_settings settings)
{
    put_wall(-1, 1, 10);
    open_queries(settings);
    play(SETTLED);
    assert_int_equal(stage.gpu.drawn_count, 0);
}

static uint32_t count_queries(uint32_t frame_count)
{
    uint32_t queries = 0;
    while (frame_count--)
        queries += play(1).queries;
    return queries;
}

/* Ten cubes in a row from `x` to the right, one unit apart. Returns the first. */
static cullis_object_id add_row(uint32_t group, float x, float y)
{
    cullis_object_id first = add_object((cullis_object_desc){.group = group}, x, y, -20);
    for (int i = 1; i < 10; i++)
        add_object((cullis_object_desc){.group = group}, x + (float)i, y, -20);
    return first;
}

TEST(what_stays_hidden_shares_ever_fewer_queries)
{
    add_crowd(CROWD);
    put_wall(-1, 1, 10);
    open_queries(defaults);
    uint32_t at_first = play(1).queries, soon = play(3).queries, in_the_end = play(200).queries;
    assert_true(at_first <= CROWD / 2 && soon <= CROWD / 10 && in_the_end <= CROWD / 100);
    assert_int_equal(stage.gpu.skipped_count, CROWD);
}

TEST(a_group_that_is_seen_is_split_until_only_the_visible_are_drawn)
{
    enum { UNCOVERED = CROWD / 40 * 16 }; /* the columns from x = 9 on */
    add_crowd(CROWD);
    hide_crowd(defaults);
    put_wall(-1, 0.17, 10);
    play(1);
    assert_true(stage.gpu.drawn_count > UNCOVERED + CROWD / 20);
    for (uint32_t i = 0; i < CROWD; i++)
        assert_true(i % 40 < 24 || drawn((cullis_object_id){.index = i}));
    play(10);
    assert_in_range(stage.gpu.drawn_count, UNCOVERED, UNCOVERED + CROWD / 40); /* proxies reach a column farther */
}

TEST(hidden_neighbours_get_one_proxy_between_them)
{
    add_crowd(CROWD);
    hide_crowd(defaults);
    assert_true(stage.gpu.proxies <= CROWD / 8);
    put_wall(0, 0, 10);
    play(1);
    assert_int_equal(stage.gpu.drawn_count, CROWD);
}

TEST(a_hull_that_shows_is_given_up_for_the_boxes_in_it)
{
    for (int i = 0; i < 16; i++) /* along one ray, so that the near right corner of their hull is far off it */
        add_cube(4 + 0.4f * (float)i, 0, -20 - 2 * (float)i);
    hide_crowd(defaults);
    assert_int_equal(stage.gpu.proxies, 1);
    put_wall(-1, 0.4, 10);
    play(SETTLED);
    for (int frame = 0; frame < SETTLED; frame++) {
        play(1);
        assert_true(stage.gpu.drawn_count == 0 && stage.gpu.proxies >= 16);
    }
}

TEST(visible_objects_are_rechecked_in_turns)
{
    add_crowd(CROWD);
    open_queries(defaults);
    play(100);
    uint32_t total = 0;
    for (int frame = 0; frame < 100; frame++) {
        total += play(1).queries;
        assert_true(stage.gpu.queries <= CROWD / 10 && stage.gpu.drawn_count == CROWD);
    }
    assert_in_range(total, CROWD, 3 * CROWD);
}

TEST(the_rechecks_that_find_a_new_wall_bring_the_rest_forward)
{
    add_crowd(CROWD);
    open_queries(defaults);
    play(100);
    put_wall(-1, 1, 10);
    play(8); /* their own turns would take up to 80 */
    assert_int_equal(stage.gpu.drawn_count, 0);
}

TEST(an_object_that_keeps_moving_is_culled_all_the_same)
{
    cullis_object_id cube = add_cube(0, 0, -20);
    hide_crowd(defaults);
    for (int frame = 0; frame < 30; frame++) {
        move_cube(cube, (float)frame / 10, 0, frame < 20 ? -20.0f : -5.0f);
        play(1);
        assert_true(frame < 2 || (drawn(cube) != NULL) == (frame >= 20));
    }
}

TEST(a_query_that_cannot_save_its_cost_is_not_asked)
{
    cullis_mesh_id statue;
    const cullis_mesh_desc heavy = {.bounds = &(cullis_box){{-1, -1, -1}, {1, 1, 1}}, .range = {0, 3 * 50000, 0}};
    assert_ok(cullis_scene_add_mesh(stage.scene, &heavy, &statue));
    cullis_object_id cube = add_cube(0, 0, -20);
    put_wall(-1, 1, 10);
    open_queries((cullis_query_settings){.cost = 20000});
    assert_int_equal(count_queries(SETTLED), 0);
    assert_true(drawn_early(cube));
    assert_ok(cullis_scene_remove_object(stage.scene, cube));
    add_object((cullis_object_desc){.mesh = statue}, 0, 0, -20);
    assert_true(play(3).queries == 1 && stage.gpu.drawn_count == 0);
}

TEST(dearer_queries_are_fewer)
{
    add_crowd(CROWD);
    put_wall(-1, 0, 10);
    uint32_t cheaper = UINT32_MAX;
    for (uint32_t cost = 32; cost <= 8192; cost *= 16) {
        open_queries((cullis_query_settings){.cost = (float)cost});
        uint32_t queries = count_queries(SETTLED);
        assert_in_range(queries, 1, cheaper / 4 * 3);
        cheaper = queries;
    }
}

TEST(a_group_of_the_hosts_costs_one_query_and_is_drawn_as_one)
{
    add_row(1, -15, 0);
    add_row(1, -15, 4);
    cullis_object_id other = add_row(2, -4, 0);
    put_wall(-1, 1, 10);
    open_queries(defaults);
    assert_int_equal(play(1).queries, 2);
    play(SETTLED);
    assert_true(count_queries(10) == 20 && stage.gpu.proxies == 2 && stage.gpu.drawn_count == 0);

    put_wall(-1, 0.2, 10); /* uncovers the second group's last cubes */
    for (int frame = 0; frame < SETTLED; frame++) {
        assert_true(play(1).queries <= 2);
        assert_true(stage.gpu.drawn_count == 10 && drawn(other));
    }
    put_wall(-1, 1, 10);
    play(SETTLED);
    assert_int_equal(stage.gpu.drawn_count, 0);
}

TEST(an_object_can_leave_its_group_and_keeps_it_when_moved)
{
    cullis_object_id first = add_row(1, -15, 0);
    move_cube(first, 0, 0, -5);
    put_wall(-1, 1, 10);
    open_queries(defaults);
    play(SETTLED);
    assert_int_equal(stage.gpu.drawn_count, 10);
    assert_ok(cullis_scene_change_object(stage.scene, first, &(cullis_object_desc){.mesh = stage.meshes[0]}));
    move_cube(first, 0, 0, -5);
    play(SETTLED);
    assert_drawn(first.index);
}

TEST(a_member_at_the_eye_is_drawn_whatever_its_group_is_found_to_be)
{
    add_row(1, -15, 0);
    cullis_object_id member = add_object((cullis_object_desc){.group = 1}, 0, 0, -30);
    hide_crowd(defaults);
    look(0, -30, 0, 1);
    put_wall(-1, 1, 2);
    for (int frame = 0; frame < SETTLED; frame++) {
        play(1);
        assert_drawn(member.index);
    }
}

TEST(a_small_pool_makes_larger_groups)
{
    enum { POOL = 4 };
    add_crowd(CROWD);
    put_wall(-1, 1, 10);
    open_queries((cullis_query_settings){.pool_size = POOL});
    for (int frame = 0; frame < SETTLED; frame++)
        assert_in_range(play(1).queries, 1, POOL);
    assert_int_equal(stage.gpu.drawn_count, 0);
    for (size_t i = 0; i < FAKE_HANDLES; i++)
        assert_true(stage.gpu.objects[i].kind != FAKE_POOL || stage.gpu.objects[i].capacity == POOL);
}

TEST(software_first_leaves_the_queries_only_what_it_keeps)
{
    static const float corners[] = {-9, -9, -5, 0, -9, -5, -9, 9, -5, 0, 9, -5};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    const cullis_mesh_desc left_half = {
        .triangles = {.positions = corners, .vertex_count = 4, .indices = indices, .triangle_count = 2},
        .opaque = true,
        .range = {0, 6, 0}};
    cullis_mesh_id screen;
    assert_ok(cullis_scene_add_mesh(stage.scene, &left_half, &screen));
    cullis_object_id occluder = add_object((cullis_object_desc){.mesh = screen}, 0, 0, 0);
    add_row(0, -15, 0);
    add_row(0, 5, 0);
    put_wall(-1, 1, 10);
    open_queries(defaults);
    assert_int_equal(play(3).conditional, 20);
    const cullis_view_settings settings = {.method = CULLIS_METHOD_QUERIES, .software_first = true};
    assert_ok(cullis_view_configure(stage.view, &settings));
    cullis_frame_counters counters = play(3);
    assert_true(counters.kept == 11 && counters.conditional == 10);
    assert_drawn(occluder.index);
}

TEST(bad_settings_are_refused)
{
    const cullis_query_settings bad[] = {{.cost = 0.5f},
                                         {.cost = NAN},
                                         {.cost = INFINITY},
                                         {.pool_size = CULLIS_MAX_QUERIES + 1},
                                         {.max_age = CULLIS_MAX_QUERY_AGE + 1},
                                         {.max_move = -1},
                                         {.max_turn = NAN}};
    add_cube(0, 0, -20);
    hide_crowd(defaults);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const cullis_view_settings settings = {.method = CULLIS_METHOD_QUERIES, .queries = bad[i]};
        assert_int_equal(cullis_view_configure(stage.view, &settings), CULLIS_ERROR_ARGUMENT);
        assert_true(play(1).queries == 1 && stage.gpu.drawn_count == 0);
    }
    assert_int_equal(cullis_scene_add_object(
                         stage.scene, &(cullis_object_desc){stage.meshes[0], .group = CULLIS_MAX_GROUPS + 1}, NULL),
                     CULLIS_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(what_stays_hidden_shares_ever_fewer_queries),
        WITH_FIXTURE(a_group_that_is_seen_is_split_until_only_the_visible_are_drawn),
        WITH_FIXTURE(hidden_neighbours_get_one_proxy_between_them),
        WITH_FIXTURE(a_hull_that_shows_is_given_up_for_the_boxes_in_it),
        WITH_FIXTURE(visible_objects_are_rechecked_in_turns),
        WITH_FIXTURE(the_rechecks_that_find_a_new_wall_bring_the_rest_forward),
        WITH_FIXTURE(an_object_that_keeps_moving_is_culled_all_the_same),
        WITH_FIXTURE(a_query_that_cannot_save_its_cost_is_not_asked),
        WITH_FIXTURE(dearer_queries_are_fewer),
        WITH_FIXTURE(a_group_of_the_hosts_costs_one_query_and_is_drawn_as_one),
        WITH_FIXTURE(an_object_can_leave_its_group_and_keeps_it_when_moved),
        WITH_FIXTURE(a_member_at_the_eye_is_drawn_whatever_its_group_is_found_to_be),
        WITH_FIXTURE(a_small_pool_makes_larger_groups),
        WITH_FIXTURE(software_first_leaves_the_queries_only_what_it_keeps),
        WITH_FIXTURE(bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
