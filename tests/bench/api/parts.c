/* The gate, the batch and the depth buffer, each alone. */
#include <stdlib.h>

#include "common/memory.h"
#include "field.h"

static void time_gate(uint32_t count)
{
    cullis_gate *gate;
    cullis_gate_ticket *tickets = allocate_array(count, sizeof *tickets);
    must(cullis_gate_create(NULL, &gate));
    must(cullis_gate_reserve(gate, count));
    for (uint64_t frame = 0; frame < 2; frame++) {
        double start = clock_ms();
        for (uint32_t i = 0; i < count; i++)
            must(cullis_gate_issue(gate, i, frame, &tickets[i]));
        for (uint32_t i = 0; i < count; i++)
            cullis_gate_resolve(gate, tickets[i], i % 3);
        report_each("gate: issue and resolve, each", start, count);
        start = clock_ms();
        cullis_gate_camera_cut(gate);
        report_each("gate: a cut", start, 1);
    }
    cullis_gate_destroy(gate);
    free(tickets);
}

static void time_batch(uint32_t count)
{
    cullis_batch *batch;
    cullis_candidate *items = allocate_array(count, sizeof *items);
    dice random = {1};
    for (uint32_t i = 0; i < count; i++)
        items[i] = (cullis_candidate){i, roll_between(&random, 0, 30) * roll_between(&random, 0, 30)};
    must(cullis_batch_create(NULL, &batch));
    must(cullis_batch_reserve(batch, count));
    for (int round = 0; round < 4; round++) {
        cullis_batch_ticket ticket;
        const double start = clock_ms();
        must(cullis_batch_prepare(batch, (cullis_candidates){.items = items, .count = count},
                                  round % 2 ? count : count / 10, &ticket));
        cullis_batch_complete_upload(batch, ticket.generation, true);
        cullis_batch_retire_before(batch, ticket.generation);
        report_each(round % 2 ? "batch: sort all, each" : "batch: keep the nearest tenth, each", start, count);
    }
    cullis_batch_destroy(batch);
    free(items);
}

static void time_depth(uint32_t count)
{
    static const float BOULDER[16] = {3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 3, 0, 0, 1, -2, 1};
    field world = field_plan(count);
    cullis_box *boxes = allocate_array(count, sizeof *boxes);
    bool *visible = allocate_array(count, sizeof *visible);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++) {
            boxes[i].min[axis] = world.places[i].m[12 + axis] - world.places[i].m[5];
            boxes[i].max[axis] = world.places[i].m[12 + axis] + world.places[i].m[5];
        }
    const cullis_triangles shape = boulder(count);
    const cullis_camera camera = walker(0);
    cullis_depth *depth;
    cullis_occluder *baked;
    must(cullis_depth_create(NULL, &depth));
    must(cullis_occluder_create(&(cullis_occluder_desc){.triangles = shape}, &baked));
    for (int round = 0; round < 2; round++) {
        double start = clock_ms();
        must(cullis_depth_clear(depth, &camera));
        report_since("depth: clear", start);
        start = clock_ms();
        must(cullis_depth_draw_triangles(depth, &shape, BOULDER, false));
        report_each("depth: draw so many triangles, each", start, shape.triangle_count);
        must(cullis_depth_clear(depth, &camera));
        start = clock_ms();
        must(cullis_depth_draw_occluder(depth, baked, BOULDER));
        report_each("depth: draw them baked, each", start, shape.triangle_count);
        start = clock_ms();
        must(cullis_depth_test_boxes(depth, &(cullis_boxes){.items = boxes, .count = count}, visible));
        report_each("depth: test boxes together, each", start, count);
        start = clock_ms();
        for (uint32_t i = 0; i < count; i++)
            visible[i] = cullis_depth_box_is_visible(depth, &boxes[i], NULL);
        report_each("depth: test boxes one by one, each", start, count);
    }
    cullis_occluder_destroy(baked);
    cullis_depth_destroy(depth);
    boulder_free(shape);
    free(visible);
    free(boxes);
    field_free(&world);
}

void time_parts(uint32_t count)
{
    time_gate(count);
    time_batch(count);
    time_depth(count);
}
