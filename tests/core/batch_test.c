#include <fenv.h>
#include <math.h>

#include "core/batch.h"
#include "support/check.h"
#include "support/heap.h"

static const cullis_candidate seven[] = {{41, 9}, {23, 4}, {11, 1}, {37, 7}, {29, 3}, {31, 4}, {17, 1}};
static const cullis_candidate two[] = {{5, 2}, {3, 1}};

static test_heap heap;
static cullis_batch *batch;

static int set_up(void **state UNUSED)
{
    heap = (test_heap){0};
    return (int)cullis_batch_create(&(cullis_batch_desc){.hooks = heap_hooks(&heap)}, &batch);
}

static int tear_down(void **state UNUSED)
{
    cullis_batch_destroy(batch);
    return heap.live_bytes != 0;
}

#define ALL(array) ((cullis_candidates){array, (uint32_t)COUNT_OF(array), 0})

static cullis_batch_ticket prepare(cullis_candidates candidates, uint32_t capacity)
{
    cullis_batch_ticket ticket;
    assert_ok(cullis_batch_prepare(batch, candidates, capacity, &ticket));
    return ticket;
}

static cullis_batch_ticket publish(cullis_candidates candidates, uint32_t capacity)
{
    cullis_batch_ticket ticket = prepare(candidates, capacity);
    assert_true(cullis_batch_complete_upload(batch, ticket.generation, true));
    return ticket;
}

static cullis_batch_ticket publish_and_retire(cullis_candidates candidates, uint32_t capacity)
{
    cullis_batch_ticket ticket = publish(candidates, capacity);
    cullis_batch_retire_before(batch, ticket.generation);
    return ticket;
}

#define assert_published(...)                                                                                          \
    do {                                                                                                               \
        const uint32_t expected[] = {__VA_ARGS__};                                                                     \
        assert_int_equal(cullis_batch_published(batch).count, COUNT_OF(expected));                                     \
        assert_memory_equal(cullis_batch_published(batch).ids, expected, sizeof expected);                             \
    } while (0)

static void assert_fails(cullis_candidates candidates, uint32_t capacity, cullis_result result, const char *words)
{
    cullis_batch_ticket ticket;
    assert_int_equal(cullis_batch_prepare(batch, candidates, capacity, &ticket), result);
    assert_true(heap_logged(&heap, words));
    assert_int_equal(ticket.generation, 0);
}

TEST(the_nearest_are_published_and_the_rest_counted)
{
    cullis_batch_ticket ticket = prepare(ALL(seven), 4);
    assert_true(ticket.count == 4 && ticket.source_count == 7 && ticket.dropped_count == 3);
    assert_int_equal(cullis_batch_published(batch).count, 0);
    assert_true(cullis_batch_complete_upload(batch, ticket.generation, true));
    assert_published(11, 17, 29, 23);
    assert_true(cullis_batch_get_counters(batch).sources == 7 && cullis_batch_get_counters(batch).dropped == 3);
    publish(ALL(seven), UINT32_MAX);
    assert_published(11, 17, 29, 23, 31, 37, 41);
    publish((cullis_candidates){0}, 4);
    assert_int_equal(cullis_batch_published(batch).count, 0);
}

TEST(a_failed_upload_ends_its_generation_and_keeps_the_last_list)
{
    publish(ALL(two), 4);
    cullis_batch_ticket ticket = prepare(ALL(seven), 4);
    assert_false(cullis_batch_complete_upload(batch, ticket.generation, false));
    assert_published(3, 5);
    assert_false(cullis_batch_complete_upload(batch, ticket.generation, true));
    assert_published(3, 5);
    assert_int_equal(cullis_batch_get_counters(batch).failed_uploads, 1);
    assert_int_equal(cullis_batch_get_counters(batch).stale_completions, 1);
    assert_int_equal(prepare(ALL(seven), 4).slot, ticket.slot);
}

TEST(a_superseded_generation_is_refused)
{
    publish(ALL(two), 4);
    cullis_batch_ticket first = prepare(ALL(seven), 4), second = prepare(ALL(seven), 3);
    assert_false(cullis_batch_complete_upload(batch, first.generation, true));
    assert_published(3, 5);
    assert_true(cullis_batch_complete_upload(batch, second.generation, true));
    assert_published(11, 17, 29);

    const uint64_t others[] = {0, first.generation, second.generation, second.generation + 1};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(cullis_batch_complete_upload(batch, others[i], i % 2));
    assert_published(11, 17, 29);
    assert_int_equal(cullis_batch_get_counters(batch).stale_completions, 5);
    assert_int_equal(cullis_batch_get_counters(batch).failed_uploads, 0);
}

TEST(a_superseded_upload_holds_its_slot_until_it_completes)
{
    cullis_batch_ticket slow = prepare(ALL(two), 4);
    for (int frame = 0; frame < 10; frame++)
        assert_int_not_equal(publish_and_retire(ALL(seven), 7).slot, slow.slot);
    assert_true(slow.ids[0] == 3 && slow.ids[1] == 5);
    assert_false(cullis_batch_complete_upload(batch, slow.generation, true));
    assert_int_equal(prepare(ALL(two), 4).slot, slow.slot);
}

TEST(a_full_ring_is_busy_until_it_is_retired_or_grown)
{
    cullis_batch_ticket tickets[4];
    for (uint32_t i = 0; i < 4; i++) {
        tickets[i] = publish(ALL(two), 4);
        assert_int_equal(tickets[i].slot, i);
    }
    cullis_batch_retire_before(batch, tickets[0].generation);
    assert_fails(ALL(seven), 4, CULLIS_ERROR_BUSY, "slot");
    cullis_batch_retire_before(batch, tickets[1].generation);
    cullis_batch_ticket pending = prepare(ALL(seven), 1);
    assert_int_equal(pending.slot, 0);

    assert_fails(ALL(seven), 4, CULLIS_ERROR_BUSY, "slot");
    assert_ok(cullis_batch_grow_ring(batch, 5));
    assert_ok(cullis_batch_grow_ring(batch, 2));
    assert_published(3, 5);
    assert_true(cullis_batch_complete_upload(batch, pending.generation, true));
    assert_int_equal(prepare(ALL(two), 4).slot, 4);
}

TEST(the_published_list_is_never_retired_or_moved)
{
    cullis_batch_ticket ticket = publish(ALL(two), 4);
    cullis_batch_retire_before(batch, UINT64_MAX);
    assert_ok(cullis_batch_reserve(batch, 1000));
    assert_int_not_equal(prepare(ALL(seven), 4).slot, ticket.slot);
    assert_published(3, 5);
    assert_ptr_equal(cullis_batch_published(batch).ids, ticket.ids);
}

TEST(odd_distances_have_their_place)
{
    const cullis_candidate odd[] = {{1, INFINITY}, {2, 0.0f},      {3, -0.0f}, {4, 0.0f},   {5, -NAN},    {6, NAN},
                                    {7, -NAN},     {8, -INFINITY}, {9, -2},    {0, 1e-45f}, {10, -1e-45f}};
    publish(ALL(odd), 99);
    assert_published(5, 6, 7, 8, 9, 10, 2, 3, 4, 0, 1);
}

TEST(candidates_may_be_strided_and_unaligned)
{
    enum { STRIDE = 13 };
    char bytes[1 + 6 * STRIDE + sizeof *seven];
    for (size_t i = 0; i < 7; i++)
        memcpy(bytes + 1 + i * STRIDE, &seven[i], sizeof *seven);
    publish((cullis_candidates){bytes + 1, 7, STRIDE}, 3);
    assert_published(11, 17, 29);
}

static int compare_candidates(const void *left, const void *right)
{
    const cullis_candidate *a = left, *b = right;
    if (!isnan(a->distance) != !isnan(b->distance))
        return isnan(a->distance) ? -1 : 1;
    if (a->distance < b->distance || a->distance > b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

enum { MOST = 270001 };
static cullis_candidate input[MOST], sorted[MOST];

static void assert_agrees_with_qsort(uint32_t count, const uint32_t *capacities, size_t capacity_count)
{
    memcpy(sorted, input, count * sizeof *input);
    qsort(sorted, count, sizeof *sorted, compare_candidates);
    for (size_t i = 0; i < capacity_count; i++) {
        cullis_batch_ticket ticket = publish_and_retire((cullis_candidates){input, count, 0}, capacities[i]);
        assert_int_equal(ticket.count, count < capacities[i] ? count : capacities[i]);
        for (uint32_t at = 0; at < ticket.count; at++)
            assert_int_equal(ticket.ids[at], sorted[at].id);
    }
}

TEST(any_size_and_spread_agrees_with_qsort)
{
    const uint32_t counts[] = {1, 2, 24, 25, 100, 511, 512, 5000, 70001};
    uint32_t seed = 1;
    for (size_t size = 0; size < COUNT_OF(counts); size++)
        for (int spread = 0; spread < 8; spread++) {
            uint32_t count = counts[size];
            for (uint32_t i = 0; i < count; i++) {
                uint32_t bits = random_below(&seed, UINT32_MAX);
                float any, even = (float)random_below(&seed, 1000000) / 1000;
                memcpy(&any, &bits, sizeof any);
                const float spreads[] = {even,
                                         any,
                                         7,
                                         (float)(bits % 5),
                                         (float)i,
                                         (float)(count - i),
                                         (float)(i % 64),
                                         i % 9 ? 1000 + even / 4096 : -INFINITY};
                input[i] = (cullis_candidate){random_below(&seed, size % 2 ? count : UINT32_MAX), spreads[spread]};
            }
            const uint32_t capacities[] = {1, count / 16 + 1, count / 2 + 1, count - count / 50, count + 1};
            assert_agrees_with_qsort(count, capacities, COUNT_OF(capacities));
        }
}

TEST(more_candidates_than_are_ever_sampled_agree_with_qsort)
{
    for (uint32_t i = 0, seed = 1; i < MOST; i++)
        input[i] = (cullis_candidate){i, (float)random_below(&seed, 100000)};
    assert_agrees_with_qsort(MOST, (const uint32_t[]){1000}, 1);
}

#ifndef __wasm__ /* which has one rounding mode */
TEST(the_callers_rounding_mode_is_kept)
{
    assert_ok(fesetround(FE_UPWARD));
    publish(ALL(seven), 4);
    assert_true(fegetround() == FE_UPWARD && !fesetround(FE_TONEAREST));
    assert_published(11, 17, 29, 23);
}
#endif

/* Puts the nearest candidates exactly where the selection takes its samples. */
TEST(a_misleading_sample_loses_nothing)
{
    const uint32_t count = 4096, stretch = 64, capacity = 1000;
    for (uint32_t i = 0; i < count; i++)
        input[i] = (cullis_candidate){i, (float)(count - i)};
    for (uint32_t first = 0, seed = 1; first < count; first += stretch)
        input[first + random_below(&seed, stretch)].distance = 0;
    assert_agrees_with_qsort(count, &capacity, 1);
}

TEST(frames_near_capacity_are_counted_in_a_row)
{
    const uint32_t sources[] = {8, 9, 10, 30, 8, 9}, streaks[] = {0, 1, 2, 3, 0, 1};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        publish_and_retire((cullis_candidates){input, sources[i], 0}, 10);
        assert_int_equal(cullis_batch_get_counters(batch).frames_near_capacity, streaks[i]);
    }
    batch->counters.frames_near_capacity = UINT32_MAX;
    publish_and_retire((cullis_candidates){input, 10, 0}, 10);
    assert_int_equal(cullis_batch_get_counters(batch).frames_near_capacity, UINT32_MAX);
}

TEST(a_reserved_batch_does_not_allocate)
{
    assert_ok(cullis_batch_reserve(batch, 3000));
    size_t allocations = heap.allocations;
    assert_ok(cullis_batch_reserve(batch, 10));
    for (uint32_t count = 0; count <= 3000; count += 100)
        cullis_batch_retire_before(batch, publish((cullis_candidates){input, count, 0}, 2500).generation - (count > 0));
    assert_int_equal(heap.allocations, allocations);
}

TEST(a_slot_that_was_in_use_takes_its_reserve_when_it_is_next_used)
{
    publish(ALL(two), 4);
    assert_ok(cullis_batch_reserve(batch, 100));
    publish_and_retire(ALL(two), 4);
    assert_int_equal(publish_and_retire(ALL(two), 4).slot, 0);
    size_t allocations = heap.allocations;
    for (int frame = 0; frame < 2; frame++)
        publish_and_retire((cullis_candidates){input, 100, 0}, 100);
    assert_int_equal(heap.allocations, allocations);
}

TEST(running_out_of_memory_changes_nothing)
{
    publish(ALL(two), 4);
    cullis_batch_ticket pending = prepare(ALL(seven), 2);
    for (uint32_t nth = 1; nth <= 2; nth++) {
        heap_fail_nth(&heap, nth);
        assert_fails((cullis_candidates){input, 100, 0}, 100, CULLIS_ERROR_MEMORY, "memory");
        heap_fail_nth(&heap, nth);
        assert_int_equal(cullis_batch_reserve(batch, 1000), CULLIS_ERROR_MEMORY);
        heap_fail_nth(&heap, nth);
        assert_int_equal(cullis_batch_grow_ring(batch, 9), CULLIS_ERROR_MEMORY);
        assert_published(3, 5);
    }
    assert_true(cullis_batch_complete_upload(batch, pending.generation, true));
    assert_published(11, 17);

    for (uint32_t nth = 1; nth <= 3; nth++) {
        cullis_batch *other;
        heap_fail_nth(&heap, nth);
        assert_int_equal(cullis_batch_create(&(cullis_batch_desc){heap_hooks(&heap), 2}, &other), CULLIS_ERROR_MEMORY);
        assert_null(other);
    }
}

TEST(bad_arguments_are_named_and_supersede_nothing)
{
    cullis_batch_ticket pending = prepare(ALL(two), 4);
    assert_fails(ALL(seven), 0, CULLIS_ERROR_ARGUMENT, "capacity");
    assert_fails((cullis_candidates){NULL, 1, 0}, 4, CULLIS_ERROR_ARGUMENT, "candidates.items");
    assert_fails((cullis_candidates){seven, 1, 7}, 4, CULLIS_ERROR_ARGUMENT, "candidates.stride");
    assert_fails((cullis_candidates){seven, UINT32_MAX, 0}, 4, CULLIS_ERROR_LIMIT, "candidates.count");
    assert_int_equal(cullis_batch_prepare(batch, ALL(two), 4, NULL), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_batch_reserve(batch, UINT32_MAX), CULLIS_ERROR_LIMIT);
    assert_int_equal(cullis_batch_grow_ring(batch, CULLIS_BATCH_MAX_SLOTS + 1), CULLIS_ERROR_LIMIT);
    assert_true(cullis_batch_complete_upload(batch, pending.generation, true));

    cullis_batch *other;
    assert_int_equal(cullis_batch_create(NULL, NULL), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_batch_create(&(cullis_batch_desc){heap_hooks(&heap), 1}, &other), CULLIS_ERROR_ARGUMENT);
    assert_true(heap_logged(&heap, "slot_count"));
    cullis_batch_desc desc = {.hooks = heap_hooks(&heap)};
    desc.hooks.free = NULL;
    assert_fails_with(&heap, cullis_batch_create(&desc, &other), ARGUMENT, "hooks.free");
    cullis_batch_destroy(other);
}

TEST(a_null_batch_publishes_nothing)
{
    cullis_batch_ticket ticket = prepare(ALL(two), 4);
    assert_false(cullis_batch_complete_upload(NULL, ticket.generation, true));
    assert_true(cullis_batch_prepare(NULL, ALL(two), 4, &ticket) == CULLIS_ERROR_ARGUMENT && !ticket.generation);
    assert_int_equal(cullis_batch_reserve(NULL, 1), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_batch_grow_ring(NULL, 1), CULLIS_ERROR_ARGUMENT);
    cullis_batch_retire_before(NULL, 1);
    assert_true(!cullis_batch_published(NULL).count && !cullis_batch_get_counters(NULL).sources);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(the_nearest_are_published_and_the_rest_counted),
        WITH_FIXTURE(a_failed_upload_ends_its_generation_and_keeps_the_last_list),
        WITH_FIXTURE(a_superseded_generation_is_refused),
        WITH_FIXTURE(a_superseded_upload_holds_its_slot_until_it_completes),
        WITH_FIXTURE(a_full_ring_is_busy_until_it_is_retired_or_grown),
        WITH_FIXTURE(the_published_list_is_never_retired_or_moved),
        WITH_FIXTURE(odd_distances_have_their_place),
        WITH_FIXTURE(candidates_may_be_strided_and_unaligned),
        WITH_FIXTURE(any_size_and_spread_agrees_with_qsort),
        WITH_FIXTURE(more_candidates_than_are_ever_sampled_agree_with_qsort),
#ifndef __wasm__
        WITH_FIXTURE(the_callers_rounding_mode_is_kept),
#endif
        WITH_FIXTURE(a_misleading_sample_loses_nothing),
        WITH_FIXTURE(frames_near_capacity_are_counted_in_a_row),
        WITH_FIXTURE(a_reserved_batch_does_not_allocate),
        WITH_FIXTURE(a_slot_that_was_in_use_takes_its_reserve_when_it_is_next_used),
        WITH_FIXTURE(running_out_of_memory_changes_nothing),
        WITH_FIXTURE(bad_arguments_are_named_and_supersede_nothing),
        WITH_FIXTURE(a_null_batch_publishes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
