/* What the look-ahead lists for a camera that walks or turns. */
#include <math.h>

#include "support/yard_building.h"

enum { AHEAD = 10 };

static bool kept[YARD_OBJECTS];

static uint32_t cull_at(const camera_plan *plan, bool cut)
{
    cullis_camera camera = make_camera(plan);
    camera.cut = cut;
    return yard_keep(yard.views[BY_SOFTWARE], &camera, kept).kept;
}

static cullis_forecast forecast_after(uint32_t kept_count)
{
    static bool listed[YARD_OBJECTS];
    cullis_forecast forecast;
    assert_ok(cullis_view_look_ahead(yard.views[BY_SOFTWARE], AHEAD, &forecast));
    assert_true(forecast.objects.count <= kept_count);
    memcpy(listed, kept, sizeof listed);
    for (uint32_t i = 0; i < forecast.objects.count; i++) {
        uint32_t id = forecast.objects.ids[i];
        assert_true(id < yard.index_count && yard.objects[id].exists && !listed[id]);
        listed[id] = true;
    }
    return forecast;
}

/* Plays a path, and returns how many objects appeared. All must have been listed AHEAD frames before. */
static uint32_t assert_foreseen(camera_plan plan, double step, double turn)
{
    static int listed_at[YARD_OBJECTS];
    static bool seen[YARD_OBJECTS];
    uint32_t appeared = 0;
    for (int frame = 1; frame <= 60; frame++) {
        plan.eye[0] += step;
        turn_camera(&plan, turn * frame);
        const cullis_forecast forecast = forecast_after(cull_at(&plan, frame == 1));
        for (uint32_t i = 0; i < yard.index_count; i++) {
            if (frame == 1)
                listed_at[i] = seen[i] = false;
            if (kept[i] && !seen[i] && frame > AHEAD + 2) {
                assert_true(listed_at[i] && listed_at[i] <= frame - AHEAD && listed_at[i] >= frame - 3 * AHEAD);
                appeared++;
            }
            seen[i] |= kept[i];
        }
        for (uint32_t i = 0; i < forecast.objects.count; i++)
            if (!listed_at[forecast.objects.ids[i]])
                listed_at[forecast.objects.ids[i]] = frame;
    }
    return appeared;
}

TEST(what_a_turn_brings_into_view_is_listed_in_time)
{
    for (int i = 0; i < 180; i++)
        yard_add_cube(30 * sinf((float)i * 0.0349f), 0, 30 * cosf((float)i * 0.0349f), 0.2f);
    assert_true(assert_foreseen(plain_camera(640, 100), 0, 1.5) > 30);
}

TEST(what_comes_round_a_corner_is_listed_in_time)
{
    yard_add_wall(-50, 3, -9, 9, -10);
    for (int i = 0; i < 200; i++)
        yard_add_cube((float)i / 4 - 20, 0, -30, 0.1f);
    assert_true(assert_foreseen(plain_camera(640, 100), 0.1, 0) > 30);
}

/* Cubes come into view from the right in the order of their indices. */
TEST(the_list_is_in_order_of_need_and_no_longer_than_the_frames)
{
    for (int i = 0; i < 100; i++)
        yard_add_cube(15 + (float)i, 0, -20, 0.1f);
    camera_plan plan = plain_camera(64, 64);
    cull_at(&plan, false);
    plan.eye[0] += 2;
    uint32_t kept_count = cull_at(&plan, false);
    const cullis_objects coming = forecast_after(kept_count).objects;
    assert_true(kept_count == 8 && coming.count == kept_count);
    for (uint32_t i = 0; i < coming.count; i++)
        assert_int_equal(coming.ids[i], kept_count + i);

    plan.eye[0] += 2;
    assert_in_range(forecast_after(cull_at(&plan, true)).objects.count, 0, 2);
}

TEST(regions_are_listed_as_they_come_into_view_loaded_or_not)
{
    static const double places[][3] = {{45, 0, -20}, {0, 0, -40}, {-60, 0, -20}, {32, 0, -20},
                                       {0, 0, -20},  {0, 0, -9},  {0, 0, -9}};
    cullis_region_id regions[COUNT_OF(places)];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const cullis_region_desc desc = {{places[i][0] + 2e7, 0, places[i][2]},
                                         i == 5 ? NULL : &(cullis_box){{-1, -1, -1}, {1, 1, 1}}};
        assert_ok(cullis_scene_add_region(yard.scene, &desc, &regions[i]));
    }
    assert_ok(cullis_scene_remove_region(yard.scene, regions[6]));
    camera_plan plan = plain_camera(64, 64);
    plan.origin[0] = 2e7;
    cull_at(&plan, false);
    plan.origin[0] += 2;
    const cullis_forecast forecast = forecast_after(cull_at(&plan, false));
    const cullis_region_id wanted[] = {regions[4], regions[1], regions[3], regions[0]};
    assert_int_equal(forecast.region_count, COUNT_OF(wanted));
    assert_memory_equal(forecast.regions, wanted, sizeof wanted);
}

TEST(looking_ahead_changes_no_frame)
{
    static building house;
    static bool plain[YARD_OBJECTS];
    FOR_EACH_TRIAL (dice, 20) {
        random_building(dice, &house);
        const cullis_view_settings settings = {.min_pixels = 4, .hysteresis = 0.5f};
        for (int view = 0; view < 2; view++)
            assert_ok(cullis_view_configure(yard.views[view], &settings));
        camera_plan plan = random_visitor(dice, &house);
        for (int frame = 0; frame < 20; frame++) {
            plan.eye[frame / 10 * 2] += 0.4;
            const cullis_camera camera = make_camera(&plan);
            uint32_t kept_count = yard_keep(yard.views[0], &camera, plain).kept;
            cullis_frame *held = yard_cull(yard.views[BY_SOFTWARE], &camera, kept);
            assert_memory_equal(kept, plain, yard.index_count * sizeof *kept);
            stir_building(dice, &house);
            kept[add_block(&house, 0, 1, 0, 0.2)] = false;
            assert_ok(cullis_scene_commit(yard.scene));
            forecast_after(kept_count);
            const cullis_objects list = cullis_frame_objects(held);
            for (uint32_t i = 0; i < list.count; i++)
                assert_true(plain[list.ids[i]]);
            cullis_frame_release(held);
        }
    }
}

TEST(it_needs_a_cull_and_has_a_limit)
{
    cullis_view *view = yard.views[BY_SOFTWARE];
    cullis_forecast forecast;
    assert_refused(cullis_view_look_ahead(view, 1, &forecast), ORDER, "cullis_view_cull");
    const camera_plan plan = plain_camera(1, 1);
    cullis_camera camera = make_camera(&plan);
    cullis_frame *frame;
    assert_ok(cullis_view_cull(view, &camera, &frame));
    camera.view[0] = 1000;
    assert_ok(cullis_view_cull(view, &camera, &frame));
    assert_refused(cullis_view_look_ahead(view, CULLIS_MAX_LOOK_AHEAD + 1, &forecast), LIMIT, "frames");
    assert_refused(cullis_view_look_ahead(view, 1, NULL), ARGUMENT, "null");
    assert_ok(cullis_view_look_ahead(view, CULLIS_MAX_LOOK_AHEAD, &forecast));
    assert_true(!forecast.objects.count && !forecast.region_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(what_a_turn_brings_into_view_is_listed_in_time),
        WITH_FIXTURE(what_comes_round_a_corner_is_listed_in_time),
        WITH_FIXTURE(the_list_is_in_order_of_need_and_no_longer_than_the_frames),
        WITH_FIXTURE(regions_are_listed_as_they_come_into_view_loaded_or_not),
        WITH_FIXTURE(looking_ahead_changes_no_frame),
        WITH_FIXTURE(it_needs_a_cull_and_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
