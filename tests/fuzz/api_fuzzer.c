/* Any sequence of calls, good and bad, while memory and the GPU fail. */
#include "core/batch_model.h"
#include "core/gate_model.h"
#include "fuzz/api_view.h"

enum { MOST_STEPS = 200 };

static gate_model gate;
static batch_model batch;

static void begin_core(void)
{
    const uint32_t first = take_below(256), numbers[MODEL_OBJECTS] = {first, first + 1 + take_below(256)};
    const uint32_t start = 0u - take_below(16);
    assert_ok(cullis_gate_create(&(cullis_gate_desc){.hooks = heap_hooks(&input.heap)}, &gate.gate));
    assert_ok(cullis_batch_create(&(cullis_batch_desc){heap_hooks(&input.heap), 2}, &batch.batch));
    gate_model_begin(&gate, gate.gate, numbers, start, start);
    batch_model_begin(&batch, batch.batch, start);
}

static void use_core(void)
{
    for (uint32_t count = take_below(8); count; count--) {
        gate_model_step(&gate, take_below(gate_model_choices(&gate)));
        batch_model_step(&batch, take_below(batch_model_choices(&batch)));
        gate_model_check(&gate);
        batch_model_check(&batch);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static void (*const STEPS[])(void) = {use_view,     use_view,   use_view,   use_view,   use_view,   use_view,
                                          use_view,     edit_scene, edit_scene, edit_scene, edit_scene, commit_scene,
                                          commit_scene, use_core,   edit_walls, edit_walls};
    begin_input(bytes, size);
    begin_core();
    begin_scene();
    begin_walls();
    begin_views();
    /* Cells and blocks keep the reference from judging, so half of the inputs do without. */
    const uint32_t kinds = (uint32_t)COUNT_OF(STEPS) - 2 * take_below(2);
    for (int step = 0; step < MOST_STEPS && next_step(); step++)
        STEPS[take_below(kinds)]();
    end_views();
    cullis_scene_destroy(fuzzed.scene);
    cullis_gate_destroy(gate.gate);
    cullis_batch_destroy(batch.batch);
    end_input();
    return 0;
}
