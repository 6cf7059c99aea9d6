/* A device that runs out of memory or is lost. The validation layer reports whatever leaks. */
#include "saboteur.h"
#include "street.h"

TEST(each_failure_in_creating_is_reported_and_leaves_nothing_behind)
{
    const cullis_vulkan_pass_desc pass_desc = vulkan_target_pass(&vulkan_host.target);
    test_heap heap = {0};
    for (int of_heap = 0; of_heap < 2; of_heap++) {
        uint32_t nth = 1;
        for (cullis_result result = CULLIS_ERROR_MEMORY; result != CULLIS_OK; nth++) {
            cullis_vulkan_desc desc = vulkan_backend_desc(&vulkan_host.gpu);
            desc.hooks = heap_hooks(&heap);
            saboteur_step_in(&desc);
            saboteur.fail_in = of_heap ? 0 : nth;
            heap_fail_nth(&heap, of_heap ? nth : 0);
            heap.messages = 0;
            cullis_backend *backend = NULL;
            cullis_handle pass = 0;
            result = cullis_vulkan_create(&desc, &backend);
            if (result == CULLIS_OK)
                result = cullis_vulkan_create_pass(backend, &pass_desc, &pass);
            assert_true(result == CULLIS_OK ? pass && !heap.messages : !pass && heap.last_result == result);
            cullis_vulkan_destroy_pass(backend, pass);
            cullis_vulkan_destroy(backend);
            assert_int_equal(heap.live_blocks, 0);
        }
        assert_true(nth > 5);
    }
}

/* Only the first frame of `hzb` has the CPU's list to fall back on, and only it needs memory. */
static void fail_each_call_of_a_first_frame(cullis_view_settings settings)
{
    uint32_t nth = 1;
    for (bool failed = true; failed; nth++) {
        street_start(settings);
        saboteur.fail_in = nth;
        cullis_frame *frame = studio_cull();
        studio_submit(frame);
        cullis_frame_release(frame);
        failed = saboteur.fail_in == 0;
        saboteur.fail_in = 0;
        assert_false(studio.counters.degraded);
        assert_int_equal(studio_missing_samples(), 0);
        for (int i = 0; i < 3; i++)
            studio_draw(studio_cull());
        assert_int_equal(world_drawn_count(), STREET_IN_SIGHT);
    }
    assert_true(nth > 20);
}

TEST(a_frame_is_right_whichever_call_fails_and_the_next_recover)
{
    street_renew_backend(saboteur_step_in);
    fail_each_call_of_a_first_frame((cullis_view_settings){.method = CULLIS_METHOD_QUERIES, .statistics = true});
    fail_each_call_of_a_first_frame((cullis_view_settings){.method = CULLIS_METHOD_HZB, .read_back = true});
}

static void play_without(const char *calls, cullis_method method)
{
    street_start((cullis_view_settings){.method = method});
    saboteur.failing = calls;
    for (int frame = 0; frame < 3; frame++) {
        studio_draw(studio_cull());
        assert_false(studio.counters.degraded);
        assert_int_equal(studio_missing_samples(), 0);
    }
    saboteur.failing = NULL;
}

TEST(with_no_memory_at_all_every_object_in_view_is_still_drawn)
{
    street_renew_backend(saboteur_step_in);
    for (cullis_method method = CULLIS_METHOD_FRUSTUM; method <= CULLIS_METHOD_HZB; method++) {
        play_without("", method);
        assert_true(studio.counters.direct);
    }
}

TEST(hzb_does_without_its_pipelines_or_descriptors_until_it_can_have_them)
{
    static const char *const calls[] = {"ShaderModule", "ComputePipelines", "DescriptorPool", "DescriptorSets"};
    street_renew_backend(saboteur_step_in);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        play_without(calls[i], CULLIS_METHOD_HZB);
        assert_true(studio.counters.untested);
    }
    for (int frame = 0; frame < 8; frame++)
        studio_draw(studio_cull());
    assert_int_equal(world_drawn_count(), STREET_IN_SIGHT);
}

TEST(results_that_a_lost_device_never_gives_count_as_visible)
{
    street_renew_backend(saboteur_step_in);
    street_check((cullis_view_settings){.method = CULLIS_METHOD_QUERIES, .queries.lagged = true, .statistics = true});
    assert_int_equal(studio.counters.withheld, HIDDEN_CRATES);
    saboteur.lost = true;
    world_settle();
    assert_int_equal(studio.counters.withheld, 0);
    assert_true(studio.counters.stages.gpu_age >= SETTLE_FRAMES - 1);

    saboteur.lost = false;
    street_check((cullis_view_settings){.method = CULLIS_METHOD_HZB, .read_back = true});
    assert_false(cullis_gate_is_visible(studio.gate, STREET_WALL + 1));
    saboteur.lost = true;
    for (int i = 0; i < 2; i++) {
        cullis_frame *frame = studio_cull();
        studio_submit(frame);
        cullis_frame_release(frame);
        host_wait();
    }
    assert_true(cullis_gate_is_visible(studio.gate, STREET_WALL + 1));
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(each_failure_in_creating_is_reported_and_leaves_nothing_behind),
    WORLD_CASE(a_frame_is_right_whichever_call_fails_and_the_next_recover),
    WORLD_CASE(with_no_memory_at_all_every_object_in_view_is_still_drawn),
    WORLD_CASE(hzb_does_without_its_pipelines_or_descriptors_until_it_can_have_them),
    WORLD_CASE(results_that_a_lost_device_never_gives_count_as_visible),
};
const suite failure_suite = {"failure", cases, COUNT_OF(cases), NULL};
