/* The pyramid alone, as an engine with its own GPU scene uses it: through pyramid.h and pyramid.glsl. */
#include <math.h>
#include <stdio.h>

#include "conformance/gl_host.h"
#include "conformance/play.h"
#include "gl/program.h"
#include "support/trials.h"

enum { LEVELS = 9 };

/* The camera is orthographic, with a unit a pixel and depths from 0 to 100. The wall is at 25, and boxes at 50. */
static const float WALL_NEARNESS = 0.75f;

static const char probe_main[] =
    "layout(local_size_x = 1) in;\n"
    "layout(std430, binding = 0) buffer Probe {\n"
    "    mat4 transform; vec4 low, high; ivec2 pixel; uint visible; float levels[9];\n"
    "};\n"
    "void main() {\n"
    "    visible = uint(cullis_box_is_visible(transform, low.xyz, high.xyz));\n"
    "    for (int level = CULLIS_LEAF_LEVEL; level <= CULLIS_TOP_LEVEL; level++) {\n"
    "        ivec2 quarter = pixel >> (level - 1) & 1;\n"
    "        int node = cullis_node_index(ivec2(cullis_pyramid.size), level, pixel >> level);\n"
    "        levels[level - 1] = cullis_pyramid.nodes[node][quarter.x + 2 * quarter.y];\n"
    "    }\n"
    "}\n";

typedef struct probe {
    matrix transform;
    float low[4], high[4];
    uint32_t pixel[2], visible;
    float levels[LEVELS]; /* the nearness that each has for the pixel */
} probe;

static cullis_pyramid *pyramid;
static GLuint program, probe_buffer;

static int set_up(void **state)
{
    static char source[32768];
    studio_begin(state);
    const cullis_pyramid_desc desc = {studio.backend, heap_hooks(&studio.heap)};
    assert_ok(cullis_pyramid_create(&desc, &pyramid));
    snprintf(source, sizeof source, "#version %s\n#define CULLIS_PYRAMID_LAYOUT binding = 2\n%s%s",
             gl_host.es ? "310 es" : "430", cullis_pyramid_glsl(), probe_main);
    program = program_create_compute(source);
    assert_true(program);
    glGenBuffers(1, &probe_buffer);
    return 0;
}

static int tear_down(void **state)
{
    cullis_pyramid_destroy(pyramid);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteBuffers(1, &probe_buffer);
    return studio_end(state);
}

static void aim(uint32_t width, uint32_t height, uint32_t conventions)
{
    camera_plan plan = plain_camera(width, height);
    plan.orthographic = true;
    plan.conventions = conventions;
    plan.near_plane = 0;
    plan.far_plane = 100;
    plan.eye[0] = plan.half_size[0] = width / 2.0;
    plan.eye[1] = plan.half_size[1] = height / 2.0;
    studio_aim(&plan);
}

static void clear_to(float nearness)
{
    glClearBufferfv(GL_DEPTH, 0, (float[]){studio.camera.reversed_z ? nearness : 1 - nearness});
}

static void fill_with_wall(void)
{
    studio_begin_pass(KEEP_NOTHING);
    clear_to(WALL_NEARNESS);
}

static void pierce(uint32_t x, uint32_t y)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)x, (GLint)y, 1, 1);
    clear_to(0);
    glDisable(GL_SCISSOR_TEST);
}

static void build_from(cullis_depth_image depth)
{
    cullis_handle buffer = 0;
    assert_ok(cullis_pyramid_build(pyramid, NULL, &studio.camera, &depth, &buffer));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, (GLuint)buffer);
}

static void build(void)
{
    build_from(studio_depth_image());
}

static probe ask(probe question)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, probe_buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof question, &question, GL_STREAM_READ);
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const probe *answer = glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof question, GL_MAP_READ_BIT);
    assert_non_null(answer);
    question = *answer;
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return question;
}

/* A box behind the wall, over the pixels from `left` and `bottom` up to `right` and `top`. */
static probe box_over(uint32_t left, uint32_t right, uint32_t bottom, uint32_t top)
{
    return (probe){.transform = translation(0, 0, -50),
                   .low = {(float)left, (float)bottom, -1},
                   .high = {(float)right, (float)top, 1}};
}

TEST(case_23_every_level_keeps_a_far_pixel_in_the_last_row_or_column)
{
    static const uint32_t sizes[][2] = {{1920, 1080}, {1279, 719}, {5, 3}, {1, 1}, {513, 1025}};
    for (uint32_t i = 0; i < 3 * COUNT_OF(sizes); i++) {
        uint32_t width = sizes[i / 3][0], height = sizes[i / 3][1];
        probe everything = box_over(0, width, 0, height);
        everything.pixel[0] = i % 3 == 0 ? width / 3 : width - 1;
        everything.pixel[1] = i % 3 == 1 ? height / 3 : height - 1;
        aim(width, height, i % 2 ? REVERSED_Z : MINUS_ONE_TO_ONE);
        fill_with_wall();
        if (i % 3 == 0) {
            build();
            const probe answer = ask(everything);
            assert_true(!answer.visible && answer.levels[LEVELS - 1] == WALL_NEARNESS);
        }
        pierce(everything.pixel[0], everything.pixel[1]);
        spy.dispatches = 0;
        build();
        assert_int_equal(spy.dispatches, 3);
        const probe answer = ask(everything);
        assert_true(answer.visible);
        for (int level = 0; level < LEVELS; level++)
            assert_true(answer.levels[level] == 0);
    }
}

/* The box is 10 pixels a side and crosses three texels of 8. Lines may reach a pixel beyond it, but no farther. */
TEST(case_24_a_far_pixel_anywhere_inside_bounds_that_cross_three_texels_shows_them)
{
    aim(32, 32, 0);
    for (uint32_t y = 5; y < 19; y++)
        for (uint32_t x = 5; x < 19; x++) {
            fill_with_wall();
            pierce(x, y);
            build();
            assert_int_equal(ask(box_over(7, 17, 7, 17)).visible, x >= 6 && x <= 17 && y >= 6 && y <= 17);
        }
}

TEST(case_26_a_pixel_with_one_far_sample_of_four_is_far)
{
    studio.samples = 4;
    uint32_t far_wall = studio_add_wall(0, 16, 0, 16, -90);
    for (uint32_t i = 0; i < 8; i++) {
        aim(16, 16, i & 4 ? REVERSED_Z : 0);
        fill_with_wall();
        build();
        assert_false(ask(box_over(4, 8, 4, 8)).visible);

        fill_with_wall();
        glEnable(GL_SCISSOR_TEST);
        glScissor(5, 6, 1, 1);
        glEnable(GL_SAMPLE_MASK);
        glSampleMaski(0, 1u << i % 4);
        const host_state bound = studio_state_for(UNMIRRORED);
        host_bind(&bound);
        glDepthFunc(GL_ALWAYS);
        host_draw(far_wall, studio_range_of(far_wall));
        glDisable(GL_SAMPLE_MASK);
        glDisable(GL_SCISSOR_TEST);
        build();
        assert_true(ask(box_over(4, 8, 4, 8)).visible);
        assert_false(ask(box_over(9, 13, 4, 8)).visible);
    }
}

TEST(a_box_is_tested_by_its_faces_and_not_by_its_rectangle)
{
    aim(64, 64, 0);
    fill_with_wall();
    pierce(50, 14);
    build();
    probe beam = {{{1, 1, 0, 0, -1, 1, 0, 0, 0, 0, 1, 0, 32, 32, -50, 1}}, {-25, -1, -1}, {25, 1, 1}, {0}, 0, {0}};
    assert_false(ask(beam).visible);
    beam.transform.m[1] = -1;
    beam.transform.m[4] = 1;
    assert_true(ask(beam).visible);
}

TEST(a_box_that_makes_no_sense_is_visible_and_one_off_the_screen_is_not)
{
    aim(64, 64, 0);
    studio_begin_pass(KEEP_NOTHING);
    build();
    assert_false(ask(box_over(70, 80, 0, 10)).visible);
    fill_with_wall();
    build();
    assert_true(ask(box_over(20, 10, 0, 10)).visible);
    for (int i = 0; i < 4; i++) {
        probe odd = box_over(10, 20, 0, 10);
        *(i & 1 ? &odd.high[1] : &odd.transform.m[14]) = i & 2 ? NAN : INFINITY;
        assert_true(ask(odd).visible);
    }
}

/* The wall has a hole at every other pixel of a diagonal, and a long box passes close by them all. */
TEST(a_test_that_takes_too_many_steps_answers_visible)
{
    aim(1024, 1024, 0);
    fill_with_wall();
    for (uint32_t i = 0; i < 1020; i += 2)
        pierce(i, i + 4);
    build();
    probe beam = {{{1, 1, 0, 0, -1, 1, 0, 0, 0, 0, 1, 0, 0, 0, -50, 1}}, {10, -0.1f, -1}, {40, 0.1f, 1}, {0}, 0, {0}};
    assert_false(ask(beam).visible);
    beam.high[0] = 1000;
    assert_true(ask(beam).visible);
}

TEST(each_depth_format_hides_what_is_behind_and_not_what_is_level)
{
    static const struct {
        GLenum format;
        uint32_t bits;
    } formats[] = {
        {GL_DEPTH_COMPONENT16, 16}, {GL_DEPTH_COMPONENT24, 24}, {GL_DEPTH24_STENCIL8, 0}, {GL_DEPTH_COMPONENT32F, 32}};
    aim(16, 16, 0);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, formats[i].format, 16, 16);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
        for (int step = 0; step < 8; step++) {
            float depth = 49 + 0.0003f * (float)step;
            clear_to(1 - depth / 100);
            build_from((cullis_depth_image){.image = texture, .bits = formats[i].bits});
            probe box = box_over(4, 8, 4, 8);
            box.high[2] = 50 - depth;
            assert_true(ask(box).visible);
            box.high[2] -= 0.01f;
            assert_false(ask(box).visible);
        }
        glDeleteTextures(1, &texture);
    }
}

TEST(bad_input_is_refused)
{
    test_heap *heap = &studio.heap;
    const cullis_camera *camera = &studio.camera;
    const cullis_depth_image good = studio_depth_image();
    const struct {
        cullis_depth_image depth;
        const char *words;
    } cases[] = {{{0}, "depth.image is 0"},
                 {{.image = 12345}, "not a 2D texture"},
                 {{good.image, .sample_count = 17}, "sample_count"},
                 {{good.image, .bits = 8}, "bits"},
                 {{good.image, .x = 1 << 16}, "depth.x"},
                 {{good.image, .max_depth = NAN}, "max_depth"},
                 {{good.image, .min_depth = 0.5f, .max_depth = 0.5f}, "must differ"}};
    cullis_handle buffer = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_true(cullis_pyramid_build(pyramid, NULL, camera, &cases[i].depth, &buffer) != CULLIS_OK &&
                    heap_logged(heap, cases[i].words));
    assert_fails_with(heap, cullis_pyramid_build(pyramid, NULL, NULL, &good, &buffer), ARGUMENT, "camera");
    assert_fails_with(heap, cullis_pyramid_build(pyramid, NULL, camera, &good, NULL), ARGUMENT, "buffer");
    studio.backend->capabilities.max_storage = 4096;
    assert_fails_with(heap, cullis_pyramid_build(pyramid, NULL, camera, &good, &buffer), LIMIT, "no buffer");
    assert_int_equal(buffer, 0);

    cullis_pyramid *other = NULL;
    cullis_pyramid_desc desc = {NULL, heap_hooks(heap)};
    assert_fails_with(heap, cullis_pyramid_create(&desc, &other), ARGUMENT, "backend");
    desc.backend = studio.backend;
    studio.backend->capabilities.max_storage = 0;
    assert_fails_with(heap, cullis_pyramid_create(&desc, &other), UNSUPPORTED, "compute");
    assert_null(other);
}

static const struct CMUnitTest cases[] = {
    WITH_FIXTURE(case_23_every_level_keeps_a_far_pixel_in_the_last_row_or_column),
    WITH_FIXTURE(case_24_a_far_pixel_anywhere_inside_bounds_that_cross_three_texels_shows_them),
    WITH_FIXTURE(case_26_a_pixel_with_one_far_sample_of_four_is_far),
    WITH_FIXTURE(a_box_is_tested_by_its_faces_and_not_by_its_rectangle),
    WITH_FIXTURE(a_box_that_makes_no_sense_is_visible_and_one_off_the_screen_is_not),
    WITH_FIXTURE(a_test_that_takes_too_many_steps_answers_visible),
    WITH_FIXTURE(each_depth_format_hides_what_is_behind_and_not_what_is_level),
    WITH_FIXTURE(bad_input_is_refused),
};
const suite pyramid_suite = {"pyramid", cases, COUNT_OF(cases), has_compute};
