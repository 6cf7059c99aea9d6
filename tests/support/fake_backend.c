#include "support/fake_backend.h"

#include <math.h>

#include "support/check.h"

static fake_object *find(fake_backend *fake, cullis_handle handle, fake_kind kind)
{
    assert_true(handle && handle < FAKE_HANDLES);
    assert_int_equal(fake->objects[handle].kind, kind);
    return &fake->objects[handle];
}

static fake_object *use(fake_backend *fake, cullis_handle handle, fake_kind kind)
{
    fake_object *object = find(fake, handle, kind);
    object->last_use = ++fake->recorded;
    return object;
}

/* It is not enough that the GPU happens to be done with it: a fence must have said so. */
static fake_object *overwrite(fake_backend *fake, cullis_handle handle, fake_kind kind)
{
    fake_object *object = find(fake, handle, kind);
    assert_true(object->last_use <= fake->proven);
    return object;
}

static bool fails(fake_backend *fake, fake_failure failure)
{
    return (fake->fail_in && !--fake->fail_in) || fake->failures & failure;
}

static cullis_result create(fake_backend *fake, fake_kind kind, fake_failure failure, size_t size,
                            cullis_handle *handle)
{
    if (fails(fake, failure))
        return CULLIS_ERROR_MEMORY;
    cullis_handle unused = 1;
    while (unused < FAKE_HANDLES && fake->objects[unused].kind)
        unused++;
    assert_true(unused < FAKE_HANDLES && size);
    fake->objects[unused] = (fake_object){.kind = kind, .memory = malloc(size), .capacity = size};
    assert_non_null(fake->objects[unused].memory);
    fake->live[kind]++;
    fake->created[kind]++;
    *handle = unused;
    return CULLIS_OK;
}

static void destroy(fake_backend *fake, cullis_handle handle, fake_kind kind)
{
    fake_object *object = find(fake, handle, kind);
    free(object->memory);
    *object = (fake_object){0};
    fake->live[kind]--;
}

static bool is_done(const fake_backend *fake, const fake_object *object)
{
    return !fake->stalled && fake->frame >= object->done_at;
}

static cullis_result create_buffer(void *self, size_t size, cullis_handle *buffer)
{
    return create(self, FAKE_BUFFER, FAIL_CREATE_BUFFER, size, buffer);
}

static void destroy_buffer(void *self, cullis_handle buffer)
{
    destroy(self, buffer, FAKE_BUFFER);
}

static cullis_result upload(void *self, void *commands UNUSED, cullis_handle buffer, const void *data, size_t size)
{
    fake_backend *fake = self;
    fake_object *object = overwrite(fake, buffer, FAKE_BUFFER);
    assert_true(size <= object->capacity);
    fake->uploads++;
    bool failed = fails(fake, FAIL_UPLOAD);
    object->used = failed ? 0 : size;
    memcpy(object->memory, data, object->used);
    return failed ? CULLIS_ERROR_BACKEND : CULLIS_OK;
}

static void read_buffer(fake_backend *fake, cullis_handle buffer, size_t offset, size_t index, void *to, size_t size)
{
    const fake_object *object = use(fake, buffer, FAKE_BUFFER);
    assert_true(offset % 4 == 0 && offset + (index + 1) * size <= object->used);
    memcpy(to, object->memory + offset + index * size, size);
}

static cullis_result create_fence(void *self, void *commands UNUSED, cullis_handle *fence)
{
    fake_backend *fake = self;
    cullis_result result = create(fake, FAKE_FENCE, FAIL_CREATE_FENCE, 1, fence);
    if (result == CULLIS_OK)
        use(fake, *fence, FAKE_FENCE)->done_at = fake->frame + 1 + fake->lag;
    return result;
}

static void destroy_fence(void *self, cullis_handle fence)
{
    destroy(self, fence, FAKE_FENCE);
}

static bool fence_passed(void *self, cullis_handle fence)
{
    fake_backend *fake = self;
    const fake_object *object = find(fake, fence, FAKE_FENCE);
    if (is_done(fake, object) && fake->proven < object->last_use)
        fake->proven = object->last_use;
    return is_done(fake, object);
}

static cullis_result create_queries(void *self, uint32_t capacity, cullis_handle *pool)
{
    return create(self, FAKE_POOL, FAIL_CREATE_QUERIES, capacity, pool);
}

static void destroy_queries(void *self, cullis_handle pool)
{
    destroy(self, pool, FAKE_POOL);
}

static void reset_queries(void *self, void *commands UNUSED, cullis_handle pool, uint32_t count)
{
    fake_object *object = overwrite(self, pool, FAKE_POOL);
    assert_true(count && count <= object->capacity);
    object->used = count;
    object->stage = POOL_RESET;
}

static fake_object *advance_pool(fake_backend *fake, cullis_handle pool, uint32_t count, fake_pool_stage stage)
{
    fake_object *object = use(fake, pool, FAKE_POOL);
    assert_true(!fake->in_condition && object->stage + 1 == stage && object->used == count);
    object->stage = stage;
    return object;
}

/* Where the ray through (x, y) meets corner + u * a + v * b, all in clip space. */
static bool sample_passes(const fake_backend *fake, bool reversed_z, const double *corner, const double *a,
                          const double *b, double x, double y)
{
    double ax = a[0] - x * a[3], bx = b[0] - x * b[3], cx = x * corner[3] - corner[0];
    double ay = a[1] - y * a[3], by = b[1] - y * b[3], cy = y * corner[3] - corner[1];
    double determinant = ax * by - bx * ay;
    if (determinant == 0)
        return false;
    double u = (cx * by - bx * cy) / determinant, v = (ax * cy - cx * ay) / determinant;
    double z = corner[2] + u * a[2] + v * b[2], w = corner[3] + u * a[3] + v * b[3];
    if (u < 0 || u > 1 || v < 0 || v > 1 || w <= 0 || z > w || z < (fake->minus_one_to_one ? -w : 0))
        return false;
    if (x < fake->wall.left || x >= fake->wall.right)
        return true;
    return reversed_z ? z / w >= fake->wall.depth : z / w <= fake->wall.depth;
}

/* The pixels along `axis` that a box can cover. */
static void find_extent(double clip[4][4], int axis, uint32_t size, uint32_t *first, uint32_t *end)
{
    double low = INFINITY, high = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        double along = clip[3][axis], w = clip[3][3];
        for (int edge = 0; edge < 3; edge++) {
            along += (corner >> edge & 1) * clip[edge][axis];
            w += (corner >> edge & 1) * clip[edge][3];
        }
        low = fmin(low, w > 0 ? along / w : -1);
        high = fmax(high, w > 0 ? along / w : 1);
    }
    *first = (uint32_t)fmin(fmax((low + 1) / 2 * size, 0), size);
    *end = (uint32_t)fmin(fmax((high + 1) / 2 * size + 1, 0), size);
}

bool fake_proxy_is_seen(const fake_backend *fake, const cullis_proxy_pass *pass, const cullis_proxy *proxy)
{
    double clip[4][4]; /* the edges, then the corner */
    for (int i = 0; i < 4; i++)
        for (int row = 0; row < 4; row++) {
            clip[i][row] = i == 3 ? pass->clip_from_proxy[12 + row] : 0;
            for (int axis = 0; axis < 3; axis++)
                clip[i][row] +=
                    (double)pass->clip_from_proxy[4 * axis + row] * (i == 3 ? proxy->corner : proxy->edges[i])[axis];
            assert_true(isfinite(clip[i][row]));
        }
    uint32_t left, right, bottom, top;
    find_extent(clip, 0, fake->width, &left, &right);
    find_extent(clip, 1, fake->height, &bottom, &top);
    for (uint32_t y = bottom; y < top; y++)
        for (uint32_t x = left; x < right; x++)
            for (int face = 0; face < 3; face++)
                if (sample_passes(fake, pass->reversed_z, clip[3], clip[face], clip[(face + 1) % 3],
                                  (2 * x + 1.0) / fake->width - 1, (2 * y + 1.0) / fake->height - 1))
                    return true;
    return false;
}

static cullis_result run_queries(void *self, void *commands UNUSED, const cullis_proxy_pass *pass)
{
    fake_backend *fake = self;
    if (fails(fake, FAIL_RUN_QUERIES))
        return CULLIS_ERROR_BACKEND;
    fake_object *pool = advance_pool(fake, pass->pool, pass->query_count, POOL_RUN);
    uint32_t delay = fake->result_delay > fake->lag ? fake->result_delay : fake->lag + 1;
    pool->done_at = fake->lose_results ? UINT32_MAX : fake->frame + delay;
    for (uint32_t query = 0; query < pass->query_count; query++) {
        assert_true(pass->first_proxy[query] < pass->first_proxy[query + 1]);
        bool seen = false;
        for (uint32_t i = pass->first_proxy[query]; i < pass->first_proxy[query + 1]; i++) {
            cullis_proxy proxy;
            read_buffer(fake, pass->buffer, pass->proxies_offset, i, &proxy, sizeof proxy);
            seen = seen || fake_proxy_is_seen(fake, pass, &proxy);
            fake->proxies++;
        }
        pool->memory[query] = (char)seen;
    }
    fake->queries += pass->query_count;
    return CULLIS_OK;
}

static void resolve_queries(void *self, void *commands UNUSED, cullis_handle pool, uint32_t count)
{
    advance_pool(self, pool, count, POOL_RESOLVED);
}

static bool poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples)
{
    const fake_object *object = find(self, pool, FAKE_POOL);
    assert_true(object->stage == POOL_RESOLVED && object->used == count);
    for (uint32_t i = 0; is_done(self, object) && i < count; i++)
        samples[i] = object->memory[i] ? 256 : 0;
    return is_done(self, object);
}

static void begin_condition(void *self, void *commands UNUSED, cullis_handle pool, uint32_t query)
{
    fake_backend *fake = self;
    const fake_object *object = use(fake, pool, FAKE_POOL);
    assert_true(!fake->in_condition && object->stage == POOL_RESOLVED && query < object->used);
    fake->in_condition = true;
    fake->condition_passed = object->memory[query];
}

static void end_condition(void *self, void *commands UNUSED)
{
    fake_backend *fake = self;
    assert_true(fake->in_condition);
    fake->in_condition = false;
}

static void draw_instance(fake_backend *fake, uint32_t id, uint32_t first_index, uint32_t index_size)
{
    assert_true(fake->drawn_count < FAKE_MAX_DRAWN);
    if (fake->in_condition && !fake->condition_passed)
        fake->skipped_count++;
    else
        fake->drawn[fake->drawn_count++] = (fake_instance){id, first_index, index_size, fake->in_condition};
}

void fake_draw_object(fake_backend *fake, uint32_t id)
{
    draw_instance(fake, id, 0, 0);
}

/* Draws from the buffer as a GPU would, and checks that the CPU's copy says the same. */
static void draw(void *self, void *commands UNUSED, const cullis_draw_list *list, const uint32_t *ids,
                 uint32_t index_size)
{
    fake_backend *fake = self;
    assert_true(list->buffer || fake->backend.capabilities.direct);
    assert_true(!list->indirect || fake->backend.capabilities.indirect);
    if (!list->draws) {
        size_t end = list->draws_offset + list->draw_count * sizeof(cullis_draw_command);
        assert_true(list->indirect && end <= use(fake, list->buffer, FAKE_BUFFER)->used);
        fake->draw_commands += list->draw_count;
        return;
    }
    for (uint32_t i = 0; i < list->draw_count; i++) {
        cullis_draw_command command = list->draws[i];
        if (list->indirect)
            read_buffer(fake, list->buffer, list->draws_offset, i, &command, sizeof command);
        assert_memory_equal(&command, &list->draws[i], sizeof command);
        fake->draw_commands++;
        for (uint32_t at = command.first_instance; at < command.first_instance + command.instance_count; at++) {
            uint32_t id = ids[at];
            if (list->buffer)
                read_buffer(fake, list->buffer, list->ids_offset, at, &id, sizeof id);
            assert_int_equal(id, ids[at]);
            draw_instance(fake, id, command.first_index, index_size);
        }
    }
}

static cullis_result create_storage(void *self, size_t size, bool readable UNUSED, cullis_handle *buffer)
{
    fake_backend *fake = self;
    assert_true(size <= fake->backend.capabilities.max_storage);
    cullis_result result = create(fake, FAKE_BUFFER, FAIL_CREATE_STORAGE, size, buffer);
    if (result == CULLIS_OK)
        fake->objects[*buffer].used = size;
    return result;
}

static cullis_result load_shader(void *self, const char *name UNUSED, cullis_handle *shader)
{
    if (fails(self, FAIL_LOAD_SHADER))
        return CULLIS_ERROR_BACKEND;
    *shader = FAKE_HANDLES;
    return CULLIS_OK;
}

static cullis_result compute(void *self, void *commands UNUSED, const cullis_dispatch *dispatches, uint32_t count)
{
    fake_backend *fake = self;
    if (fails(fake, FAIL_COMPUTE))
        return CULLIS_ERROR_BACKEND;
    for (const cullis_dispatch *one = dispatches; one < dispatches + count; one++) {
        assert_true(one->shader == FAKE_HANDLES && one->groups[0] <= UINT16_MAX && one->groups[1] <= UINT16_MAX);
        for (int i = 0; i < CULLIS_DISPATCH_BUFFERS; i++)
            assert_true(!one->buffers[i] || use(fake, one->buffers[i], FAKE_BUFFER)->used);
        assert_true(!one->uniforms || one->uniforms_size <= use(fake, one->uniforms, FAKE_BUFFER)->used);
        assert_true(!one->indirect || one->indirect_offset + 12 <= use(fake, one->indirect, FAKE_BUFFER)->used);
    }
    return CULLIS_OK;
}

static void copy(void *self, void *commands UNUSED, cullis_handle from, cullis_handle to, size_t size)
{
    assert_true(size <= use(self, from, FAKE_BUFFER)->used && size <= use(self, to, FAKE_BUFFER)->used);
}

static cullis_result read_back(void *self, cullis_handle buffer, void *data, size_t size)
{
    assert_true(size <= overwrite(self, buffer, FAKE_BUFFER)->used);
    if (fails(self, FAIL_READ))
        return CULLIS_ERROR_BACKEND;
    memset(data, 0, size);
    return CULLIS_OK;
}

static cullis_result create_timers(void *self, uint32_t capacity, cullis_handle *pool)
{
    return create(self, FAKE_TIMERS, FAIL_CREATE_TIMERS, capacity, pool);
}

static void destroy_timers(void *self, cullis_handle pool)
{
    destroy(self, pool, FAKE_TIMERS);
}

static void reset_timers(void *self, void *commands UNUSED, cullis_handle pool, uint32_t count)
{
    fake_object *object = find(self, pool, FAKE_TIMERS);
    assert_true(count <= object->capacity);
    object->used = 0;
}

static void write_timer(void *self, void *commands UNUSED, cullis_handle pool, uint32_t timer)
{
    fake_backend *fake = self;
    fake_object *object = find(fake, pool, FAKE_TIMERS);
    assert_true(timer == object->used && timer < object->capacity);
    object->used++;
    object->done_at = fake->frame + 1 + fake->lag;
}

static bool poll_timers(void *self, cullis_handle pool, uint32_t count, uint64_t *nanoseconds)
{
    const fake_object *object = find(self, pool, FAKE_TIMERS);
    for (uint32_t i = 0; i < count; i++)
        nanoseconds[i] = i;
    return object->used == count && is_done(self, object);
}

static const cullis_backend_calls calls = {
    create_buffer,   destroy_buffer, upload,          create_fence,  destroy_fence,
    fence_passed,    create_queries, destroy_queries, reset_queries, run_queries,
    resolve_queries, poll_queries,   begin_condition, end_condition, draw,
    create_storage,  load_shader,    compute,         copy,          read_back,
    create_timers,   destroy_timers, reset_timers,    write_timer,   poll_timers};

void fake_init(fake_backend *fake)
{
    memset(fake, 0, sizeof *fake);
    fake->backend =
        (cullis_backend){&calls, fake, {.queries = true, .conditions = true, .indirect = true, .direct = true}};
    fake->width = fake->height = 64;
}

uint32_t fake_live_objects(const fake_backend *fake)
{
    uint32_t count = 0;
    for (int kind = 0; kind < FAKE_KINDS; kind++)
        count += fake->live[kind];
    return count;
}

void fake_next_frame(fake_backend *fake)
{
    assert_false(fake->in_condition);
    fake->frame++;
    fake->drawn_count = fake->skipped_count = 0;
    fake->uploads = fake->draw_commands = fake->queries = fake->proxies = 0;
}
