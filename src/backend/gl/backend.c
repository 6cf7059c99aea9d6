#include "backend/gl/backend.h"

#include "base/host.h"

enum { DEFAULT_ID_ATTRIBUTE = 15 }; /* the last that every context has */

static const cullis_backend_calls entries = {
    .create_buffer = cullis_gl_create_buffer,
    .destroy_buffer = cullis_gl_destroy_buffer,
    .upload = cullis_gl_upload,
    .create_fence = cullis_gl_create_fence,
    .destroy_fence = cullis_gl_destroy_fence,
    .fence_passed = cullis_gl_fence_passed,
    .create_queries = cullis_gl_create_queries,
    .destroy_queries = cullis_gl_destroy_queries,
    .run_queries = cullis_gl_run_queries,
    .poll_queries = cullis_gl_poll_queries,
    .begin_condition = cullis_gl_begin_condition,
    .end_condition = cullis_gl_end_condition,
    .draw = cullis_gl_draw,
    .create_storage = cullis_gl_create_storage,
    .load_shader = cullis_gl_load_shader,
    .compute = cullis_gl_compute,
    .copy = cullis_gl_copy,
    .read = cullis_gl_read,
    .create_timers = cullis_gl_create_queries,
    .destroy_timers = cullis_gl_destroy_queries,
    .write_timer = cullis_gl_write_timer,
    .poll_timers = cullis_gl_poll_timers,
};

static cullis_capabilities find_capabilities(const gl_calls *gl)
{
    GLint timer_bits = 0;
    int64_t storage = 0;
    if (gl->has.desktop)
        gl->GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timer_bits);
    if (gl->has.compute)
        gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &storage);
    return (cullis_capabilities){.queries = true,
                                 .conditions = gl->has.desktop,
                                 .indirect = gl->has.multi_draw || gl->has.compute,
                                 .direct = true,
                                 .max_storage = storage < INT32_MAX ? (size_t)storage : INT32_MAX,
                                 .timers = timer_bits > 0,
                                 .zero_first_instance = gl->has.compute && !gl->has.base_instance};
}

static cullis_result set_up(gl_backend *self, const cullis_gl_desc *desc)
{
    *self = (gl_backend){.hooks = desc->hooks};
    cullis_result result = cullis_gl_load(&self->gl, desc);
    if (result != CULLIS_OK)
        return result;
    self->id_attribute = desc->id_attribute ? desc->id_attribute : DEFAULT_ID_ATTRIBUTE;
    if (self->id_attribute >= get_integer(&self->gl, GL_MAX_VERTEX_ATTRIBS))
        return cullis_fail(&self->hooks, CULLIS_ERROR_LIMIT, "id_attribute must be below GL_MAX_VERTEX_ATTRIBS");
    self->table = (cullis_backend){&entries, self, find_capabilities(&self->gl)};
    result = cullis_gl_create_proxy_program(self);
    if (result == CULLIS_OK && self->gl.has.hasty_fences)
        self->gl.GenQueries(1, &self->filler_query);
    return result;
}

cullis_result cullis_gl_create(const cullis_gl_desc *desc, cullis_backend **backend)
{
    if (!desc)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &desc->hooks;
    if (!backend)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "backend is null");
    if (!desc->get_proc_address)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "get_proc_address is null");
    cullis_result result = cullis_check_hooks(hooks);
    if (result != CULLIS_OK)
        return result;

    gl_backend *self = cullis_allocate(hooks, 1, sizeof *self);
    if (!self)
        return CULLIS_ERROR_MEMORY;
    result = set_up(self, desc);
    if (result == CULLIS_OK)
        *backend = &self->table;
    else
        cullis_free(hooks, self, 1, sizeof *self);
    return result;
}

void cullis_gl_abandon(cullis_backend *backend)
{
    if (!backend)
        return;
    ((gl_backend *)backend->self)->abandoned = true;
    backend->calls = &cullis_gl_lost_entries;
}

void cullis_gl_destroy(cullis_backend *backend)
{
    if (!backend)
        return;
    gl_backend *self = backend->self;
    cullis_hooks hooks = self->hooks;
    if (!self->abandoned) {
        cullis_gl_destroy_proxy_program(self);
        cullis_gl_destroy_shaders(self);
        if (self->filler_query)
            self->gl.DeleteQueries(1, &self->filler_query);
    }
    cullis_free(&hooks, self, 1, sizeof *self);
}
