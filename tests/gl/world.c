#include "world.h"

world *world_create(stage *on, cullis_view_settings settings, cullis_drawing drawing)
{
    world *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->stage = on;
    self->drawing = drawing;
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&on->heap)}, &self->scene));
    for (shape kind = BOX; kind < SHAPE_COUNT; kind++) {
        cullis_mesh_desc mesh = {.triangles = stage_triangles(kind), .opaque = true, .range = stage_range(kind)};
        assert_ok(cullis_scene_add_mesh(self->scene, &mesh, &self->meshes[kind]));
    }
    cullis_view_desc view = {.settings = settings, .drawing = drawing, .backend = on->backend};
    assert_ok(cullis_view_create(self->scene, &view, &self->view));
    return self;
}

void world_destroy(world *self)
{
    cullis_view_destroy(self->view);
    cullis_scene_destroy(self->scene);
    free(self);
}

uint32_t world_add(world *self, shape kind, const float box[6], uint32_t bucket)
{
    cullis_object_id id;
    assert_ok(cullis_scene_add_object(self->scene, &(cullis_object_desc){self->meshes[kind], .bucket = bucket}, &id));
    assert_true(id.index < MAX_OBJECTS);
    self->objects[id.index] = id;
    self->stage->shapes[id.index] = kind;
    world_move(self, id.index, box);
    return id.index;
}

void world_move(world *self, uint32_t index, const float box[6])
{
    float transform[16];
    stage_place(self->stage, index, self->stage->shapes[index], box, transform);
    assert_ok(cullis_scene_move_object(self->scene, self->objects[index], transform));
}

void world_remove(world *self, uint32_t index)
{
    assert_ok(cullis_scene_remove_object(self->scene, self->objects[index]));
    self->objects[index] = (cullis_object_id){0};
}

static cullis_binding bind(void *user, uint32_t bucket)
{
    (void)bucket;
    return ((const stage *)user)->index_size == 2 ? CULLIS_BOUND_16_BIT_INDICES : CULLIS_BOUND_32_BIT_INDICES;
}

static void draw_in_own_loop(const world *self, const cullis_frame *frame, cullis_phase phase)
{
    cullis_spans spans;
    assert_ok(cullis_frame_spans(frame, phase, &spans));
    for (uint32_t i = 0; i < spans.count; i++) {
        const cullis_span *span = &spans.spans[i];
        assert_ok(cullis_frame_begin_condition(frame, span->condition, NULL));
        for (uint32_t j = 0; j < span->objects.count; j++)
            stage_draw_object(self->stage, span->objects.ids[j]);
        assert_ok(cullis_frame_end_condition(frame, span->condition, NULL));
    }
}

static void draw_phase(world *self, const cullis_frame *frame, cullis_phase phase, bool watched)
{
    if (watched)
        stage_watch(self->stage);
    if (self->drawing == CULLIS_DRAWING_PER_OBJECT)
        draw_in_own_loop(self, frame, phase);
    else
        assert_ok(cullis_frame_draw(frame, phase, &(cullis_drawer){.bind = bind, .user = self->stage}));
    if (watched)
        stage_watched(self->stage, &self->drawn[phase]);
}

enum { PREPARE_STEP, TEST_STEP, RESOLVE_STEP };

static void run_step(const world *self, int step, cullis_frame *frame)
{
    const cullis_depth_image depth = target_depth(&self->stage->target);
    if (self->meddle)
        self->meddle(true);
    if (step == TEST_STEP)
        assert_ok(cullis_frame_test(frame, &depth, NULL));
    else
        assert_ok((step == PREPARE_STEP ? cullis_frame_prepare : cullis_frame_resolve)(frame, NULL));
    if (self->meddle)
        self->meddle(false);
}

static void draw_frame(world *self, bool watched)
{
    cullis_frame *frame = NULL;
    assert_ok(cullis_scene_commit(self->scene));
    assert_ok(cullis_view_cull(self->view, &self->stage->camera, &frame));
    stage_clear(self->stage);
    run_step(self, PREPARE_STEP, frame);
    draw_phase(self, frame, CULLIS_EARLY, watched);
    run_step(self, TEST_STEP, frame);
    run_step(self, RESOLVE_STEP, frame);
    draw_phase(self, frame, CULLIS_LATE, watched);
    draw_phase(self, frame, CULLIS_BLENDED, watched);
    self->counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    assert_false(self->counters.degraded || self->counters.untested);
}

void world_draw(world *self)
{
    draw_frame(self, false);
}

void world_draw_watched(world *self)
{
    draw_frame(self, true);
    stage_read(self->stage, &self->image);
}

void world_check_frame(world *self)
{
    static picture unculled;
    world_draw_watched(self);
    stage_clear(self->stage);
    for (uint32_t i = 0; i < MAX_OBJECTS; i++) {
        if (self->objects[i].generation)
            stage_draw_object(self->stage, i);
        assert_true(world_times_drawn(self, i) <= (self->objects[i].generation != 0));
    }
    stage_read(self->stage, &unculled);
    uint32_t wrong_pixels = 0;
    for (size_t i = 0; i < PIXELS; i++)
        wrong_pixels += self->image.pixels[i] != unculled.pixels[i];
    assert_int_equal(wrong_pixels, 0);
}

void world_settle(world *self)
{
    for (int i = 0; i < SETTLE_FRAMES; i++)
        world_check_frame(self);
}

uint32_t world_times_drawn(const world *self, uint32_t index)
{
    uint32_t times = 0;
    for (size_t phase = 0; phase < PHASE_COUNT; phase++)
        for (uint32_t i = 0; i < self->drawn[phase].count; i++)
            times += self->drawn[phase].ids[i] == index;
    return times;
}

uint32_t world_drawn_count(const world *self)
{
    return self->drawn[CULLIS_EARLY].count + self->drawn[CULLIS_LATE].count + self->drawn[CULLIS_BLENDED].count;
}
