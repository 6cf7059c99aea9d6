#include "method/hzb.h"

enum { MAX_DISPATCHES = HZB_PATCHES + 2 * HZB_DIGITS + 8 };

_Static_assert(MAX_DISPATCHES <= CULLIS_MAX_DISPATCHES, "a phase is one call of the backend");

/* A phase's dispatches, which are recorded together or not at all. */
typedef struct recording {
    const hzb_method *method;
    const hzb_pass *pass;
    cullis_phase phase;
    bool has_pyramid;
    cullis_dispatch dispatches[MAX_DISPATCHES];
    uint32_t count;
    cullis_result result;
} recording;

/* The buffers that a shader has besides the work buffer, from binding 1. */
typedef struct bindings {
    cullis_handle buffers[CULLIS_DISPATCH_BUFFERS - 1];
} bindings;

static cullis_handle buffer_of(const recording *steps, int which)
{
    return steps->method->buffers[which].buffer;
}

/* A binding must not be left empty, even if it will not be read. */
static cullis_handle pyramid_of(const recording *steps)
{
    return steps->has_pyramid ? steps->method->pyramid.nodes.buffer : buffer_of(steps, HZB_LAYOUT);
}

static void load(recording *steps, const char *name, cullis_handle *shader)
{
    const cullis_backend *backend = steps->method->pyramid.backend;
    if (steps->result == CULLIS_OK)
        steps->result = backend->calls->load_shader(backend->self, name, shader);
}

/* Returns the shader's arguments, for the caller to fill in. */
static uint32_t *run(recording *steps, const char *name, bindings bound, uint32_t threads)
{
    uint32_t groups = (threads + HZB_THREADS - 1) / HZB_THREADS;
    cullis_dispatch *dispatch = &steps->dispatches[steps->count++];
    *dispatch =
        (cullis_dispatch){.buffers = {buffer_of(steps, HZB_WORK), bound.buffers[0], bound.buffers[1], bound.buffers[2]},
                          .uniforms = steps->pass->upload,
                          .uniforms_size = sizeof(struct hzb_frame),
                          .constants = {steps->phase, steps->has_pyramid},
                          .groups = {MIN(groups, HZB_GRID_WIDTH), (groups + HZB_GRID_WIDTH - 1) / HZB_GRID_WIDTH}};
    load(steps, name, &dispatch->shader);
    return dispatch->constants + VECTOR_WORDS;
}

/* The same, with threads for whatever earlier dispatches have put in this phase's queue. */
static uint32_t *run_on_queue(recording *steps, const char *name, bindings bound, uint32_t queues)
{
    cullis_dispatch *dispatch = &steps->dispatches[steps->count];
    uint32_t *arguments = run(steps, name, bound, 0);
    dispatch->indirect = buffer_of(steps, HZB_WORK);
    dispatch->indirect_offset = (queues + VECTOR_WORDS * steps->phase) * sizeof(uint32_t);
    return arguments;
}

static void find_batch_limits(recording *steps)
{
    const bindings scene = {{buffer_of(steps, HZB_LAYOUT), buffer_of(steps, HZB_OBJECTS)}};
    for (uint32_t digit = 0; digit < HZB_DIGITS; digit++) {
        *run_on_queue(steps, "nearest_count", scene, HZB_OBJECT_QUEUE) = digit;
        *run(steps, "nearest_pick", (bindings){{0}}, steps->pass->uniforms.span_count) = digit;
    }
}

static cullis_result submit(const recording *steps, void *commands)
{
    const cullis_backend *backend = steps->method->pyramid.backend;
    if (steps->result != CULLIS_OK)
        return steps->result;
    return backend->calls->compute(backend->self, commands, steps->dispatches, steps->count);
}

/* The stages run cheapest first. */
static cullis_result make_lists(recording *steps, void *commands)
{
    const hzb_pass *pass = steps->pass;
    const struct hzb_frame *frame = &pass->uniforms;
    cullis_handle layout = buffer_of(steps, HZB_LAYOUT), objects = buffer_of(steps, HZB_OBJECTS);
    const bindings scene = {{layout, objects, pyramid_of(steps)}};

    run(steps, "groups", (bindings){{buffer_of(steps, HZB_GROUPS), pass->upload, pyramid_of(steps)}},
        frame->group_count);
    if (steps->phase == CULLIS_EARLY && frame->capacity)
        find_batch_limits(steps);
    run_on_queue(steps, "objects", scene, HZB_OBJECT_QUEUE);
    if (pass->has_clusters)
        run_on_queue(steps, "clusters", scene, HZB_TASK_QUEUE);
    if (steps->has_pyramid && frame->blended_count)
        run(steps, "blended", (bindings){{pass->upload, objects, pyramid_of(steps)}}, frame->blended_count);

    run(steps, "scan", (bindings){{0}}, (frame->bitmap_words + HZB_SCAN_BLOCK - 1) / HZB_SCAN_BLOCK * HZB_THREADS);
    *run(steps, "scan", (bindings){{0}}, HZB_THREADS) = true;
    *run(steps, "emit", (bindings){{layout, pass->lists}}, MAX(frame->item_words, frame->row_count) + 1) =
        steps->method->pyramid.backend->capabilities.zero_first_instance;
    return submit(steps, commands);
}

cullis_result cullis_hzb_begin(hzb_method *method, hzb_plan *plan, uint32_t stamp, hzb_pass *pass)
{
    bool forgotten = plan->whole || plan->sizes[HZB_WORK] > method->buffers[HZB_WORK].size;
    for (int i = 0; i < HZB_BUFFERS; i++) {
        cullis_result result = cullis_storage_reserve(&method->buffers[i], method->pyramid.backend, plan->sizes[i]);
        if (result != CULLIS_OK)
            return result;
    }
    *pass =
        (hzb_pass){.uniforms = plan->uniforms, .has_clusters = plan->has_clusters, .arranged_at = plan->arranged_at};
    struct hzb_frame *frame = &pass->uniforms;
    const uint32_t low_half = frame->seen_at, high_half = frame->last_seen_at;
    bool known = !forgotten && method->seen_stamp == stamp - 1 && method->seen_arranged_at == plan->arranged_at &&
                 (method->seen_at == low_half || method->seen_at == high_half);
    bool swapped = known && method->seen_at == low_half;
    frame->stamp = stamp;
    frame->seen_at = swapped ? high_half : low_half;
    frame->last_seen_at = known ? method->seen_at : 0;
    pass->first_cleared = forgotten ? HZB_HISTORY : swapped ? frame->bitmaps_at : low_half;
    pass->end_cleared = swapped ? frame->limits_at : high_half;
    memcpy(plan->words.items, frame, sizeof *frame);
    return CULLIS_OK;
}

cullis_result cullis_hzb_early(hzb_method *method, void *commands, const hzb_plan *plan, const hzb_pass *pass)
{
    recording steps = {.method = method, .pass = pass, .phase = CULLIS_EARLY};
    for (int i = 0; i < HZB_PATCHES; i++) {
        const hzb_patch *patch = &plan->patches[i];
        if (patch->count)
            memcpy(run(&steps, "patch", (bindings){{pass->upload, buffer_of(&steps, i)}}, patch->count), patch,
                   sizeof *patch);
    }
    uint32_t count = pass->end_cleared - pass->first_cleared;
    const uint32_t stretches[] = {pass->first_cleared, count, plan->eyes_at, plan->eye_words};
    memcpy(run(&steps, "clear", (bindings){{pass->upload}}, MAX(MAX(count, plan->eye_words), HZB_FINDINGS)), stretches,
           sizeof stretches);
    /* If it cannot be built, now is the time to know: the frame can still be drawn some other way. */
    if (plan->most_blended)
        load(&steps, "blended", &(cullis_handle){0});
    return make_lists(&steps, commands);
}

cullis_result cullis_hzb_late(hzb_method *method, void *commands, const hzb_pass *pass, bool has_pyramid)
{
    recording steps = {.method = method, .pass = pass, .phase = CULLIS_LATE, .has_pyramid = has_pyramid};
    cullis_result result = make_lists(&steps, commands);
    if (result == CULLIS_OK) {
        method->seen_stamp = pass->uniforms.stamp;
        method->seen_at = pass->uniforms.seen_at;
        method->seen_arranged_at = pass->arranged_at;
    }
    return result;
}

cullis_result cullis_hzb_examine(const hzb_method *method, void *commands, const hzb_pass *pass,
                                 const uint32_t objects[HZB_MOST_WATCHED])
{
    recording steps = {.method = method, .pass = pass, .phase = CULLIS_LATE, .has_pyramid = true};
    const bindings scene = {{buffer_of(&steps, HZB_LAYOUT), buffer_of(&steps, HZB_OBJECTS), pyramid_of(&steps)}};
    memcpy(run(&steps, "explain", scene, HZB_MOST_WATCHED), objects, HZB_MOST_WATCHED * sizeof *objects);
    return submit(&steps, commands);
}

void cullis_hzb_release(hzb_method *method)
{
    cullis_storage_release(&method->pyramid.nodes, method->pyramid.backend);
    for (int i = 0; i < HZB_BUFFERS; i++)
        cullis_storage_release(&method->buffers[i], method->pyramid.backend);
}
