/* The benchmark's contenders all draw the right picture, and cull. Its times are not looked at. */
#include "needs_gl.h"
#include "scratch.h"
#include "support/check.h"

static bool has_compute;

static double triangles_of(const program_run *run, const char *contender)
{
    enum { TRIANGLES = 3, WRONG_PIXELS = 5, COLUMNS };
    char start[32];
    snprintf(start, sizeof start, "\n%s ", contender);
    char *at = strstr(run->out, start);
    assert_non_null(at);
    at += strlen(start);
    double columns[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        columns[i] = strtod(at, &at);
    assert_true(columns[TRIANGLES] > 0 && columns[WRONG_PIXELS] == 0 && *at == '\n');
    return columns[TRIANGLES];
}

TEST(every_contender_culls_and_draws_the_right_picture)
{
    const program_run run = run_program(GPU_BENCH, "--blocks 2 --size 160x90 --frames 8 --passes 1 --verify");
    assert_int_equal(run.status, 0);
    double in_frustum = triangles_of(&run, "frustum");
    assert_true(in_frustum < triangles_of(&run, "none"));
    assert_true(triangles_of(&run, "stop-and-wait") < in_frustum && triangles_of(&run, "queries") < in_frustum);
    if (!has_compute)
        return;
    assert_true(triangles_of(&run, "classic-pyramid") < in_frustum);
    assert_true(triangles_of(&run, "hzb") < triangles_of(&run, "classic-pyramid"));
    assert_true(triangles_of(&run, "hzb-clusters") < triangles_of(&run, "hzb"));
}

TEST(an_unknown_contender_is_refused)
{
    const program_run run = run_program(GPU_BENCH, "--only magic");
    assert_true(run.status == 2 && strstr(run.err, "'magic' is not a contender"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_contender_culls_and_draws_the_right_picture),
                                       cmocka_unit_test(an_unknown_contender_is_refused)};
    has_compute = skip_without_gl();
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
