/* What `hzb` decides on the GPU besides occlusion: regions, layers, limits and LODs. The CPU's stages are the judge. */
#include "play.h"
#include "support/trials.h"

enum { SETTLE = 3 };

static const cullis_box crate = {{-0.2f, -0.2f, -0.2f}, {0.2f, 0.2f, 0.2f}};
static const double FAR_AWAY[3] = {2e7 + 0.37, -1.3e7, 0.7e7 + 0.23}; /* between floats */

static cullis_view *judge;

static void appoint_judge(cullis_view_settings settings)
{
    studio_configure(settings);
    settings.method = CULLIS_METHOD_FRUSTUM;
    const cullis_view_desc desc = {.settings = settings, .drawing = CULLIS_DRAWING_INDIRECT, .backend = studio.backend};
    assert_ok(cullis_view_create(studio.scene, &desc, &judge));
}

/* By object, 1 + its LOD, or 0 if it is not drawn. */
static void draw_with(cullis_view *view, uint8_t drawn[MAX_OBJECTS])
{
    cullis_view *own = studio.view;
    studio.view = view;
    studio_draw(studio_cull());
    studio.view = own;
    assert_false(studio.counters.untested || studio.counters.degraded);
    memset(drawn, 0, MAX_OBJECTS);
    for (const piece *one = studio.pieces; one < studio.pieces + studio.piece_count; one++)
        drawn[one->object] = (uint8_t)(1 + studio.objects[one->object].lod);
}

static void assert_judge_agrees(uint8_t drawn[MAX_OBJECTS])
{
    uint8_t expected[MAX_OBJECTS];
    draw_with(judge, expected);
    draw_with(studio.view, drawn);
    assert_memory_equal(drawn, expected, MAX_OBJECTS);
}

/* What is added next is in the region, yet is drawn where its transform says from FAR_AWAY. */
static cullis_object_desc enter_far_region(float offset)
{
    cullis_region_desc region = {0};
    cullis_object_desc desc = {0};
    for (int axis = 0; axis < 3; axis++) {
        region.origin[axis] = FAR_AWAY[axis] + offset;
        studio.shift[axis] = -offset;
        studio.camera.origin[axis] = FAR_AWAY[axis];
    }
    assert_ok(cullis_scene_add_region(studio.scene, &region, &desc.region));
    return desc;
}

TEST(a_region_20000_km_away_culls_to_the_centimetre)
{
    uint32_t panel = studio_add_box_mesh((cullis_box){{-20, -20, 0}, {0, 20, 0}}, 0);
    uint32_t tile = studio_add_box_mesh((cullis_box){{-0.2f, -0.2f, 0}, {0.2f, 0.2f, 0}}, 2);
    const cullis_object_desc walls = enter_far_region(8);
    studio_add_as(panel, translation(0, 0, -10), walls);
    for (uint32_t i = 0; i < 8; i++) {
        cullis_object_desc desc = enter_far_region(3 * (float)i - 16);
        desc.flags = i & 2 ? CULLIS_OBJECT_BLENDED : 0;
        studio_add_as(tile, translation(-1 - (float)i, 0, i & 1 ? -9.99f : -10.01f), desc);
    }
    studio_play(SETTLE);
    for (uint32_t i = 0; i < 8; i++)
        assert_int_equal(studio_triangles_of(1 + i) > 0, i & 1);
    /* From far to near. */
    assert_true(studio.pieces[studio.piece_count - 2].object == 8 && studio.pieces[studio.piece_count - 1].object == 4);

    assert_ok(cullis_scene_remove_region(studio.scene, walls.region));
    studio.objects[0] = (studio_object){0};
    studio_add_as(tile, translation(1, 0, -5), enter_far_region(-40)); /* another origin under the same index */
    studio_play(1);
    for (uint32_t i = 1; i <= 9; i++)
        assert_true(studio_triangles_of(i) > 0);
}

/* Three LODs that switch at 50 and 70. The second is a metre to the side, and only it is drawn whole. */
static uint32_t add_lods(void)
{
    static test_mesh mesh;
    uint32_t lod = studio_add_box_mesh(crate, 4);
    for (int i = 1; i >= 0; i--) {
        clear_mesh(&mesh);
        append_wall(&mesh, (float)i - 0.5f, (float)i + 0.5f, -0.5f, 0.5f, 0.2f, 3 - (uint32_t)i);
        lod = studio_add_finer_mesh(&mesh, i ? 0 : 2, lod, i ? 70 : 50);
    }
    return lod;
}

static void stand_at(double z)
{
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.eye[2] = z;
    studio_aim(&plan);
}

TEST(case_29_exactly_one_lod_is_drawn_and_a_wobble_switches_at_most_once)
{
    uint8_t drawn[MAX_OBJECTS];
    studio_add(add_lods(), translation(0, 0, 0));
    appoint_judge((cullis_view_settings){0});
    for (int step = 0; step <= 10; step++) {
        uint32_t switches = 0, last = 0;
        for (int wobble = 0; wobble < 4; wobble++) {
            stand_at(45.3 + step + wobble % 2);
            assert_judge_agrees(drawn);
            assert_true(drawn[0] == 1 || drawn[0] == 2);
            assert_int_equal(studio_triangles_of(0), drawn[0] == 1 ? 18 : 8);
            switches += wobble && drawn[0] != last;
            last = drawn[0];
        }
        assert_true(switches <= 1);
        assert_true(step > 0 || last == 1);
        assert_true(step < 10 || last == 2);
    }
    /* The CPU looks at no object, so it sends no mask: the upload is that of an empty scene. */
    spy.uploaded_bytes = 0;
    studio_play(1);
    size_t ruled_bytes = spy.uploaded_bytes;
    studio_remove(0);
    studio_play(1);
    spy.uploaded_bytes = 0;
    studio_play(1);
    assert_int_equal(ruled_bytes, spy.uploaded_bytes);
    cullis_view_destroy(judge);
}

static void check_listed_lods(const cullis_frame *frame)
{
    for (const piece *one = studio.pieces; one < studio.pieces + studio.piece_count; one++)
        if (cullis_frame_objects(frame).count || one->phase == CULLIS_BLENDED)
            assert_int_equal(cullis_frame_lod(frame, one->object), studio.objects[one->object].lod);
}

TEST(layers_limits_lods_and_capacity_are_those_of_the_cpu)
{
    uint32_t tally[4] = {0};
    studio.no_depth = true; /* so that nothing is hidden */
    studio.inspect = check_listed_lods;
    FOR_EACH_TRIAL (dice, 16) {
        uint32_t round = random_below(dice, 12);
        camera_plan plan = plain_camera(WIDTH, HEIGHT);
        plan.orthographic = round % 4 == 3;
        plan.half_size[0] = plan.half_size[1] = plan.orthographic ? 40 : 1;
        studio_reset();
        uint32_t mesh = add_lods();
        for (uint32_t i = 0; i < 60; i++) {
            double at[3];
            random_vector(dice, 10, at);
            cullis_object_desc desc = enter_far_region((float)random_below(dice, 9));
            desc.flags = one_in(dice, 5) ? CULLIS_OBJECT_BLENDED : 0;
            desc.layers = random_below(dice, 8);
            desc.max_distance = one_in(dice, 3) ? 60 : 0;
            desc.min_pixels = one_in(dice, 3) ? 2 : 0;
            desc.lod_scale = one_in(dice, 3) ? 0.8f : 0;
            studio_add_as(mesh, translation((float)at[0], (float)at[1], 3 * (float)at[2] - 55), desc);
        }
        appoint_judge((cullis_view_settings){.layers = 3,
                                             .distance_scale = one_in(dice, 2) ? 0.9f : 0,
                                             .min_pixels = one_in(dice, 2) ? 1.5f : 0,
                                             .hysteresis = 0.1f,
                                             .batch_capacity = round % 3 == 1 ? 20 : 0,
                                             .read_back = round % 3 == 2});
        memset(studio.shift, 0, sizeof studio.shift);
        memcpy(plan.origin, FAR_AWAY, sizeof plan.origin);
        for (int frame = 0; frame < 6; frame++) {
            uint8_t drawn[MAX_OBJECTS];
            plan.eye[2] += random_real(dice, -4, 4); /* the CPU does not see an object jump past its limit */
            studio_aim(&plan);
            assert_judge_agrees(drawn);
            for (uint32_t i = 0; i < 60; i++)
                tally[drawn[i]]++;
        }
        cullis_view_destroy(judge);
    }
    assert_true(tally[0] && tally[1] && tally[2] && tally[3]);
}

static const struct CMUnitTest cases[] = {
    CASE(a_region_20000_km_away_culls_to_the_centimetre),
    CASE(case_29_exactly_one_lod_is_drawn_and_a_wobble_switches_at_most_once),
    CASE(layers_limits_lods_and_capacity_are_those_of_the_cpu),
};
const suite hzb_rule_suite = {"hzb_rule", cases, COUNT_OF(cases), has_compute};
