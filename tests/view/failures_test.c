/* The drawing side when the backend fails or the GPU falls behind. */
#include "view/stage.h"

static cullis_object_id hidden, visible;

static void open_pair(cullis_drawing drawing)
{
    if (!stage.view) {
        hidden = add_cube(-10, 0, -20);
        visible = add_object((cullis_object_desc){.bucket = 1}, 10, 0, -20);
    }
    put_wall(-1, 0, 10);
    open_view(CULLIS_METHOD_QUERIES, drawing);
}

/* Objects all round the camera, each quarter with buckets of its own, and few of them ahead. */
static void add_surroundings(void)
{
    uint32_t seed = 1;
    add_cube(0, 0, -20);
    for (uint32_t i = 0; i < 600; i++) {
        float across = (float)random_below(&seed, 40) - 20, away = 30 + (float)random_below(&seed, 40);
        const cullis_object_desc desc = {.mesh = stage.meshes[random_below(&seed, MESH_COUNT)],
                                         .bucket = 1 + i % 6,
                                         .flags = i % 5 ? 0 : CULLIS_OBJECT_BLENDED};
        add_object(desc, i % 3 ? (i % 3 == 1 ? away : -away) : across, 0, i % 3 ? across : away);
    }
}

static void assert_recovers(void)
{
    stage.gpu.failures = 0;
    stage.gpu.stalled = false;
    cullis_frame_counters counters = play(4);
    assert_true(!counters.direct && !counters.degraded && !counters.untested);
    assert_true(drawn_early(visible) && !drawn(hidden));
}

TEST(a_failed_upload_draws_this_frame_from_the_cpu)
{
    for (int drawing = CULLIS_DRAWING_PER_OBJECT; drawing <= CULLIS_DRAWING_INDIRECT; drawing++) {
        stage.gpu.backend.capabilities.direct = drawing != CULLIS_DRAWING_PER_OBJECT;
        open_pair((cullis_drawing)drawing);
        assert_recovers();
        cullis_object_id added = add_cube(0, 0, -5);
        stage.gpu.failures = FAIL_UPLOAD;
        cullis_frame_counters counters = play(30);
        assert_true(counters.direct && !counters.degraded && !counters.conditional && !counters.gate.pending);
        assert_int_equal(counters.failed_uploads, 2 * 30);
        assert_true(drawn_early(added) && drawn_early(hidden) && drawn_early(visible));
        assert_recovers();
    }
}

TEST(a_stalled_gpu_fills_the_ring_and_nothing_is_overwritten)
{
    open_pair(CULLIS_DRAWING_INDIRECT);
    assert_recovers();
    stage.gpu.stalled = true;
    assert_false(play(11).direct);
    assert_true(play(100).direct);
    assert_true(drawn_early(hidden) && drawn_early(visible) && !stage.gpu.uploads);
    assert_true(stage.gpu.live[FAKE_BUFFER] == 16 && stage.gpu.live[FAKE_FENCE] <= 16);
    assert_recovers();
}

TEST(without_direct_draws_the_last_whole_list_stands)
{
    stage.gpu.backend.capabilities.direct = false;
    stage.gpu.lag = 1;
    open_pair(CULLIS_DRAWING_INDIRECT);
    stage.gpu.failures = FAIL_UPLOAD;
    assert_true(play(1).degraded);
    assert_int_equal(stage.gpu.drawn_count, 0);
    assert_recovers();

    cullis_object_id added = add_cube(0, 0, -5);
    stage.gpu.failures = FAIL_UPLOAD;
    for (int frame = 0; frame < 30; frame++) {
        cullis_frame_counters counters = play(1);
        assert_true(counters.degraded && !counters.direct);
        assert_drawn(visible.index, hidden.index);
    }
    assert_recovers();
    assert_true(drawn_early(added));
}

TEST(a_scene_past_the_limit_of_direct_draws_is_degraded)
{
    stage.gpu.backend.capabilities.direct_limit = 2;
    open_pair(CULLIS_DRAWING_INDIRECT);
    stage.gpu.failures = FAIL_UPLOAD;
    assert_true(play(1).direct);
    add_cube(0, 0, -5);
    assert_recovers();
    stage.gpu.failures = FAIL_UPLOAD;
    assert_true(play(1).degraded && drawn_early(visible));
}

TEST(queries_that_need_a_pass_are_refused_or_not_chosen_without_one)
{
    stage.gpu.backend.capabilities.needs_pass = true;
    open_pair(CULLIS_DRAWING_INDIRECT);
    cullis_frame *frame = cull_frame();
    assert_ok(cullis_frame_prepare(frame, NULL));
    assert_int_equal(cullis_frame_test(frame, NULL, NULL), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_frame_test(frame, &(cullis_depth_image){.image = 1}, NULL), CULLIS_ERROR_ARGUMENT);

    open_view(CULLIS_METHOD_AUTO, CULLIS_DRAWING_INDIRECT);
    assert_int_equal(play(3).method, CULLIS_METHOD_FRUSTUM);
    for (int i = 0; i < 2; i++) {
        frame = cull_frame();
        assert_int_equal(cullis_frame_get_counters(frame).method, i ? CULLIS_METHOD_QUERIES : CULLIS_METHOD_FRUSTUM);
        assert_ok(cullis_frame_prepare(frame, NULL));
        assert_ok(cullis_frame_test(frame, &(cullis_depth_image){.pass = 1}, NULL));
        cullis_frame_release(frame);
    }
}

TEST(queries_that_fail_to_run_leave_late_draws_unconditional)
{
    open_pair(CULLIS_DRAWING_INDIRECT);
    assert_recovers();
    stage.gpu.failures = FAIL_RUN_QUERIES;
    cullis_frame_counters counters = play(1);
    assert_true(counters.untested && !counters.conditional && drawn_early(hidden));
    assert_recovers();
}

TEST(what_the_backend_cannot_create_is_done_without)
{
    const fake_failure failures[] = {FAIL_CREATE_BUFFER, FAIL_CREATE_QUERIES, FAIL_CREATE_FENCE};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        open_pair(CULLIS_DRAWING_INDIRECT);
        stage.gpu.failures = failures[i];
        assert_int_equal(play(20).direct, failures[i] != FAIL_CREATE_QUERIES);
        assert_true(drawn_early(hidden) && drawn_early(visible));
        assert_recovers();
    }
}

TEST(a_held_frame_keeps_its_buffer_even_if_degraded)
{
    stage.gpu.backend.capabilities.direct = false;
    open_pair(CULLIS_DRAWING_INDIRECT);
    add_cube(20, 0, 0);
    for (int degraded = 0; degraded < 2; degraded++) {
        look(0, 0, 0, -1);
        assert_recovers();
        cullis_frame *held = cull_frame();
        stage.gpu.failures = degraded ? FAIL_UPLOAD : 0;
        assert_ok(cullis_frame_prepare(held, NULL));
        stage.gpu.failures = 0;
        look(0, 0, 1, 0);
        play(40);
        fake_next_frame(&stage.gpu);
        finish_frame(held);
        assert_true(drawn_early(visible) && drawn_early(hidden) == degraded);
    }
}

TEST(frames_that_are_given_up_halfway_do_no_lasting_harm)
{
    open_pair(CULLIS_DRAWING_INDIRECT);
    for (int i = 0; i < 40; i++) {
        cullis_frame *frame = cull_frame();
        fake_next_frame(&stage.gpu);
        assert_ok(cullis_frame_prepare(frame, NULL));
        if (i % 2)
            assert_ok(cullis_frame_test(frame, NULL, NULL));
        cullis_frame_release(frame);
    }
    play(12);
    assert_recovers();
}

TEST(any_mix_of_faults_draws_what_is_visible)
{
    open_pair(CULLIS_DRAWING_INDIRECT);
    uint32_t seed = 1, skipped = 0;
    for (int frame = 0; frame < 3000; frame++) {
        stage.gpu.failures = random_below(&seed, 6) ? 0 : random_below(&seed, 32);
        stage.gpu.lag = random_below(&seed, 4);
        stage.gpu.result_delay = random_below(&seed, 15);
        stage.gpu.lose_results = !random_below(&seed, 20);
        stage.gpu.stalled = frame % 200 > 175;
        stage.camera.cut = !random_below(&seed, 60);
        if (!random_below(&seed, 10))
            add_cube(-20, 0, -40);
        bool open = !random_below(&seed, 8);
        put_wall(-1, open ? -1 : 0, 10);
        cullis_frame_counters counters = play(1);
        assert_true(drawn(visible) && (!open || stage.gpu.drawn_count == counters.objects));
        skipped += stage.gpu.skipped_count;
    }
    assert_true(skipped > 3000);
}

TEST(nothing_is_allocated_after_the_first_frame)
{
    add_surroundings();
    stage.gpu.lag = 3;
    for (int way = 0; way < 4; way++) {
        stage.gpu.backend.capabilities.direct = way != 3;
        open_view(way ? CULLIS_METHOD_QUERIES : CULLIS_METHOD_FRUSTUM,
                  way == 1 ? CULLIS_DRAWING_PER_OBJECT : CULLIS_DRAWING_INDIRECT);
        look(0, 0, 0, -1);
        assert_int_equal(play(1).kept, 1);
        size_t allocations = stage.heap.allocations;
        uint32_t created = stage.gpu.created[FAKE_BUFFER] + stage.gpu.created[FAKE_POOL];
        for (int frame = 0; frame < 100; frame++) {
            const float forward[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
            look(0, frame >= 75 ? 200 : 0, forward[frame / 25][0], forward[frame / 25][1]);
            put_wall(-1, frame % 25 < 15 ? 1 : 0, 10);
            stage.camera.cut = frame % 50 == 10;
            assert_true(play(1).kept >= (frame >= 75 ? 601 : 200));
        }
        assert_int_equal(stage.heap.allocations, allocations);
        assert_int_equal(stage.gpu.created[FAKE_BUFFER] + stage.gpu.created[FAKE_POOL], created);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_failed_upload_draws_this_frame_from_the_cpu),
        WITH_FIXTURE(a_stalled_gpu_fills_the_ring_and_nothing_is_overwritten),
        WITH_FIXTURE(without_direct_draws_the_last_whole_list_stands),
        WITH_FIXTURE(a_scene_past_the_limit_of_direct_draws_is_degraded),
        WITH_FIXTURE(queries_that_need_a_pass_are_refused_or_not_chosen_without_one),
        WITH_FIXTURE(queries_that_fail_to_run_leave_late_draws_unconditional),
        WITH_FIXTURE(what_the_backend_cannot_create_is_done_without),
        WITH_FIXTURE(a_held_frame_keeps_its_buffer_even_if_degraded),
        WITH_FIXTURE(frames_that_are_given_up_halfway_do_no_lasting_harm),
        WITH_FIXTURE(any_mix_of_faults_draws_what_is_visible),
        WITH_FIXTURE(nothing_is_allocated_after_the_first_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
