/* Pools of occlusion queries and of timers, their results, and the draws that depend on them. */
#include <string.h>

#include "backend/gl/backend.h"
#include "base/host.h"
#include "base/maths.h"

enum { VISIBLE = 1 };

typedef struct query_pool {
    uint32_t capacity;
    uint32_t run_count; /* the rest hold no result of this pass, and count as visible */
    GLuint queries[];
} query_pool;

static size_t pool_words(uint32_t capacity)
{
    return sizeof(query_pool) / sizeof(GLuint) + capacity;
}

cullis_result cullis_gl_create_queries(void *self, uint32_t capacity, cullis_handle *pool)
{
    const gl_backend *backend = self;
    if (capacity > INT32_MAX)
        return cullis_fail(&backend->hooks, CULLIS_ERROR_LIMIT, "capacity is more queries than GL can name");
    query_pool *created = cullis_allocate(&backend->hooks, pool_words(capacity), sizeof(GLuint));
    if (!created)
        return CULLIS_ERROR_MEMORY;
    created->capacity = capacity;
    created->run_count = 0;
    memset(created->queries, 0, capacity * sizeof(GLuint));
    backend->gl.GenQueries((GLsizei)capacity, created->queries);
    if (capacity && !created->queries[capacity - 1]) {
        cullis_gl_destroy_queries(self, handle_from_pointer(created));
        return cullis_fail(&backend->hooks, CULLIS_ERROR_BACKEND, "GL could not create queries");
    }
    *pool = handle_from_pointer(created);
    return CULLIS_OK;
}

void cullis_gl_free_pool(void *self, cullis_handle pool)
{
    query_pool *doomed = pointer_from_handle(pool);
    if (doomed)
        cullis_free(&((const gl_backend *)self)->hooks, doomed, pool_words(doomed->capacity), sizeof(GLuint));
}

void cullis_gl_destroy_queries(void *self, cullis_handle pool)
{
    const query_pool *doomed = pointer_from_handle(pool);
    if (doomed)
        ((const gl_backend *)self)->gl.DeleteQueries((GLsizei)doomed->capacity, doomed->queries);
    cullis_gl_free_pool(self, pool);
}

static bool query_is_active(const gl_calls *gl, GLenum target)
{
    GLint query = 0;
    gl->GetQueryiv(target, GL_CURRENT_QUERY, &query);
    return query != 0;
}

/* Each of these would lose the proxies' draws, and so hide what is visible. Null if there is none. */
static const char *find_obstacle(const gl_backend *backend)
{
    const gl_calls *gl = &backend->gl;
    if (backend->conditional)
        return "cullis_frame_test was called inside a condition";
    if ((gl->has.desktop && query_is_active(gl, GL_SAMPLES_PASSED)) || query_is_active(gl, GL_ANY_SAMPLES_PASSED) ||
        (gl->has.conservative_queries && query_is_active(gl, GL_ANY_SAMPLES_PASSED_CONSERVATIVE)))
        return "cullis_frame_test was called with an occlusion query active";
    if (feedback_is_running(gl))
        return "cullis_frame_test was called with transform feedback active";
    return NULL;
}

cullis_result cullis_gl_run_queries(void *self, void *commands, const cullis_proxy_pass *pass)
{
    const gl_backend *backend = self;
    query_pool *pool = pointer_from_handle(pass->pool);
    (void)commands;
    if (pass->query_count == 0)
        return CULLIS_OK;
    pool->run_count = 0;
    if (pass->query_count > pool->capacity)
        return cullis_fail(&backend->hooks, CULLIS_ERROR_ARGUMENT, "query_count is more than the pool holds");
    const char *obstacle = find_obstacle(backend);
    if (obstacle)
        return cullis_fail(&backend->hooks, CULLIS_ERROR_ORDER, obstacle);
    cullis_gl_draw_proxies(backend, pass, pool->queries);
    pool->run_count = pass->query_count;
    return CULLIS_OK;
}

/* Results become available in the order of issue, so the last query speaks for all. They go to `samples` or to
 * `times`. A lost context says "available" and writes nothing. */
static bool read_results(const gl_calls *gl, const GLuint *queries, uint32_t count, uint32_t *samples, uint64_t *times)
{
    /* With a query buffer bound, GL would take our pointers for offsets into it. */
    GLuint hosts = gl->has.query_buffer ? swap_buffer(gl, GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING, 0) : 0;
    GLuint available = count == 0;
    if (count)
        gl->GetQueryObjectuiv(queries[count - 1], GL_QUERY_RESULT_AVAILABLE, &available);
    for (uint32_t i = 0; available && samples && i < count; i++) {
        samples[i] = VISIBLE;
        gl->GetQueryObjectuiv(queries[i], GL_QUERY_RESULT, &samples[i]);
    }
    for (uint32_t i = 0; available && times && i < count; i++) {
        times[i] = 0;
        gl->GetQueryObjectui64v(queries[i], GL_QUERY_RESULT, &times[i]);
    }
    if (hosts)
        gl->BindBuffer(GL_QUERY_BUFFER, hosts);
    return available;
}

bool cullis_gl_poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples)
{
    const query_pool *polled = pointer_from_handle(pool);
    uint32_t run_count = MIN(count, polled->run_count);
    bool available = read_results(&((const gl_backend *)self)->gl, polled->queries, run_count, samples, NULL);
    for (uint32_t i = run_count; available && i < count; i++)
        samples[i] = VISIBLE;
    return available;
}

void cullis_gl_write_timer(void *self, void *commands, cullis_handle pool, uint32_t timer)
{
    const query_pool *timers = pointer_from_handle(pool);
    (void)commands;
    ((const gl_backend *)self)->gl.QueryCounter(timers->queries[timer], GL_TIMESTAMP);
}

bool cullis_gl_poll_timers(void *self, cullis_handle pool, uint32_t count, uint64_t *nanoseconds)
{
    const query_pool *timers = pointer_from_handle(pool);
    return read_results(&((const gl_backend *)self)->gl, timers->queries, count, NULL, nanoseconds);
}

void cullis_gl_begin_condition(void *self, void *commands, cullis_handle pool, uint32_t query)
{
    gl_backend *backend = self;
    const query_pool *source = pointer_from_handle(pool);
    cullis_gl_end_condition(self, commands); /* a forgotten condition must not decide these draws */
    backend->conditional = backend->gl.has.desktop && query < source->run_count;
    if (backend->conditional)
        backend->gl.BeginConditionalRender(source->queries[query], GL_QUERY_WAIT);
}

void cullis_gl_end_condition(void *self, void *commands)
{
    gl_backend *backend = self;
    (void)commands;
    if (backend->conditional)
        backend->gl.EndConditionalRender();
    backend->conditional = false;
}
