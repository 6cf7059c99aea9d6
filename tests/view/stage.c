#include "view/stage.h"

test_stage stage;

#define PLACED_AT(x, y, z) ((const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1})

int set_up(void **state UNUSED)
{
    memset(&stage, 0, sizeof stage);
    fake_init(&stage.gpu);
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&stage.heap)}, &stage.scene));
    for (uint32_t i = 0; i < MESH_COUNT; i++) {
        const cullis_mesh_desc desc = {.bounds = &(cullis_box){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}},
                                       .range = {i * MESH_INDICES, MESH_INDICES, 0}};
        assert_ok(cullis_scene_add_mesh(stage.scene, &desc, &stage.meshes[i]));
    }
    stage.camera =
        (cullis_camera){.width = stage.gpu.width, .height = stage.gpu.height, .depth_range = CULLIS_DEPTH_ZERO_TO_ONE};
    cullis_camera_perspective(&stage.camera, 1.5707964f, 0.1f, 1000);
    look(0, 0, 0, -1);
    return 0;
}

int tear_down(void **state UNUSED)
{
    cullis_view_destroy(stage.view);
    cullis_scene_destroy(stage.scene);
    return stage.heap.live_bytes || fake_live_objects(&stage.gpu);
}

void open_view(cullis_method method, cullis_drawing drawing)
{
    cullis_view_destroy(stage.view);
    stage.drawing = drawing;
    const cullis_view_desc desc = {.settings.method = method, .drawing = drawing, .backend = &stage.gpu.backend};
    assert_ok(cullis_view_create(stage.scene, &desc, &stage.view));
}

void open_queries(cullis_query_settings settings)
{
    cullis_view_destroy(stage.view);
    stage.drawing = CULLIS_DRAWING_INDIRECT;
    const cullis_view_desc desc = {.settings = {.method = CULLIS_METHOD_QUERIES, .queries = settings},
                                   .drawing = stage.drawing,
                                   .backend = &stage.gpu.backend};
    assert_ok(cullis_view_create(stage.scene, &desc, &stage.view));
}

cullis_object_id add_object(cullis_object_desc desc, float x, float y, float z)
{
    cullis_object_id object;
    desc.transform = PLACED_AT(x, y, z);
    if (!desc.mesh.generation && !desc.bounds)
        desc.mesh = stage.meshes[0];
    assert_ok(cullis_scene_add_object(stage.scene, &desc, &object));
    return object;
}

cullis_object_id add_cube(float x, float y, float z)
{
    return add_object((cullis_object_desc){0}, x, y, z);
}

void move_cube(cullis_object_id object, float x, float y, float z)
{
    assert_ok(cullis_scene_move_object(stage.scene, object, PLACED_AT(x, y, z)));
}

void add_crowd(uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const cullis_object_desc desc = {.mesh = stage.meshes[i % MESH_COUNT], .bucket = i % 2};
        uint32_t row = i / 40 % 40;
        add_object(desc, (float)(i % 40) * 2 - 39, (float)row * 2 - 39, -50);
    }
}

void look(float eye_x, float eye_z, float forward_x, float forward_z)
{
    cullis_camera_look(&stage.camera, (float[]){eye_x, 0, eye_z}, (float[]){forward_x, 0, forward_z},
                       (float[]){0, 1, 0});
}

void put_wall(double left, double right, double distance)
{
    const float *m = stage.camera.projection;
    stage.gpu.wall = (fake_wall){left, right, (m[14] - m[10] * distance) / (m[15] - m[11] * distance)};
}

cullis_frame *cull_frame(void)
{
    cullis_frame *frame;
    assert_ok(cullis_scene_commit(stage.scene));
    assert_ok(cullis_view_cull(stage.view, &stage.camera, &frame));
    stage.camera.cut = false;
    return frame;
}

static cullis_binding bind(void *user UNUSED, uint32_t bucket UNUSED)
{
    assert_false(stage.gpu.in_condition);
    stage.binds++;
    return CULLIS_BOUND_32_BIT_INDICES;
}

void draw_phase(const cullis_frame *frame, cullis_phase phase)
{
    if (stage.drawing >= CULLIS_DRAWING_INSTANCED) {
        assert_ok(cullis_frame_draw(frame, phase, &(cullis_drawer){.bind = bind}));
        return;
    }
    cullis_spans spans;
    assert_ok(cullis_frame_spans(frame, phase, &spans));
    for (uint32_t i = 0; i < spans.count; i++) {
        const cullis_span *span = &spans.items[i];
        assert_true(span->objects.count && !span->list.draw_count && !span->list.buffer);
        assert_ok(cullis_frame_begin_condition(frame, span->condition, NULL));
        for (uint32_t at = 0; at < span->objects.count; at++)
            fake_draw_object(&stage.gpu, span->objects.ids[at]);
        assert_ok(cullis_frame_end_condition(frame, span->condition, NULL));
    }
}

cullis_frame_counters finish_frame(cullis_frame *frame)
{
    draw_phase(frame, CULLIS_EARLY);
    const cullis_depth_image depth = {.image = 1};
    assert_ok(cullis_frame_test(frame, stage.gpu.backend.capabilities.max_storage ? &depth : NULL, NULL));
    assert_ok(cullis_frame_resolve(frame, NULL));
    draw_phase(frame, CULLIS_LATE);
    draw_phase(frame, CULLIS_BLENDED);
    cullis_frame_counters counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    return counters;
}

cullis_frame_counters draw_frame(cullis_frame *frame)
{
    fake_next_frame(&stage.gpu);
    stage.binds = 0;
    assert_ok(cullis_frame_prepare(frame, NULL));
    cullis_frame_counters counters = finish_frame(frame);
    assert_true(stage.gpu.uploads <= 1);
    assert_int_equal(counters.queries, stage.gpu.queries);
    assert_true(counters.degraded ||
                counters.unconditional + counters.conditional + counters.withheld + counters.dropped == counters.kept);
    return counters;
}

cullis_frame_counters play(uint32_t frame_count)
{
    cullis_frame_counters counters = {0};
    for (uint32_t i = 0; i < frame_count; i++)
        counters = draw_frame(cull_frame());
    return counters;
}

const fake_instance *drawn(cullis_object_id object)
{
    const fake_instance *found = NULL;
    for (uint32_t i = 0; i < stage.gpu.drawn_count; i++)
        if (stage.gpu.drawn[i].id == object.index) {
            assert_null(found);
            found = &stage.gpu.drawn[i];
        }
    return found;
}

bool drawn_early(cullis_object_id object)
{
    const fake_instance *instance = drawn(object);
    return instance && !instance->conditional;
}

void assert_drawn_ids(const uint32_t *ids, size_t count)
{
    assert_int_equal(stage.gpu.drawn_count, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(stage.gpu.drawn[i].id, ids[i]);
}
