#include "play.h"

#include "pieces.h"

void studio_begin_pass(keeping kept)
{
    const cullis_camera *camera = &studio.camera;
    const cullis_depth_image *image = &studio.image;
    host_begin_pass(&(host_pass){.keep_colour = kept == KEEP_ALL,
                                 .keep_depth = kept != KEEP_NOTHING,
                                 .far_depth = camera->reversed_z ? 0 : 1,
                                 .depth_range = camera->depth_range,
                                 .x = image->x,
                                 .y = image->y,
                                 .width = camera->width,
                                 .height = camera->height,
                                 .min_depth = image->min_depth,
                                 .max_depth = image->max_depth > 0 ? image->max_depth : 1,
                                 .flipped = image->flipped});
}

void studio_finish_pass(void)
{
    host_end_pass();
    host_submit();
    host_wait();
}

host_state studio_state_for(uint32_t bucket)
{
    const cullis_camera *camera = &studio.camera;
    uint32_t kind = bucket % BUCKET_KINDS;
    host_state state = {.depth_test = camera->reversed_z ? HOST_DEPTH_GREATER : HOST_DEPTH_LESS,
                        .depth_write = true,
                        .depth_clamp = studio.depth_clamp,
                        .depth_bias = kind == TWO_SIDED ? (camera->reversed_z ? 0x1p24f : -0x1p24f) * studio.pull : 0,
                        .index_size = studio.index_size};
    if (studio.no_depth)
        state.depth_test = HOST_DEPTH_OFF;
    float *clip = state.clip_from_world;
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            clip[i] += camera->projection[4 * k + i % 4] * camera->view[i / 4 * 4 + k];
    bool perspective = camera->projection[11] != 0;
    bool clockwise = perspective ? volume_of_rows(clip, 3) > 0 : (volume_of_rows(clip, 2) > 0) != camera->reversed_z;
    bool draws_clockwise = (clockwise != (kind == MIRRORED)) != (camera->faces == CULLIS_FACES_BACK);
    if (kind != TWO_SIDED && camera->faces != CULLIS_FACES_BOTH)
        state.culling = draws_clockwise ? HOST_CULL_COUNTER_CLOCKWISE : HOST_CULL_CLOCKWISE;
    return state;
}

static cullis_binding bind_bucket(void *user UNUSED, uint32_t bucket)
{
    const host_state state = studio_state_for(bucket);
    host_bind(&state);
    return studio.index_size == 2 ? CULLIS_BOUND_16_BIT_INDICES : CULLIS_BOUND_32_BIT_INDICES;
}

void studio_draw_object(uint32_t object)
{
    bind_bucket(NULL, studio.objects[object].bucket);
    host_draw(object, studio_range_of(object));
}

static void draw_in_own_loop(const cullis_frame *frame, cullis_phase phase, void *commands)
{
    cullis_spans spans;
    assert_ok(cullis_frame_spans(frame, phase, &spans));
    for (uint32_t i = 0; i < spans.count; i++) {
        const cullis_span *span = &spans.items[i];
        bind_bucket(NULL, span->bucket);
        assert_ok(cullis_frame_begin_condition(frame, span->condition, commands));
        for (const uint32_t *id = span->objects.ids; id < span->objects.ids + span->objects.count; id++) {
            studio.objects[*id].lod = cullis_frame_lod(frame, *id);
            host_draw(*id, studio_range_of(*id));
        }
        assert_ok(cullis_frame_end_condition(frame, span->condition, commands));
    }
}

static void draw_phase(const cullis_frame *frame, cullis_phase phase, void *commands)
{
    if (traits.counting)
        host_begin_count();
    if (studio.drawing == CULLIS_DRAWING_PER_OBJECT)
        draw_in_own_loop(frame, phase, commands);
    else
        assert_ok(cullis_frame_draw(frame, phase, &(cullis_drawer){.bind = bind_bucket, .commands = commands}));
    if (traits.counting)
        host_end_count();
}

static void meddle(bool before)
{
    if (studio.meddle)
        studio.meddle(before);
}

cullis_frame *studio_cull(void)
{
    cullis_frame *frame = NULL;
    assert_ok(cullis_scene_commit(studio.scene));
    assert_ok(cullis_view_cull(studio.view, &studio.camera, &frame));
    return frame;
}

void studio_submit(cullis_frame *frame)
{
    const cullis_depth_image depth = studio_depth_image();
    void *commands = host_begin_commands();
    meddle(true);
    assert_ok(cullis_frame_prepare(frame, commands));
    meddle(false);
    studio_begin_pass(KEEP_NOTHING);
    draw_phase(frame, CULLIS_EARLY, commands);
    meddle(true);
    assert_ok(cullis_frame_test(frame, &depth, commands));
    host_end_pass();
    assert_ok(cullis_frame_resolve(frame, commands));
    meddle(false);
    studio_begin_pass(KEEP_ALL);
    draw_phase(frame, CULLIS_LATE, commands);
    draw_phase(frame, CULLIS_BLENDED, commands);
    host_end_pass();
    host_submit();
    studio.counters = cullis_frame_get_counters(frame);
    studio.gate = cullis_frame_gate(frame);
}

/* Nothing is read until all is drawn, since waiting for the GPU would make up for a missing barrier. */
void studio_draw(cullis_frame *frame)
{
    studio_submit(frame);
    host_wait();
    uint32_t triangles = traits.counting ? host_counted_triangles() : 0;
    if (studio.picture)
        host_read_pixels(studio.picture);
    studio.piece_count = 0;
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++)
        read_pieces(frame, phase);
    if (!studio.counters.degraded) {
        uint32_t listed = check_pieces();
        assert_true(!traits.counting || triangles == listed);
    }
    if (studio.inspect)
        studio.inspect(frame);
    cullis_frame_release(frame);
}

void studio_redraw(const cullis_frame *frame)
{
    void *commands = host_begin_commands();
    studio_begin_pass(KEEP_NOTHING);
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++)
        draw_phase(frame, phase, commands);
    studio_finish_pass();
}

void studio_draw_all(keeping kept)
{
    uint32_t bound = UINT32_MAX;
    host_begin_commands();
    studio_begin_pass(kept);
    for (uint32_t i = 0; i < MAX_OBJECTS; i++) {
        const studio_object *object = &studio.objects[i];
        if (!object->id.generation || object->flags & CULLIS_OBJECT_DISABLED)
            continue;
        if (object->bucket != bound) {
            host_state state = studio_state_for(bound = object->bucket);
            state.depth_write = kept == KEEP_NOTHING;
            host_bind(&state);
        }
        host_draw(i, studio_range_of(i));
    }
    studio_finish_pass();
}

/* The depth test is strict, so a tie does not count. */
uint32_t studio_missing_samples(void)
{
    size_t count = (size_t)studio.target.width * studio.target.height;
    uint32_t *pixels = calloc(count, sizeof *pixels), missing = 0;
    assert_non_null(pixels);
    studio_draw_all(KEEP_DEPTH);
    host_read_pixels(pixels);
    bool blank = !pixels[0] && memcmp(pixels, pixels + 1, (count - 1) * sizeof *pixels) == 0;
    for (size_t i = 0; !blank && i < count; i++)
        missing += pixels[i] != 0;
    free(pixels);
    return missing;
}

void studio_play(uint32_t frames)
{
    while (frames--) {
        studio_draw(studio_cull());
        assert_false(studio.counters.degraded || studio.counters.untested);
        assert_int_equal(studio_missing_samples(), 0);
    }
}

uint32_t studio_triangles_of(uint32_t object)
{
    uint32_t indices = 0;
    for (uint32_t i = 0; i < studio.piece_count; i++)
        indices += studio.pieces[i].object == object ? studio.pieces[i].index_count : 0;
    return indices / 3;
}

uint32_t studio_pieces_in(cullis_phase phase)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < studio.piece_count; i++)
        count += studio.pieces[i].phase == phase;
    return count;
}
