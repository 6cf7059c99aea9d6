/* The replay as a script sees it, when it draws. */
#define _POSIX_C_SOURCE 200809L
#include <stb_image.h>

#include "needs_gl.h"
#include "room.h"

static bool has_compute;

static void it_writes_what_the_gpu_drew(void **state)
{
    (void)state;
    write_room();
    program_run run = verify(ROOM, "software");
    assert_kept("0: 0 2\n1: 0 2\n2: 0 2\n3: 3\n");
    assert_true(json_number(run.out, "mean_triangles") == 2.5 && json_number(run.out, "mean_queries") == 0);

    /* The hidden object is still submitted, under a condition that fails. */
    run = verify(ROOM, "queries");
    assert_kept("\n2: 0 2\n3: 3\n");
    assert_true(json_number(run.out, "mean_queries") > 0 && json_number(run.out, "frame_ms_mean") > 0);
}

static void every_method_draws_the_whole_tour_right(void **state)
{
    (void)state;
    const char *city = "city --blocks 3 --size 320x180";
    double in_frustum = json_number(verify(city, "frustum").out, "mean_kept");
    assert_true(json_number(verify(city, "software").out, "mean_kept") < 0.7 * in_frustum);
    assert_true(json_number(verify(city, "queries").out, "mean_kept") < 0.7 * in_frustum);
    if (has_compute)
        assert_true(json_number(verify(city, "hzb --clusters").out, "mean_kept") < 0.7 * in_frustum);
}

static void it_draws_a_block_world_with_its_water(void **state)
{
    (void)state;
    verify("blocks --blocks 2 --size 160x90 --frames 3", has_compute ? "hzb" : "auto");
}

/* Mesa gives ES 3.2 unless told, and with it the extensions that the oldest devices lack. */
static void it_draws_with_opengl_es(void **state)
{
    (void)state;
    const char *city = "city --blocks 2 --size 160x90 --frames 12 --api gles";
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("MESA_EXTENSION_OVERRIDE",
           "-GL_EXT_base_instance -GL_EXT_draw_elements_base_vertex -GL_OES_draw_elements_base_vertex", true);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", true);
    double in_frustum = json_number(verify(city, "frustum").out, "mean_kept");
    assert_true(json_number(verify(city, "auto").out, "mean_kept") < 0.9 * in_frustum);
    program_run refused = run_program(REPLAY, "city --blocks 2 --api gles --method hzb");
    assert_int_equal(refused.status, 2);
    assert_mentions(refused.err, "compute shaders");
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.1", true);
    assert_true(json_number(verify(city, "hzb --clusters").out, "mean_kept") < 0.9 * in_frustum);
}

static double lagged_kept(const char *options)
{
    char arguments[256];
    snprintf(arguments, sizeof arguments, "city --blocks 2 --size 160x90 --frames 20 --method queries --lagged %s",
             options);
    program_run run = run_program(REPLAY, arguments);
    assert_int_equal(run.status, 0);
    return json_number(run.out, "mean_kept");
}

static void the_lagged_mode_falls_back_past_its_limits(void **state)
{
    (void)state;
    double everything = lagged_kept("--latency 3 --max-age 2");
    assert_true(lagged_kept("--latency 3 --max-move 100 --max-turn 3") < 0.8 * everything);
    assert_true(lagged_kept("--max-move 1e-6") == everything);
}

/* The eye comes through the wall without a cut, and lagged results that never expire lose what was behind it. */
static program_run lose_objects(const char *options)
{
    write_text("lost.mtl", "newmtl glass\nd 0.5\nnewmtl stone\nd 1\n");
    write_text(
        "lost.obj",
        "mtllib lost.mtl\no wall\nusemtl stone\nv -20 -20 -10\nv 20 -20 -10\nv 20 20 -10\nv -20 20 -10\nf 1 2 3 4\n"
        "o stone\nv 0 0 -20\nv 1 0 -20\nv 0 1 -20\nf 5 6 7\n"
        "o pane\nusemtl glass\nv -2 0 -20\nv -1 0 -20\nv -2 1 -20\nf 8 9 10\n"
        "o behind_stone\nv 0.1 0.1 -21\nv 0.5 0.1 -21\nv 0.1 0.5 -21\nf 11 12 13\n");
    write_text("lost.txt", "0 0 -9.8 0 0 -1 0 1 0 60 0.1 100 1\n0 0 -9.8 0 0 -1 0 1 0 60 0.1 100 0\n"
                           "0 0 -9.8 0 0 -1 0 1 0 60 0.1 100 0\n0 0 -10.2 0 0 -1 0 1 0 60 0.1 100 0\n");
    char arguments[256];
    snprintf(arguments, sizeof arguments,
             "lost.obj --cameras lost.txt --size 320x180 --method queries --query-cost 1 --lagged --verify %s",
             options);
    return run_program(REPLAY, arguments);
}

static uint32_t count_pixels(const char *file, bool (*counts)(const uint8_t *rgb))
{
    int width, height;
    uint8_t *pixels = stbi_load(file, &width, &height, NULL, 3);
    assert_true(pixels && width == 320 && height == 180);
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        count += counts(pixels + 3 * i);
    stbi_image_free(pixels);
    return count;
}

static bool is_white(const uint8_t *rgb)
{
    return (rgb[0] & rgb[1] & rgb[2]) == 255;
}

static bool is_lit(const uint8_t *rgb)
{
    return rgb[0] | rgb[1] | rgb[2];
}

static void a_failed_verify_names_what_is_missing_and_shows_it(void **state)
{
    (void)state;
    program_run run = lose_objects("");
    assert_int_equal(run.status, 1);
    assert_mentions(run.err, " wrong pixels; missing objects: 1, 2\n");
    assert_mentions(run.err, "The worst is frame 3");
    const double wrong = json_number(run.out, "wrong_pixels");
    assert_true(wrong > 100 && count_pixels("cullis-verify-difference.png", is_white) == wrong);
    assert_true(count_pixels("cullis-verify-unculled.png", is_lit) == wrong);
    assert_int_equal(count_pixels("cullis-verify-culled.png", is_lit), 0);

    run = lose_objects("--pictures missing/lost");
    assert_int_equal(run.status, 1);
    assert_mentions(run.err, "missing/lost-culled.png: ");
}

static void it_compares_every_method(void **state)
{
    (void)state;
    program_run run = run_program(REPLAY, "city --blocks 2 --size 160x90 --frames 8 --compare --verify");
    assert_int_equal(run.status, 0);
    assert_mentions(run.err, " suits this scene: ");
    assert_true(strstr(run.out, "{\"suits\": \"") == run.out && strchr(run.out, '\n') == strstr(run.out, "}}}\n") + 3);
    const double in_frustum = json_number(strstr(run.out, "\"frustum\": {"), "mean_kept");
    static const char *const OTHERS[] = {"\"software\": {", "\"queries\": {", "\"hzb\": {", "\"hzb --clusters\": {"};
    for (size_t i = 0; i < (has_compute ? COUNT_OF(OTHERS) : 2); i++) {
        assert_mentions(run.out, OTHERS[i]);
        assert_true(json_number(strstr(run.out, OTHERS[i]), "mean_kept") < 0.9 * in_frustum);
    }
}

static void without_a_driver_it_compares_what_needs_none(void **state)
{
    (void)state;
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", true);
    program_run city = run_program(REPLAY, "city --blocks 4 --size 160x90 --frames 8 --compare");
    write_text("open.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    program_run open = run_program(REPLAY, "open.obj --size 160x90 --compare");
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    assert_true(city.status == 0 && !strstr(city.out, "queries"));
    assert_mentions(city.err, "not available: it needs a graphics driver");
    assert_mentions(city.out, "\"suits\": \"software\"");
    assert_mentions(open.out, "\"suits\": \"frustum\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_writes_what_the_gpu_drew),
        cmocka_unit_test(every_method_draws_the_whole_tour_right),
        cmocka_unit_test(it_draws_a_block_world_with_its_water),
        cmocka_unit_test(the_lagged_mode_falls_back_past_its_limits),
        cmocka_unit_test(a_failed_verify_names_what_is_missing_and_shows_it),
        cmocka_unit_test(it_compares_every_method),
        cmocka_unit_test(without_a_driver_it_compares_what_needs_none),
        cmocka_unit_test(it_draws_with_opengl_es), /* last, since it changes the environment */
    };
    has_compute = skip_without_gl();
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
