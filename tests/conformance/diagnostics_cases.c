/* Explanations and counters of the methods that run on the GPU. */
#include <math.h>

#include "play.h"

enum { SETTLE = 4, WALL = 0, HIDDEN, SEEN, GLASS, OBJECTS, CRATE_MESH = 1 };

static const cullis_box crate = {{-1, -1, -1}, {1, 1, 1}};

static cullis_explanation why[MAX_OBJECTS];

static void explain_all(const cullis_frame *frame)
{
    for (uint32_t i = 0; studio.objects[i].id.generation; i++)
        assert_ok(cullis_frame_explain(frame, i, &why[i]));
}

/* A wall at 10 hides the left half. */
static void add_scene(uint32_t cluster_size)
{
    studio_add_wall(-20, 0, -20, 20, -10);
    studio_add_box_mesh(crate, cluster_size);
    studio_add(CRATE_MESH, translation(-10, 0, -20));
    studio_add(CRATE_MESH, translation(10, 0, -20));
    studio_add_as(CRATE_MESH, translation(-10, 5, -20), (cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED});
}

static uint32_t dispatches_in_a_frame(void)
{
    spy.dispatches = 0;
    studio_play(1);
    return spy.dispatches;
}

TEST(hzb_explains_from_a_pyramid_once_asked_and_stops_when_no_longer)
{
    NEEDS(has_compute());
    for (int way = 0; way < 2; way++) {
        studio_reset();
        camera_plan plan = plain_camera(WIDTH, HEIGHT);
        plan.conventions = way ? REVERSED_Z | FLIPPED_Y : MINUS_ONE_TO_ONE;
        studio_aim(&plan);
        add_scene(way ? 2 : 0);
        studio_play(SETTLE);
        uint32_t unasked = dispatches_in_a_frame();
        studio.inspect = explain_all;
        studio_play(2);
        assert_true(why[HIDDEN].state == CULLIS_STATE_PENDING && why[HIDDEN].evidence == CULLIS_EVIDENCE_NONE);
        assert_int_equal(dispatches_in_a_frame(), unasked + 1);
        for (uint32_t i = HIDDEN; i < OBJECTS; i++) {
            assert_true(why[i].evidence == CULLIS_EVIDENCE_PYRAMID && why[i].evidence_age == 1);
            assert_int_equal(why[i].state, i == SEEN ? CULLIS_STATE_VISIBLE : CULLIS_STATE_OCCLUDED);
            assert_true((why[i].drawn_then == CULLIS_DRAWN) == (i == SEEN) && why[i].pyramid_level == 2);
            assert_true(i == SEEN ? isinf(why[i].farthest_occluder) : fabsf(why[i].farthest_occluder - 10) < 0.01f);
        }

        spy.holds_fences = true;
        studio_play(2);
        assert_true(why[HIDDEN].state == CULLIS_STATE_OCCLUDED && why[HIDDEN].evidence_age == 3);
        spy.holds_fences = false;
        studio_change(SEEN, CRATE_MESH, translation(-5, 0, -20), (cullis_object_desc){0});
        studio_play(1);
        assert_true(why[SEEN].state == CULLIS_STATE_PENDING && why[HIDDEN].state == CULLIS_STATE_OCCLUDED);
        studio_play(1); /* it was hidden, but drawn early for having been visible */
        assert_true(why[SEEN].state == CULLIS_STATE_OCCLUDED && why[SEEN].drawn_then == CULLIS_DRAWN);
        studio.camera.cut = true;
        studio_play(1);
        assert_int_equal(why[HIDDEN].state, CULLIS_STATE_PENDING);

        studio.inspect = NULL;
        studio_play(16);
        assert_int_equal(dispatches_in_a_frame(), unasked);
    }
}

TEST(hzb_explains_its_own_rulings_and_capacity_for_16_objects_at_a_time)
{
    NEEDS(has_compute());
    studio_configure((cullis_view_settings){.batch_capacity = 10});
    uint32_t mesh = studio_add_box_mesh(crate, 0);
    studio_add_as(mesh, translation(0, 20, -60), (cullis_object_desc){.max_distance = 50});
    for (uint32_t i = 1; i < 20; i++)
        studio_add(mesh, translation(3 * (float)i, 0, -80));
    studio_draw(studio_cull());
    /* Back within the hysteresis, where only the GPU knows that it had been too far. */
    studio_change(0, mesh, translation(0, 0, -52), (cullis_object_desc){.max_distance = 50});
    studio.inspect = explain_all;
    for (int frame = 0; frame < SETTLE; frame++)
        studio_draw(studio_cull());
    assert_true(why[0].reason == CULLIS_DROPPED_DISTANCE && !studio_triangles_of(0));
    for (uint32_t i = 1; i < 16; i++)
        assert_int_equal(why[i].reason, studio_triangles_of(i) ? CULLIS_KEPT : CULLIS_DROPPED_CAPACITY);
    assert_true(why[15].reason == CULLIS_DROPPED_CAPACITY && why[16].state == CULLIS_STATE_FALLBACK_VISIBLE);
}

TEST(queries_explain_from_their_samples)
{
    NEEDS(has_queries());
    studio.inspect = explain_all;
    for (int lagged = !traits.expected.conditions; lagged < 2; lagged++) {
        studio_reset();
        studio_configure((cullis_view_settings){CULLIS_METHOD_QUERIES, .queries = {.cost = 1, .lagged = lagged}});
        add_scene(0);
        studio_play(1);
        assert_true(why[HIDDEN].state == CULLIS_STATE_PENDING && why[HIDDEN].drawn == CULLIS_DRAWN);
        studio_play(SETTLE);
        assert_true(why[HIDDEN].state == CULLIS_STATE_OCCLUDED && why[HIDDEN].evidence == CULLIS_EVIDENCE_QUERY);
        assert_true(why[HIDDEN].evidence_age == 1 && why[HIDDEN].samples == 0);
        assert_int_equal(why[HIDDEN].drawn, lagged ? CULLIS_NOT_DRAWN : CULLIS_DRAWN_IF_UNCOVERED);
        assert_true(why[SEEN].state == CULLIS_STATE_VISIBLE && why[SEEN].samples && why[SEEN].drawn == CULLIS_DRAWN);
    }
}

TEST(every_method_counts_what_it_saves_and_is_timed_only_with_statistics)
{
    for (cullis_method method = CULLIS_METHOD_FRUSTUM; method <= CULLIS_METHOD_HZB; method++) {
        if (!studio_can_use(method))
            continue;
        cullis_view_settings settings = {method, .queries = {.cost = 1, .lagged = !traits.expected.conditions}};
        studio_reset();
        add_scene(0);
        studio_configure(settings);
        studio_play(SETTLE);
        const cullis_stage_counters *stages = &studio.counters.stages;
        assert_true(!stages->gpu_age && !stages->draws_saved && !stages->proxy_vertices);
        settings.statistics = true;
        studio_configure(settings);
        studio_play(2);
        assert_int_equal(stages->draws_saved, method == CULLIS_METHOD_FRUSTUM ? 0 : 2);
        assert_int_equal(stages->triangles_saved, 12 * stages->draws_saved);
        assert_int_equal(stages->proxy_vertices, 8 * studio.counters.proxies);
        assert_int_equal(stages->gpu_age, traits.expected.timers);
        float gpu_ms = stages->gpu_prepare_ms + stages->gpu_early_ms + stages->gpu_test_ms + stages->gpu_resolve_ms;
        assert_int_equal(gpu_ms > 0, traits.expected.timers);
    }
}

TEST(timing_goes_on_after_a_frame_that_is_never_resolved)
{
    NEEDS(traits.expected.timers);
    add_scene(0);
    studio_configure((cullis_view_settings){CULLIS_METHOD_FRUSTUM, .statistics = true});
    cullis_frame *frame = studio_cull();
    assert_ok(cullis_frame_prepare(frame, host_begin_commands()));
    host_submit();
    cullis_frame_release(frame);
    studio_play(2);
    assert_int_equal(studio.counters.stages.gpu_age, 0);
    studio_play(12);
    assert_int_equal(studio.counters.stages.gpu_age, 1);
}

TEST(proxy_pixels_are_those_within_the_viewport)
{
    NEEDS(has_queries());
    camera_plan plan = plain_camera(WIDTH, HEIGHT);
    plan.orthographic = true;
    plan.half_size[0] = WIDTH / 2.0;
    plan.half_size[1] = HEIGHT / 2.0;
    studio_aim(&plan);
    studio_configure(
        (cullis_view_settings){CULLIS_METHOD_QUERIES, .queries = {.cost = 1, .lagged = true}, .statistics = true});
    studio_add_wall(0, 500, -10, 10, -10);
    studio_play(1);
    /* It is grown by 1.125 pixels on each side. */
    assert_true(studio.counters.proxies == 1 && studio.counters.stages.proxy_pixels == (uint64_t)(49.125 * 22.25));
}

static const struct CMUnitTest cases[] = {
    CASE(hzb_explains_from_a_pyramid_once_asked_and_stops_when_no_longer),
    CASE(hzb_explains_its_own_rulings_and_capacity_for_16_objects_at_a_time),
    CASE(queries_explain_from_their_samples),
    CASE(every_method_counts_what_it_saves_and_is_timed_only_with_statistics),
    CASE(timing_goes_on_after_a_frame_that_is_never_resolved),
    CASE(proxy_pixels_are_those_within_the_viewport),
};
const suite diagnostics_suite = {"diagnostics", cases, COUNT_OF(cases), NULL};
