/* The GL backend's table, called directly. */
#include <string.h>

#include "rig.h"

static void assert_refused(stage *on, cullis_gl_desc desc, cullis_result expected, const char *words)
{
    cullis_backend *backend = NULL;
    desc.hooks = heap_hooks(&on->heap);
    assert_int_equal(cullis_gl_create(&desc, &backend), expected);
    assert_true(heap_logged(&on->heap, words));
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

static void bad_descriptors_are_refused(void **state)
{
    stage *on = *state;
    cullis_backend *backend = NULL;
    cullis_gl_desc good = {.get_proc_address = headless_get_proc_address};
    assert_int_equal(cullis_gl_create(NULL, &backend), CULLIS_ERROR_ARGUMENT);
    assert_int_equal(cullis_gl_create(&good, NULL), CULLIS_ERROR_ARGUMENT);
    assert_refused(on, (cullis_gl_desc){0}, CULLIS_ERROR_ARGUMENT, "get_proc_address");
    heap_fail_nth(&on->heap, 1);
    assert_refused(on, good, CULLIS_ERROR_MEMORY, "memory");
    good.id_attribute = 1000;
    assert_refused(on, good, CULLIS_ERROR_LIMIT, "id_attribute");
}

static void unfit_contexts_are_refused(void **state)
{
    stage *on = *state;
    cullis_gl_desc desc = {.get_proc_address = load_with_version};
    version_text = NULL;
    assert_refused(on, desc, CULLIS_ERROR_ORDER, "current");
    version_text = "3.2.0 Any Vendor";
    assert_refused(on, desc, CULLIS_ERROR_UNSUPPORTED, "3.3");
    version_text = "OpenGL ES 3.2";
    assert_refused(on, desc, CULLIS_ERROR_UNSUPPORTED, "desktop");
    desc.get_proc_address = load_without_fences;
    assert_refused(on, desc, CULLIS_ERROR_UNSUPPORTED, "get_proc_address");
}

static void capabilities_follow_the_context(void **state)
{
    cullis_capabilities can = ((stage *)*state)->backend->capabilities;
    assert_true(can.queries && can.direct);
    assert_int_equal(can.indirect, GLAD_GL_VERSION_4_3 != 0);
}

static void the_id_attribute_can_be_chosen(void **state)
{
    stage *on = *state;
    cullis_gl_destroy(on->backend);
    cullis_gl_desc desc = {.get_proc_address = headless_get_proc_address, .id_attribute = 9};
    assert_ok(cullis_gl_create(&desc, &on->backend));
    rig r = rig_create(on);
    GLuint value[4] = {0};
    r.list.buffer = 0;
    r.calls->draw(r.self, NULL, &r.list, r.ids, 4);
    glGetVertexAttribIuiv(9, GL_CURRENT_VERTEX_ATTRIB, value);
    assert_int_equal(value[0], r.ids[LISTED - 1]);
    rig_destroy(&r);
}

static void every_way_of_drawing_gives_the_listed_ids(void **state)
{
    static const uint32_t unread[LISTED];
    for (uint32_t index_size = 2; index_size <= 4; index_size += 2) {
        stage_use_index_size(*state, index_size);
        rig r = rig_create(*state), from_buffer = r;
        from_buffer.ids = unread;
        rig_assert_draws(&from_buffer, LISTED);
        from_buffer.list.indirect = false;
        rig_assert_draws(&from_buffer, LISTED);
        r.list.buffer = 0;
        rig_assert_draws(&r, LISTED);
        r.list.draw_count = 0;
        rig_assert_draws(&r, 0);
        rig_destroy(&r);
    }
}

static void queries_answer_and_write_nothing(void **state)
{
    stage *on = *state;
    static picture before, after;
    static float depth_before[PIXELS], depth_after[PIXELS];
    for (int reversed = 0; reversed < 2; reversed++) {
        on->camera.reversed_z = reversed;
        cullis_camera_perspective(&on->camera, 1, 0.1f, 200);
        rig r = rig_create(on);
        stage_read(on, &before);
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, depth_before);
        assert_ok(r.calls->run_queries(r.self, NULL, &r.pass));
        rig_assert_answers(&r);
        stage_read(on, &after);
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, depth_after);
        assert_memory_equal(&before, &after, sizeof before);
        assert_memory_equal(depth_before, depth_after, sizeof depth_before);
        rig_destroy(&r);
    }
}

static void the_far_plane_does_not_cut_proxies(void **state)
{
    stage *on = *state;
    cullis_camera_perspective(&on->camera, 1, 0.1f, 15);
    rig r = rig_create(on);
    assert_ok(r.calls->run_queries(r.self, NULL, &r.pass));
    rig_assert_answers(&r);
    rig_destroy(&r);
}

static void assert_draws_under(const rig *r, uint32_t query, uint32_t count)
{
    r->calls->begin_condition(r->self, NULL, r->pass.pool, query);
    rig_assert_draws(r, count);
    r->calls->end_condition(r->self, NULL);
}

static void conditions_drop_only_hidden_draws(void **state)
{
    rig r = rig_create(*state);
    assert_ok(r.calls->run_queries(r.self, NULL, &r.pass));
    for (int way = 0; way < 3; way++) {
        r.list.indirect = way == 0;
        r.list.buffer = way == 2 ? 0 : r.pass.buffer;
        assert_draws_under(&r, BEHIND_WALL, 0);
        assert_draws_under(&r, BESIDE_WALL, LISTED);
        assert_draws_under(&r, ONE_OF_EACH, LISTED);
    }
    rig_destroy(&r);
}

static void assert_all_count_as_visible(const rig *r)
{
    uint32_t samples[QUERY_COUNT] = {0};
    rig_poll(r, samples);
    for (uint32_t i = 0; i < QUERY_COUNT; i++) {
        assert_true(samples[i] > 0);
        assert_draws_under(r, i, LISTED);
    }
}

static void a_test_that_cannot_run_hides_nothing(void **state)
{
    stage *on = *state;
    rig r = rig_create(on);
    assert_all_count_as_visible(&r);
    assert_ok(r.calls->run_queries(r.self, NULL, &r.pass));

    r.calls->begin_condition(r.self, NULL, r.pass.pool, BEHIND_WALL);
    assert_int_equal(r.calls->run_queries(r.self, NULL, &r.pass), CULLIS_ERROR_ORDER);
    r.calls->end_condition(r.self, NULL);
    assert_true(heap_logged(&on->heap, "inside a condition"));
    assert_all_count_as_visible(&r);

    GLuint hosts_query = 0;
    glGenQueries(1, &hosts_query);
    glBeginQuery(GL_SAMPLES_PASSED, hosts_query);
    assert_int_equal(r.calls->run_queries(r.self, NULL, &r.pass), CULLIS_ERROR_ORDER);
    glEndQuery(GL_SAMPLES_PASSED);
    glDeleteQueries(1, &hosts_query);
    assert_true(heap_logged(&on->heap, "occlusion query"));

    if (GLAD_GL_VERSION_4_0) {
        traffic drawn;
        stage_watch(on);
        assert_int_equal(r.calls->run_queries(r.self, NULL, &r.pass), CULLIS_ERROR_ORDER);
        stage_watched(on, &drawn);
        assert_true(heap_logged(&on->heap, "transform feedback"));
    }
    r.pass.query_count++;
    assert_int_equal(r.calls->run_queries(r.self, NULL, &r.pass), CULLIS_ERROR_ARGUMENT);
    rig_destroy(&r);
}

static void GLAD_API_PTR do_not_allocate(GLenum binding, GLsizeiptr size, const void *data, GLenum usage)
{
    (void)binding, (void)size, (void)data, (void)usage;
}

static void failures_of_the_driver_are_reported(void **state)
{
    stage *on = *state;
    const cullis_backend_calls *calls = on->backend->calls;
    cullis_handle handle = 0;
    heap_fail_nth(&on->heap, 1);
    assert_int_equal(calls->create_queries(on->backend->self, 8, &handle), CULLIS_ERROR_MEMORY);

    stage_swap_call(on, "glBufferData", (cullis_gl_function)do_not_allocate);
    assert_int_equal(calls->create_buffer(on->backend->self, 64, &handle), CULLIS_ERROR_MEMORY);
    assert_int_equal(handle, 0);

    stage_swap_call(on, "glUnmapBuffer", (cullis_gl_function)stage_unmap_and_fail);
    assert_ok(calls->create_buffer(on->backend->self, 64, &handle));
    assert_int_equal(calls->upload(on->backend->self, NULL, handle, "ids", 4), CULLIS_ERROR_BACKEND);
    calls->destroy_buffer(on->backend->self, handle);
}

static void GLAD_API_PTR answer_as_if_lost(GLuint query, GLenum name, GLuint *value)
{
    (void)query;
    if (name == GL_QUERY_RESULT_AVAILABLE)
        *value = GL_TRUE;
}

static void lost_results_count_as_visible(void **state)
{
    stage *on = *state;
    PFNGLGETQUERYOBJECTUIVPROC real = glGetQueryObjectuiv; /* the wait spy forwards this call to glad */
    uint32_t samples[QUERY_COUNT] = {0};
    rig r = rig_create(on);
    assert_ok(r.calls->run_queries(r.self, NULL, &r.pass));
    glGetQueryObjectuiv = answer_as_if_lost;
    bool available = r.calls->poll_queries(r.self, r.pass.pool, QUERY_COUNT, samples);
    glGetQueryObjectuiv = real;
    assert_true(available && samples[BEHIND_WALL] > 0);
    rig_destroy(&r);
}

static void a_passed_fence_means_the_work_is_done(void **state)
{
    rig r = rig_create(*state);
    cullis_handle fence = 0;
    uint32_t samples[QUERY_COUNT];
    assert_ok(r.calls->run_queries(r.self, NULL, &r.pass));
    assert_ok(r.calls->create_fence(r.self, NULL, &fence));
    while (!r.calls->fence_passed(r.self, fence))
        continue;
    assert_true(r.calls->poll_queries(r.self, r.pass.pool, QUERY_COUNT, samples));
    r.calls->destroy_fence(r.self, fence);
    rig_destroy(&r);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(bad_descriptors_are_refused),
        STAGE_TEST(unfit_contexts_are_refused),
        STAGE_TEST(capabilities_follow_the_context),
        STAGE_TEST(the_id_attribute_can_be_chosen),
        STAGE_TEST(every_way_of_drawing_gives_the_listed_ids),
        STAGE_TEST(queries_answer_and_write_nothing),
        STAGE_TEST(the_far_plane_does_not_cut_proxies),
        STAGE_TEST(conditions_drop_only_hidden_draws),
        STAGE_TEST(a_test_that_cannot_run_hides_nothing),
        STAGE_TEST(failures_of_the_driver_are_reported),
        STAGE_TEST(lost_results_count_as_visible),
        STAGE_TEST(a_passed_fence_means_the_work_is_done),
    };
    return stage_main(argc, argv, tests, COUNT_OF(tests));
}
