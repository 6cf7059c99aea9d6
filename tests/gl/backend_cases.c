/* What the GL backend refuses, and what it makes of a driver that fails. */
#include <stdio.h>

#include "conformance/rig.h"
#include "gl/program.h"
#include "swap.h"

static void assert_refused(cullis_gl_desc desc, cullis_result expected, const char *words)
{
    cullis_backend *backend = NULL;
    desc.hooks = heap_hooks(&studio.heap);
    assert_int_equal(cullis_gl_create(&desc, &backend), expected);
    assert_true(heap_logged(&studio.heap, words));
    assert_null(backend);
}

static const char *version_text;

static const GLubyte *GLAD_API_PTR get_version(GLenum name)
{
    (void)name;
    return (const GLubyte *)version_text;
}

static GLADapiproc load_with_version(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (GLADapiproc)get_version : headless_get_proc_address(name);
}

static GLADapiproc load_without_fences(const char *name)
{
    return strcmp(name, "glFenceSync") == 0 ? NULL : headless_get_proc_address(name);
}

TEST(bad_descriptors_are_refused)
{
    cullis_backend *backend = NULL;
    cullis_gl_desc good = {.get_proc_address = headless_get_proc_address};
    assert_int_equal(cullis_gl_create(NULL, &backend), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_gl_create(&good, NULL), CULLIS_ERROR_ARGUMENT);
    assert_refused((cullis_gl_desc){0}, CULLIS_ERROR_ARGUMENT, "get_proc_address");
    heap_fail_nth(&studio.heap, 1);
    assert_refused(good, CULLIS_ERROR_MEMORY, "memory");
    good.id_attribute = 1000;
    assert_refused(good, CULLIS_ERROR_LIMIT, "id_attribute");
}

TEST(unfit_contexts_are_refused)
{
    cullis_gl_desc desc = {.get_proc_address = load_with_version};
    version_text = NULL;
    assert_refused(desc, CULLIS_ERROR_ORDER, "current");
    version_text = "3.2.0 Any Vendor";
    assert_refused(desc, CULLIS_ERROR_UNSUPPORTED, "3.3");
    version_text = "OpenGL ES 2.0 (WebGL 1.0)";
    assert_refused(desc, CULLIS_ERROR_UNSUPPORTED, "WebGL2");
    desc.get_proc_address = load_without_fences;
    assert_refused(desc, CULLIS_ERROR_UNSUPPORTED, "get_proc_address");
}

TEST(the_id_attribute_can_be_chosen)
{
    cullis_backend *backend = NULL;
    GLuint value[4] = {0};
    assert_ok(cullis_gl_create(&(cullis_gl_desc){headless_get_proc_address, .id_attribute = 9}, &backend));
    rig_create();
    rig_begin();
    rig.list.buffer = 0;
    backend->calls->draw(backend->self, NULL, &rig.list, rig.upload.ids, 4);
    glGetVertexAttribIuiv(9, GL_CURRENT_VERTEX_ATTRIB, value);
    assert_int_equal(value[0], rig.upload.ids[LISTED - 1]);
    cullis_gl_destroy(backend);
    rig_destroy();
}

static uint32_t indirect_calls;

static void GLAD_API_PTR count_indirect(GLenum mode, GLenum type, const void *offset, GLsizei count, GLsizei stride)
{
    indirect_calls++;
    glMultiDrawElementsIndirect(mode, type, offset, count, stride);
}

TEST(an_indirect_list_is_one_call)
{
    NEEDS(GLAD_GL_VERSION_4_3);
    swap_call("glMultiDrawElementsIndirect", (GLADapiproc)count_indirect);
    rig_create();
    rig_begin();
    indirect_calls = 0;
    rig_draw(rig.upload.ids);
    rig_assert_picture(LISTED);
    assert_int_equal(indirect_calls, 1);
    rig_destroy();
}

TEST(on_es_a_gpu_list_without_a_vertex_array_is_reported)
{
    NEEDS(gl_host.es && has_compute());
    rig_create();
    rig_begin();
    rig.list.draws = NULL;
    glBindVertexArray(0);
    rig_draw(NULL);
    assert_true(heap_logged(&studio.heap, "vertex array other than 0"));
    rig_destroy();
}

static void assert_all_count_as_visible(void)
{
    uint32_t samples[QUERY_COUNT] = {0};
    assert_true(rig.calls->poll_queries(rig.self, rig.pass.pool, QUERY_COUNT, samples));
    assert_true(samples[BEHIND_WALL] > 0);
    if (!traits.expected.conditions)
        return;
    rig_begin();
    rig.calls->begin_condition(rig.self, NULL, rig.pass.pool, BEHIND_WALL);
    rig_draw(rig.upload.ids);
    rig.calls->end_condition(rig.self, NULL);
    rig_assert_picture(LISTED);
}

static void assert_not_run(const char *words)
{
    assert_fails_with(&studio.heap, rig.calls->run_queries(rig.self, NULL, &rig.pass), ORDER, words);
}

static void assert_not_run_during_feedback(void)
{
    const char *version = gl_host.es ? "300 es" : "330";
    char vertex[128], fragment[128];
    snprintf(vertex, sizeof vertex, "#version %s\nvoid main() { gl_Position = vec4(0); }", version);
    snprintf(fragment, sizeof fragment, "#version %s\nvoid main() {}", version);
    GLuint program = program_create(vertex, fragment), buffer = 0;
    glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 256, NULL, GL_STREAM_READ);
    glBeginTransformFeedback(GL_TRIANGLES);
    assert_not_run("transform feedback");
    glEndTransformFeedback();
    glDeleteBuffers(1, &buffer);
    glDeleteProgram(program);
}

TEST(a_test_that_cannot_run_hides_nothing)
{
    rig_create();
    assert_all_count_as_visible();
    if (traits.expected.conditions) {
        rig_ask();
        rig.calls->begin_condition(rig.self, NULL, rig.pass.pool, BEHIND_WALL);
        assert_not_run("inside a condition");
        rig.calls->end_condition(rig.self, NULL);
        assert_all_count_as_visible();
    }

    GLuint hosts_query = 0;
    GLenum kind = gl_host.es ? GL_ANY_SAMPLES_PASSED_CONSERVATIVE : GL_SAMPLES_PASSED;
    rig_ask();
    glGenQueries(1, &hosts_query);
    glBeginQuery(kind, hosts_query);
    assert_not_run("occlusion query");
    glEndQuery(kind);
    glDeleteQueries(1, &hosts_query);
    assert_all_count_as_visible();

    if (gl_host.es || GLAD_GL_VERSION_4_0)
        assert_not_run_during_feedback();
    rig.pass.query_count++;
    assert_int_equal(rig.calls->run_queries(rig.self, NULL, &rig.pass), CULLIS_ERROR_ARGUMENT);
    rig_destroy();
}

static GLboolean GLAD_API_PTR unmap_and_fail(GLenum binding)
{
    glUnmapBuffer(binding);
    return GL_FALSE;
}

static void GLAD_API_PTR do_not_allocate(GLenum binding, GLsizeiptr size, const void *data, GLenum usage)
{
    (void)binding, (void)size, (void)data, (void)usage;
}

TEST(failures_of_the_driver_are_reported)
{
    const cullis_backend_calls *calls = studio.real_backend->calls;
    cullis_handle handle = 0;
    heap_fail_nth(&studio.heap, 1);
    assert_int_equal(calls->create_queries(studio.real_backend->self, 8, &handle), CULLIS_ERROR_MEMORY);

    swap_call("glBufferData", (cullis_gl_function)do_not_allocate);
    assert_int_equal(calls->create_buffer(studio.real_backend->self, 64, &handle), CULLIS_ERROR_MEMORY);
    assert_int_equal(handle, 0);

    swap_call("glUnmapBuffer", (cullis_gl_function)unmap_and_fail);
    assert_ok(calls->create_buffer(studio.real_backend->self, 64, &handle));
    assert_int_equal(calls->upload(studio.real_backend->self, NULL, handle, "ids", 4), CULLIS_ERROR_BACKEND);
    calls->destroy_buffer(studio.real_backend->self, handle);
}

static void GLAD_API_PTR answer_as_if_lost(GLuint query, GLenum name, GLuint *value)
{
    (void)query;
    if (name == GL_QUERY_RESULT_AVAILABLE)
        *value = GL_TRUE;
}

TEST(lost_results_count_as_visible)
{
    PFNGLGETQUERYOBJECTUIVPROC real = glGetQueryObjectuiv; /* the wait spy forwards this call to glad */
    uint32_t samples[QUERY_COUNT] = {0};
    rig_create();
    rig_ask();
    glGetQueryObjectuiv = answer_as_if_lost;
    bool available = rig.calls->poll_queries(rig.self, rig.pass.pool, QUERY_COUNT, samples);
    glGetQueryObjectuiv = real;
    assert_true(available && samples[BEHIND_WALL] > 0);
    rig_destroy();
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(bad_descriptors_are_refused),
    WORLD_CASE(unfit_contexts_are_refused),
    WORLD_CASE(the_id_attribute_can_be_chosen),
    WORLD_CASE(an_indirect_list_is_one_call),
    WORLD_CASE(on_es_a_gpu_list_without_a_vertex_array_is_reported),
    WORLD_CASE(a_test_that_cannot_run_hides_nothing),
    WORLD_CASE(failures_of_the_driver_are_reported),
    WORLD_CASE(lost_results_count_as_visible),
};
const suite backend_suite = {"backend", cases, COUNT_OF(cases), NULL};
