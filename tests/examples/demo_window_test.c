/* Works the demo's window as a user would, and judges it by its screenshots and the figures that come with them. */
#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>

#include "desktop.h"
#include "room.h"

/* With the scene's time paused. */
#define STILL " --size 640x400 --blocks 2 --keys z="
#define READY "Drawing with"

/* The columns between the two panels, and the rows under the legend. */
enum { WIDTH = 640, HEIGHT = 400, LEFT = 200, RIGHT = 460, TOP = 60, AREA = (RIGHT - LEFT) * (HEIGHT - TOP) };

/* Which of two coplanar faces wins depends on the order of the draws. */
enum { TIES = AREA / 500 };

typedef struct snapshot {
    char file[32];
    double in_frustum, in_cells, in_range, drawn, triangles, queries, pending, refused, dropped, failed;
    double baseline_drawn;
} snapshot;

typedef struct picture {
    uint8_t *rgb;
    int width, height;
} picture;

static double figure(const char *label)
{
    return strtod(await_line(label), NULL);
}

static snapshot read_snapshot(void)
{
    snapshot seen;
    char *baseline;
    seen.in_frustum = figure("In the frustum");
    seen.in_cells = figure("Past portals, blocks");
    seen.in_range = figure("Large enough");
    seen.drawn = strtod(await_line("Drawn"), &baseline);
    seen.baseline_drawn = strtod(baseline, NULL);
    seen.triangles = figure("Triangles");
    seen.queries = figure("Queries");
    seen.pending = figure("Pending tickets");
    seen.refused = figure("Refused tickets");
    seen.dropped = figure("Dropped instances");
    seen.failed = figure("Failed uploads");
    snprintf(seen.file, sizeof seen.file, "%s", await_line("Wrote "));
    return seen;
}

static snapshot look(void)
{
    user_presses("Return", "Figures");
    return read_snapshot();
}

/* At the very first frame, since none is drawn while the window is minimised. */
static snapshot look_right_after(const char *key, const char *answer)
{
    user_minimises(true);
    user_presses(key, answer);
    user_does("key Return");
    user_presses("h", "Panels"); /* its answer shows that Return has arrived */
    user_presses("shift+h", "Panels: all");
    user_minimises(false);
    return read_snapshot();
}

/* Each look takes at least one frame, so this counts frames and not time. */
#define LOOK_UNTIL(seen, condition)                                                                                    \
    for (int looks = 0; (seen) = look(), !(condition); looks++)                                                        \
    assert_true(looks < 200)

static picture open_picture(const snapshot *seen)
{
    picture image;
    int channels;
    image.rgb = stbi_load(seen->file, &image.width, &image.height, &channels, 3);
    assert_non_null(image.rgb);
    return image;
}

static int changed_pixels(snapshot before, snapshot after)
{
    const picture first = open_picture(&before), second = open_picture(&after);
    assert_true(first.width == WIDTH && first.height == HEIGHT && second.width == WIDTH && second.height == HEIGHT);
    int changed = 0;
    for (int y = TOP; y < HEIGHT; y++)
        for (int x = LEFT; x < RIGHT; x++)
            changed += memcmp(first.rgb + 3 * (y * WIDTH + x), second.rgb + 3 * (y * WIDTH + x), 3) != 0;
    stbi_image_free(first.rgb);
    stbi_image_free(second.rgb);
    return changed;
}

/* Of the colour of what is occluded, in any light. */
static int vermilion_pixels(snapshot seen)
{
    const picture image = open_picture(&seen);
    int count = 0;
    for (const uint8_t *rgb = image.rgb; rgb < image.rgb + 3 * image.width * image.height; rgb += 3)
        count += rgb[0] > 100 && abs(rgb[0] * 94 - rgb[1] * 213) < 3000 && rgb[2] < 20;
    stbi_image_free(image.rgb);
    return count;
}

static void assert_size(snapshot seen, int width, int height)
{
    const picture image = open_picture(&seen);
    stbi_image_free(image.rgb);
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
}

static void quit(void)
{
    user_does("key Escape");
    assert_int_equal(desktop_wait(), 0);
}

static void methods_and_faults_change_the_figures_but_not_the_picture(void **state)
{
    (void)state;
    desktop_launch(DEMO, "city" STILL, READY);
    const snapshot software = look();
    user_presses("1", "Method: frustum");
    const snapshot frustum = look();
    assert_true(frustum.drawn == frustum.in_frustum && frustum.drawn == software.baseline_drawn);
    assert_true(software.drawn < 0.7 * frustum.drawn && software.triangles < frustum.triangles);
    assert_in_range(changed_pixels(software, frustum), 0, TIES);

    snapshot seen;
    user_presses("4", "Method: hzb");
    LOOK_UNTIL(seen, seen.drawn < 0.8 * frustum.drawn);
    const snapshot objects = seen;
    user_presses("c", "Clusters: on");
    LOOK_UNTIL(seen, seen.triangles < objects.triangles);
    assert_in_range(changed_pixels(objects, frustum), 0, TIES);
    assert_in_range(changed_pixels(seen, frustum), 0, TIES);
    user_presses("c", "Clusters: off");
    user_presses("3", "Method: queries");
    LOOK_UNTIL(seen, seen.queries > 0 && seen.drawn < 0.8 * frustum.drawn);
    assert_in_range(changed_pixels(seen, frustum), 0, TIES);

    /* With results that never come, a teleport is sure to leave some behind. */
    user_presses("shift+8", "Delay queries: for ever");
    LOOK_UNTIL(seen, seen.pending > 0);
    const double refused = seen.refused;
    const snapshot arrived = look_right_after("t", "Teleported");
    LOOK_UNTIL(seen, seen.refused > refused);

    const snapshot failing = look_right_after("9", "Fail uploads: on");
    assert_true(seen.failed == 0 && failing.failed > 0 && look().failed > failing.failed);
    user_presses("9", "Fail uploads: off");
    user_presses("1", "Method: frustum");
    const snapshot whole = look();
    assert_true(changed_pixels(whole, frustum) > AREA / 2);
    assert_in_range(changed_pixels(arrived, whole), 0, TIES);
    assert_in_range(changed_pixels(failing, whole), 0, TIES);

    user_presses("shift+0", "Batch capacity: 30");
    seen = look();
    assert_true(whole.dropped == 0 && seen.dropped > 0 && seen.drawn + seen.dropped == whole.drawn);
    assert_true(changed_pixels(seen, whole) > TIES);
    assert_int_equal(changed_pixels(seen, look()), 0);
    quit();
}

static void a_frozen_view_keeps_its_figures_and_shows_what_it_culled(void **state)
{
    (void)state;
    desktop_launch(DEMO, "city" STILL, READY);
    const snapshot street = look();
    assert_true(vermilion_pixels(street) < AREA / 100);
    snapshot seen;
    user_presses("f", "Frozen");
    LOOK_UNTIL(seen, vermilion_pixels(seen) > AREA / 50);
    assert_true(seen.drawn == street.drawn && seen.in_frustum == street.in_frustum);
    user_presses("f", "Thawed");
    assert_int_equal(changed_pixels(street, look()), 0);

    user_presses("m", "Map and histogram: on");
    assert_true(vermilion_pixels(look()) > vermilion_pixels(street) + 200);
    snapshot last = street;
    for (int view = 0; view < 3; view++, last = seen) {
        user_presses("v", "View: ");
        seen = look();
        assert_true(changed_pixels(last, seen) > AREA / 2);
    }
    user_presses("u", "Lines: boxes");
    assert_true(changed_pixels(last, look()) > AREA / 50);
    user_presses("shift+j", "Smallest object: 64 pixels");
    assert_true(look().in_range < street.in_range);
    quit();
}

static void doors_open_and_blocks_are_dug(void **state)
{
    (void)state;
    desktop_launch(DEMO, "mall --start 210" STILL "oo", READY);
    const snapshot shut = look();
    snapshot seen;
    user_presses("shift+o", "Doors: open");
    LOOK_UNTIL(seen, seen.in_cells > shut.in_cells && changed_pixels(seen, shut) > AREA / 20);
    user_presses("p", "Portals and blocks: off");
    seen = look();
    assert_true(seen.in_cells == seen.in_frustum && shut.in_cells < shut.in_frustum);

    user_presses("n", "Scene: forest");
    user_presses("n", "Scene: blocks");
    user_does("mousemove 320 100 mousedown 1 mousemove 320 300 mouseup 1"); /* looks down */
    const snapshot land = look();
    user_presses("x", "Dug at");
    assert_true(changed_pixels(land, look()) > 10);
    user_presses("b", "Built at");
    assert_true(changed_pixels(land, look()) > 10);
    quit();
}

static const char *click_behind(void)
{
    user_does("mousemove 325 195 click 1");
    return await_line("frame ");
}

static void a_click_explains_an_object_and_a_bad_file_changes_nothing(void **state)
{
    (void)state;
    write_room();
    write_text("broken.glb", "glTF, but no more of it");
    desktop_launch(DEMO, "city" STILL, READY);
    const snapshot city = look();
    user_drops("broken.glb");
    assert_mentions(await_line("/"), "broken.glb: ");
    assert_int_equal(changed_pixels(city, look()), 0);

    user_drops("room.obj");
    await_line("Scene: room.obj, 4 objects");
    user_drops("room.txt");
    await_line("Tour: ");
    assert_mentions(click_behind(), "object 2 is drawn");
    assert_mentions(click_behind(), "object 0 is drawn");
    assert_mentions(click_behind(), "object 1 is not drawn (hidden)");
    user_does("click 1");
    await_line("Nothing is picked");
    quit();
}

static void a_recorded_path_replays(void **state)
{
    (void)state;
    write_room();
    desktop_launch(DEMO, "room.obj --cameras room.txt" STILL, READY);
    user_presses("r", "Recording");
    assert_true(look().drawn == 2);
    /* Five drags of 200 pixels turn it round. */
    for (int drag = 0; drag < 5; drag++)
        user_does("mousemove 220 200 mousedown 1 mousemove 420 200 mouseup 1");
    assert_true(look().drawn == 1);
    const double frames = strtod(user_presses("r", "Wrote cullis-1.txt, "), NULL);
    quit();

    const program_run run =
        run_program(REPLAY, "room.obj --cameras cullis-1.txt --size 320x200 --method software --out kept.txt");
    assert_int_equal(run.status, 0);
    assert_true(json_number(run.out, "frames") == frames);
    char last[32];
    snprintf(last, sizeof last, "\n%.0f: 3\n", frames - 1);
    assert_kept("0: 0 2\n1: ");
    assert_kept(last);
}

/* The wall is at z = -10 and the floor at y = -4. */
static void a_walker_lands_and_stops_at_a_wall(void **state)
{
    (void)state;
    write_room();
    write_text("yard.obj", "v -20 -4 -10\nv 20 -4 -10\nv 20 9 -10\nv -20 9 -10\nv -20 -4 9\nv 20 -4 9\n"
                           "f 1 2 3 4\nf 5 6 2 1\n");
    desktop_launch(DEMO, "yard.obj --cameras room.txt" STILL "g", READY);
    double eye[3] = {0};
    user_does("keydown Shift_R keydown w");
    for (int tries = 0, at_wall = 0; at_wall < 3; tries++) {
        assert_true(tries < 200);
        user_presses("r", "Recording");
        look();
        char file[32];
        assert_int_equal(sscanf(user_presses("r", "Wrote "), "%31[^,]", file), 1);
        char *text = read_text(file), *next = strchr(text, '\n');
        for (int axis = 0; axis < 3; axis++)
            eye[axis] = strtod(next, &next);
        free(text);
        at_wall += eye[2] < -9.5;
    }
    user_does("keyup w keyup Shift_R");
    assert_true(fabs(eye[1] + 2.3) < 0.01 && eye[2] > -10);
    quit();
}

static void the_window_may_be_dense_resized_and_minimised(void **state)
{
    (void)state;
    write_room();
    desktop_set_dpi(192);
    desktop_launch(DEMO, "room.obj --cameras room.txt --size 320x200 --keys z", READY);
    desktop_set_dpi(96);
    assert_size(look(), WIDTH, HEIGHT);
    assert_mentions(click_behind(), "object 2 is drawn");
    user_resizes(1, 1);
    assert_size(look(), 1, 1);
    user_resizes(333, 501);
    assert_size(look(), 333, 501);

    /* No frame is drawn meanwhile, so none is recorded. */
    user_minimises(true);
    user_presses("r", "Recording");
    user_presses("r", "No frame was recorded");
    user_minimises(false);
    assert_size(look(), 333, 501);
    quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(methods_and_faults_change_the_figures_but_not_the_picture, desktop_kill),
        cmocka_unit_test_teardown(a_frozen_view_keeps_its_figures_and_shows_what_it_culled, desktop_kill),
        cmocka_unit_test_teardown(doors_open_and_blocks_are_dug, desktop_kill),
        cmocka_unit_test_teardown(a_click_explains_an_object_and_a_bad_file_changes_nothing, desktop_kill),
        cmocka_unit_test_teardown(a_recorded_path_replays, desktop_kill),
        cmocka_unit_test_teardown(a_walker_lands_and_stops_at_a_wall, desktop_kill),
        cmocka_unit_test_teardown(the_window_may_be_dense_resized_and_minimised, desktop_kill),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
