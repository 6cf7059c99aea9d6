/* Kinds of bad input that run across the API. Each part's own suite has the values that only it can refuse. */
#include <math.h>

#include "support/meshes.h"
#include "view/stage.h"

static const cullis_box UNIT = {{0, 0, 0}, {1, 1, 1}};
static const float DOOR[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

#define assert_named(call, words) assert_fails_with(&stage.heap, call, ARGUMENT, words)

TEST(every_call_refuses_a_null_instance)
{
    const cullis_object_desc object = {.bounds = &UNIT};
    const cullis_chunk_position position = {0};
    const cullis_triangles triangles = {0};
    const cullis_result results[] = {
        cullis_scene_add_mesh(NULL, &(cullis_mesh_desc){.bounds = &UNIT}, &(cullis_mesh_id){0}),
        cullis_scene_remove_mesh(NULL, stage.meshes[0]),
        cullis_scene_add_object(NULL, &object, NULL),
        cullis_scene_move_object(NULL, (cullis_object_id){0}, translation(0, 0, 0).m),
        cullis_scene_change_object(NULL, (cullis_object_id){0}, &object),
        cullis_scene_remove_object(NULL, (cullis_object_id){0}),
        cullis_scene_add_region(NULL, &(cullis_region_desc){0}, &(cullis_region_id){0}),
        cullis_scene_unload_region(NULL, (cullis_region_id){0}),
        cullis_scene_remove_region(NULL, (cullis_region_id){0}),
        cullis_scene_add_cell(NULL, &(cullis_cell_desc){.bounds = UNIT}, &(cullis_cell_id){0}),
        cullis_scene_remove_cell(NULL, (cullis_cell_id){0}),
        cullis_scene_add_portal(NULL, &(cullis_portal_desc){.opening = {DOOR, 3}}, NULL),
        cullis_scene_remove_portal(NULL, (cullis_portal_id){0}),
        cullis_scene_set_portal_open(NULL, (cullis_portal_id){0}, true),
        cullis_scene_use_blocks(NULL, &(cullis_blocks_desc){0}),
        cullis_scene_set_chunk(NULL, position, &(cullis_chunk_blocks){0}, NULL),
        cullis_scene_remove_chunk(NULL, position),
        cullis_scene_set_block(NULL, 0, 0, 0, 0),
        cullis_scene_set_chunk_meshed(NULL, position, 0, NULL),
        cullis_scene_commit(NULL),
        cullis_view_create(NULL, NULL, &(cullis_view *){NULL}),
        cullis_view_configure(NULL, &(cullis_view_settings){0}),
        cullis_view_add_occluder(NULL, &triangles, NULL, false),
        cullis_view_cull(NULL, &stage.camera, &(cullis_frame *){NULL}),
        cullis_view_look_ahead(NULL, 1, &(cullis_forecast){0}),
        cullis_frame_prepare(NULL, NULL),
        cullis_frame_draw(NULL, CULLIS_EARLY, &(cullis_drawer){0}),
        cullis_frame_spans(NULL, CULLIS_EARLY, &(cullis_spans){0}),
        cullis_frame_begin_condition(NULL, 0, NULL),
        cullis_frame_end_condition(NULL, 0, NULL),
        cullis_frame_test(NULL, NULL, NULL),
        cullis_frame_resolve(NULL, NULL),
        cullis_frame_explain(NULL, 0, &(cullis_explanation){0}),
        cullis_frame_explain_all(NULL, NULL, NULL),
        cullis_debug_lines(NULL, 0, &(cullis_line_drawer){0}),
        cullis_debug_software_depth(NULL, &(float){0}),
        cullis_debug_block_depth(NULL, &(float){0}),
        cullis_debug_pyramid_depth(NULL, NULL, 0, &(float){0}),
        cullis_tracker_update(NULL, NULL, 0, &(cullis_events){0}),
        cullis_pyramid_create(NULL, &(cullis_pyramid *){NULL}),
        cullis_pyramid_build(NULL, NULL, &stage.camera, &(cullis_depth_image){0}, &(cullis_handle){0}),
        cullis_occluder_create(NULL, &(cullis_occluder *){NULL}),
        cullis_depth_clear(NULL, &stage.camera),
        cullis_depth_draw_triangles(NULL, &triangles, NULL, false),
        cullis_depth_draw_occluder(NULL, NULL, NULL),
        cullis_depth_test_boxes(NULL, &(cullis_boxes){0}, NULL),
        cullis_depth_test_rects(NULL, NULL, 0, NULL),
        cullis_depth_test_triangles(NULL, &triangles, NULL, NULL),
        cullis_depth_read(NULL, &(float){0}),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        assert_int_equal(results[i], CULLIS_ERROR_ARGUMENT);
}

TEST(a_call_without_a_result_takes_a_null_instance_for_an_empty_one)
{
    cullis_scene_destroy(NULL);
    cullis_view_destroy(NULL);
    cullis_frame_release(NULL);
    cullis_tracker_destroy(NULL);
    cullis_pyramid_destroy(NULL);
    cullis_depth_destroy(NULL);
    cullis_occluder_destroy(NULL);
    cullis_camera_look(NULL, DOOR, DOOR, DOOR);
    cullis_camera_perspective(NULL, 1, 1, 2);
    cullis_camera_orthographic(NULL, 1, 1, 2);
    cullis_camera_from_doubles(NULL, NULL, NULL);
    assert_true(!cullis_scene_blocks_version(NULL) && cullis_view_isa(NULL) == CULLIS_ISA_SCALAR);
    assert_true(!cullis_frame_objects(NULL).count && !cullis_frame_lod(NULL, 0) && !cullis_frame_gate(NULL));
    assert_true(!cullis_frame_get_counters(NULL).frame && !cullis_explanation_text(NULL, NULL, 9));
    assert_true(cullis_tracker_may_be_drawn(NULL, 0) && cullis_tracker_frames_since_seen(NULL, 0) == CULLIS_NEVER_SEEN);
    assert_true(cullis_depth_box_is_visible(NULL, &UNIT, NULL) &&
                cullis_depth_rect_is_visible(NULL, &(cullis_rect){0}));
}

TEST(a_null_argument_is_named)
{
    const cullis_hooks hooks = heap_hooks(&stage.heap);
    const cullis_object_id cube = add_cube(0, 0, -5);
    cullis_scene *scene = stage.scene;
    cullis_tracker *tracker;
    cullis_pyramid *pyramid;
    stage.gpu.backend.capabilities.max_storage = 1 << 20;
    open_view(CULLIS_METHOD_HZB, CULLIS_DRAWING_INDIRECT);
    cullis_frame *frame = cull_frame();
    assert_ok(cullis_frame_prepare(frame, NULL));
    assert_ok(cullis_tracker_create(&hooks, &tracker));
    assert_ok(cullis_pyramid_create(&(cullis_pyramid_desc){&stage.gpu.backend, hooks}, &pyramid));

    assert_named(cullis_scene_create(&(cullis_scene_desc){.hooks = hooks}, NULL), "scene");
    assert_named(cullis_scene_add_mesh(scene, NULL, &(cullis_mesh_id){0}), "desc");
    assert_named(cullis_scene_add_mesh(scene, &(cullis_mesh_desc){.bounds = &UNIT}, NULL), "mesh");
    assert_named(cullis_scene_add_object(scene, NULL, NULL), "desc");
    assert_named(cullis_scene_move_object(scene, cube, NULL), "transform");
    assert_named(cullis_scene_change_object(scene, cube, NULL), "desc");
    assert_named(cullis_scene_add_region(scene, NULL, &(cullis_region_id){0}), "desc");
    assert_named(cullis_scene_add_region(scene, &(cullis_region_desc){0}, NULL), "region");
    assert_named(cullis_scene_add_cell(scene, NULL, &(cullis_cell_id){0}), "desc");
    assert_named(cullis_scene_add_cell(scene, &(cullis_cell_desc){.bounds = UNIT}, NULL), "cell");
    assert_named(cullis_scene_add_portal(scene, NULL, NULL), "desc");
    assert_named(cullis_scene_add_portal(scene, &(cullis_portal_desc){.opening = {NULL, 3}}, NULL), "corners");
    assert_named(cullis_scene_use_blocks(scene, NULL), "desc");
    assert_named(cullis_view_look_ahead(stage.view, 1, NULL), "forecast");
    assert_named(cullis_frame_test(frame, NULL, NULL), "depth");
    assert_named(cullis_frame_explain(frame, 0, NULL), "explanation");
    assert_named(cullis_tracker_create(&hooks, NULL), "tracker");
    assert_named(cullis_tracker_update(tracker, NULL, 1, &(cullis_events){0}), "frames");
    assert_named(cullis_tracker_update(tracker, &frame, 1, NULL), "events");
    assert_named(cullis_pyramid_create(&(cullis_pyramid_desc){.hooks = hooks}, &pyramid), "backend");
    assert_named(cullis_pyramid_build(pyramid, NULL, NULL, NULL, &(cullis_handle){0}), "camera");
    assert_named(cullis_pyramid_build(pyramid, NULL, &stage.camera, NULL, &(cullis_handle){0}), "depth");
    assert_named(cullis_pyramid_build(pyramid, NULL, &stage.camera, NULL, NULL), "buffer");
    cullis_camera_look(&stage.camera, DOOR, NULL, DOOR);
    assert_named(cullis_view_cull(stage.view, &stage.camera, &frame), "camera.view");
    cullis_tracker_destroy(tracker);
    cullis_pyramid_destroy(pyramid);
}

TEST(a_backend_that_lacks_an_entry_is_refused)
{
    typedef void (*entry)(void);
    const size_t optional[] = {offsetof(cullis_backend_calls, reset_queries),
                               offsetof(cullis_backend_calls, resolve_queries),
                               offsetof(cullis_backend_calls, reset_timers)};
    cullis_backend_calls calls;
    cullis_backend backend = {&calls, &stage.gpu, stage.gpu.backend.capabilities};
    backend.capabilities.max_storage = 1 << 20;
    backend.capabilities.timers = true;
    const cullis_view_desc desc = {.backend = &backend};
    cullis_view *view;
    cullis_pyramid *pyramid;
    for (size_t offset = 0; offset <= offsetof(cullis_backend_calls, poll_timers); offset += sizeof(entry)) {
        calls = *stage.gpu.backend.calls;
        memcpy((char *)&calls + offset, &(entry){NULL}, sizeof(entry));
        if (offset == optional[0] || offset == optional[1] || offset == optional[2])
            continue;
        assert_named(cullis_view_create(stage.scene, &desc, &view), "backend.calls.");
        assert_named(cullis_pyramid_create(&(cullis_pyramid_desc){&backend, heap_hooks(&stage.heap)}, &pyramid),
                     "backend.calls.");
    }
    backend.calls = NULL;
    assert_named(cullis_view_create(stage.scene, &desc, &view), "backend.calls");
}

typedef struct scene_ids {
    cullis_mesh_id mesh;
    cullis_region_id region;
    cullis_cell_id cell;
    cullis_portal_id portal;
    cullis_object_id object;
} scene_ids;

static scene_ids add_one_of_each(cullis_scene *scene)
{
    scene_ids ids;
    assert_ok(cullis_scene_add_mesh(scene, &(cullis_mesh_desc){.bounds = &UNIT}, &ids.mesh));
    assert_ok(cullis_scene_add_region(scene, &(cullis_region_desc){0}, &ids.region));
    assert_ok(cullis_scene_add_cell(scene, &(cullis_cell_desc){.bounds = UNIT}, &ids.cell));
    assert_ok(cullis_scene_add_portal(scene, &(cullis_portal_desc){{ids.cell}, .opening = {DOOR, 3}}, &ids.portal));
    assert_ok(cullis_scene_add_object(scene, &(cullis_object_desc){.bounds = &UNIT}, &ids.object));
    return ids;
}

static void assert_all_refused(scene_ids ids)
{
    cullis_scene *scene = stage.scene;
    const cullis_mesh_desc finer = {.bounds = &UNIT, .coarser = ids.mesh, .coarser_distance = 1};
    const cullis_object_desc placed = {.bounds = &UNIT, .region = ids.region};
    cullis_portal_desc portal = {{ids.cell}, .opening = {DOOR, 3}};
    assert_named(cullis_scene_remove_mesh(scene, ids.mesh), "mesh");
    assert_named(cullis_scene_add_mesh(scene, &finer, &ids.mesh), "coarser");
    assert_named(cullis_scene_add_object(scene, &(cullis_object_desc){.mesh = ids.mesh}, NULL), "mesh");
    assert_named(cullis_scene_add_object(scene, &placed, NULL), "region");
    assert_named(cullis_scene_add_cell(scene, &(cullis_cell_desc){UNIT, NULL, ids.region}, &ids.cell), "region");
    assert_named(cullis_scene_remove_region(scene, ids.region), "region");
    assert_named(cullis_scene_add_portal(scene, &portal, NULL), "cells");
    portal.region = ids.region;
    assert_named(cullis_scene_add_portal(scene, &portal, NULL), "region");
    assert_named(cullis_scene_remove_cell(scene, ids.cell), "cell");
    assert_named(cullis_scene_set_portal_open(scene, ids.portal, true), "portal");
    assert_named(cullis_scene_remove_portal(scene, ids.portal), "portal");
    assert_named(cullis_scene_move_object(scene, ids.object, translation(0, 0, 0).m), "object");
    assert_named(cullis_scene_change_object(scene, ids.object, &(cullis_object_desc){.bounds = &UNIT}), "object");
    assert_named(cullis_scene_remove_object(scene, ids.object), "object");
}

TEST(ids_of_every_kind_are_refused_if_foreign_or_stale)
{
    const scene_ids own = add_one_of_each(stage.scene);
    cullis_scene *other;
    assert_ok(cullis_scene_create(NULL, &other));
    assert_all_refused(add_one_of_each(other));
    cullis_scene_destroy(other);

    assert_true(!cullis_scene_remove_mesh(stage.scene, own.mesh) && !cullis_scene_remove_cell(stage.scene, own.cell));
    assert_true(!cullis_scene_remove_region(stage.scene, own.region) &&
                !cullis_scene_remove_object(stage.scene, own.object) && !cullis_scene_commit(stage.scene));
    assert_int_equal(add_one_of_each(stage.scene).portal.index, own.portal.index);
    assert_all_refused(own);
}

TEST(a_tracker_refuses_frames_of_two_scenes)
{
    cullis_scene *other;
    cullis_view *view;
    cullis_tracker *tracker;
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_NONE);
    cullis_frame *frames[2] = {cull_frame()};
    assert_ok(cullis_scene_create(NULL, &other));
    assert_ok(cullis_view_create(other, NULL, &view));
    assert_ok(cullis_view_cull(view, &stage.camera, &frames[1]));
    assert_ok(cullis_tracker_create((cullis_hooks[]){heap_hooks(&stage.heap)}, &tracker));
    assert_named(cullis_tracker_update(tracker, frames, 2, &(cullis_events){0}), "one scene");
    cullis_tracker_destroy(tracker);
    cullis_view_destroy(view);
    cullis_scene_destroy(other);
}

TEST(a_transform_that_is_not_finite_anywhere_is_refused_or_visible)
{
    const cullis_object_id cube = add_cube(0, 0, 50);
    open_view(CULLIS_METHOD_SOFTWARE, CULLIS_DRAWING_PER_OBJECT);
    for (int i = 0; i < 2 * 17; i++) {
        matrix behind = translation(0, 0, 50);
        for (int at = 0; at < 16; at++)
            if (at == i / 2 || i / 2 == 16)
                behind.m[at] = i % 2 ? NAN : -INFINITY;
        if (i / 2 % 4 == 3) {
            assert_named(cullis_scene_move_object(stage.scene, cube, behind.m), "transform");
            continue;
        }
        assert_ok(cullis_scene_move_object(stage.scene, cube, behind.m));
        assert_int_equal(play(1).kept, 1);
    }
}

TEST(an_object_that_a_singular_transform_flattens_is_still_seen)
{
    const cullis_object_id cube = add_cube(0, 0, -5);
    for (cullis_method method = CULLIS_METHOD_FRUSTUM; method <= CULLIS_METHOD_QUERIES; method++) {
        open_view(method, CULLIS_DRAWING_PER_OBJECT);
        for (int lost = 1; lost < 8; lost++) {
            matrix flat = translation(0, 0, -5);
            for (int axis = 0; axis < 3; axis++)
                flat.m[5 * axis] = lost >> axis & 1 ? 0 : 1;
            assert_ok(cullis_scene_move_object(stage.scene, cube, flat.m));
            play(4);
            assert_drawn(0);
        }
    }
}

TEST(a_camera_that_is_refused_leaves_no_trace)
{
    cullis_region_id region;
    cullis_forecast forecast;
    cullis_frame *frame;
    assert_ok(cullis_scene_add_region(stage.scene, &(cullis_region_desc){{0, 0, 20}, &UNIT}, &region));
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_PER_OBJECT);
    play(1);
    look(0, 0, 0, 1);
    stage.camera.other_eye = &(cullis_camera){0};
    assert_named(cullis_view_cull(stage.view, &stage.camera, &frame), "camera.width");
    assert_ok(cullis_view_look_ahead(stage.view, 1, &forecast));
    assert_int_equal(forecast.region_count, 0);
}

TEST(lagged_queries_have_no_conditions)
{
    add_cube(0, 0, -20);
    stage.gpu.backend.capabilities.conditions = false;
    open_queries((cullis_query_settings){.cost = 1, .lagged = true});
    cullis_frame *frame = cull_frame();
    assert_true(!cullis_frame_prepare(frame, NULL) && !cullis_frame_test(frame, NULL, NULL) &&
                !cullis_frame_resolve(frame, NULL));
    assert_int_equal(cullis_frame_get_counters(frame).queries, 1);
    assert_named(cullis_frame_begin_condition(frame, 1, NULL), "condition");
}

TEST(every_result_has_words_of_its_own)
{
    for (int result = CULLIS_OK; result <= CULLIS_ERROR_BACKEND + 1; result++)
        for (int other = CULLIS_OK; other < result; other++)
            assert_string_not_equal(cullis_result_text((cullis_result)result),
                                    cullis_result_text((cullis_result)other));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_call_refuses_a_null_instance),
        WITH_FIXTURE(a_call_without_a_result_takes_a_null_instance_for_an_empty_one),
        WITH_FIXTURE(a_null_argument_is_named),
        WITH_FIXTURE(a_backend_that_lacks_an_entry_is_refused),
        WITH_FIXTURE(ids_of_every_kind_are_refused_if_foreign_or_stale),
        WITH_FIXTURE(a_tracker_refuses_frames_of_two_scenes),
        WITH_FIXTURE(a_transform_that_is_not_finite_anywhere_is_refused_or_visible),
        WITH_FIXTURE(an_object_that_a_singular_transform_flattens_is_still_seen),
        WITH_FIXTURE(a_camera_that_is_refused_leaves_no_trace),
        WITH_FIXTURE(lagged_queries_have_no_conditions),
        WITH_FIXTURE(every_result_has_words_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
