/* How `hzb` behaves: its two phases, what it uploads, what it reads back, and how it fails. */
#include <math.h>

#include "crates.h"
#include "support/trials.h"

enum { SETTLE = 3 };

TEST(what_was_visible_is_drawn_early_and_what_is_new_late)
{
    static const uint32_t sizes[][2] = {{WIDTH, HEIGHT}, {97, 61}, {513, 259}};
    for (uint32_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        camera_plan plan = plain_camera(sizes[i / 4][0], sizes[i / 4][1]);
        plan.conventions = i & 1 ? REVERSED_Z : MINUS_ONE_TO_ONE;
        studio.samples = i & 2 ? 4 : 0;
        studio_reset();
        studio_aim(&plan);
        play_both_phases();
    }
}

static size_t bytes_uploaded(void)
{
    spy.uploaded_bytes = 0;
    studio_play(1);
    return spy.uploaded_bytes;
}

TEST(only_changes_are_uploaded_and_a_warm_frame_allocates_nothing)
{
    add_crates(500, 2);
    assert_true(bytes_uploaded() > 50000);
    assert_true(bytes_uploaded() < 400);
    size_t allocations = studio.heap.allocations;
    for (uint32_t i = 1; i <= 8; i++) {
        studio_change(i, CRATE_MESH, translation(0.5f * (float)i, 0, -15), (cullis_object_desc){0});
        assert_true(bytes_uploaded() < 1200);
        assert_true(studio_triangles_of(i) > 0);
        assert_true(bytes_uploaded() < 400);
    }
    assert_int_equal(studio.heap.allocations, allocations);
}

TEST(read_back_feeds_the_gate_and_the_report)
{
    add_crates(CRATES, 0);
    uint32_t off_screen = studio_add(CRATE_MESH, translation(0, 0, 20));
    uint32_t glass =
        studio_add_as(CRATE_MESH, translation(-5, 0, -20), (cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED});
    studio_play(SETTLE);
    assert_true(!studio.gate && studio.counters.report.age == 0);
    studio_configure((cullis_view_settings){.read_back = true});
    studio_play(SETTLE);
    for (uint32_t i = 0; i < CRATES; i++)
        assert_int_equal(cullis_gate_is_visible(studio.gate, 1 + i), i >= CRATES / 2);
    assert_true(cullis_gate_is_visible(studio.gate, off_screen) && !cullis_gate_is_visible(studio.gate, glass));
    const cullis_gpu_report report = studio.counters.report;
    assert_true(report.age == 1 && report.early == 1 + CRATES / 2 && report.late == 0);
}

TEST(with_software_first_the_gpu_draws_only_what_that_keeps)
{
    add_crates(CRATES, 0);
    studio_play(SETTLE);
    studio_configure((cullis_view_settings){.software_first = true});
    /* Alone, the GPU would draw the right half once more, for having been visible. */
    studio_change(CRATES_WALL, WALL_MESH, translation(20, 0, -10), (cullis_object_desc){0});
    studio_play(1);
    assert_phases(1, CRATES / 2);
    assert_int_equal(studio.counters.kept, 1 + CRATES / 2);
}

TEST(clusters_are_culled_by_frustum_and_pyramid_with_boxes_or_with_spheres_alone)
{
    static test_mesh strip;
    clear_mesh(&strip);
    for (int x = -46; x < 50; x += 8)
        append_wall(&strip, (float)x - 0.5f, (float)x + 0.5f, 0, 1, 0, 1);
    for (int spheres = 0; spheres < 2; spheres++) {
        studio_reset();
        studio.only_spheres = spheres;
        uint32_t wall = studio_add_wall(-20, 0, -20, 20, -10);
        studio_add(studio_add_mesh(&strip, 2), translation(0, 0, -20));
        studio_play(SETTLE);
        assert_phases(1 + 3, 0); /* at 2, 10 and 18 */
        studio_remove(wall);
        studio_play(1);
        assert_phases(3, 2); /* and at -6 and -14 */
    }
}

TEST(what_is_not_finite_is_always_drawn)
{
    add_crates(CRATES, 2);
    uint32_t lost = studio_add(CRATE_MESH, translation(NAN, 0, -20));
    for (int frame = 0; frame < SETTLE; frame++) {
        studio_play(1);
        assert_int_equal(studio_triangles_of(lost), 12);
    }
}

static void edit_at_random(uint32_t *dice)
{
    static const uint32_t flags[] = {0, 0, 0, 0, CULLIS_OBJECT_BLENDED, CULLIS_OBJECT_DISABLED};
    uint32_t object = random_below(dice, 300), mesh = random_below(dice, studio.mesh_count);
    double at[3];
    random_vector(dice, 25, at);
    matrix transform = translation((float)at[0], (float)at[1] / 2, (float)at[2] - 30);
    transform.m[0] = one_in(dice, 4) ? -1 : 1;
    const cullis_object_desc desc = {.flags = flags[random_below(dice, COUNT_OF(flags))]};
    if (!studio.objects[object].id.generation)
        studio_add_as(mesh, transform, desc);
    else if (one_in(dice, 3))
        studio_remove(object);
    else
        studio_change(object, mesh, transform, desc);
}

TEST(the_gpu_follows_any_edits_settings_and_skipped_frames)
{
    FOR_EACH_TRIAL (dice, 3) {
        studio_reset();
        add_crates(4, 2);
        for (int frame = 0; frame < 50; frame++) {
            if (one_in(dice, 8))
                studio_add_box_mesh((cullis_box){{-2, -2, -1}, {2, 2, 1}}, random_below(dice, 5));
            for (uint32_t edits = one_in(dice, 6) ? 40 : random_below(dice, 4); edits--;)
                edit_at_random(dice);
            if (one_in(dice, 5)) {
                uint32_t choice = random_below(dice, 8);
                studio_configure((cullis_view_settings){.method = choice ? CULLIS_METHOD_HZB : CULLIS_METHOD_FRUSTUM,
                                                        .batch_capacity = choice & 1 ? MAX_OBJECTS : 0,
                                                        .read_back = choice & 2});
            }
            if (one_in(dice, 5))
                cullis_frame_release(studio_cull());
            else
                studio_play(1);
        }
    }
}

TEST(frames_may_be_culled_ahead_of_drawing)
{
    cullis_frame *frames[CULLIS_MAX_FRAMES];
    add_crates(CRATES, 0);
    studio_play(SETTLE);
    for (uint32_t i = 0; i < CULLIS_MAX_FRAMES; i++) {
        studio_change(1 + i, CRATE_MESH, translation(1 + (float)i, 0, -20), (cullis_object_desc){0});
        frames[i] = studio_cull();
    }
    for (uint32_t i = 0; i < CULLIS_MAX_FRAMES; i++) {
        studio_draw(frames[i]);
        assert_phases(1 + CRATES / 2 + i, 1);
    }
}

TEST(a_scene_too_large_for_the_gpus_buffers_is_drawn_from_the_cpu)
{
    studio.backend->capabilities.max_storage = 4096;
    add_crates(CRATES, 0);
    for (int frame = 0; frame < SETTLE; frame++) {
        studio_draw(studio_cull());
        assert_true(studio.counters.untested && !studio.counters.degraded);
        assert_phases(1 + CRATES, 0);
    }
}

TEST(a_failing_gpu_spoils_only_frames_that_say_so_and_the_view_recovers)
{
    uint32_t degraded = 0;
    for (uint32_t first = 1, failed = true; failed; first++)
        for (uint32_t count = 1; count <= 4; count += 3) {
            studio_reset();
            studio_configure((cullis_view_settings){.read_back = true});
            add_crates(CRATES, 2);
            spy.fail_in = first;
            spy.fail_count = count;
            for (uint32_t frame = 1; frame <= 3; frame++) {
                studio_change(frame, CRATE_MESH, translation((float)frame, 0, -20), (cullis_object_desc){0});
                studio_draw(studio_cull());
                degraded += studio.counters.degraded;
                assert_true(studio.counters.degraded || studio_missing_samples() == 0);
            }
            failed = spy.fail_count < count;
            spy.fail_count = 0;
            for (int frame = 0; frame < 8 && (studio.counters.untested || studio.counters.degraded); frame++)
                studio_draw(studio_cull());
            studio_play(2);
            assert_true(studio_triangles_of(1) > 0 && studio_triangles_of(4) == 0);
        }
    assert_true(degraded > 0);
}

TEST(a_frame_that_runs_out_of_memory_can_be_made_again)
{
    test_heap *heap = &studio.heap;
    for (size_t nth = 1, failures = 1; failures; nth++) {
        studio_reset();
        studio_configure((cullis_view_settings){.read_back = true});
        add_crates(CRATES, 2);
        studio_add_as(CRATE_MESH, translation(1, 0, -5), (cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED});
        assert_ok(cullis_scene_commit(studio.scene));
        heap->failures = 0;
        heap_fail_nth(heap, nth);
        cullis_frame *frame = NULL;
        if (cullis_view_cull(studio.view, &studio.camera, &frame) != CULLIS_OK)
            frame = studio_cull();
        bool prepared = cullis_frame_prepare(frame, host_begin_commands()) == CULLIS_OK;
        host_submit();
        failures = heap->failures;
        heap_fail_nth(heap, 0);
        (prepared ? cullis_frame_release : studio_draw)(frame);
        studio_play(1);
        assert_int_equal(studio_triangles_of(1), 0);
    }
}

static const struct CMUnitTest cases[] = {
    CASE(what_was_visible_is_drawn_early_and_what_is_new_late),
    CASE(only_changes_are_uploaded_and_a_warm_frame_allocates_nothing),
    CASE(read_back_feeds_the_gate_and_the_report),
    CASE(with_software_first_the_gpu_draws_only_what_that_keeps),
    CASE(clusters_are_culled_by_frustum_and_pyramid_with_boxes_or_with_spheres_alone),
    CASE(what_is_not_finite_is_always_drawn),
    CASE(the_gpu_follows_any_edits_settings_and_skipped_frames),
    CASE(frames_may_be_culled_ahead_of_drawing),
    CASE(a_scene_too_large_for_the_gpus_buffers_is_drawn_from_the_cpu),
    CASE(a_failing_gpu_spoils_only_frames_that_say_so_and_the_view_recovers),
    CASE(a_frame_that_runs_out_of_memory_can_be_made_again),
};
const suite hzb_suite = {"hzb", cases, COUNT_OF(cases), has_compute};
