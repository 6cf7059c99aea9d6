/* The backend works whatever state the host has set, and leaves that state alone. */
#include "conformance/gl_host.h"
#include "conformance/rig.h"
#include "gl_state.h"

TEST(queries_survive_hostile_state)
{
    for (int multisampled = 0; multisampled < 2; multisampled++) {
        if (multisampled)
            world_multisample();
        rig_create();
        rig_begin();
        make_state_hostile();
        assert_ok(rig.calls->run_queries(rig.self, NULL, &rig.pass));
        host_wait();
        rig_assert_answers();
        rig_destroy();
        end_hostile_state();
    }
}

static void be_hostile(bool before)
{
    (before ? make_state_hostile : end_hostile_state)();
}

TEST(frames_of_every_method_survive_hostile_state)
{
    studio.meddle = be_hostile;
    for (cullis_method method = CULLIS_METHOD_SOFTWARE; method <= CULLIS_METHOD_HZB && studio_can_use(method);
         method++) {
        world_start((cullis_view_settings){method, .read_back = true, .statistics = true, .queries.lagged = gl_host.es},
                    CULLIS_DRAWING_INDIRECT);
        uint32_t wall = world_add(PANEL, (float[]){0, 0, -10, 4, 4, 1}, 0);
        for (int i = 0; i < 8; i++)
            world_add(BOX, (float[]){(float)i - 4, 0, -20, 0.3f, 1, 0.3f}, 0);
        for (int frame = 0; frame < 4; frame++)
            world_check_frame();
        assert_int_equal(world_drawn_count(), 1);
        studio_remove(wall);
        world_check_frame();
        assert_int_equal(world_drawn_count(), 8);
    }
}

static bool shows_through_pinhole(GLint x, GLint y)
{
    uint32_t samples = 0;
    glClearBufferfv(GL_DEPTH, 0, (float[]){0});
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, 1, 1);
    glClearBufferfv(GL_DEPTH, 0, (float[]){1});
    glScissor(0, 0, 0, 0);
    assert_ok(rig.calls->run_queries(rig.self, NULL, &rig.pass));
    glDisable(GL_SCISSOR_TEST);
    while (!rig.calls->poll_queries(rig.self, rig.pass.pool, 1, &samples))
        continue;
    return samples > 0;
}

TEST(a_proxy_covers_just_the_pixels_of_its_box)
{
    rig_create();
    rig.upload.proxies[0] = (cullis_proxy){{1, 1, -6}, {{4, 0, 0}, {0, 2, 0}, {0, 0, -4}}};
    rig.pass.query_count = 1;
    rig_write();
    uint32_t box = world_add(BOX, (float[]){3, 2, -8, 2, 1, 2}, 0);
    studio_begin_pass(KEEP_NOTHING);
    studio_draw_object(box);
    host_read_pixels(studio.picture);
    assert_true(world_pixels_of(box) > 500);
    for (GLint y = HEIGHT / 2; y < HEIGHT; y += 3)
        for (GLint x = WIDTH / 2; x < WIDTH; x += 3)
            assert_int_equal(shows_through_pinhole(x, y), studio.picture[y * WIDTH + x] != 0);
    rig_destroy();
}

TEST(creating_and_uploading_keep_the_bindings)
{
    cullis_backend *backend = NULL;
    cullis_handle buffer = 0;
    bind_buffers_everywhere();
    remember_state();
    assert_ok(cullis_gl_create(&(cullis_gl_desc){.get_proc_address = headless_get_proc_address}, &backend));
    assert_ok(backend->calls->create_buffer(backend->self, 64, &buffer));
    assert_ok(backend->calls->upload(backend->self, NULL, buffer, "ids", 4));
    backend->calls->destroy_buffer(backend->self, buffer);
    cullis_gl_destroy(backend);
    assert_state_unchanged();
    unbind_buffers();
}

TEST(draws_survive_the_hosts_buffers)
{
    rig_create();
    for (int way = 0; way < 3; way++) {
        rig_begin();
        bind_buffers_everywhere();
        remember_state();
        rig.list.indirect = way == 0;
        rig.list.buffer = way == 2 ? 0 : rig.pass.buffer;
        rig_draw(rig.upload.ids);
        assert_state_unchanged();
        unbind_buffers();
        rig_assert_picture(LISTED);
    }
    rig_destroy();
}

TEST(the_hosts_error_is_left_for_the_host)
{
    glEnable(GL_FLOAT);
    studio_renew_backend();
    rig_create();
    rig_ask();
    rig_assert_answers();
    rig_begin();
    rig_draw(rig.upload.ids);
    rig_assert_picture(LISTED);
    rig_destroy();
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(queries_survive_hostile_state),
    WORLD_CASE(frames_of_every_method_survive_hostile_state),
    WORLD_CASE(a_proxy_covers_just_the_pixels_of_its_box),
    WORLD_CASE(creating_and_uploading_keep_the_bindings),
    WORLD_CASE(draws_survive_the_hosts_buffers),
    WORLD_CASE(the_hosts_error_is_left_for_the_host),
};
const suite guest_suite = {"guest", cases, COUNT_OF(cases), NULL};
