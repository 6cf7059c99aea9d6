/* What `hzb` does with GL: the calls that it makes, and the state that it borrows. */
#include "conformance/crates.h"
#include "conformance/gl_host.h"
#include "conformance/pieces.h"

enum { SETTLE = 3 };

/* The GL calls that the backend makes for each dispatch, draw and upload. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define COUNTED_CALLS(X) \
    X(BindBuffer, (GLenum t, GLuint b), (t, b)) \
    X(BindBufferBase, (GLenum t, GLuint i, GLuint b), (t, i, b)) \
    X(DispatchCompute, (GLuint x, GLuint y, GLuint z), (x, y, z)) \
    X(DispatchComputeIndirect, (GLintptr at), (at)) \
    X(DrawElementsBaseVertex, (GLenum m, GLsizei n, GLenum t, const void *at, GLint v), (m, n, t, at, v)) \
    X(DrawElementsInstancedBaseVertexBaseInstance, \
      (GLenum m, GLsizei n, GLenum t, const void *at, GLsizei k, GLint v, GLuint i), (m, n, t, at, k, v, i)) \
    X(GetIntegerv, (GLenum name, GLint *value), (name, value)) \
    X(MemoryBarrier, (GLbitfield bits), (bits)) \
    X(MultiDrawElementsIndirect, (GLenum m, GLenum t, const void *at, GLsizei n, GLsizei s), (m, t, at, n, s)) \
    X(MultiDrawElementsIndirectCountARB, \
      (GLenum m, GLenum t, const void *at, GLintptr c, GLsizei n, GLsizei s), (m, t, at, c, n, s)) \
    X(UseProgram, (GLuint program), (program))
#define ENUMERATE(name, parameters, arguments) CALLED_##name,
enum { COUNTED_CALLS(ENUMERATE) CALL_KINDS };
static uint32_t calls[CALL_KINDS];
#define DEFINE(name, parameters, arguments) \
    static void GLAD_API_PTR count_##name parameters { calls[CALLED_##name]++; gl##name arguments; }
COUNTED_CALLS(DEFINE)
#define LIST(name, parameters, arguments) {"gl" #name, (GLADapiproc)count_##name},
static const struct { const char *name; GLADapiproc function; } counted[] = {COUNTED_CALLS(LIST)};
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static bool offers_indirect_count;

static GLADapiproc load_counted(const char *name)
{
    if (strstr(name, "IndirectCount"))
        return offers_indirect_count ? counted[CALLED_MultiDrawElementsIndirectCountARB].function : NULL;
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        if (strcmp(name, counted[i].name) == 0)
            return counted[i].function;
    return headless_get_proc_address(name);
}

static void count_calls(bool indirect_count)
{
    offers_indirect_count = indirect_count;
    gl_host.loader = load_counted;
    studio_renew_backend();
    memset(calls, 0, sizeof calls);
}

TEST(indirect_count_is_used_where_there_is_one_and_is_not_needed)
{
    NEEDS(!gl_host.es);
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    bool works = GLAD_GL_ARB_indirect_parameters && !(strstr(renderer, "zink") && strstr(renderer, "llvmpipe"));
    for (int offered = 0; offered <= works; offered++) {
        count_calls(offered);
        play_both_phases();
        assert_int_equal(calls[CALLED_MultiDrawElementsIndirectCountARB], offered ? 8 : 0);
        assert_int_equal(calls[CALLED_MultiDrawElementsIndirect], offered ? 0 : 8);
        studio_reset();
        add_crates(CRATES, 2);
        studio_play(SETTLE);
        studio_remove(CRATES_WALL);
        studio_play(SETTLE);
    }
}

TEST(the_gl_calls_do_not_depend_on_the_number_of_objects)
{
    NEEDS(!gl_host.es);
    uint32_t few[CALL_KINDS];
    count_calls(GLAD_GL_ARB_indirect_parameters);
    for (uint32_t count = 4; count <= 500; count += 496) {
        studio_reset();
        add_crates(count, 2);
        for (uint32_t i = 0; i < count / 20; i++)
            studio_change(1 + i, studio_add_box_mesh(crate, i % 4), translation(1, 0, -5), (cullis_object_desc){0});
        studio_play(SETTLE);
        memset(calls, 0, sizeof calls);
        studio_play(1);
        if (count == 4)
            memcpy(few, calls, sizeof few);
    }
    assert_true(studio.piece_count > 500 && calls[CALLED_DispatchCompute] > 0);
    assert_memory_equal(calls, few, sizeof few);
}

/* In place of the bindings that the backend borrows, the host has its own. */
enum { BINDING_POINTS = 5, HOST_VALUES = 6 * BINDING_POINTS + 12 };

static void read_host_state(GLint64 values[HOST_VALUES])
{
    static const GLenum indexed[] = {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                                     GL_SHADER_STORAGE_BUFFER_SIZE,    GL_UNIFORM_BUFFER_BINDING,
                                     GL_UNIFORM_BUFFER_START,          GL_UNIFORM_BUFFER_SIZE};
    static const GLenum plain[] = {GL_SHADER_STORAGE_BUFFER_BINDING,
                                   GL_UNIFORM_BUFFER_BINDING,
                                   GL_DISPATCH_INDIRECT_BUFFER_BINDING,
                                   GL_COPY_READ_BUFFER_BINDING,
                                   GL_COPY_WRITE_BUFFER_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_CURRENT_PROGRAM,
                                   GL_ACTIVE_TEXTURE};
    static const GLenum of_unit[] = {GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING};
    static const GLenum of_depth[] = {GL_DEPTH_STENCIL_TEXTURE_MODE, GL_TEXTURE_SWIZZLE_R};
    for (GLuint i = 0; i < BINDING_POINTS * COUNT_OF(indexed); i++)
        glGetInteger64i_v(indexed[i / BINDING_POINTS], i % BINDING_POINTS, values++);
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        glGetInteger64v(plain[i], values++);
    for (size_t i = 0; i < COUNT_OF(of_depth); i++) {
        GLint value = 0;
        glGetTexParameteriv(GL_TEXTURE_2D, of_depth[i], &value);
        *values++ = value;
    }
    glActiveTexture(GL_TEXTURE0);
    for (size_t i = 0; i < COUNT_OF(of_unit); i++)
        glGetInteger64v(of_unit[i], values++);
}

static void be_hostile(bool before)
{
    static const GLenum targets[] = {GL_DISPATCH_INDIRECT_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                                     GL_SHADER_STORAGE_BUFFER,    GL_UNIFORM_BUFFER,   GL_ARRAY_BUFFER};
    static GLint64 expected[HOST_VALUES], found[HOST_VALUES];
    static GLuint buffers[2], texture, sampler;
    if (!before) {
        read_host_state(found);
        glDeleteBuffers(2, buffers);
        glDeleteTextures(1, &texture);
        glDeleteSamplers(1, &sampler);
        assert_memory_equal(found, expected, sizeof found);
        return;
    }
    glGenBuffers(2, buffers);
    for (GLuint i = 0; i < BINDING_POINTS; i++) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffers[0]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, 4096, NULL, GL_STATIC_DRAW);
        glBindBufferRange(i % 2 ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER, i, buffers[0], 256 * (i + 1), 64);
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        glBindBuffer(targets[i], buffers[1]);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindSampler(0, sampler);
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, gl_host.target.depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_ZERO);
    read_host_state(expected);
    glActiveTexture(GL_TEXTURE3);
}

TEST(the_hosts_bindings_and_texture_settings_neither_matter_nor_change)
{
    studio.meddle = be_hostile;
    studio_configure((cullis_view_settings){.read_back = true});
    play_both_phases();
}

TEST(a_depth_image_that_cannot_be_read_hides_nothing)
{
    add_crates(CRATES, 0);
    const cullis_depth_image wrong[] = {{.image = 12345}, {.image = gl_host.target.depth, .x = 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        studio_play(SETTLE);
        cullis_frame *frame = studio_cull();
        assert_ok(cullis_frame_prepare(frame, NULL));
        assert_fails_with(&studio.heap, cullis_frame_test(frame, NULL, NULL), ARGUMENT, "depth is null");
        assert_ok(cullis_frame_test(frame, &wrong[i], NULL));
        assert_ok(cullis_frame_resolve(frame, NULL));
        studio.piece_count = 0;
        read_pieces(frame, CULLIS_LATE);
        assert_int_equal(studio.piece_count, CRATES / 2);
        assert_int_equal(cullis_frame_get_counters(frame).untested, i == 0);
        cullis_frame_release(frame);
    }
}

static const struct CMUnitTest cases[] = {
    CASE(indirect_count_is_used_where_there_is_one_and_is_not_needed),
    CASE(the_gl_calls_do_not_depend_on_the_number_of_objects),
    CASE(the_hosts_bindings_and_texture_settings_neither_matter_nor_change),
    CASE(a_depth_image_that_cannot_be_read_hides_nothing),
};
const suite gl_hzb_suite = {"gl_hzb", cases, COUNT_OF(cases), has_compute};
