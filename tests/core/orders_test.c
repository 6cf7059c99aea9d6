/* Every order in which things can happen to a gate and to a batch, from counters that are new or about to wrap. */
#include "core/batch_model.h"
#include "core/gate.h"
#include "core/gate_model.h"
#include "support/check.h"
#include "support/orders.h"

#ifdef NDEBUG
enum { GATE_DEPTH = 7, BATCH_DEPTH = 8 };
#else
enum { GATE_DEPTH = 5, BATCH_DEPTH = 6 };
#endif

TEST(no_stale_result_commits_in_any_order)
{
    /* The objects share a word of the bitset, or do not. */
    static const struct {
        uint32_t numbers[MODEL_OBJECTS];
        uint64_t issued;
        uint32_t epoch;
    } STARTS[] = {{{0, 1}, 0, 0},
                  {{63, 64}, UINT32_MAX - 1, UINT32_MAX},
                  {{32, 0}, UINT32_MAX - 1, UINT32_MAX - 1},
                  {{0, 1}, GATE_LAST_GENERATION - 3, 0}};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        order turns = {.depth = GATE_DEPTH};
        do {
            gate_model model;
            cullis_gate *gate;
            assert_ok(cullis_gate_create(NULL, &gate));
            gate_model_begin(&model, gate, STARTS[i].numbers, STARTS[i].issued, STARTS[i].epoch);
            while (order_goes_on(&turns)) {
                gate_model_step(&model, order_choose(&turns, gate_model_choices(&model)));
                if (order_is_new(&turns))
                    gate_model_check(&model);
            }
            cullis_gate_destroy(gate);
        } while (next_order(&turns));
        print_message("%llu orders\n", (unsigned long long)turns.count);
    }
}

TEST(no_count_disagrees_with_its_list_in_any_order)
{
    static const uint64_t STARTS[] = {0, UINT32_MAX - 1};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        order turns = {.depth = BATCH_DEPTH};
        do {
            batch_model model;
            cullis_batch *batch;
            assert_ok(cullis_batch_create(&(cullis_batch_desc){.slot_count = 2}, &batch));
            batch_model_begin(&model, batch, STARTS[i]);
            while (order_goes_on(&turns)) {
                batch_model_step(&model, order_choose(&turns, batch_model_choices(&model)));
                if (order_is_new(&turns))
                    batch_model_check(&model);
            }
            cullis_batch_destroy(batch);
        } while (next_order(&turns));
        print_message("%llu orders\n", (unsigned long long)turns.count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_stale_result_commits_in_any_order),
        cmocka_unit_test(no_count_disagrees_with_its_list_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
