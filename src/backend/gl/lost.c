/* The table of a backend whose context is gone. Its names may by now be those of the host's objects in another, so
 * nothing here calls GL. What can fail does, and no result arrives. */
#include "backend/gl/backend.h"
#include "base/host.h"

static cullis_result refuse(void *self)
{
    return cullis_fail(&((const gl_backend *)self)->hooks, CULLIS_ERROR_BACKEND, "the GL context has been abandoned");
}

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#elif defined(_MSC_VER)
#pragma warning(disable : 4100)
#endif

/* clang-format off */
/* NOLINTBEGIN(misc-unused-parameters) */
static cullis_result create_buffer(void *self, size_t size, cullis_handle *buffer) { return refuse(self); }
static cullis_result create_storage(void *self, size_t size, bool readable, cullis_handle *out) { return refuse(self); }
static cullis_result create_fence(void *self, void *commands, cullis_handle *fence) { return refuse(self); }
static cullis_result create_pool(void *self, uint32_t capacity, cullis_handle *pool) { return refuse(self); }
static cullis_result load_shader(void *self, const char *name, cullis_handle *shader) { return refuse(self); }
static cullis_result upload(void *self, void *commands, cullis_handle to, const void *data, size_t size)
    { return refuse(self); }
static cullis_result read_buffer(void *self, cullis_handle from, void *data, size_t size) { return refuse(self); }
static cullis_result run_queries(void *self, void *commands, const cullis_proxy_pass *pass) { return refuse(self); }
static cullis_result compute(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count)
    { return refuse(self); }

static bool fence_passed(void *self, cullis_handle fence) { return true; }
static bool poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples) { return false; }
static bool poll_timers(void *self, cullis_handle pool, uint32_t count, uint64_t *nanoseconds) { return false; }

static void forget(void *self, cullis_handle handle) {}
static void use_query(void *self, void *commands, cullis_handle pool, uint32_t query) {}
static void end_condition(void *self, void *commands) {}
static void copy(void *self, void *commands, cullis_handle from, cullis_handle to, size_t size) {}
static void draw(void *self, void *commands, const cullis_draw_list *list, const uint32_t *ids, uint32_t index_size) {}
/* NOLINTEND(misc-unused-parameters) */
/* clang-format on */

const cullis_backend_calls cullis_gl_lost_entries = {
    .create_buffer = create_buffer,
    .destroy_buffer = forget,
    .upload = upload,
    .create_fence = create_fence,
    .destroy_fence = forget,
    .fence_passed = fence_passed,
    .create_queries = create_pool,
    .destroy_queries = cullis_gl_free_pool,
    .run_queries = run_queries,
    .poll_queries = poll_queries,
    .begin_condition = use_query,
    .end_condition = end_condition,
    .draw = draw,
    .create_storage = create_storage,
    .load_shader = load_shader,
    .compute = compute,
    .copy = copy,
    .read = read_buffer,
    .create_timers = create_pool,
    .destroy_timers = cullis_gl_free_pool,
    .write_timer = use_query,
    .poll_timers = poll_timers,
};
