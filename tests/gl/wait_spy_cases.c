/* The other GL tests trust the spy when it counts nothing. These show that it counts what does wait. */
#include "conformance/gl_host.h"
#include "conformance/studio.h"
#include "gl/wait_spy.h"

#define WATCHED(type, name) ((type)wait_spy_wrap(headless_get_proc_address)(name))

static bool is_desktop(void)
{
    return !gl_host.es;
}

static void assert_waited(uint64_t times)
{
    gl_host.known_waits += times;
    assert_int_equal(wait_spy_count(), gl_host.known_waits);
}

TEST(finishing_and_reading_back_count)
{
    uint32_t word = 0;
    glBindBuffer(GL_ARRAY_BUFFER, gl_host.buffers[0]);
    glFinish();
    assert_waited(0);
    WATCHED(PFNGLFINISHPROC, "glFinish")();
    assert_waited(1);
    WATCHED(PFNGLREADPIXELSPROC, "glReadPixels")(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &word);
    assert_waited(1);
    WATCHED(PFNGLGETBUFFERSUBDATAPROC, "glGetBufferSubData")(GL_ARRAY_BUFFER, 0, sizeof word, &word);
    assert_waited(1);
}

TEST(only_fence_waits_with_a_timeout_count)
{
    PFNGLCLIENTWAITSYNCPROC wait_for = WATCHED(PFNGLCLIENTWAITSYNCPROC, "glClientWaitSync");
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    wait_for(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
    assert_waited(0);
    wait_for(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 1);
    assert_waited(1);
    glDeleteSync(fence);
}

TEST(only_synchronised_maps_count)
{
    glBindBuffer(GL_ARRAY_BUFFER, gl_host.buffers[0]);
    for (int synchronised = 0; synchronised < 2; synchronised++) {
        GLbitfield access = GL_MAP_WRITE_BIT | (synchronised ? 0 : GL_MAP_UNSYNCHRONIZED_BIT);
        assert_non_null(WATCHED(PFNGLMAPBUFFERRANGEPROC, "glMapBufferRange")(GL_ARRAY_BUFFER, 0, 4, access));
        glUnmapBuffer(GL_ARRAY_BUFFER);
        assert_waited((uint64_t)synchronised);
    }
}

static void run_query(GLuint query)
{
    WATCHED(PFNGLBEGINQUERYPROC, "glBeginQuery")(GL_ANY_SAMPLES_PASSED, query);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
}

TEST(results_count_unless_known_to_be_available)
{
    PFNGLGETQUERYOBJECTUIVPROC get = WATCHED(PFNGLGETQUERYOBJECTUIVPROC, "glGetQueryObjectuiv");
    GLuint queries[3], value = 0;
    glGenQueries(3, queries);
    for (int i = 0; i < 3; i++)
        run_query(queries[i]);
    get(queries[0], GL_QUERY_RESULT, &value);
    assert_waited(1);

    for (GLuint available = 0; !available;)
        get(queries[1], GL_QUERY_RESULT_AVAILABLE, &available);
    get(queries[0], GL_QUERY_RESULT, &value);
    get(queries[1], GL_QUERY_RESULT, &value);
    assert_waited(0);
    get(queries[2], GL_QUERY_RESULT, &value);
    assert_waited(1);

    run_query(queries[0]);
    get(queries[0], GL_QUERY_RESULT, &value);
    assert_waited(1);
    glDeleteQueries(3, queries);
}

static const struct CMUnitTest cases[] = {
    CASE(finishing_and_reading_back_count),
    CASE(only_fence_waits_with_a_timeout_count),
    CASE(only_synchronised_maps_count),
    CASE(results_count_unless_known_to_be_available),
};
const suite wait_spy_suite = {"wait_spy", cases, COUNT_OF(cases), is_desktop};
