/* What cameras see through cells and portals, judged by walls that are really there. */
#include "support/yard_building.h"

static building house;
static bool kept[YARD_OBJECTS];

static const double DOOR[4] = {-0.5, 0.5, 0, 2};

/* Plots with no openings but those that a test adds first. */
static void begin_rooms(int across, int deep, double thickness, double depth)
{
    yard_reset(NULL);
    house =
        (building){.transform = translation(0, 0, 0), .plots = {across, deep}, .thickness = thickness, .depth = depth};
    begin_building(&house);
    for (int plot = 0; plot < across * deep; plot++)
        add_room(&house, plot % across, plot / across);
}

static void add_outer_walls(void)
{
    for (int end = 0; end < 2; end++) {
        for (int x = 0; x < house.plots[0]; x++)
            add_partition(&house, x, end * house.plots[1], 2, NULL, 0);
        for (int z = 0; z < house.plots[1]; z++)
            add_partition(&house, end * house.plots[0], z, 0, NULL, 0);
    }
}

static camera_plan standing_at(double x, double z, double degrees)
{
    camera_plan plan = plain_camera(32, 24);
    memcpy(plan.eye, (const double[]){x, 1, z}, sizeof plan.eye);
    turn_camera(&plan, degrees);
    return plan;
}

static cullis_frame_counters glance(way method, camera_plan plan)
{
    const cullis_camera camera = make_camera(&plan);
    return yard_keep(yard.views[method], &camera, kept);
}

TEST(case_30_no_room_blinks_while_a_doorway_is_crossed)
{
    static const double walls[][3] = {{0.05, 0, 0}, {0.05, 0, 1}, {0.3, 0.9, 0.5}, {0, 0, 0}, {0.8, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        begin_rooms(1, 3, walls[i][0], walls[i][1]);
        add_partition(&house, 0, 1, 2, NULL, 0);
        add_partition(&house, 0, 2, 2, DOOR, walls[i][2]);
        add_outer_walls();
        uint32_t sealed = add_block(&house, 0, 1, 0, 0.3), ahead = add_block(&house, 0, 1, 4, 0.3);
        uint32_t behind = add_block(&house, 0, 1, 14, 0.3);
        for (int step = 0; step < 4 * 121; step++) {
            int centimetres = step / 4 - 60;
            const camera_plan plan = standing_at(0, 9 + centimetres / 100.0, step % 2 * 180);
            glance(step & 2 ? BY_SOFTWARE : BY_FRUSTUM, plan);
            assert_true(kept[step % 2 ? behind : ahead] && !kept[sealed]);
        }
    }
}

TEST(case_30_a_camera_in_no_room_falls_back_to_the_frustum)
{
    begin_rooms(1, 2, 0.2, 0);
    add_partition(&house, 0, 1, 2, DOOR, 0.5);
    uint32_t first = add_block(&house, 2, 1, 0, 0.3), second = add_block(&house, 2, 1, 6, 0.3);
    assert_int_equal(glance(BY_FRUSTUM, standing_at(0, 20, 0)).cells, 0);
    assert_true(kept[first] && kept[second]);
}

TEST(case_31_what_only_the_second_door_shows_is_listed_once)
{
    for (int order = 0; order < 2; order++) {
        begin_rooms(1, 2, 0.2, 0);
        /* Only the portals matter here, so each may have a whole wall of its own. */
        for (int i = 0; i < 2; i++)
            add_partition(&house, 0, 1, 2, (const double[]){i == order ? -2 : 1, i == order ? -1 : 2, 0, 2}, 0.5);
        uint32_t object = add_block(&house, 2.4, 1, 0, 0.1);
        assert_int_equal(glance(BY_FRUSTUM, standing_at(0, 8, 0)).cells, 2);
        assert_true(kept[object]);
        set_doorway_open(&house, &house.doorways[!order], false);
        glance(BY_FRUSTUM, standing_at(0, 8, 0));
        assert_false(kept[object]);
    }
}

static cullis_cell_id add_cell(cullis_box bounds)
{
    cullis_cell_id cell;
    assert_ok(cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){.bounds = bounds}, &cell));
    return cell;
}

/* A square across the z axis. */
static void join(cullis_cell_id a, cullis_cell_id b, float half, float z)
{
    const float corners[] = {-half, 1 - half, z, half, 1 - half, z, half, 1 + half, z, -half, 1 + half, z};
    assert_ok(
        cullis_scene_add_portal(yard.scene, &(cullis_portal_desc){.cells = {a, b}, .opening = {corners, 4}}, NULL));
}

/* Following every path would take 40! steps. */
TEST(case_31_loops_of_rooms_end_quickly)
{
    cullis_cell_id cells[41] = {add_cell((cullis_box){{-3, 0, -3}, {3, 3, 3}})};
    for (uint32_t i = 1; i < COUNT_OF(cells); i++) {
        cells[i] = add_cell((cullis_box){{-3, 0, -20}, {3, 3, -10}});
        for (uint32_t other = 0; other < i; other++)
            join(cells[other], cells[i], 0.1f + (float)(i * other % 31) / 16, other ? -15 : -3);
    }
    uint32_t object = yard_add_cube(0, 1, -18, 0.1f);
    assert_int_equal(glance(BY_FRUSTUM, standing_at(0, 0, 0)).cells, COUNT_OF(cells));
    assert_true(kept[object]);
}

TEST(a_corridor_of_hundreds_of_cells_is_seen_to_its_end)
{
    enum { CELLS = 300 };
    cullis_cell_id last = {0};
    for (int i = 0; i < CELLS; i++) {
        float z = -2.0f * (float)i;
        const cullis_cell_id cell = add_cell((cullis_box){{-90, 0, z - 1}, {90, 2, z + 1}});
        if (i)
            join(last, cell, 1, z + 1);
        last = cell;
        yard_add_cube(0, 1, z - 0.5f, 0.2f);
    }
    uint32_t aside = yard_add_cube(80, 1, -2 * (CELLS - 1), 0.2f);
    for (way method = BY_FRUSTUM; method <= BY_SOFTWARE; method++) {
        const cullis_frame_counters counters = glance(method, standing_at(0, 0.5, 0));
        assert_true(counters.cells == CELLS && counters.kept == CELLS && !kept[aside]);
    }
}

TEST(a_closed_door_shows_from_both_sides_and_hides_the_room)
{
    for (int place = 0; place < 2; place++) {
        begin_rooms(1, 2, 0.6, 0);
        add_partition(&house, 0, 0, 2, DOOR, place);
        add_partition(&house, 0, 1, 2, DOOR, place);
        uint32_t inside = add_block(&house, 0, 1, 0, 0.3);
        for (int door = 0; door < 4; door++) {
            const camera_plan plan = door % 2 ? standing_at(0, 7, 0) : standing_at(0, -9, 180);
            set_doorway_open(&house, &house.doorways[door % 2], door >= 2);
            set_doorway_open(&house, &house.doorways[1 - door % 2], false);
            glance(BY_FRUSTUM, plan);
            assert_true(kept[inside] == (door >= 2) && kept[house.doorways[door % 2].leaf] == (door < 2));
        }
    }
}

TEST(from_outdoors_what_stands_in_a_room_is_dropped_unless_it_pierces_a_wall)
{
    begin_rooms(1, 1, 0, 0);
    add_partition(&house, 0, 0, 2, DOOR, 0);
    uint32_t standing = add_block(&house, 0, 0.5, 0, 0.5), piercing = add_block(&house, 0, 1, 2.501, 0.5);
    glance(BY_FRUSTUM, standing_at(0, 100, 0));
    assert_true(!kept[standing] && kept[piercing]);
    uint32_t grazing = add_block(&house, 1.5, 1, 2.5001, 0.5);
    glance(BY_FRUSTUM, standing_at(0, 10, 0));
    assert_true(!kept[standing] && kept[grazing]);
}

TEST(a_margin_widens_what_a_portal_shows)
{
    begin_rooms(1, 2, 0.2, 0);
    add_partition(&house, 0, 1, 2, DOOR, 0.5);
    uint32_t beside = add_block(&house, 2.5, 1, 0, 0.1);
    const camera_plan plan = standing_at(0, 8, 0);
    cullis_camera camera = make_camera(&plan);
    for (int wide = 0; wide < 2; wide++) {
        camera.margin = wide ? 4 : 0;
        yard_keep(yard.views[BY_FRUSTUM], &camera, kept);
        assert_int_equal(kept[beside], wide);
    }
}

TEST(a_view_can_ignore_cells)
{
    begin_rooms(1, 2, 0.2, 0);
    uint32_t next_door = add_block(&house, 0, 1, 0, 0.3);
    glance(BY_FRUSTUM, standing_at(0, 7, 0));
    assert_false(kept[next_door]);
    yard_configure(BY_FRUSTUM, (cullis_view_settings){.ignore_cells = true});
    assert_int_equal(glance(BY_FRUSTUM, standing_at(0, 7, 0)).cells, 0);
    assert_true(kept[next_door]);
}

TEST(in_any_building_what_shows_is_kept_and_much_of_the_rest_is_not)
{
    uint32_t hidden = 0, dropped = 0;
    FOR_EACH_TRIAL (dice, 100) {
        random_building(dice, &house);
        for (int look = 0; look < 5; look++) {
            const camera_plan plan = random_visitor(dice, &house);
            yard_configure(BY_FRUSTUM, (cullis_view_settings){.ignore_cells = true});
            glance(BY_FRUSTUM, plan);
            yard_configure(BY_FRUSTUM, (cullis_view_settings){0});
            yard_look(&plan);
            for (const uint32_t *prop = house.props; prop < house.props + MOST_PROPS; prop++) {
                hidden += kept[*prop] && !yard.objects[*prop].shows;
                dropped += kept[*prop] && !yard.objects[*prop].kept[BY_FRUSTUM];
            }
            stir_building(dice, &house);
        }
    }
    assert_share("hidden props that portals alone drop", dropped, hidden, 0.4);
    assert_share("hidden objects found", yard.found_hidden, yard.clearly_hidden, 0.8);
}

TEST(every_instruction_set_and_thread_count_keeps_the_same_objects)
{
    FOR_EACH_TRIAL (dice, 30) {
        random_building(dice, &house);
        stir_building(dice, &house);
        camera_plan plan = random_visitor(dice, &house);
        plan.width = 500;
        plan.height = 12;
        yard_look(&plan);
        assert_every_path_agrees(&plan);
    }
}

TEST(removing_any_cell_hides_nothing_that_shows)
{
    FOR_EACH_TRIAL (dice, 40) {
        random_building(dice, &house);
        for (int plot = 0; plot < MOST_PLOTS * MOST_PLOTS; plot++) {
            const cullis_cell_id cell = house.cells[plot % MOST_PLOTS][plot / MOST_PLOTS];
            if (cell.generation && one_in(dice, 3)) {
                assert_ok(cullis_scene_remove_cell(yard.scene, cell));
                const camera_plan plan = random_visitor(dice, &house);
                yard_look(&plan);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(case_30_no_room_blinks_while_a_doorway_is_crossed),
        WITH_FIXTURE(case_30_a_camera_in_no_room_falls_back_to_the_frustum),
        WITH_FIXTURE(case_31_what_only_the_second_door_shows_is_listed_once),
        WITH_FIXTURE(case_31_loops_of_rooms_end_quickly),
        WITH_FIXTURE(a_corridor_of_hundreds_of_cells_is_seen_to_its_end),
        WITH_FIXTURE(a_closed_door_shows_from_both_sides_and_hides_the_room),
        WITH_FIXTURE(a_view_can_ignore_cells),
        WITH_FIXTURE(in_any_building_what_shows_is_kept_and_much_of_the_rest_is_not),
        WITH_FIXTURE(every_instruction_set_and_thread_count_keeps_the_same_objects),
        WITH_FIXTURE(removing_any_cell_hides_nothing_that_shows),
        WITH_FIXTURE(from_outdoors_what_stands_in_a_room_is_dropped_unless_it_pierces_a_wall),
        WITH_FIXTURE(a_margin_widens_what_a_portal_shows),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
