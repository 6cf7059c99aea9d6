/* What is in a frame's phases, and the order of the frame's calls. */
#include <math.h>

#include "view/stage.h"

/* By distance the ids go 1, 3, 2, 0 in bucket 0 and 5, 4 in bucket 2. */
static void add_two_buckets(void)
{
    add_object((cullis_object_desc){.mesh = stage.meshes[0]}, 0, 0, -40);
    add_object((cullis_object_desc){.mesh = stage.meshes[1]}, 0, 0, -10);
    add_object((cullis_object_desc){.mesh = stage.meshes[1]}, 0, 0, -30);
    add_object((cullis_object_desc){.mesh = stage.meshes[0]}, 0, 0, -20);
    add_object((cullis_object_desc){.mesh = stage.meshes[2], .bucket = 2}, 0, 0, -6);
    add_object((cullis_object_desc){.mesh = stage.meshes[2], .bucket = 2}, 0, 0, -5);
    add_object((cullis_object_desc){.bucket = 1}, 0, 0, 50);
}

static void set_capacity(cullis_method method, uint32_t capacity)
{
    assert_ok(cullis_view_configure(stage.view, &(cullis_view_settings){.method = method, .batch_capacity = capacity}));
}

TEST(a_host_with_its_own_loop_needs_no_backend)
{
    add_two_buckets();
    stage.drawing = CULLIS_DRAWING_PER_OBJECT;
    assert_ok(cullis_view_create(stage.scene, &(cullis_view_desc){.drawing = stage.drawing}, &stage.view));
    cullis_frame_counters counters = play(2);
    assert_drawn(1, 3, 2, 0, 5, 4);
    assert_true(counters.unconditional == 6 && counters.sources == 6 && !counters.direct && !counters.degraded);
}

TEST(instances_are_grouped_by_mesh_nearest_first)
{
    add_two_buckets();
    for (int way = 0; way < 3; way++) {
        stage.gpu.backend.capabilities.indirect = way != 2;
        open_view(CULLIS_METHOD_FRUSTUM, way ? CULLIS_DRAWING_INDIRECT : CULLIS_DRAWING_INSTANCED);
        play(1);
        assert_drawn(1, 2, 3, 0, 5, 4);
        const uint32_t meshes[] = {1, 1, 0, 0, 2, 2};
        for (size_t i = 0; i < COUNT_OF(meshes); i++)
            assert_int_equal(stage.gpu.drawn[i].first_index, meshes[i] * MESH_INDICES);
        assert_true(stage.gpu.draw_commands == 3 && stage.binds == 2 && stage.gpu.uploads == 1);

        cullis_frame *frame = cull_frame();
        cullis_spans spans;
        assert_ok(cullis_frame_prepare(frame, NULL));
        assert_ok(cullis_frame_spans(frame, CULLIS_EARLY, &spans));
        assert_true(spans.count == 2 && spans.items[1].bucket == 2 && spans.items[1].list.buffer);
        assert_int_equal(spans.items[1].list.indirect, way == 1);
    }
}

TEST(an_object_without_a_mesh_is_listed_but_has_no_command)
{
    add_object((cullis_object_desc){.bounds = &(cullis_box){{0}, {1, 1, 1}}}, 0, 0, -5);
    add_cube(0, 0, -9);
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_INDIRECT);
    assert_int_equal(play(1).unconditional, 2);
    assert_drawn(1);
}

TEST(blended_objects_go_far_to_near_across_buckets)
{
    const uint32_t buckets[] = {0, 1, 0, 0};
    const float depths[] = {-10, -20, -40, -30};
    for (size_t i = 0; i < COUNT_OF(buckets); i++)
        add_object((cullis_object_desc){.bucket = buckets[i], .flags = CULLIS_OBJECT_BLENDED}, 0, 0, depths[i]);
    /* Its nearest point is the nearest of all, but it is the centre that counts. */
    add_object((cullis_object_desc){.mesh = stage.meshes[1], .margin = 30, .flags = CULLIS_OBJECT_BLENDED}, 0, 0, -35);
    add_cube(0, 0, -50);
    for (int way = 0; way < 2; way++) {
        open_view(CULLIS_METHOD_FRUSTUM, way ? CULLIS_DRAWING_INDIRECT : CULLIS_DRAWING_PER_OBJECT);
        play(1);
        assert_drawn(5, 2, 4, 3, 1, 0);
    }
    set_capacity(CULLIS_METHOD_FRUSTUM, 2);
    play(1);
    assert_drawn(5, 1, 0);
}

TEST(parallel_rays_order_by_depth_alone)
{
    add_object((cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED}, 15, 0, -10);
    add_object((cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED}, 0, 0, -11);
    memcpy(stage.camera.projection, (float[16]){0.05f, [5] = 0.05f, [10] = -0.01f, [15] = 1}, sizeof(float[16]));
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_PER_OBJECT);
    play(1);
    assert_drawn(1, 0);
}

TEST(a_capacity_keeps_the_nearest_of_each_bucket)
{
    add_two_buckets();
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_INDIRECT);
    set_capacity(CULLIS_METHOD_FRUSTUM, 3);
    cullis_frame_counters counters = play(4);
    assert_drawn(1, 2, 3, 5, 4);
    assert_true(counters.sources == 6 && counters.dropped == 1 && counters.frames_near_capacity == 4);

    look(0, 0, 1, 0);
    assert_int_equal(play(1).sources, 0);
    look(0, 0, 0, -1);
    add_cube(NAN, 0, 0);
    assert_int_equal(play(1).frames_near_capacity, 1);
    assert_drawn(7, 3, 1, 5, 4);
}

TEST(a_capacity_keeps_the_same_objects_whatever_is_hidden)
{
    add_cube(-5, 0, -10);
    add_cube(10, 0, -20);
    add_cube(15, 0, -30);
    add_cube(-20, 0, -40);
    put_wall(-1, 0, 5);
    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_INDIRECT);
    set_capacity(CULLIS_METHOD_QUERIES, 2);
    play(1);
    assert_int_equal(stage.gpu.proxies, 2);
    assert_int_equal(play(5).conditional, 1);
    assert_drawn(1);
}

static cullis_binding bind_short_and_skip_bucket_0(void *user, uint32_t bucket)
{
    return user ? (cullis_binding)7 : bucket ? CULLIS_BOUND_16_BIT_INDICES : CULLIS_SKIP_BUCKET;
}

TEST(a_phase_can_be_repeated_and_a_pass_can_skip_a_bucket)
{
    add_two_buckets();
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_INDIRECT);
    cullis_frame *frame = cull_frame();
    assert_ok(cullis_frame_prepare(frame, NULL));
    assert_ok(cullis_frame_draw(frame, CULLIS_EARLY, &(cullis_drawer){.bind = bind_short_and_skip_bucket_0}));
    finish_frame(frame);
    assert_drawn(5, 4, 1, 2, 3, 0, 5, 4);
    assert_true(stage.gpu.drawn[0].index_size == 2 && stage.gpu.drawn[2].index_size == 4);
}

TEST(a_frame_outlives_a_commit)
{
    cullis_object_id removed = add_object((cullis_object_desc){.mesh = stage.meshes[2]}, 0, 0, -5);
    cullis_object_id moved = add_cube(0, 0, -9);
    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_INDIRECT);
    cullis_frame *old = cull_frame();
    assert_ok(cullis_scene_remove_object(stage.scene, removed));
    assert_ok(cullis_scene_remove_mesh(stage.scene, stage.meshes[2]));
    move_cube(moved, 0, 0, 9);
    for (uint32_t i = 0; i < 500; i++)
        add_object((cullis_object_desc){.bucket = i % 40}, 0, 0, -20);
    cullis_frame *fresh = cull_frame();
    draw_frame(old);
    assert_drawn(0, 1);
    assert_int_equal(stage.gpu.drawn[0].first_index, 2 * MESH_INDICES);
    draw_frame(fresh);
    assert_true(stage.gpu.drawn_count == 500 && !drawn(removed) && !drawn(moved));
}

TEST(an_empty_scene_draws_nothing)
{
    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_INDIRECT);
    cullis_frame_counters counters = play(20);
    assert_true(!counters.direct && !counters.degraded && !stage.gpu.drawn_count && !stage.gpu.uploads);
}

#define assert_refused(call, result, words)                                                                            \
    assert_true((call) == CULLIS_ERROR_##result && heap_logged(&stage.heap, words))

TEST(calls_out_of_order_are_refused_and_change_nothing)
{
    add_cube(0, 0, -5);
    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_INDIRECT);
    cullis_frame *skipped = cull_frame(), *frame = cull_frame();
    cullis_spans spans;
    assert_refused(cullis_frame_spans(frame, CULLIS_EARLY, &spans), ORDER, "cullis_frame_prepare");
    assert_refused(cullis_frame_test(frame, NULL, NULL), ORDER, "cullis_frame_prepare");
    assert_ok(cullis_frame_prepare(frame, NULL));
    assert_refused(cullis_frame_prepare(frame, NULL), ORDER, "already");
    assert_refused(cullis_frame_prepare(skipped, NULL), ORDER, "culled before");
    assert_refused(cullis_frame_resolve(frame, NULL), ORDER, "cullis_frame_test");
    assert_ok(cullis_frame_test(frame, NULL, NULL));
    assert_refused(cullis_frame_test(frame, NULL, NULL), ORDER, "once");
    assert_refused(cullis_frame_spans(frame, CULLIS_LATE, &spans), ORDER, "cullis_frame_resolve");
    assert_refused(cullis_frame_draw(frame, CULLIS_BLENDED, NULL), ORDER, "cullis_frame_resolve");
    assert_refused(cullis_frame_begin_condition(frame, 1, NULL), ORDER, "cullis_frame_resolve");
    assert_ok(cullis_frame_resolve(frame, NULL));
    assert_refused(cullis_frame_resolve(frame, NULL), ORDER, "once");
    draw_phase(frame, CULLIS_EARLY);
    assert_drawn(0);
    cullis_frame_release(frame);
    assert_refused(cullis_frame_spans(frame, CULLIS_EARLY, &spans), ORDER, "released");
}

TEST(bad_arguments_are_named)
{
    add_cube(0, 0, -5);
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_NONE);
    assert_refused(cullis_frame_prepare(cull_frame(), NULL), ARGUMENT, "drawing");

    const cullis_drawer broken = {.bind = bind_short_and_skip_bucket_0, .user = &stage};
    open_view(CULLIS_METHOD_FRUSTUM, CULLIS_DRAWING_PER_OBJECT);
    cullis_frame *frame = cull_frame();
    assert_ok(cullis_frame_prepare(frame, NULL));
    assert_refused(cullis_frame_draw(frame, CULLIS_EARLY, &broken), ARGUMENT, "per object");

    open_view(CULLIS_METHOD_QUERIES, CULLIS_DRAWING_INSTANCED);
    frame = cull_frame();
    assert_true(!cullis_frame_prepare(frame, NULL) && !cullis_frame_test(frame, NULL, NULL) &&
                !cullis_frame_resolve(frame, NULL));
    assert_refused(cullis_frame_draw(frame, CULLIS_EARLY, NULL), ARGUMENT, "drawer");
    assert_refused(cullis_frame_draw(frame, CULLIS_EARLY, &(cullis_drawer){0}), ARGUMENT, "drawer.bind");
    assert_refused(cullis_frame_draw(frame, CULLIS_EARLY, &broken), ARGUMENT, "cullis_binding");
    assert_refused(cullis_frame_draw(frame, (cullis_phase)3, &broken), ARGUMENT, "phase");
    assert_refused(cullis_frame_spans(frame, CULLIS_EARLY, NULL), ARGUMENT, "spans");
    assert_refused(cullis_frame_begin_condition(frame, 2, NULL), ARGUMENT, "condition");
    assert_refused(cullis_frame_end_condition(frame, 2, NULL), ARGUMENT, "condition");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_host_with_its_own_loop_needs_no_backend),
        WITH_FIXTURE(instances_are_grouped_by_mesh_nearest_first),
        WITH_FIXTURE(an_object_without_a_mesh_is_listed_but_has_no_command),
        WITH_FIXTURE(blended_objects_go_far_to_near_across_buckets),
        WITH_FIXTURE(parallel_rays_order_by_depth_alone),
        WITH_FIXTURE(a_capacity_keeps_the_nearest_of_each_bucket),
        WITH_FIXTURE(a_capacity_keeps_the_same_objects_whatever_is_hidden),
        WITH_FIXTURE(a_phase_can_be_repeated_and_a_pass_can_skip_a_bucket),
        WITH_FIXTURE(a_frame_outlives_a_commit),
        WITH_FIXTURE(an_empty_scene_draws_nothing),
        WITH_FIXTURE(calls_out_of_order_are_refused_and_change_nothing),
        WITH_FIXTURE(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
