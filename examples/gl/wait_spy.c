#include "gl/wait_spy.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* GL promises that once a query's result is available, so are those of all earlier queries of its target. */
typedef struct query_record {
    uint64_t order; /* 0 if it was never begun */
    GLenum target;
} query_record;

/* Reading a buffer does not wait if a fence has passed since the last copy to it. Few of either are under way at once.
 */
enum { RECENT = 64 };

typedef struct event_record {
    uintptr_t name; /* of the buffer or the fence */
    uint64_t order;
} event_record;

static struct {
    GLADloadfunc loader;
    uint64_t waits, queries_begun;
    query_record *queries; /* by name */
    size_t query_capacity;
    query_record newest_available;
    event_record copies[RECENT], fences[RECENT];
    uint64_t copy_count, fence_count, copies_finished;
} spy;

static query_record find_query(GLuint name)
{
    return name < spy.query_capacity ? spy.queries[name] : (query_record){0};
}

static void note_query(GLenum target, GLuint name)
{
    if (name >= spy.query_capacity) {
        size_t capacity = 2 * (size_t)name + 1;
        query_record *grown = realloc(spy.queries, capacity * sizeof *grown);
        if (!grown)
            abort();
        memset(grown + spy.query_capacity, 0, (capacity - spy.query_capacity) * sizeof *grown);
        spy.queries = grown;
        spy.query_capacity = capacity;
    }
    spy.queries[name] = (query_record){++spy.queries_begun, target};
}

static void GLAD_API_PTR spy_BeginQuery(GLenum target, GLuint name)
{
    note_query(target, name);
    glBeginQuery(target, name);
}

static void GLAD_API_PTR spy_QueryCounter(GLuint name, GLenum target)
{
    note_query(target, name);
    glQueryCounter(name, target);
}

static void note_query_read(GLuint name, GLenum what, bool answer)
{
    query_record query = find_query(name), newest = spy.newest_available;
    bool known = query.order && query.target == newest.target && query.order <= newest.order;
    if (what == GL_QUERY_RESULT && !known)
        spy.waits++;
    if (what == GL_QUERY_RESULT_AVAILABLE && answer && !known)
        spy.newest_available = query;
}

/* The latest with that name; 0 if there is none. */
static uint64_t find_event(const event_record events[RECENT], uintptr_t name)
{
    uint64_t order = 0;
    for (size_t i = 0; i < RECENT; i++)
        if (events[i].name == name && events[i].order > order)
            order = events[i].order;
    return order;
}

static GLuint bound_for_copying(GLenum target)
{
    GLint buffer = 0;
    glGetIntegerv(target, &buffer);
    return (GLuint)buffer;
}

static void GLAD_API_PTR spy_CopyBufferSubData(GLenum from, GLenum to, GLintptr from_at, GLintptr to_at,
                                               GLsizeiptr size)
{
    uint64_t order = ++spy.copy_count;
    spy.copies[order % RECENT] = (event_record){to == GL_COPY_WRITE_BUFFER ? bound_for_copying(to) : 0, order};
    glCopyBufferSubData(from, to, from_at, to_at, size);
}

static GLsync GLAD_API_PTR spy_FenceSync(GLenum condition, GLbitfield flags)
{
    GLsync sync = glFenceSync(condition, flags);
    spy.fences[spy.fence_count++ % RECENT] = (event_record){(uintptr_t)sync, spy.copy_count};
    return sync;
}

static GLenum GLAD_API_PTR spy_ClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    spy.waits += timeout > 0;
    GLenum status = glClientWaitSync(sync, flags, timeout);
    uint64_t copies = find_event(spy.fences, (uintptr_t)sync);
    if (status != GL_TIMEOUT_EXPIRED && copies > spy.copies_finished)
        spy.copies_finished = copies;
    return status;
}

static bool holds_finished_copy(GLenum target)
{
    if (target != GL_COPY_READ_BUFFER)
        return false;
    uint64_t order = find_event(spy.copies, bound_for_copying(target));
    if (!order && spy.copy_count > RECENT) /* it is no later than the last that was forgotten */
        order = spy.copy_count - RECENT;
    return order && order <= spy.copies_finished;
}

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses) */

/* Writing to a buffer is here because the driver may wait for the draws that still read it. */
#define ALWAYS_WAIT(X) \
    X(Finish, (void), ()) \
    X(BufferSubData, (GLenum t, GLintptr at, GLsizeiptr n, const void *data), (t, at, n, data)) \
    X(NamedBufferSubData, (GLuint b, GLintptr at, GLsizeiptr n, const void *data), (b, at, n, data)) \
    X(GetBufferSubData, (GLenum t, GLintptr at, GLsizeiptr n, void *out), (t, at, n, out)) \
    X(GetNamedBufferSubData, (GLuint b, GLintptr at, GLsizeiptr n, void *out), (b, at, n, out)) \
    X(ReadPixels, (GLint x, GLint y, GLsizei w, GLsizei h, GLenum f, GLenum t, void *out), (x, y, w, h, f, t, out)) \
    X(GetTexImage, (GLenum t, GLint level, GLenum f, GLenum type, void *out), (t, level, f, type, out)) \
    X(GetTextureImage, (GLuint t, GLint level, GLenum f, GLenum type, GLsizei n, void *out), (t, level, f, type, n, out))
#define DEFINE_ALWAYS_WAIT(name, parameters, arguments) \
    static void GLAD_API_PTR spy_##name parameters \
    { \
        spy.waits++; \
        gl##name arguments; \
    }
ALWAYS_WAIT(DEFINE_ALWAYS_WAIT)

#define MAPS(X) \
    X(MapBuffer, (GLenum t, GLenum access), (t, access), true) \
    X(MapNamedBuffer, (GLuint b, GLenum access), (b, access), true) \
    X(MapBufferRange, (GLenum t, GLintptr at, GLsizeiptr n, GLbitfield access), (t, at, n, access), \
      !(access & GL_MAP_UNSYNCHRONIZED_BIT) && !(access == GL_MAP_READ_BIT && holds_finished_copy(t))) \
    X(MapNamedBufferRange, (GLuint b, GLintptr at, GLsizeiptr n, GLbitfield access), (b, at, n, access), \
      !(access & GL_MAP_UNSYNCHRONIZED_BIT))
#define DEFINE_MAP(name, parameters, arguments, synchronised) \
    static void *GLAD_API_PTR spy_##name parameters \
    { \
        spy.waits += synchronised; \
        return gl##name arguments; \
    }
MAPS(DEFINE_MAP)

#define QUERY_READS(X) \
    X(GetQueryObjectiv, GLint) \
    X(GetQueryObjectuiv, GLuint) \
    X(GetQueryObjecti64v, GLint64) \
    X(GetQueryObjectui64v, GLuint64)
#define DEFINE_QUERY_READ(name, type) \
    static void GLAD_API_PTR spy_##name(GLuint query, GLenum what, type *out) \
    { \
        gl##name(query, what, out); \
        note_query_read(query, what, what == GL_QUERY_RESULT_AVAILABLE && *out); \
    }
QUERY_READS(DEFINE_QUERY_READ)

#define WATCH(name, ...) {"gl" #name, (GLADapiproc)spy_##name},
static const struct {
    const char *name;
    GLADapiproc function;
} watched[] = {WATCH(BeginQuery, 0) WATCH(ClientWaitSync, 0) WATCH(CopyBufferSubData, 0) WATCH(FenceSync, 0)
               WATCH(QueryCounter, 0) ALWAYS_WAIT(WATCH) MAPS(WATCH) QUERY_READS(WATCH)};

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static GLADapiproc get_proc_address(const char *name)
{
    GLADapiproc real = spy.loader(name);
    for (size_t i = 0; real && i < sizeof watched / sizeof *watched; i++)
        if (strcmp(name, watched[i].name) == 0)
            return watched[i].function;
    return real;
}

GLADloadfunc wait_spy_wrap(GLADloadfunc loader)
{
    spy.loader = loader;
    return get_proc_address;
}

uint64_t wait_spy_count(void)
{
    return spy.waits;
}
