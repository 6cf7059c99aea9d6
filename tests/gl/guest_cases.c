/* The backend works whatever state the host has set, and leaves that state alone. */
#include "conformance/gl_host.h"
#include "conformance/rig.h"

enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 }; /* of the compatibility profile */
enum { MAX_VALUES = 512, DRAW_BUFFERS = 8, CLIP_DISTANCES = 8, ATTRIBUTES = 16 };

typedef struct snapshot {
    struct {
        GLenum name;
        GLint values[4];
    } entries[MAX_VALUES];
    size_t count;
} snapshot;

static const GLenum hostile_switches[] = {
    GL_BLEND,           GL_CULL_FACE,   GL_POLYGON_OFFSET_FILL,      GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART,
    GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SCISSOR_TEST,   GL_RASTERIZER_DISCARD,
    GL_STENCIL_TEST};

static bool is_compatibility_profile(void)
{
    GLint mask = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &mask);
    return mask & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

static bool has_parameter_buffer(void)
{
    return GLAD_GL_VERSION_4_6 || GLAD_GL_ARB_indirect_parameters;
}

static GLint *entry(snapshot *out, GLenum name)
{
    assert_true(out->count < MAX_VALUES);
    out->entries[out->count].name = name;
    return out->entries[out->count++].values;
}

static void record(snapshot *out, GLenum name)
{
    glGetIntegerv(name, entry(out, name));
}

static void record_vertex_array(snapshot *out)
{
    static const GLenum names[] = {GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                                   GL_VERTEX_ATTRIB_ARRAY_DIVISOR, GL_VERTEX_ATTRIB_ARRAY_INTEGER,
                                   GL_VERTEX_ATTRIB_ARRAY_SIZE,    GL_VERTEX_ATTRIB_ARRAY_STRIDE,
                                   GL_VERTEX_ATTRIB_ARRAY_TYPE};
    for (GLuint attribute = 0; attribute < ATTRIBUTES; attribute++)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            glGetVertexAttribiv(attribute, names[i], entry(out, names[i]));
}

static void take_snapshot(snapshot *out)
{
    static const GLenum names[] = {GL_ARRAY_BUFFER_BINDING,
                                   GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_CURRENT_PROGRAM,
                                   GL_DEPTH_TEST,
                                   GL_DEPTH_CLAMP,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_DEPTH_RANGE,
                                   GL_STENCIL_WRITEMASK,
                                   GL_POLYGON_MODE,
                                   GL_VIEWPORT,
                                   GL_MULTISAMPLE};
    *out = (snapshot){0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        record(out, names[i]);
    for (size_t i = 0; i < COUNT_OF(hostile_switches); i++)
        record(out, hostile_switches[i]);
    for (GLuint i = 0; i < CLIP_DISTANCES; i++)
        record(out, GL_CLIP_DISTANCE0 + i);
    for (GLuint i = 0; i < DRAW_BUFFERS; i++) {
        glGetIntegeri_v(GL_COLOR_WRITEMASK, i, entry(out, GL_COLOR_WRITEMASK));
        *entry(out, GL_BLEND) = glIsEnabledi(GL_BLEND, i);
    }
    if (GLAD_GL_VERSION_4_1) {
        record(out, GL_DRAW_INDIRECT_BUFFER_BINDING);
        *entry(out, GL_SCISSOR_TEST) = glIsEnabledi(GL_SCISSOR_TEST, 1);
    }
    if (GLAD_GL_VERSION_4_4)
        record(out, GL_QUERY_BUFFER_BINDING);
    if (has_parameter_buffer())
        record(out, GL_PARAMETER_BUFFER_BINDING);
    if (is_compatibility_profile()) {
        record(out, ALPHA_TEST);
        record(out, POLYGON_STIPPLE);
    }
    record_vertex_array(out);
}

static void assert_unchanged(const snapshot *before)
{
    static snapshot now;
    take_snapshot(&now);
    for (size_t i = 0; i < now.count; i++)
        for (size_t j = 0; j < 4; j++)
            if (now.entries[i].values[j] != before->entries[i].values[j])
                fail_msg("state 0x%04X went from %d to %d", now.entries[i].name, before->entries[i].values[j],
                         now.entries[i].values[j]);
}

static void set_compatibility_state(PFNGLENABLEPROC set)
{
    static const GLubyte no_pixels[128];
    ((void(GLAD_API_PTR *)(GLenum, float))headless_get_proc_address("glAlphaFunc"))(GL_NEVER, 0);
    ((void(GLAD_API_PTR *)(const GLubyte *))headless_get_proc_address("glPolygonStipple"))(no_pixels);
    set(ALPHA_TEST);
    set(POLYGON_STIPPLE);
}

/* State that would spoil a proxy or its answer. */
static void set_hostile_state(bool hostile)
{
    PFNGLENABLEPROC set = hostile ? glEnable : glDisable;
    for (size_t i = 0; i < COUNT_OF(hostile_switches); i++)
        set(hostile_switches[i]);
    for (GLuint i = 0; i < CLIP_DISTANCES; i++)
        set(GL_CLIP_DISTANCE0 + i);
    glScissor(0, 0, 0, 0);
    glStencilFunc(GL_NEVER, 0, 0);
    glSampleCoverage(0, GL_FALSE);
    glSampleMaski(0, 0);
    glPolygonOffset(0, -1e9f);
    glPrimitiveRestartIndex(2);
    glCullFace(hostile ? GL_FRONT_AND_BACK : GL_BACK);
    glPolygonMode(GL_FRONT_AND_BACK, hostile ? GL_POINT : GL_FILL);
    glDepthFunc(GL_NEVER);
    glDisable(GL_DEPTH_TEST);
    glDisablei(GL_BLEND, 2);
    glColorMaski(1, GL_TRUE, !hostile, GL_TRUE, !hostile);
    if (GLAD_GL_VERSION_4_1)
        glDisablei(GL_SCISSOR_TEST, 1);
    if (is_compatibility_profile()) {
        set_compatibility_state(set);
        glPolygonMode(GL_BACK, hostile ? GL_LINE : GL_FILL);
    }
}

/* Deleting the buffer undoes it. */
static GLuint bind_zeroes_everywhere(void)
{
    static const uint32_t zeroes[64];
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof zeroes, zeroes, GL_STATIC_DRAW);
    if (GLAD_GL_VERSION_4_0)
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
    if (GLAD_GL_VERSION_4_4)
        glBindBuffer(GL_QUERY_BUFFER, buffer);
    if (has_parameter_buffer())
        glBindBuffer(GL_PARAMETER_BUFFER, buffer);
    return buffer;
}

TEST(queries_survive_hostile_state)
{
    static snapshot before;
    for (int multisampled = 0; multisampled < 2; multisampled++) {
        if (multisampled)
            world_multisample();
        rig_create();
        rig_begin();
        GLuint zeroes = bind_zeroes_everywhere();
        set_hostile_state(true);
        take_snapshot(&before);
        assert_ok(rig.calls->run_queries(rig.self, NULL, &rig.pass));
        host_wait();
        rig_assert_answers();
        rig_destroy();
        assert_unchanged(&before);
        set_hostile_state(false);
        glDeleteBuffers(1, &zeroes);
    }
}

static void be_hostile(bool before)
{
    static snapshot expected;
    static GLuint zeroes;
    if (before) {
        zeroes = bind_zeroes_everywhere();
        set_hostile_state(true);
        take_snapshot(&expected);
        return;
    }
    assert_unchanged(&expected);
    glDeleteBuffers(1, &zeroes);
    set_hostile_state(false);
}

TEST(frames_survive_hostile_state)
{
    world_start((cullis_view_settings){CULLIS_METHOD_QUERIES, .queries.lagged = gl_host.es}, CULLIS_DRAWING_INDIRECT);
    studio.meddle = be_hostile;
    uint32_t wall = world_add(PANEL, (float[]){0, 0, -10, 4, 4, 1}, 0);
    for (int i = 0; i < 8; i++)
        world_add(BOX, (float[]){(float)i - 4, 0, -20, 0.3f, 1, 0.3f}, 0);
    world_settle();
    assert_int_equal(world_drawn_count(), 1);
    studio_remove(wall);
    world_check_frame();
    assert_int_equal(world_drawn_count(), 8);
}

static bool shows_through_pinhole(GLint x, GLint y)
{
    uint32_t samples = 0;
    glClearBufferfv(GL_DEPTH, 0, (float[]){0});
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, 1, 1);
    glClearBufferfv(GL_DEPTH, 0, (float[]){1});
    set_hostile_state(true);
    assert_ok(rig.calls->run_queries(rig.self, NULL, &rig.pass));
    set_hostile_state(false);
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
    static snapshot before;
    cullis_backend *backend = NULL;
    cullis_handle buffer = 0;
    GLuint zeroes = bind_zeroes_everywhere();
    take_snapshot(&before);
    assert_ok(cullis_gl_create(&(cullis_gl_desc){.get_proc_address = headless_get_proc_address}, &backend));
    assert_ok(backend->calls->create_buffer(backend->self, 64, &buffer));
    assert_ok(backend->calls->upload(backend->self, NULL, buffer, "ids", 4));
    backend->calls->destroy_buffer(backend->self, buffer);
    cullis_gl_destroy(backend);
    assert_unchanged(&before);
    glDeleteBuffers(1, &zeroes);
}

TEST(draws_survive_the_hosts_buffers)
{
    static snapshot before;
    rig_create();
    for (int indirect = 0; indirect < 2; indirect++) {
        rig_begin();
        GLuint zeroes = bind_zeroes_everywhere();
        take_snapshot(&before);
        rig.list.indirect = indirect;
        rig_draw(rig.upload.ids);
        assert_unchanged(&before);
        glDeleteBuffers(1, &zeroes);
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
    WORLD_CASE(frames_survive_hostile_state),
    WORLD_CASE(a_proxy_covers_just_the_pixels_of_its_box),
    WORLD_CASE(creating_and_uploading_keep_the_bindings),
    WORLD_CASE(draws_survive_the_hosts_buffers),
    WORLD_CASE(the_hosts_error_is_left_for_the_host),
};
const suite guest_suite = {"guest", cases, COUNT_OF(cases), NULL};
