/* What `hzb` does with GL: the calls that it makes, and the textures that it is given. */
#include "conformance/crates.h"
#include "conformance/gl_host.h"
#include "conformance/pieces.h"
#include "conformance/replacement.h"

enum { SETTLE = 3 };

/* The GL calls that the backend makes for each dispatch, draw and upload. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define COUNTED_CALLS(X) \
    X(BindBuffer, (GLenum t, GLuint b), (t, b)) \
    X(BindBufferBase, (GLenum t, GLuint i, GLuint b), (t, i, b)) \
    X(DispatchCompute, (GLuint x, GLuint y, GLuint z), (x, y, z)) \
    X(DispatchComputeIndirect, (GLintptr at), (at)) \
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
static const gl_replacement counted[] = {COUNTED_CALLS(LIST)};
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static bool offers_indirect_count;

static GLADapiproc load_counted(const char *name)
{
    if (strstr(name, "IndirectCount"))
        return offers_indirect_count ? counted[CALLED_MultiDrawElementsIndirectCountARB].function : NULL;
    return load_replaced(counted, COUNT_OF(counted), headless_get_proc_address, name);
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
    CASE(a_depth_image_that_cannot_be_read_hides_nothing),
};
const suite gl_hzb_suite = {"gl_hzb", cases, COUNT_OF(cases), has_compute};
