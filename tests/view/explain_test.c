/* Explanations of what the CPU decides. */
#include <math.h>

#include "support/clutter.h"
#include "support/yard_building.h"

static bool kept[YARD_OBJECTS];
static uint32_t same_reasons, reasons;

static cullis_frame *cull_plainly(way method)
{
    const camera_plan plan = plain_camera(100, 100);
    const cullis_camera camera = make_camera(&plan);
    return yard_cull(yard.views[method], &camera, kept);
}

static cullis_explanation explain(const cullis_frame *frame, uint32_t object)
{
    cullis_explanation why;
    assert_ok(cullis_frame_explain(frame, object, &why));
    return why;
}

static bool text_has(const cullis_explanation *why, const char *words)
{
    char text[CULLIS_EXPLANATION_SIZE];
    assert_true(cullis_explanation_text(why, text, sizeof text) < sizeof text && !strchr(text, '\n'));
    return strstr(text, words);
}

TEST(each_stage_gives_its_reason)
{
    static const struct {
        cullis_object_desc desc;
        float x, z;
        cullis_reason reason;
        cullis_state state;
        const char *words;
    } cases[] = {
        {{.layers = 1}, 5, -20, CULLIS_KEPT, CULLIS_STATE_VISIBLE, "is drawn (kept)"},
        {{.layers = 1}, NAN, -20, CULLIS_KEPT, CULLIS_STATE_FALLBACK_VISIBLE, "fallback visible"},
        {{.flags = CULLIS_OBJECT_DISABLED}, 5, -20, CULLIS_DROPPED_DISABLED, CULLIS_STATE_UNTESTED, "disabled"},
        {{.layers = 2}, 5, 20, CULLIS_DROPPED_FRUSTUM, CULLIS_STATE_UNTESTED, "outside the frustum"},
        {{.layers = 2}, 5, -60, CULLIS_DROPPED_CELLS, CULLIS_STATE_UNTESTED, "portals"},
        {{.layers = 2, .max_distance = 9}, 5, -20, CULLIS_DROPPED_LAYERS, CULLIS_STATE_UNTESTED, "layers"},
        {{.max_distance = 9, .min_pixels = 50}, 5, -20, CULLIS_DROPPED_DISTANCE, CULLIS_STATE_UNTESTED, "too far"},
        {{.min_pixels = 50}, -5, -20, CULLIS_DROPPED_SIZE, CULLIS_STATE_UNTESTED, "too small"},
        {{.layers = 1}, -5, -20, CULLIS_DROPPED_OCCLUDED, CULLIS_STATE_OCCLUDED, "not drawn (hidden)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const matrix place = translation(cases[i].x, 0, cases[i].z);
        cullis_object_desc desc = cases[i].desc;
        desc.bounds = &(const cullis_box){{-1, -1, -1}, {1, 1, 1}};
        desc.transform = place.m;
        yard_add(desc);
    }
    yard_add_wall(-9, 0, -9, 9, -10);
    cullis_cell_id cell;
    assert_ok(cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){.bounds = {{-30, -30, -30}, {30, 30, 30}}}, &cell));
    yard_configure(BY_SOFTWARE, (cullis_view_settings){.layers = 1});
    const cullis_frame *frame = cull_plainly(BY_SOFTWARE);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const cullis_explanation why = explain(frame, i);
        assert_int_equal(why.reason, cases[i].reason);
        assert_int_equal(why.state, cases[i].state);
        assert_int_equal(why.drawn, kept[i] ? CULLIS_DRAWN : CULLIS_NOT_DRAWN);
        assert_true(text_has(&why, cases[i].words));
    }
}

TEST(an_explanation_tells_where_the_object_is_and_what_hid_it)
{
    yard_reset((const double[]){1e7, 0, 0});
    yard_add_region(0, 0, 0);
    const cullis_region_id region = yard_add_region(0, 0, -20);
    cullis_cell_id cell;
    assert_ok(cullis_scene_add_cell(yard.scene, &(cullis_cell_desc){{{0, -9, -9}, {9, 9, 9}}, NULL, region}, &cell));
    const cullis_box bounds = {{-1, -2, -1}, {1, 2, 1}};
    const cullis_mesh_id coarse = yard_add_mesh((cullis_mesh_desc){.bounds = &bounds}, NULL, NULL);
    const cullis_mesh_desc fine = {.bounds = &bounds, .coarser = coarse, .coarser_distance = 15};
    const matrix place = translation(5, 0, -21);
    uint32_t object = yard_add((cullis_object_desc){yard_add_mesh(fine, NULL, NULL), place.m, .region = region});
    yard_add_wall(-9, 9, -9, 9, -10);
    camera_plan plan = plain_camera(100, 100);
    plan.origin[0] = 1e7;
    const cullis_camera camera = make_camera(&plan);
    cullis_frame_release(yard_cull(yard.views[BY_SOFTWARE], &camera, kept));

    const cullis_explanation why = explain(yard_cull(yard.views[BY_SOFTWARE], &camera, kept), object);
    assert_true(why.object == object && why.frame == 2 && why.method == CULLIS_METHOD_SOFTWARE);
    assert_memory_equal(&why.region, &region, sizeof region);
    assert_memory_equal(&why.cell, &cell, sizeof cell);
    assert_true(why.in_frustum && why.in_cells && why.lod == 1 && fabs(why.distance - sqrt(416)) < 0.01);
    assert_true(why.centre[0] == 1e7 + 5 && why.centre[2] == -21 && why.axes[1][1] == 2 && why.axes[1][0] == 0);
    assert_true(why.min[0] == 59 && why.min[1] >= 44 && why.max[0] >= 65 && why.max[0] <= 66 && why.max[1] <= 56);
    assert_true(why.evidence == CULLIS_EVIDENCE_SOFTWARE && !why.evidence_age);
    assert_true(fabsf(why.nearest - 20) < 0.01f && fabsf(why.farthest_occluder - 10) < 0.01f);
    assert_true(text_has(&why, "frame 2, software: object 0") && text_has(&why, "region 1; cell 0") &&
                text_has(&why, "LOD 1"));
}

static void compare_with_one(void *user, const cullis_explanation *of_all)
{
    const cullis_explanation *of_one = (const cullis_explanation *)user + of_all->object;
    assert_true(of_all->drawn == of_one->drawn && of_all->lod == of_one->lod && of_all->distance == of_one->distance);
    assert_memory_equal(of_all->min, of_one->min, sizeof of_all->min);
    /* A walk also tests the boxes around an object's. */
    assert_true(of_all->reason == of_one->reason || of_all->reason == CULLIS_DROPPED_FRUSTUM ||
                of_all->reason == CULLIS_DROPPED_CELLS);
    same_reasons += of_all->reason == of_one->reason;
}

static void assert_explanations_agree(uint32_t *dice, const camera_plan *plan)
{
    static cullis_explanation all[1024];
    assert_true(yard.index_count <= COUNT_OF(all));
    camera_plan beside = *plan;
    beside.eye[0] += plan->near_plane;
    const cullis_camera other = make_camera(&beside);
    cullis_camera camera = make_camera(plan);
    camera.other_eye = one_in(dice, 4) ? &other : NULL;
    camera.shadow_for = one_in(dice, 8) ? &other : NULL;
    const cullis_view_settings settings = {.min_pixels = (float)random_below(dice, 3)};
    for (way method = BY_FRUSTUM; method <= BY_SOFTWARE; method++) {
        yard_configure(method, settings);
        cullis_frame *frame = yard_cull(yard.views[method], &camera, kept);
        size_t allocations = yard.heap.allocations;
        for (uint32_t i = 0; i < yard.index_count; i++) {
            const cullis_explanation why = all[i] = explain(frame, i);
            assert_int_equal(why.reason == CULLIS_KEPT, kept[i]);
            assert_int_equal(why.drawn == CULLIS_DRAWN, kept[i]);
            assert_true(!kept[i] || (why.in_frustum && why.in_cells));
            assert_true(why.min[0] <= why.max[0] && why.max[0] <= plan->width && why.max[1] <= plan->height);
            assert_true(why.reason != CULLIS_DROPPED_OCCLUDED || method == BY_SOFTWARE);
            assert_false(text_has(&why, "?") || text_has(&why, "nan"));
        }
        assert_int_equal(yard.heap.allocations, allocations);
        assert_ok(cullis_frame_explain_all(frame, compare_with_one, all));
        reasons += yard.index_count;
        cullis_frame_release(frame);
    }
}

TEST(explanations_agree_with_the_frame_in_any_scene)
{
    static clutter things;
    static building house;
    FOR_EACH_TRIAL (dice, 200) {
        camera_plan plan = random_camera(dice);
        begin_clutter(dice, &things, &plan, 60);
        assert_explanations_agree(dice, &plan);
        random_building(dice, &house);
        plan = random_visitor(dice, &house);
        assert_explanations_agree(dice, &plan);
    }
    assert_true(same_reasons > 0.999 * reasons);
}

TEST(only_the_newest_frame_and_objects_that_exist_are_explained)
{
    uint32_t object = yard_add_cube(0, 0, -5, 1), removed = yard_add_cube(0, 0, -5, 1);
    yard_remove(removed);
    cullis_explanation why;
    cullis_frame *older = cull_plainly(BY_FRUSTUM), *newer = cull_plainly(BY_FRUSTUM);
    assert_refused(cullis_frame_explain(older, object, &why), ORDER, "older");
    assert_refused(cullis_frame_explain(newer, removed, &why), ARGUMENT, "object");
    assert_refused(cullis_frame_explain(newer, UINT32_MAX, &why), ARGUMENT, "object");
    assert_refused(cullis_frame_explain(newer, object, NULL), ARGUMENT, "null");
    yard_remove(object);
    assert_int_equal(explain(newer, object).reason, CULLIS_KEPT);
    assert_ok(cullis_scene_commit(yard.scene));
    assert_refused(cullis_frame_explain(newer, object, &why), ORDER, "commit");
    cullis_frame_release(newer = cull_plainly(BY_FRUSTUM));
    assert_refused(cullis_frame_explain(newer, object, &why), ORDER, "released");
}

TEST(the_longest_text_fits_and_is_cut_short_as_snprintf_would)
{
    cullis_explanation why;
    memset(&why, 0xfe, sizeof why);
    why.in_frustum = why.in_cells = true;
    assert_true(text_has(&why, "?"));
    why.method = CULLIS_METHOD_SOFTWARE;
    why.reason = CULLIS_DROPPED_CELLS;
    why.evidence = CULLIS_EVIDENCE_PYRAMID;
    why.state = CULLIS_STATE_FALLBACK_VISIBLE;
    why.drawn = CULLIS_DRAWN_IF_UNCOVERED;
    char whole[CULLIS_EXPLANATION_SIZE], part[CULLIS_EXPLANATION_SIZE + 1];
    size_t length = cullis_explanation_text(&why, whole, sizeof whole);
    assert_true(length == strlen(whole) && length == cullis_explanation_text(&why, NULL, 0));
    for (size_t size = 0; size <= length + 1; size++) {
        memset(part, '#', sizeof part);
        assert_int_equal(cullis_explanation_text(&why, part, size), length);
        assert_true(part[size] == '#' && (!size || (strlen(part) == size - 1 && strncmp(part, whole, size - 1) == 0)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(each_stage_gives_its_reason),
        WITH_FIXTURE(an_explanation_tells_where_the_object_is_and_what_hid_it),
        WITH_FIXTURE(explanations_agree_with_the_frame_in_any_scene),
        WITH_FIXTURE(only_the_newest_frame_and_objects_that_exist_are_explained),
        WITH_FIXTURE(the_longest_text_fits_and_is_cut_short_as_snprintf_would),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
