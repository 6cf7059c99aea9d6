/* The replay as a script sees it, when it draws. */
#include "needs_gl.h"
#include "room.h"

static bool has_compute;

static program_run verify(const char *scene, const char *method)
{
    char arguments[256];
    snprintf(arguments, sizeof arguments, "%s --verify --method %s", scene, method);
    program_run run = run_program(REPLAY, arguments);
    if (run.status != 0)
        fail_msg("%s: exit status %d: %s", arguments, run.status, run.err);
    assert_true(json_number(run.out, "wrong_pixels") == 0);
    assert_true(json_number(run.out, "cpu_waits") == 0);
    assert_true(json_number(run.out, "frame_allocations") == 0);
    return run;
}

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_writes_what_the_gpu_drew),
        cmocka_unit_test(every_method_draws_the_whole_tour_right),
        cmocka_unit_test(it_draws_a_block_world_with_its_water),
        cmocka_unit_test(the_lagged_mode_falls_back_past_its_limits),
    };
    has_compute = skip_without_gl();
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
