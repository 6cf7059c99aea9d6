#include <stb_image.h>

#include "needs_gl.h"
#include "scratch.h"

enum { WIDTH = 160, HEIGHT = 90 };

static void off_screen_it_saves_a_street_and_compares_the_methods(void **state)
{
    (void)state;
    program_run run = run_program(DEMO, "--off-screen --blocks 2 --size 160x90 --frames 12");
    assert_int_equal(run.status, 0);
    assert_mentions(run.out, "\nfrustum ");
    assert_mentions(run.out, "\nsoftware ");
    assert_mentions(run.out, "\nqueries ");

    int width, height, channels, blue[2] = {0}, warm = 0;
    uint8_t *pixels = stbi_load("cullis-demo.png", &width, &height, &channels, 3);
    assert_true(pixels && width == WIDTH && height == HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *rgb = pixels + 3 * i;
        blue[i >= WIDTH * HEIGHT / 2] += rgb[2] > 190 && rgb[2] > rgb[0] + 40;
        warm += rgb[0] > rgb[2] + 30;
    }
    stbi_image_free(pixels);
    /* Sky, which is at the top, and brick. */
    assert_true(blue[0] > WIDTH * HEIGHT / 50 && blue[0] > 4 * blue[1] && warm > WIDTH * HEIGHT / 50);
}

static void it_shows_the_other_scenes(void **state)
{
    (void)state;
    static const char *const SCENES[] = {"mall", "forest --blocks 2", "blocks --blocks 3"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        char arguments[256];
        snprintf(arguments, sizeof arguments, "%s --picture scene.png --size 160x90 --frames 0", SCENES[i]);
        assert_int_equal(run_program(DEMO, arguments).status, 0);
        int width, height, channels, green = 0, pale = 0;
        uint8_t *pixels = stbi_load("scene.png", &width, &height, &channels, 3);
        assert_true(pixels && width == WIDTH && height == HEIGHT);
        for (const uint8_t *rgb = pixels; rgb < pixels + 3 * WIDTH * HEIGHT; rgb += 3) {
            green += rgb[1] > rgb[0] - 10 && rgb[1] > rgb[2] + 30;
            pale += rgb[0] > rgb[1] && rgb[2] > 150;
        }
        stbi_image_free(pixels);
        assert_true((i == 0 ? pale : green) > WIDTH * HEIGHT / 3);
    }
}

static void unusable_input_exits_with_2(void **state)
{
    (void)state;
    program_run run = run_program(DEMO, "--blocks 2 --size 16x16 --picture missing/city.png");
    assert_int_equal(run.status, 2);
    assert_mentions(run.err, "missing/city.png");
    run = run_program(DEMO, "--off-screen --method none");
    assert_int_equal(run.status, 2);
    assert_mentions(run.err, "--method: 'none'");
    run = run_program(DEMO, "--off-screen desert");
    assert_int_equal(run.status, 2);
    assert_mentions(run.err, "desert: ");
    run = run_program(DEMO, "--off-screen --blocks 2 --size 16x16 --keys f!");
    assert_int_equal(run.status, 2);
    assert_mentions(run.err, "--keys: '!'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(off_screen_it_saves_a_street_and_compares_the_methods),
        cmocka_unit_test(it_shows_the_other_scenes),
        cmocka_unit_test(unusable_input_exits_with_2),
    };
    skip_without_gl();
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
