/* The contract of each entry of the backend's table, called directly. */
#include "pieces.h"
#include "rig.h"

TEST(the_capabilities_are_those_that_the_run_expects)
{
    const cullis_capabilities *has = &studio.real_backend->capabilities, *expected = &traits.expected;
    assert_int_equal(has->queries, expected->queries);
    assert_int_equal(has->conditions, expected->conditions);
    assert_int_equal(has->indirect, expected->indirect);
    assert_int_equal(has->direct, expected->direct);
    assert_int_equal(has->timers, expected->timers);
    assert_int_equal(has->needs_pass, expected->needs_pass);
    assert_int_equal(has->zero_first_instance, expected->zero_first_instance);
    assert_true(expected->max_storage ? has->max_storage >= expected->max_storage : !has->max_storage);
}

static void assert_draws(const uint32_t *ids, uint32_t count)
{
    rig_begin();
    rig_draw(ids);
    rig_assert_picture(count);
}

TEST(every_way_of_drawing_gives_the_listed_ids)
{
    static const uint32_t unread[LISTED];
    for (studio.index_size = 2; studio.index_size <= 4; studio.index_size += 2) {
        rig_create();
        assert_draws(unread, LISTED);
        rig.list.indirect = false;
        assert_draws(unread, LISTED);
        rig.list.draw_count = 1;
        assert_draws(rig.upload.ids, 3);
        rig.list.draw_count = 0;
        assert_draws(rig.upload.ids, 0);
        if (traits.expected.direct) {
            rig.list = (cullis_draw_list){.draws = rig.upload.draws, .draw_count = COUNT_OF(rig.upload.draws)};
            assert_draws(rig.upload.ids, LISTED);
        }
        rig_destroy();
    }
}

TEST(a_list_that_only_the_gpu_knows_is_drawn_with_its_count_or_without)
{
    NEEDS(has_compute());
    rig_create();
    uint32_t first_ids[COUNT_OF(rig.upload.draws)];
    for (size_t i = 0; traits.expected.zero_first_instance && i < COUNT_OF(first_ids); i++) {
        first_ids[i] = rig.upload.draws[i].first_instance;
        rig.upload.draws[i].first_instance = 0;
        rig.list.first_ids = first_ids;
    }
    rig_write();
    rig.list.draws = NULL;
    assert_draws(NULL, LISTED);
    rig.list.count_offset = offsetof(rig_upload, draw_count);
    assert_draws(NULL, LISTED);
    rig.upload.draw_count = 1;
    rig.upload.draws[2].instance_count = 0;
    rig_write();
    assert_draws(NULL, 3);
    rig_destroy();
}

TEST(what_the_gpu_is_using_may_be_destroyed)
{
    rig_create();
    rig_begin();
    rig_draw(rig.upload.ids);
    if (has_queries()) {
        assert_ok(rig.calls->run_queries(rig.self, rig.commands, &rig.pass));
        rig_resolve();
        studio_begin_pass(KEEP_ALL);
    }
    rig_destroy();
    rig_assert_picture(LISTED);
}

TEST(queries_answer_and_write_nothing)
{
    NEEDS(has_queries());
    for (int reversed = 0; reversed < 2; reversed++) {
        studio.camera.reversed_z = reversed;
        cullis_camera_perspective(&studio.camera, 1, 0.1f, 200);
        rig_create();
        /* This one would hide some of the list. */
        rig.upload.proxies[3] = (cullis_proxy){{0.1f, -1.5f, -3}, {{2, 0, 0}, {0, 1, 0}, {0, 0, -1}}};
        rig_write();
        rig_begin();
        assert_ok(rig.calls->run_queries(rig.self, rig.commands, &rig.pass));
        rig_resolve();
        studio_begin_pass(KEEP_ALL);
        studio_draw_object(WALL);
        rig_draw(rig.upload.ids);
        rig_assert_picture(LISTED);
        rig_assert_answers();
        rig_destroy();
    }
}

TEST(the_far_plane_does_not_cut_proxies)
{
    NEEDS(has_queries() && traits.depth_clamp);
    for (int way = 0; way < WORLD_CONVENTIONS; way++) {
        if (!world_use_convention(way))
            continue;
        cullis_camera_perspective(&studio.camera, 1, 0.1f, 15);
        rig_create();
        rig_ask();
        rig_assert_answers();
        rig_destroy();
    }
}

TEST(queries_use_the_hosts_viewport_and_depth_range)
{
    NEEDS(has_queries());
    rig_create();
    /* A proxy outside this range of depths would come before the wall. */
    studio.image = (cullis_depth_image){.x = WIDTH - WIDTH / 3, .y = HEIGHT / 2, .min_depth = 0.995f, .max_depth = 1};
    studio.camera.width = WIDTH / 3;
    studio.camera.height = HEIGHT / 2;
    rig_ask();
    rig_assert_answers();
    rig_destroy();
}

TEST(a_pool_that_is_used_again_gives_the_new_answers)
{
    NEEDS(has_queries());
    uint32_t samples[QUERY_COUNT];
    rig_create();
    rig_ask();
    rig_assert_answers();
    rig.upload.proxies[0] = rig.upload.proxies[1];
    rig.upload.proxies[1] = rig.upload.proxies[2];
    rig.pass.query_count = 2;
    rig_write();
    rig_ask();
    assert_true(rig.calls->poll_queries(rig.self, rig.pass.pool, 2, samples));
    assert_true(samples[0] > 0 && samples[1] == 0);
    rig_destroy();
}

TEST(conditions_drop_only_hidden_draws)
{
    NEEDS(traits.expected.conditions);
    rig_create();
    for (int way = 0; way < 2 + traits.expected.direct; way++)
        for (uint32_t query = 0; query < QUERY_COUNT; query++) {
            rig.list.indirect = way == 0 && traits.expected.indirect;
            rig.list.buffer = way == 2 ? 0 : rig.pass.buffer;
            rig_begin();
            assert_ok(rig.calls->run_queries(rig.self, rig.commands, &rig.pass));
            rig_resolve();
            studio_begin_pass(KEEP_NOTHING);
            const host_state bound = studio_state_for(UNMIRRORED);
            host_bind(&bound);
            rig.calls->begin_condition(rig.self, rig.commands, rig.pass.pool, query);
            rig_draw(rig.upload.ids);
            rig.calls->end_condition(rig.self, rig.commands);
            studio_draw_object(WALL); /* which the condition must no longer drop */
            rig_assert_picture(query == BEHIND_WALL ? 0 : LISTED);
        }
    rig_destroy();
}

/* Nothing waits here: the fence must pass by itself. */
TEST(a_passed_fence_means_the_work_is_done)
{
    NEEDS(has_queries());
    cullis_handle fence = 0;
    rig_create();
    rig_begin();
    assert_ok(rig.calls->run_queries(rig.self, rig.commands, &rig.pass));
    rig_resolve();
    assert_ok(rig.calls->create_fence(rig.self, rig.commands, &fence));
    host_submit();
    await_fence(fence);
    rig_assert_answers();
    rig.calls->destroy_fence(rig.self, fence);
    rig_destroy();
}

enum { VECTORS = 256, GROUPS = 4, COPIES = 3 };

/* patch.comp copies vectors from its second buffer to its third. Each copy leaves out one more at the start, and the
 * last takes its group counts from what the one before wrote. */
TEST(each_dispatch_sees_what_earlier_ones_wrote)
{
    NEEDS(has_compute());
    static uint32_t words[VECTORS][4], copied[VECTORS - COPIES][4];
    const cullis_backend_calls *calls = studio.real_backend->calls;
    void *self = studio.real_backend->self;
    for (uint32_t i = 0; i < 4 * VECTORS; i++)
        words[i / 4][i % 4] = i * 2654435761u;
    memcpy(words[VECTORS - 1], (uint32_t[]){GROUPS / 2, 1, 1, 0}, sizeof *words);

    cullis_handle buffers[1 + COPIES], work = 0;
    cullis_dispatch copies[COPIES];
    assert_ok(calls->create_buffer(self, sizeof words, &buffers[0]));
    assert_ok(calls->create_storage(self, sizeof words, false, &work));
    for (uint32_t i = 0; i < COPIES; i++) {
        assert_ok(calls->create_storage(self, sizeof words, false, &buffers[1 + i]));
        copies[i] = (cullis_dispatch){.buffers = {work, buffers[i], buffers[1 + i]},
                                      .uniforms = buffers[0],
                                      .uniforms_size = sizeof words,
                                      .constants = {[4] = 1, VECTORS - 1 - i},
                                      .groups = {GROUPS, 1}};
        assert_ok(calls->load_shader(self, "patch", &copies[i].shader));
        assert_int_equal(copies[i].shader, copies[0].shader);
    }
    copies[COPIES - 1].groups[0] = 0;
    copies[COPIES - 1].indirect = buffers[COPIES - 1];
    copies[COPIES - 1].indirect_offset = (VECTORS - COPIES) * sizeof *words;

    void *commands = host_begin_commands();
    assert_ok(calls->upload(self, commands, buffers[0], words, sizeof words));
    assert_ok(calls->compute(self, commands, copies, 1));
    assert_ok(calls->compute(self, commands, copies + 1, COPIES - 1));
    host_submit();
    read_gpu_buffer(buffers[COPIES], copied, sizeof copied);
    assert_memory_equal(copied, words[COPIES], VECTORS / 2 * sizeof *words);
    for (uint32_t i = 0; i <= COPIES; i++)
        calls->destroy_buffer(self, buffers[i]);
    calls->destroy_buffer(self, work);
}

TEST(a_shader_of_no_known_name_is_refused)
{
    NEEDS(has_compute());
    const cullis_backend *backend = studio.real_backend;
    cullis_handle shader = 0;
    assert_int_not_equal(backend->calls->load_shader(backend->self, "patch.comp", &shader), CULLIS_OK);
    assert_int_equal(shader, 0);
}

TEST(timers_rise_inside_passes_and_out_and_from_one_use_to_the_next)
{
    NEEDS(traits.expected.timers);
    const cullis_backend_calls *calls = studio.real_backend->calls;
    void *self = studio.real_backend->self;
    cullis_handle pool = 0;
    uint64_t times[3] = {0}, last_start = 0;
    assert_ok(calls->create_timers(self, 4, &pool));
    for (int use = 0; use < 2; use++) {
        void *commands = host_begin_commands();
        if (calls->reset_timers)
            calls->reset_timers(self, commands, pool, 3);
        calls->write_timer(self, commands, pool, 0);
        studio_begin_pass(KEEP_NOTHING);
        calls->write_timer(self, commands, pool, 1);
        host_end_pass();
        calls->write_timer(self, commands, pool, 2);
        host_submit();
        host_wait();
        assert_true(calls->poll_timers(self, pool, 3, times));
        assert_true(times[0] <= times[1] && times[1] <= times[2] && (!use || last_start < times[2]));
        last_start = times[0];
    }
    calls->destroy_timers(self, pool);
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(the_capabilities_are_those_that_the_run_expects),
    WORLD_CASE(every_way_of_drawing_gives_the_listed_ids),
    WORLD_CASE(a_list_that_only_the_gpu_knows_is_drawn_with_its_count_or_without),
    WORLD_CASE(what_the_gpu_is_using_may_be_destroyed),
    WORLD_CASE(queries_answer_and_write_nothing),
    WORLD_CASE(the_far_plane_does_not_cut_proxies),
    WORLD_CASE(queries_use_the_hosts_viewport_and_depth_range),
    WORLD_CASE(a_pool_that_is_used_again_gives_the_new_answers),
    WORLD_CASE(conditions_drop_only_hidden_draws),
    WORLD_CASE(a_passed_fence_means_the_work_is_done),
    WORLD_CASE(each_dispatch_sees_what_earlier_ones_wrote),
    WORLD_CASE(a_shader_of_no_known_name_is_refused),
    WORLD_CASE(timers_rise_inside_passes_and_out_and_from_one_use_to_the_next),
};
const suite table_suite = {"table", cases, COUNT_OF(cases), NULL};
