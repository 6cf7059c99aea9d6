/* When `auto` uses occlusion, what profiles change, and the counters of each stage. */
#include "support/yard_building.h"

enum { CUBES = 200 };

static bool kept[YARD_OBJECTS];
static cullis_camera camera;

/* A row of cubes from x = -10 to 10, and a wall that hides the first `hidden` of them. */
static uint32_t build_street(uint32_t hidden)
{
    const camera_plan plan = plain_camera(1000, 100);
    camera = make_camera(&plan);
    for (uint32_t i = 0; i < CUBES; i++)
        yard_add_cube((float)i / 10 - 9.95f, 0, -20, 0.01f);
    return yard_add_wall(-20, (float)hidden / 20 - 5, -5, 5, -10);
}

static void use_auto(void)
{
    assert_ok(cullis_view_configure(yard.views[BY_SOFTWARE], &(cullis_view_settings){0}));
}

static cullis_frame_counters next_frame(void)
{
    return yard_keep(yard.views[BY_SOFTWARE], &camera, kept);
}

static uint32_t frames_with_occlusion(uint32_t frame_count)
{
    uint32_t count = 0;
    while (frame_count--) {
        const cullis_frame_counters counters = next_frame();
        assert_int_equal(counters.method == CULLIS_METHOD_SOFTWARE, counters.occluder_quads > 0);
        count += counters.occluder_quads > 0;
    }
    return count;
}

TEST(auto_backs_off_just_where_under_a_tenth_is_culled)
{
    for (uint32_t hidden = 0; hidden <= 30; hidden += 6) {
        yard_reset(NULL);
        build_street(hidden);
        assert_int_equal(next_frame().kept, CUBES + 1 - hidden);
        use_auto();
        frames_with_occlusion(10);
        if (hidden < CUBES / 10)
            assert_in_range(frames_with_occlusion(100), 1, 9);
        else
            assert_int_equal(frames_with_occlusion(100), 100);
    }
}

TEST(auto_recovers_within_30_frames_and_at_once_after_a_cut)
{
    uint32_t wall = build_street(0);
    use_auto();
    for (uint32_t flight = 10; flight < 50; flight++) {
        yard_move(wall, translation(0, 0, 0));
        assert_true(frames_with_occlusion(flight) < 10);
        yard_move(wall, translation(10, 0, 0));
        camera.cut = flight % 4 == 0;
        frames_with_occlusion(camera.cut ? 1 : 29);
        camera.cut = false;
        assert_true(frames_with_occlusion(5) == 5 && next_frame().kept == 1);
    }
}

TEST(auto_backs_off_on_a_tiny_scene_however_much_is_hidden)
{
    const camera_plan plan = plain_camera(64, 64);
    const matrix behind = translation(0, 0, -20);
    camera = make_camera(&plan);
    yard_add_wall(-9, 9, -9, 9, -5);
    const cullis_object_desc block = {.mesh = yard_add_block_mesh(false), .transform = behind.m};
    for (int i = 0; i < 10; i++)
        yard_add(block);
    use_auto();
    frames_with_occlusion(10);
    assert_in_range(frames_with_occlusion(100), 1, 9);
    for (int i = 0; i < 100; i++)
        yard_add(block);
    frames_with_occlusion(30);
    assert_int_equal(frames_with_occlusion(100), 100);
}

TEST(what_distance_or_layers_drop_is_no_reason_to_keep_occlusion_on)
{
    build_street(0);
    for (int i = 0; i < CUBES; i++) {
        const cullis_box bounds = {{(float)i / 10 - 10, 0, -21}, {(float)i / 10 - 9.9f, 0.1f, -20}};
        yard_add((cullis_object_desc){.bounds = &bounds, .max_distance = 5});
    }
    use_auto();
    frames_with_occlusion(10);
    assert_in_range(frames_with_occlusion(100), 1, 9);
}

TEST(profiles_choose_occluders_unless_the_effort_is_given)
{
    const camera_plan plan = plain_camera(1000, 1000);
    camera = make_camera(&plan);
    const cullis_mesh_id block = yard_add_block_mesh(false);
    for (int i = 0; i < 40; i++) {
        matrix place = translation((float)(i % 8 * 6 - 21), (float)(i % 5 * 6 - 12), -50);
        place.m[0] = place.m[5] = place.m[10] = 0.05f + (float)(i * i) / 1000;
        yard_add((cullis_object_desc){.mesh = block, .transform = place.m});
    }
    uint32_t street = next_frame().occluder_quads;
    cullis_profile profile = CULLIS_PROFILE_AERIAL;
    for (; profile <= CULLIS_PROFILE_INDOOR; profile++) {
        yard_configure(BY_SOFTWARE, (cullis_view_settings){.profile = profile});
        uint32_t quads = next_frame().occluder_quads;
        assert_true(quads && (profile == CULLIS_PROFILE_AERIAL ? quads < street : quads != street));
        yard_configure(BY_SOFTWARE, (cullis_view_settings){.profile = profile, .effort = 1});
        assert_int_equal(next_frame().occluder_quads, street);
    }
    const cullis_view_settings unknown = {.profile = profile};
    assert_refused(cullis_view_configure(yard.views[BY_SOFTWARE], &unknown), ARGUMENT, "profile");
}

TEST(statistics_count_what_each_stage_leaves_and_change_no_frame)
{
    static building house;
    static bool plain[YARD_OBJECTS];
    FOR_EACH_TRIAL (dice, 50) {
        random_building(dice, &house);
        const camera_plan plan = random_visitor(dice, &house);
        camera = make_camera(&plan);
        const cullis_view_settings stages[] = {{.ignore_cells = true}, {0}, {.min_pixels = 3, .hysteresis = 1e-6f}};
        uint32_t left[COUNT_OF(stages)];
        for (size_t i = 0; i < COUNT_OF(stages); i++) {
            yard_configure(BY_FRUSTUM, stages[i]);
            left[i] = yard_keep(yard.views[BY_FRUSTUM], &camera, kept).kept;
        }
        cullis_view_settings settings = stages[2];
        yard_configure(BY_SOFTWARE, settings);
        const cullis_stage_counters unasked = yard_keep(yard.views[BY_SOFTWARE], &camera, plain).stages;
        assert_true(!unasked.in_frustum && !unasked.triangles_kept && unasked.cull_ms == 0);
        settings.statistics = true;
        yard_configure(BY_SOFTWARE, settings);
        const cullis_frame_counters counters = next_frame();
        const cullis_stage_counters *counted = &counters.stages;
        assert_memory_equal(kept, plain, yard.index_count * sizeof *kept);
        assert_true(counted->in_frustum == left[0] && counted->in_cells == left[1] && counted->in_range == left[2]);
        assert_true(counted->triangles_in_range == 12 * left[2] && counted->triangles_kept == 12 * counters.kept);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(auto_backs_off_just_where_under_a_tenth_is_culled),
        WITH_FIXTURE(auto_recovers_within_30_frames_and_at_once_after_a_cut),
        WITH_FIXTURE(auto_backs_off_on_a_tiny_scene_however_much_is_hidden),
        WITH_FIXTURE(what_distance_or_layers_drop_is_no_reason_to_keep_occlusion_on),
        WITH_FIXTURE(profiles_choose_occluders_unless_the_effort_is_given),
        WITH_FIXTURE(statistics_count_what_each_stage_leaves_and_change_no_frame),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
