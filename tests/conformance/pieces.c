#include "pieces.h"

#include "play.h"

/* A backend may learn of it only from commands going by. */
void await_fence(cullis_handle fence)
{
    while (!studio.real_backend->calls->fence_passed(studio.real_backend->self, fence)) {
        host_begin_commands();
        host_submit();
    }
}

void read_gpu_buffer(cullis_handle buffer, void *data, size_t size)
{
    const cullis_backend_calls *calls = studio.real_backend->calls;
    void *self = studio.real_backend->self;
    cullis_handle readable = 0, fence = 0;
    assert_ok(calls->create_storage(self, size, true, &readable));
    void *commands = host_begin_commands();
    calls->copy(self, commands, buffer, readable, size);
    assert_ok(calls->create_fence(self, commands, &fence));
    host_submit();
    host_wait();
    await_fence(fence);
    assert_ok(calls->read(self, readable, data, size));
    calls->destroy_fence(self, fence);
    calls->destroy_buffer(self, readable);
}

static void add_piece(piece added)
{
    assert_true(studio.piece_count < MOST_PIECES);
    studio.pieces[studio.piece_count++] = added;
}

static void add_draw(const cullis_draw_list *list, const cullis_draw_command *draws, uint32_t index,
                     const uint32_t *ids, cullis_phase phase)
{
    assert_non_null(draws);
    const cullis_draw_command *draw = &draws[index];
    assert_true(!traits.expected.zero_first_instance || list->draws || !draw->first_instance);
    ids += list->first_ids ? list->first_ids[index] : draw->first_instance;
    for (uint32_t i = 0; i < draw->instance_count; i++)
        add_piece((piece){ids[i], draw->first_index, draw->index_count, phase});
}

static void read_cpu_span(const cullis_span *span, cullis_phase phase)
{
    for (uint32_t i = 0; i < span->list.draw_count; i++)
        add_draw(&span->list, span->list.draws, i, span->objects.ids, phase);
    for (uint32_t i = 0; studio.drawing == CULLIS_DRAWING_PER_OBJECT && i < span->objects.count; i++) {
        const cullis_index_range range = studio_range_of(span->objects.ids[i]);
        add_piece((piece){span->objects.ids[i], range.first_index, range.index_count, phase});
    }
}

/* A list's ids come before its draws, and so does its count. */
static void read_gpu_spans(cullis_spans spans, cullis_phase phase)
{
    const cullis_draw_list *last = &spans.items[spans.count - 1].list;
    size_t size = last->draws_offset + last->draw_count * sizeof(cullis_draw_command);
    uint32_t *words = malloc(size), first = studio.piece_count;
    assert_non_null(words);
    read_gpu_buffer(last->buffer, words, size);
    for (const cullis_span *span = spans.items; span < spans.items + spans.count; span++) {
        const cullis_draw_list *list = &span->list;
        const cullis_draw_command *draws = (const cullis_draw_command *)(words + list->draws_offset / sizeof *words);
        assert_true(list->buffer == last->buffer && list->draws_offset <= last->draws_offset);
        for (uint32_t i = 0; i < list->draw_count; i++) {
            bool in_use = i < words[list->count_offset / sizeof *words];
            assert_true(!list->count_offset || in_use == (draws[i].instance_count != 0));
            add_draw(list, draws, i, words + list->ids_offset / sizeof *words, phase);
        }
    }
    if (phase != CULLIS_BLENDED)
        assert_int_equal(words[last->ids_offset / sizeof *words - 1], studio.piece_count - first);
    free(words);
}

/* Draws the marker under each span's condition, on the pixel that has the span's number. The caller frees the pixels.
 */
static uint32_t *probe_conditions(const cullis_frame *frame, cullis_spans spans)
{
    const uint32_t width = studio.target.width, height = studio.target.height;
    uint32_t *pixels = malloc((size_t)width * height * sizeof *pixels);
    assert_true(pixels && width == studio.camera.width && height == studio.camera.height);
    assert_true(spans.count <= width * height);
    host_state state = {.clip_from_world = {[0] = 1 / (float)width, [5] = 1 / (float)height, [15] = 1},
                        .depth_test = HOST_DEPTH_OFF,
                        .index_size = studio.index_size};
    void *commands = host_begin_commands();
    studio_begin_pass(KEEP_DEPTH);
    for (uint32_t i = 0; i < spans.count; i++) {
        uint32_t column = i % width, row = studio.image.flipped ? height - 1 - i / width : i / width;
        state.clip_from_world[12] = (float)(2 * column + 1) / (float)width - 1;
        state.clip_from_world[13] = (float)(2 * row + 1) / (float)height - 1;
        host_bind(&state);
        assert_ok(cullis_frame_begin_condition(frame, spans.items[i].condition, commands));
        host_draw(MARKER, MARKER_RANGE);
        assert_ok(cullis_frame_end_condition(frame, spans.items[i].condition, commands));
    }
    studio_finish_pass();
    host_read_pixels(pixels);
    return pixels;
}

void read_pieces(const cullis_frame *frame, cullis_phase phase)
{
    cullis_spans spans;
    assert_ok(cullis_frame_spans(frame, phase, &spans));
    if (spans.count && spans.items->list.draw_count && !spans.items->list.draws) {
        read_gpu_spans(spans, phase);
        return;
    }
    uint32_t *passed = NULL;
    for (uint32_t i = 0; i < spans.count; i++) {
        if (spans.items[i].condition && !passed)
            passed = probe_conditions(frame, spans);
        if (!spans.items[i].condition || passed[i])
            read_cpu_span(&spans.items[i], phase);
    }
    free(passed);
}

static int by_object_and_index(const void *a, const void *b)
{
    const piece *left = a, *right = b;
    if (left->object != right->object)
        return left->object < right->object ? -1 : 1;
    return (left->first_index > right->first_index) - (left->first_index < right->first_index);
}

uint32_t check_pieces(void)
{
    static piece sorted[MOST_PIECES];
    uint32_t indices = 0;
    memcpy(sorted, studio.pieces, studio.piece_count * sizeof *sorted);
    qsort(sorted, studio.piece_count, sizeof *sorted, by_object_and_index);
    for (const piece *one = sorted; one < sorted + studio.piece_count; one++) {
        indices += one->index_count;
        assert_true(one->object < MAX_OBJECTS);
        studio_object *object = &studio.objects[one->object];
        if (one == sorted || one[-1].object != one->object) /* coarser meshes come earlier in the buffer */
            for (object->lod = 0; one->first_index < studio_range_of(one->object).first_index;)
                object->lod++;
        const cullis_index_range range = studio_range_of(one->object);
        assert_true(object->id.generation && !(object->flags & CULLIS_OBJECT_DISABLED));
        assert_int_equal(one->phase == CULLIS_BLENDED, (object->flags & CULLIS_OBJECT_BLENDED) != 0);
        assert_true(one->first_index >= range.first_index);
        assert_true(one->first_index + one->index_count <= range.first_index + range.index_count);
        if (one > sorted && one[-1].object == one->object)
            assert_true(one[-1].first_index + one[-1].index_count <= one->first_index);
    }
    return indices / 3;
}
