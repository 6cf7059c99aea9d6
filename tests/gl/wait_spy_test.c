/* The other GL tests trust the spy when it counts nothing. These show that it counts what does wait. */
#include "gl/wait_spy.h"
#include "stage.h"

#define WATCHED(type, name) ((type)wait_spy_wrap(headless_get_proc_address)(name))

static void assert_waited(stage *on, uint64_t times)
{
    on->expected_waits += times;
    assert_int_equal(wait_spy_count(), on->expected_waits);
}

static void finishing_and_reading_back_count(void **state)
{
    stage *on = *state;
    uint32_t word = 0;
    glFinish();
    assert_waited(on, 0);
    WATCHED(PFNGLFINISHPROC, "glFinish")();
    assert_waited(on, 1);
    WATCHED(PFNGLREADPIXELSPROC, "glReadPixels")(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &word);
    assert_waited(on, 1);
    WATCHED(PFNGLGETBUFFERSUBDATAPROC, "glGetBufferSubData")(GL_ARRAY_BUFFER, 0, sizeof word, &word);
    assert_waited(on, 1);
}

static void only_fence_waits_with_a_timeout_count(void **state)
{
    PFNGLCLIENTWAITSYNCPROC wait_for = WATCHED(PFNGLCLIENTWAITSYNCPROC, "glClientWaitSync");
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    wait_for(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
    assert_waited(*state, 0);
    wait_for(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 1);
    assert_waited(*state, 1);
    glDeleteSync(fence);
}

static void only_synchronised_maps_count(void **state)
{
    for (int synchronised = 0; synchronised < 2; synchronised++) {
        GLbitfield access = GL_MAP_WRITE_BIT | (synchronised ? 0 : GL_MAP_UNSYNCHRONIZED_BIT);
        assert_non_null(WATCHED(PFNGLMAPBUFFERRANGEPROC, "glMapBufferRange")(GL_ARRAY_BUFFER, 0, 4, access));
        glUnmapBuffer(GL_ARRAY_BUFFER);
        assert_waited(*state, (uint64_t)synchronised);
    }
}

static void run_query(GLuint query)
{
    WATCHED(PFNGLBEGINQUERYPROC, "glBeginQuery")(GL_ANY_SAMPLES_PASSED, query);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
}

static void results_count_unless_known_to_be_available(void **state)
{
    PFNGLGETQUERYOBJECTUIVPROC get = WATCHED(PFNGLGETQUERYOBJECTUIVPROC, "glGetQueryObjectuiv");
    GLuint queries[3], value = 0;
    glGenQueries(3, queries);
    for (int i = 0; i < 3; i++)
        run_query(queries[i]);
    get(queries[0], GL_QUERY_RESULT, &value);
    assert_waited(*state, 1);

    for (GLuint available = 0; !available;)
        get(queries[1], GL_QUERY_RESULT_AVAILABLE, &available);
    get(queries[0], GL_QUERY_RESULT, &value);
    get(queries[1], GL_QUERY_RESULT, &value);
    assert_waited(*state, 0);
    get(queries[2], GL_QUERY_RESULT, &value);
    assert_waited(*state, 1);

    run_query(queries[0]);
    get(queries[0], GL_QUERY_RESULT, &value);
    assert_waited(*state, 1);
    glDeleteQueries(3, queries);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(finishing_and_reading_back_count),
        STAGE_TEST(only_fence_waits_with_a_timeout_count),
        STAGE_TEST(only_synchronised_maps_count),
        STAGE_TEST(results_count_unless_known_to_be_available),
    };
    return stage_main(argc, argv, tests, COUNT_OF(tests));
}
