#include "core/gate.h"
#include "support/check.h"
#include "support/heap.h"

enum { HIDDEN = 0, SEEN = 12 };

static test_heap heap;
static cullis_gate *gate;

static int set_up(void **state UNUSED)
{
    heap = (test_heap){0};
    return (int)cullis_gate_create(&(cullis_gate_desc){.hooks = heap_hooks(&heap)}, &gate);
}

static int tear_down(void **state UNUSED)
{
    cullis_gate_destroy(gate);
    return heap.live_bytes != 0;
}

static cullis_gate_ticket issue(uint32_t object, uint64_t frame)
{
    cullis_gate_ticket ticket;
    assert_ok(cullis_gate_issue(gate, object, frame, &ticket));
    return ticket;
}

static void hide(uint32_t object)
{
    assert_int_equal(cullis_gate_resolve(gate, issue(object, 0), HIDDEN), CULLIS_COMMITTED);
    assert_false(cullis_gate_is_visible(gate, object));
}

/* Whichever answer it brings, the ticket changes nothing but its reason's counter. */
static void assert_refused(cullis_gate_ticket ticket, cullis_verdict reason)
{
    bool visible = cullis_gate_is_visible(gate, ticket.object);
    cullis_gate_counters expected = cullis_gate_get_counters(gate);
    assert_int_equal(cullis_gate_resolve(gate, ticket, visible ? HIDDEN : SEEN), reason);
    assert_int_equal(cullis_gate_is_visible(gate, ticket.object), visible);
    expected.verdicts[reason]++;
    cullis_gate_counters after = cullis_gate_get_counters(gate);
    assert_memory_equal(&after, &expected, sizeof after);
}

TEST(unknown_objects_are_visible)
{
    cullis_gate_force_visible(gate, UINT32_MAX);
    assert_true(cullis_gate_is_visible(gate, 0));
    assert_true(cullis_gate_is_visible(gate, UINT32_MAX));
    assert_false(cullis_gate_is_pending(gate, UINT32_MAX));
}

TEST(a_current_query_hides_its_object_and_no_other)
{
    cullis_gate_ticket ticket = issue(70, 9);
    assert_int_equal(ticket.frame, 9);
    assert_true(cullis_gate_is_visible(gate, 70) && cullis_gate_is_pending(gate, 70));
    assert_int_equal(cullis_gate_resolve(gate, ticket, HIDDEN), CULLIS_COMMITTED);
    for (uint32_t object = 0; object < 200; object++)
        assert_int_equal(cullis_gate_is_visible(gate, object), object != 70);
    assert_refused(ticket, CULLIS_REFUSED_USED);

    ticket = issue(70, 10);
    assert_false(cullis_gate_is_visible(gate, 70));
    assert_int_equal(cullis_gate_resolve(gate, ticket, (uint64_t)1 << 32), CULLIS_COMMITTED);
    assert_true(cullis_gate_is_visible(gate, 70));
}

TEST(a_result_from_before_a_cut_is_refused)
{
    cullis_gate_ticket ticket = issue(7, 240);
    cullis_gate_camera_cut(gate);
    assert_refused(ticket, CULLIS_REFUSED_CUT);
    assert_true(cullis_gate_is_visible(gate, 7));
    assert_false(cullis_gate_is_pending(gate, 7));
    assert_int_equal(cullis_gate_get_counters(gate).epoch, ticket.epoch + 1);
    assert_int_equal(cullis_gate_get_counters(gate).pending, 0);
}

TEST(a_commit_after_a_cut_does_not_bring_back_its_neighbours)
{
    hide(1);
    cullis_gate_camera_cut(gate);
    assert_true(cullis_gate_is_visible(gate, 1));
    hide(2);
    assert_true(cullis_gate_is_visible(gate, 1));
}

TEST(a_result_from_before_a_move_is_refused)
{
    hide(7);
    cullis_gate_ticket ticket = issue(7, 100);
    cullis_gate_force_visible(gate, 7);
    assert_true(cullis_gate_is_visible(gate, 7));
    assert_refused(ticket, CULLIS_REFUSED_FORCED);
}

TEST(issue_move_and_issue_in_one_frame_refuses_the_first)
{
    cullis_gate_ticket first = issue(7, 100);
    cullis_gate_force_visible(gate, 7);
    cullis_gate_ticket second = issue(7, 100);
    assert_refused(first, CULLIS_REFUSED_REPLACED);
    assert_int_equal(cullis_gate_resolve(gate, second, SEEN), CULLIS_COMMITTED);
    assert_refused(first, CULLIS_REFUSED_REPLACED);
}

TEST(a_result_for_a_destroyed_object_does_not_hide_the_next_in_its_slot)
{
    cullis_gate_ticket destroyed = issue(3, 1);
    for (int reuse = 0; reuse < 70000; reuse++) {
        cullis_gate_force_visible(gate, 3);
        issue(3, 1);
        assert_refused(destroyed, CULLIS_REFUSED_REPLACED);
    }
    assert_int_equal(cullis_gate_get_counters(gate).pending, 1);
}

TEST(tickets_of_other_gates_are_refused)
{
    cullis_gate_ticket own = issue(5, 1);
    for (uint64_t key = 0; key < 2; key++) {
        cullis_gate *other;
        cullis_gate_ticket twin;
        assert_ok(cullis_gate_create(&(cullis_gate_desc){.view_key = key}, &other));
        assert_ok(cullis_gate_issue(other, 5, 1, &twin));
        assert_true(twin.generation == own.generation && (!key || twin.view_key == key));
        assert_refused(twin, CULLIS_REFUSED_FOREIGN);
        cullis_gate_destroy(other);
    }
    assert_refused((cullis_gate_ticket){0}, CULLIS_REFUSED_FOREIGN);
    assert_refused((cullis_gate_ticket){.view_key = own.view_key}, CULLIS_REFUSED_FOREIGN);
    assert_refused((cullis_gate_ticket){own.view_key, own.generation, .object = 4}, CULLIS_REFUSED_FOREIGN);
    assert_refused((cullis_gate_ticket){own.view_key, own.generation, .object = UINT32_MAX}, CULLIS_REFUSED_FOREIGN);
}

TEST(no_ticket_passes_when_the_epoch_comes_round)
{
    hide(2);
    cullis_gate_ticket ticket = issue(1, 0);
    gate->counters.epoch = UINT32_MAX;
    cullis_gate_camera_cut(gate);
    assert_int_equal(cullis_gate_get_counters(gate).epoch, ticket.epoch);
    assert_refused(ticket, CULLIS_REFUSED_CUT);
    assert_true(cullis_gate_is_visible(gate, 2));
}

TEST(generations_pass_32_bits_and_end_without_wrapping)
{
    cullis_gate_ticket first = issue(1, 0), none;
    gate->counters.issued = (uint64_t)1 << 32;
    issue(1, 0);
    assert_refused(first, CULLIS_REFUSED_REPLACED);

    gate->counters.issued = GATE_LAST_GENERATION - 1;
    cullis_gate_ticket last = issue(1, 0);
    assert_int_equal(cullis_gate_issue(gate, 1, 0, &none), CULLIS_ERROR_LIMIT);
    assert_refused(none, CULLIS_REFUSED_FOREIGN);
    assert_refused(first, CULLIS_REFUSED_REPLACED);
    assert_int_equal(cullis_gate_resolve(gate, last, HIDDEN), CULLIS_COMMITTED);
}

TEST(a_million_objects_cost_at_most_16_bytes_each)
{
    for (uint32_t object = 0; object < 1000000; object++) {
        issue(object, 0);
        assert_true(heap.live_bytes <= 1024 + 16 * (size_t)object);
    }
}

TEST(a_reserved_gate_does_not_allocate)
{
    assert_ok(cullis_gate_reserve(gate, 1000));
    size_t allocations = heap.allocations;
    hide(999);
    assert_int_equal(heap.allocations, allocations);
}

TEST(running_out_of_memory_changes_nothing)
{
    hide(1);
    cullis_gate_ticket pending = issue(2, 0), none;
    for (uint32_t nth = 1; nth <= 2; nth++) {
        heap_fail_nth(&heap, nth);
        assert_int_equal(cullis_gate_issue(gate, 5000, 0, &none), CULLIS_ERROR_MEMORY);
        assert_refused(none, CULLIS_REFUSED_FOREIGN);
        assert_true(cullis_gate_is_visible(gate, 5000) && !cullis_gate_is_visible(gate, 1));
    }
    heap_fail_nth(&heap, 1);
    assert_int_equal(cullis_gate_reserve(gate, 9000), CULLIS_ERROR_MEMORY);
    assert_int_equal(cullis_gate_resolve(gate, pending, HIDDEN), CULLIS_COMMITTED);
    hide(5000);

    cullis_gate *other;
    heap_fail_nth(&heap, 1);
    assert_int_equal(cullis_gate_create(&(cullis_gate_desc){.hooks = heap_hooks(&heap)}, &other), CULLIS_ERROR_MEMORY);
    assert_null(other);
}

TEST(bad_arguments_are_named)
{
    cullis_gate_ticket ticket;
    assert_int_equal(cullis_gate_issue(gate, CULLIS_GATE_MAX_OBJECTS, 0, &ticket), CULLIS_ERROR_LIMIT);
    assert_true(heap_logged(&heap, "object"));
    assert_int_equal(cullis_gate_reserve(gate, CULLIS_GATE_MAX_OBJECTS + 1), CULLIS_ERROR_LIMIT);
    assert_true(heap_logged(&heap, "object_count"));
    assert_int_equal(cullis_gate_issue(gate, 0, 0, NULL), CULLIS_ERROR_ARGUMENT);
    assert_true(heap_logged(&heap, "ticket"));
    assert_int_equal(cullis_gate_create(NULL, NULL), CULLIS_ERROR_ARGUMENT);

    cullis_gate *other;
    cullis_gate_desc desc = {.hooks = heap_hooks(&heap)};
    desc.hooks.free = NULL;
    assert_int_equal(cullis_gate_create(&desc, &other), CULLIS_ERROR_ARGUMENT);
    cullis_gate_destroy(other);
}

TEST(a_null_gate_hides_nothing)
{
    cullis_gate_ticket ticket = issue(1, 0);
    assert_int_equal(cullis_gate_resolve(NULL, ticket, HIDDEN), CULLIS_REFUSED_FOREIGN);
    assert_int_equal(cullis_gate_reserve(NULL, 0), CULLIS_ERROR_ARGUMENT);
    assert_true(cullis_gate_issue(NULL, 0, 0, &ticket) == CULLIS_ERROR_ARGUMENT && !ticket.generation);
    cullis_gate_camera_cut(NULL);
    cullis_gate_force_visible(NULL, 1);
    assert_true(cullis_gate_is_visible(NULL, 1) && !cullis_gate_is_pending(NULL, 1));
    assert_int_equal(cullis_gate_get_counters(NULL).issued, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(unknown_objects_are_visible),
        WITH_FIXTURE(a_current_query_hides_its_object_and_no_other),
        WITH_FIXTURE(a_result_from_before_a_cut_is_refused),
        WITH_FIXTURE(a_commit_after_a_cut_does_not_bring_back_its_neighbours),
        WITH_FIXTURE(a_result_from_before_a_move_is_refused),
        WITH_FIXTURE(issue_move_and_issue_in_one_frame_refuses_the_first),
        WITH_FIXTURE(a_result_for_a_destroyed_object_does_not_hide_the_next_in_its_slot),
        WITH_FIXTURE(tickets_of_other_gates_are_refused),
        WITH_FIXTURE(no_ticket_passes_when_the_epoch_comes_round),
        WITH_FIXTURE(generations_pass_32_bits_and_end_without_wrapping),
        WITH_FIXTURE(a_million_objects_cost_at_most_16_bytes_each),
        WITH_FIXTURE(a_reserved_gate_does_not_allocate),
        WITH_FIXTURE(running_out_of_memory_changes_nothing),
        WITH_FIXTURE(bad_arguments_are_named),
        WITH_FIXTURE(a_null_gate_hides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
