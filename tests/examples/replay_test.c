/* The replay as a script sees it, without GL. */
#include <stdio.h>
#include <string.h>

#include "cullis/base.h"
#include "room.h"

static program_run replay(const char *arguments)
{
    program_run run = run_program(REPLAY, arguments);
    if (run.status != 0)
        fail_msg("%s: exit status %d: %s", arguments, run.status, run.err);
    return run;
}

static void it_writes_what_it_kept(void **state)
{
    (void)state;
    write_room();
    replay(ROOM " --method frustum");
    assert_kept("0: 0 1 2\n1: 0 1 2\n2: 0 1 2\n3: 3\n");
    replay(ROOM " --method software");
    assert_kept("0: 0 2\n1: 0 2\n2: 0 2\n3: 3\n");
}

static void the_figures_are_one_line_of_json(void **state)
{
    (void)state;
    write_room();
    program_run run = replay(ROOM " --isa scalar --passes 3 --effort 2");
    assert_true(run.out[0] == '{');
    assert_string_equal(strstr(run.out, "\"isa\""), "\"isa\": \"scalar\"}\n");
    assert_true(strchr(run.out, '\n') == strrchr(run.out, '\n'));
    assert_true(json_number(run.out, "frames") == 4 && json_number(run.out, "objects") == 4);
    assert_true(json_number(run.out, "mean_kept") == 1.75 && json_number(run.out, "frame_allocations") == 0);
    assert_true(json_number(run.out, "cull_ms_p99") >= json_number(run.out, "cull_ms_mean"));
    assert_true(json_number(run.out, "setup_ms") >= 0 && json_number(run.out, "peak_bytes") > 0);
    assert_null(strstr(run.out, "cpu_waits"));
    assert_mentions(run.err, "objects kept");

    assert_true(json_number(replay(ROOM " --frames 2").out, "frames") == 2);
    run = replay("room.obj --size 64x64");
    assert_true(json_number(run.out, "frames") == 600 && json_number(run.out, "mean_kept") > 0);
    assert_mentions(replay("--help").out, "usage:");
}

static void unusable_input_exits_with_2_and_says_why(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"", "name one scene"},
        {"city room.obj", "name one scene"},
        {"missing.glb", "missing.glb: "},
        {"room.obj --cameras room.obj", "room.obj:2: 'v' is not a number"},
        {"room.obj --out missing/kept.txt", "missing/kept.txt: "},
        {"city --cameras", "--cameras needs a value"},
        {"city --colour", "--colour is not an option"},
        {"city -xy", "-x is not an option"},
        {"city --size 1920", "--size: '1920'"},
        {"city --size 0x10", "--size"},
        {"city --size 99999x10", "--size"},
        {"city --threads -1", "--threads: '-1'"},
        {"city --passes 2x", "--passes: '2x'"},
        {"city --frames 0", "--frames"},
        {"city --blocks 100000", "--blocks"},
        {"city --effort nan", "--effort"},
        {"city --isa mmx", "--isa: 'mmx'"},
        {"city --clusters", "--clusters needs --method hzb"},
        {"city --api metal", "--api: 'metal'"},
        {"city --compare --method hzb", "--compare runs every method"},
        {"room.obj --explain 4", "no object 4"},
        {"room.obj --explain wall", "--explain: 'wall'"},
        {"city --profile cave", "--profile: 'cave'"},
        {"city --far 0", "--far: '0'"},
        {"mall --stream", "the mall has cells"},
        {"forest --fly", "--fly is for the city"},
        {"missing.blocks.gz", "missing.blocks.gz: "},
        {"blocks --blocks 2 --stream", "not for block worlds"},
    };
    write_room();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        program_run run = run_program(REPLAY, CASES[i][0]);
        assert_mentions(run.err, CASES[i][1]);
        assert_int_equal(run.status, 2);
        assert_string_equal(run.out, "");
    }
}

static char *kept_in_city(cullis_isa isa, int threads)
{
    char arguments[256];
    snprintf(arguments, sizeof arguments,
             "city --blocks 3 --size 333x187 --frames 200 --out kept.txt --isa %s --threads %d", cullis_isa_name(isa),
             threads);
    assert_true(json_number(replay(arguments).out, "frame_allocations") == 0);
    return read_text("kept.txt");
}

static void every_isa_and_thread_count_keeps_the_same(void **state)
{
    (void)state;
    char *expected = kept_in_city(CULLIS_ISA_SCALAR, 1);
    assert_mentions(expected, "\n199: ");
    for (cullis_isa isa = CULLIS_ISA_AUTO; cullis_isa_name(isa); isa++) {
        for (int threads = 1; threads <= 3 && cullis_isa_is_available(isa); threads += isa == CULLIS_ISA_AUTO ? 1 : 2) {
            char *kept = kept_in_city(isa, threads);
            if (strcmp(kept, expected) != 0)
                fail_msg("%s with %d threads keeps other objects", cullis_isa_name(isa), threads);
            free(kept);
        }
    }
    free(expected);
}

static void the_stages_show_what_portals_drop(void **state)
{
    (void)state;
    program_run with = replay("mall --method frustum --frames 30 --stages");
    program_run without = replay("mall --method frustum --frames 30 --stages --no-portals");
    double in_frustum = json_number(with.out, "mean_in_frustum"), in_cells = json_number(with.out, "mean_in_cells");
    assert_true(in_cells < in_frustum / 2 && in_cells == json_number(with.out, "mean_kept"));
    assert_true(in_frustum == json_number(without.out, "mean_kept") && json_number(with.out, "mean_cells") > 1);
    assert_mentions(with.err, "ms on cells");
    assert_null(strstr(replay("mall --frames 1").out, "mean_in_cells"));
}

static char *kept_nearby(const char *options)
{
    char arguments[256];
    snprintf(arguments, sizeof arguments, "city --blocks 9 --method frustum --far 90 --frames 130 --out kept.txt %s",
             options);
    replay(arguments);
    return read_text("kept.txt");
}

static void it_writes_the_levels_numbers_whatever_is_loaded(void **state)
{
    (void)state;
    char *expected = kept_nearby(""), *streamed = kept_nearby("--stream");
    assert_true(strlen(expected) > 10000 && strcmp(streamed, expected) == 0);
    free(expected);
    free(streamed);

    write_room();
    replay(ROOM " --method software --regions");
    assert_kept("0: 0 2\n1: 0 2\n2: 0 2\n3: 3\n");
}

static void an_object_is_explained_when_its_fate_changes(void **state)
{
    (void)state;
    write_room();
    program_run run = replay(ROOM " --method software --explain 1 --passes 2");
    assert_mentions(run.err, "frame 0, software: object 1 is not drawn (hidden)");
    assert_mentions(run.err, "\nframe 3, software: object 1 is not drawn (outside the frustum)");
    assert_true(!strstr(run.err, "frame 1") && !strstr(run.err, "frame 2") && !strstr(run.err, "\nframe 0"));
    assert_mentions(replay("forest --blocks 24 --frames 1 --explain 100").err, "frame 0: object 100 is not loaded");
}

static void traffic_makes_no_frame_allocate(void **state)
{
    (void)state;
    assert_true(json_number(replay("city --method frustum --frames 3").out, "frame_allocations") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_writes_what_it_kept),
        cmocka_unit_test(the_figures_are_one_line_of_json),
        cmocka_unit_test(unusable_input_exits_with_2_and_says_why),
        cmocka_unit_test(the_stages_show_what_portals_drop),
        cmocka_unit_test(it_writes_the_levels_numbers_whatever_is_loaded),
        cmocka_unit_test(an_object_is_explained_when_its_fate_changes),
        cmocka_unit_test(traffic_makes_no_frame_allocate),
        cmocka_unit_test(every_isa_and_thread_count_keeps_the_same),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
