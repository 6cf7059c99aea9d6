#include "gl/wait_spy.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* GL promises that once a query's result is available, so are those of all earlier queries of its target. */
typedef struct query_record {
    uint64_t order; /* 0 if it was never begun */
    GLenum target;
} query_record;

static struct {
    GLADloadfunc loader;
    uint64_t waits, queries_begun;
    query_record *queries; /* by name */
    size_t query_capacity;
    query_record newest_available;
} spy;

static query_record find_query(GLuint name)
{
    return name < spy.query_capacity ? spy.queries[name] : (query_record){0};
}

static void GLAD_API_PTR spy_BeginQuery(GLenum target, GLuint name)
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
    glBeginQuery(target, name);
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

static GLenum GLAD_API_PTR spy_ClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    spy.waits += timeout > 0;
    return glClientWaitSync(sync, flags, timeout);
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
      !(access & GL_MAP_UNSYNCHRONIZED_BIT)) \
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
} watched[] = {WATCH(BeginQuery, 0) WATCH(ClientWaitSync, 0) ALWAYS_WAIT(WATCH) MAPS(WATCH) QUERY_READS(WATCH)};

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
