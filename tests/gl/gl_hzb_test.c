/* How `hzb` behaves: its two phases, what it uploads and calls, what it reads back, and how it fails. */
#include <math.h>

#include "gl/wait_spy.h"
#include "studio.h"
#include "support/trials.h"

enum { SETTLE = 3, CRATES = 40, WALL = 0, WALL_MESH = 0, CRATE_MESH = 1 };

static const cullis_box crate = {{-0.2f, -0.2f, -0.2f}, {0.2f, 0.2f, 0.2f}};

/* Rows of crates from left to right, and a wall that hides the left half of each. */
static void add_crates(uint32_t count, uint32_t cluster_size)
{
    studio_add_wall(-20, 0, -20, 20, -10);
    studio_add_box_mesh(crate, cluster_size);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % CRATES, row = i / CRATES;
        float x = 0.8f * (float)column - (column < CRATES / 2 ? 17.0f : 14.0f);
        studio_add(CRATE_MESH, translation(x, (float)row - 6, -20));
    }
}

static void assert_phases(uint32_t early, uint32_t late)
{
    assert_int_equal(studio_pieces_in(CULLIS_EARLY), early);
    assert_int_equal(studio_pieces_in(CULLIS_LATE), late);
}

static void play_both_phases(void)
{
    add_crates(CRATES, 0);
    studio_play(1);
    assert_phases(1, CRATES / 2); /* only the wall is large enough to be drawn on a guess */
    studio_play(1);
    assert_phases(1 + CRATES / 2, 0);
    studio_change(WALL, WALL_MESH, translation(20, 0, -10), (cullis_object_desc){0});
    studio_play(1);
    assert_phases(1 + CRATES / 2, CRATES / 2);
    studio_play(1);
    assert_phases(1 + CRATES / 2, 0);
}

TEST(what_was_visible_is_drawn_early_and_what_is_new_late)
{
    static const uint32_t sizes[][2] = {{WIDTH, HEIGHT}, {97, 61}, {513, 259}};
    for (uint32_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        camera_plan plan = plain_camera(sizes[i / 4][0], sizes[i / 4][1]);
        plan.conventions = i & 1 ? REVERSED_Z : MINUS_ONE_TO_ONE;
        studio.samples = i & 2 ? 4 : 0;
        studio_reset();
        studio_aim(&plan);
        play_both_phases();
    }
}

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
    cullis_view_destroy(studio.view);
    studio.view = NULL;
    cullis_gl_destroy(studio.stage->backend);
    offers_indirect_count = indirect_count;
    const cullis_gl_desc desc = {.get_proc_address = wait_spy_wrap(load_counted)};
    assert_ok(cullis_gl_create(&desc, &studio.stage->backend));
    studio_reset();
    memset(calls, 0, sizeof calls);
}

TEST(indirect_count_is_used_where_there_is_one_and_is_not_needed)
{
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
        studio_remove(WALL);
        studio_play(SETTLE);
    }
}

TEST(the_gl_calls_do_not_depend_on_the_number_of_objects)
{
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

static size_t bytes_uploaded(void)
{
    spy.uploaded_bytes = 0;
    studio_play(1);
    return spy.uploaded_bytes;
}

TEST(only_changes_are_uploaded_and_a_warm_frame_allocates_nothing)
{
    add_crates(500, 2);
    assert_true(bytes_uploaded() > 50000);
    assert_true(bytes_uploaded() < 400);
    size_t allocations = studio.stage->heap.allocations;
    for (uint32_t i = 1; i <= 8; i++) {
        studio_change(i, CRATE_MESH, translation(0.5f * (float)i, 0, -15), (cullis_object_desc){0});
        assert_true(bytes_uploaded() < 1200);
        assert_true(studio_triangles_of(i) > 0);
        assert_true(bytes_uploaded() < 400);
    }
    assert_int_equal(studio.stage->heap.allocations, allocations);
}

TEST(read_back_feeds_the_gate_and_the_report)
{
    add_crates(CRATES, 0);
    uint32_t off_screen = studio_add(CRATE_MESH, translation(0, 0, 20));
    uint32_t glass =
        studio_add_as(CRATE_MESH, translation(-5, 0, -20), (cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED});
    studio_play(SETTLE);
    assert_true(!studio.gate && studio.counters.report.age == 0);
    studio_configure((cullis_view_settings){.read_back = true});
    studio_play(SETTLE);
    for (uint32_t i = 0; i < CRATES; i++)
        assert_int_equal(cullis_gate_is_visible(studio.gate, 1 + i), i >= CRATES / 2);
    assert_true(cullis_gate_is_visible(studio.gate, off_screen) && !cullis_gate_is_visible(studio.gate, glass));
    const cullis_gpu_report report = studio.counters.report;
    assert_true(report.age == 1 && report.early == 1 + CRATES / 2 && report.late == 0);
}

TEST(with_software_first_the_gpu_draws_only_what_that_keeps)
{
    add_crates(CRATES, 0);
    studio_play(SETTLE);
    studio_configure((cullis_view_settings){.software_first = true});
    /* Alone, the GPU would draw the right half once more, for having been visible. */
    studio_change(WALL, WALL_MESH, translation(20, 0, -10), (cullis_object_desc){0});
    studio_play(1);
    assert_phases(1, CRATES / 2);
    assert_int_equal(studio.counters.kept, 1 + CRATES / 2);
}

TEST(clusters_are_culled_by_frustum_and_pyramid_with_boxes_or_with_spheres_alone)
{
    static test_mesh strip;
    clear_mesh(&strip);
    for (int x = -46; x < 50; x += 8)
        append_wall(&strip, (float)x - 0.5f, (float)x + 0.5f, 0, 1, 0, 1);
    for (int spheres = 0; spheres < 2; spheres++) {
        studio_reset();
        studio.only_spheres = spheres;
        uint32_t wall = studio_add_wall(-20, 0, -20, 20, -10);
        studio_add(studio_add_mesh(&strip, 2), translation(0, 0, -20));
        studio_play(SETTLE);
        assert_phases(1 + 3, 0); /* at 2, 10 and 18 */
        studio_remove(wall);
        studio_play(1);
        assert_phases(3, 2); /* and at -6 and -14 */
    }
}

TEST(what_is_not_finite_is_always_drawn)
{
    add_crates(CRATES, 2);
    uint32_t lost = studio_add(CRATE_MESH, translation(NAN, 0, -20));
    for (int frame = 0; frame < SETTLE; frame++) {
        studio_play(1);
        assert_int_equal(studio_triangles_of(lost), 12);
    }
}

static void edit_at_random(uint32_t *dice)
{
    static const uint32_t flags[] = {0, 0, 0, 0, CULLIS_OBJECT_BLENDED, CULLIS_OBJECT_DISABLED};
    uint32_t object = random_below(dice, 300), mesh = random_below(dice, studio.mesh_count);
    double at[3];
    random_vector(dice, 25, at);
    matrix transform = translation((float)at[0], (float)at[1] / 2, (float)at[2] - 30);
    transform.m[0] = one_in(dice, 4) ? -1 : 1;
    const cullis_object_desc desc = {.flags = flags[random_below(dice, COUNT_OF(flags))]};
    if (!studio.objects[object].id.generation)
        studio_add_as(mesh, transform, desc);
    else if (one_in(dice, 3))
        studio_remove(object);
    else
        studio_change(object, mesh, transform, desc);
}

TEST(the_gpu_follows_any_edits_settings_and_skipped_frames)
{
    FOR_EACH_TRIAL (dice, 3) {
        studio_reset();
        add_crates(4, 2);
        for (int frame = 0; frame < 50; frame++) {
            if (one_in(dice, 8))
                studio_add_box_mesh((cullis_box){{-2, -2, -1}, {2, 2, 1}}, random_below(dice, 5));
            for (uint32_t edits = one_in(dice, 6) ? 40 : random_below(dice, 4); edits--;)
                edit_at_random(dice);
            if (one_in(dice, 5)) {
                uint32_t choice = random_below(dice, 8);
                studio_configure((cullis_view_settings){.method = choice ? CULLIS_METHOD_HZB : CULLIS_METHOD_FRUSTUM,
                                                        .batch_capacity = choice & 1 ? MAX_OBJECTS : 0,
                                                        .read_back = choice & 2});
            }
            if (one_in(dice, 5))
                cullis_frame_release(studio_cull());
            else
                studio_play(1);
        }
    }
}

TEST(frames_may_be_culled_ahead_of_drawing)
{
    cullis_frame *frames[CULLIS_MAX_FRAMES];
    add_crates(CRATES, 0);
    studio_play(SETTLE);
    for (uint32_t i = 0; i < CULLIS_MAX_FRAMES; i++) {
        studio_change(1 + i, CRATE_MESH, translation(1 + (float)i, 0, -20), (cullis_object_desc){0});
        frames[i] = studio_cull();
    }
    for (uint32_t i = 0; i < CULLIS_MAX_FRAMES; i++) {
        studio_draw(frames[i]);
        assert_phases(1 + CRATES / 2 + i, 1);
    }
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
    glBindTexture(GL_TEXTURE_2D, studio.stage->target.depth);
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
    const cullis_depth_image wrong[] = {{.image = 12345}, {.image = studio.stage->target.depth, .x = 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        studio_play(SETTLE);
        cullis_frame *frame = studio_cull();
        assert_ok(cullis_frame_prepare(frame, NULL));
        assert_fails_with(&studio.stage->heap, cullis_frame_test(frame, NULL, NULL), ARGUMENT, "depth is null");
        assert_ok(cullis_frame_test(frame, &wrong[i], NULL));
        assert_ok(cullis_frame_resolve(frame, NULL));
        assert_int_equal(read_pieces(frame, CULLIS_LATE, studio.pieces, 0), CRATES / 2);
        assert_int_equal(cullis_frame_get_counters(frame).untested, i == 0);
        cullis_frame_release(frame);
    }
}

TEST(a_scene_too_large_for_the_gpus_buffers_is_drawn_from_the_cpu)
{
    studio.backend->capabilities.max_storage = 4096;
    add_crates(CRATES, 0);
    for (int frame = 0; frame < SETTLE; frame++) {
        studio_draw(studio_cull());
        assert_true(studio.counters.untested && !studio.counters.degraded);
        assert_phases(1 + CRATES, 0);
    }
}

TEST(a_failing_gpu_spoils_only_frames_that_say_so_and_the_view_recovers)
{
    uint32_t degraded = 0;
    for (uint32_t first = 1, failed = true; failed; first++)
        for (uint32_t count = 1; count <= 4; count += 3) {
            studio_reset();
            studio_configure((cullis_view_settings){.read_back = true});
            add_crates(CRATES, 2);
            spy.fail_in = first;
            spy.fail_count = count;
            for (uint32_t frame = 1; frame <= 3; frame++) {
                studio_change(frame, CRATE_MESH, translation((float)frame, 0, -20), (cullis_object_desc){0});
                studio_draw(studio_cull());
                degraded += studio.counters.degraded;
                assert_true(studio.counters.degraded || studio_missing_samples() == 0);
            }
            failed = spy.fail_count < count;
            spy.fail_count = 0;
            for (int frame = 0; frame < 8 && (studio.counters.untested || studio.counters.degraded); frame++)
                studio_draw(studio_cull());
            studio_play(2);
            assert_true(studio_triangles_of(1) > 0 && studio_triangles_of(4) == 0);
        }
    assert_true(degraded > 0);
}

TEST(a_frame_that_runs_out_of_memory_can_be_made_again)
{
    test_heap *heap = &studio.stage->heap;
    for (size_t nth = 1, failures = 1; failures; nth++) {
        studio_reset();
        studio_configure((cullis_view_settings){.read_back = true});
        add_crates(CRATES, 2);
        studio_add_as(CRATE_MESH, translation(1, 0, -5), (cullis_object_desc){.flags = CULLIS_OBJECT_BLENDED});
        assert_ok(cullis_scene_commit(studio.scene));
        heap->failures = 0;
        heap_fail_nth(heap, nth);
        cullis_frame *frame = NULL;
        if (cullis_view_cull(studio.view, &studio.stage->camera, &frame) != CULLIS_OK)
            frame = studio_cull();
        bool prepared = cullis_frame_prepare(frame, NULL) == CULLIS_OK;
        failures = heap->failures;
        heap_fail_nth(heap, 0);
        (prepared ? cullis_frame_release : studio_draw)(frame);
        studio_play(1);
        assert_int_equal(studio_triangles_of(1), 0);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(what_was_visible_is_drawn_early_and_what_is_new_late),
        STUDIO_TEST(indirect_count_is_used_where_there_is_one_and_is_not_needed),
        STUDIO_TEST(the_gl_calls_do_not_depend_on_the_number_of_objects),
        STUDIO_TEST(only_changes_are_uploaded_and_a_warm_frame_allocates_nothing),
        STUDIO_TEST(read_back_feeds_the_gate_and_the_report),
        STUDIO_TEST(with_software_first_the_gpu_draws_only_what_that_keeps),
        STUDIO_TEST(clusters_are_culled_by_frustum_and_pyramid_with_boxes_or_with_spheres_alone),
        STUDIO_TEST(what_is_not_finite_is_always_drawn),
        STUDIO_TEST(the_gpu_follows_any_edits_settings_and_skipped_frames),
        STUDIO_TEST(frames_may_be_culled_ahead_of_drawing),
        STUDIO_TEST(the_hosts_bindings_and_texture_settings_neither_matter_nor_change),
        STUDIO_TEST(a_depth_image_that_cannot_be_read_hides_nothing),
        STUDIO_TEST(a_scene_too_large_for_the_gpus_buffers_is_drawn_from_the_cpu),
        STUDIO_TEST(a_failing_gpu_spoils_only_frames_that_say_so_and_the_view_recovers),
        STUDIO_TEST(a_frame_that_runs_out_of_memory_can_be_made_again),
    };
    return studio_main(argc, argv, tests, COUNT_OF(tests));
}
