#include <math.h>
#include <string.h>

#include "level/path.h"
#include "level/shapes.h"
#include "scratch.h"

#define FIRST "1 2 3 0 0 -1 0 1 0 60 0.1 500 1"
#define SECOND "-4.5 2e1 20000000.25 1 0 0 0 1 0 45 0.5 inf 0"

static void every_spelling_gives_the_same_path(void **state)
{
    (void)state;
    static const char *const SPELLINGS[] = {
        FIRST "\n" SECOND "\n",
        FIRST "\n" SECOND,
        FIRST "\r\n" SECOND "\r\n",
        FIRST "\r" SECOND "\r",
        "\xef\xbb\xbf" FIRST "\n" SECOND "\n",
        "\xef\xbb\xbf# eye forward up\n\n  " FIRST " # a walk\n \t\n" SECOND "\n\n",
        "1\t2\t3\t0\t0\t-1\t0\t1\t0\t60\t0.1\t500\t1\n" SECOND,
        "1,2,3, 0,0,-1, 0,1,0, 60,0.1,500,1,\n,,,,\n" SECOND,
        "1;2;3;0;0;-1;0;1;0;60;.1;+500;1.0\n" SECOND,
        "\"1\",\"2\",\"3\",\"0\",\"0\",\"-1\",\"0\",\"1\",\"0\",\"60\",\"0.1\",\"500\",\"1\"\n" SECOND,
        "My walk\nx,y,z,fx,fy,fz,ux,uy,uz,fovy,near,far,cut\n" FIRST "\n#" FIRST "\n" SECOND,
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        camera_path path = {0};
        problem why;
        write_text("cameras.txt", SPELLINGS[i]);
        assert_true(path_read("cameras.txt", &path, &why));
        assert_int_equal(path.count, 2);
        const camera_shot *first = &path.shots[0], *second = &path.shots[1];
        assert_true(first->eye[0] == 1 && first->eye[1] == 2 && first->eye[2] == 3);
        assert_true(first->forward[2] == -1 && first->up[1] == 1 && first->fov_y_degrees == 60);
        assert_true(first->near_plane == 0.1f && first->far_plane == 500 && first->cut);
        assert_true(second->eye[0] == -4.5 && second->eye[1] == 20 && second->eye[2] == 20000000.25);
        assert_true(second->forward[0] == 1 && second->far_plane == INFINITY && !second->cut);
        path_free(&path);
    }
}

static void a_written_path_reads_back_exactly(void **state)
{
    (void)state;
    camera_path path = {0}, again = {0};
    problem why;
    camera_shot shot = {{1e7 / 3, -0.1, 3}, .fov_y_degrees = 100.0f / 3, .near_plane = 0.1f, .far_plane = INFINITY};
    shot_aim(&shot, 1, 0.3f);
    path_add(&path, shot);
    shot.cut = true;
    path_add(&path, shot);
    assert_true(path_write("cameras.txt", &path, &why) && path_read("cameras.txt", &again, &why));
    assert_int_equal(again.count, 2);
    assert_memory_equal(&again.shots[1], &shot, offsetof(camera_shot, cut));
    assert_true(!again.shots[0].cut && again.shots[1].cut);
    assert_false(path_write("missing/cameras.txt", &path, &why));
    assert_mentions(why.text, "missing/cameras.txt");
    path_free(&path);
    path_free(&again);
}

static void assert_refused(const char *file, const char *words)
{
    camera_path path = {0};
    problem why;
    assert_false(path_read(file, &path, &why));
    assert_mentions(why.text, words);
    assert_true(path.count == 0 && !path.shots);
}

static void a_bad_line_is_named_with_its_cause(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"Walk 2\n" FIRST, "bad.txt:1: 'Walk' is not a number; start a title with #"},
        {FIRST "\nand back\n" SECOND, ":2: 'and' is not a number"},
        {"#N/A,2,3,0,0,-1,0,1,0,60,0.1,500,1\n" SECOND, ":1: '#N/A' is not a number"},
        {FIRST "\n1e30 2 3 0 0 -1 0 1 0 60 0.1 500 1", ":2: the camera is unusable: camera.view and camera.origin"},
        {"1 2 3 0 0 -1 0 1 0 1e-40 0.1 500 1", ":1: the camera is unusable: camera.projection"},
        {"# walk\r\n\r\n" FIRST "\r\n1 2 3\r\n", "bad.txt:4: 3 numbers where 13 are needed"},
        {FIRST " 7", ":1: 14 numbers"},
        {"1,,3,0,0,-1,0,1,0,60,0.1,500,1", ":1: 12 numbers"},
        {"1 2 3 0 0 -1 0 1 0 60 0,1 500 1", "write decimals with a point"},
        {"1 2 3m 0 0 -1 0 1 0 60 0.1 500 1", ":1: '3m' is not a number"},
        {"1 nan 3 0 0 -1 0 1 0 60 0.1 500 1", ":1: eye.y is nan"},
        {"1 2 3 0 0 -1e99 0 1 0 60 0.1 500 1", ":1: forward.z is -1e+99"},
        {"1 2 3 0 0 0 0 1 0 60 0.1 500 1", ":1: forward and up"},
        {"1 2 3 0 -2 0 0 1 0 60 0.1 500 1", ":1: forward and up"},
        {"1 2 3 0 0 -1 0 1 0 180 0.1 500 1", ":1: fovy is 180"},
        {"1 2 3 0 0 -1 0 1 0 60 0 500 1", ":1: near is 0"},
        {"1 2 3 0 0 -1 0 1 0 60 500 0.1 1", ":1: near is 500"},
        {"1 2 3 0 0 -1 0 1 0 60 0.1 500 2", ":1: cut is 2"},
        {"# nothing\n", "bad.txt: there is no camera"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_text("bad.txt", CASES[i][0]);
        assert_refused("bad.txt", CASES[i][1]);
    }
}

static void a_truncated_file_gives_its_whole_lines_or_an_error(void **state)
{
    (void)state;
    static const char WHOLE[] = FIRST "\r\n" SECOND;
    for (size_t length = 1; length < strlen(WHOLE); length++) {
        camera_path path = {0};
        problem why;
        write_bytes("cut.txt", WHOLE, length);
        if (length < strlen(FIRST) || length > strlen(FIRST "\r\n")) {
            assert_refused("cut.txt", length < strlen(FIRST) ? "cut.txt:1: " : "cut.txt:2: ");
            continue;
        }
        assert_true(path_read("cut.txt", &path, &why) && path.count == 1);
        path_free(&path);
    }
}

static void what_is_not_a_path_is_refused(void **state)
{
    (void)state;
    char digits[5000];
    memset(digits, '1', sizeof digits);
    write_bytes("long.txt", digits, sizeof digits);
    assert_refused("long.txt", "long.txt:1: the line is longer");
    write_bytes("wide.txt", "\xff\xfe#\0 \0", 6);
    assert_refused("wide.txt", "UTF-8");
    assert_refused("missing.txt", "missing.txt: ");
    assert_refused(".", ".:1: ");
}

static void a_made_up_path_stays_near_the_level(void **state)
{
    (void)state;
    level world = {0};
    camera_path path = {0};
    level_add_mesh(&world, LEVEL_OPAQUE, false);
    shape_add(&world, &(shape){.kind = SHAPE_BOX, .size = {1, 1, 1}});
    float transform[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    for (int i = 0; i < 42; i++) {
        /* A row of boxes, one stray and one that is not finite. */
        transform[12] = i < 40 ? 1000 + (float)i : i == 40 ? 1e6f : NAN;
        level_add_object(&world, 0, transform, 0);
    }
    path_explore(&world, &path);
    uint32_t cuts = 0;
    for (const camera_shot *shot = path.shots; shot < path.shots + path.count; shot++) {
        assert_true(fabs(shot->eye[0] - 1020) < 50 && fabs(shot->eye[1]) < 50 && fabs(shot->eye[2]) < 50);
        assert_true(shot->near_plane > 0 && shot->near_plane < 1 && shot->far_plane > 1e6f - 1000);
        cuts += shot->cut;
    }
    assert_int_equal(path.count, 600);
    assert_int_equal(cuts, 6);
    path_free(&path);
    level_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_path),
        cmocka_unit_test(a_written_path_reads_back_exactly),
        cmocka_unit_test(a_bad_line_is_named_with_its_cause),
        cmocka_unit_test(what_is_not_a_path_is_refused),
        cmocka_unit_test(a_truncated_file_gives_its_whole_lines_or_an_error),
        cmocka_unit_test(a_made_up_path_stays_near_the_level),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
