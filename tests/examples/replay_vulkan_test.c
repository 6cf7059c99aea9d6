/* The replay with --api vulkan, as a script sees it. */
#include "room.h"
#include "vulkan/device.h"

enum { EXIT_SKIPPED = 77 };

TEST(it_writes_what_the_gpu_drew)
{
    write_room();
    program_run run = verify(ROOM " --api vulkan", "queries");
    assert_kept("\n2: 0 2\n3: 3\n");
    assert_true(json_number(run.out, "mean_queries") > 0);
    verify(ROOM " --api vulkan", "hzb");
    assert_kept("\n2: 0 2\n3: 3\n");
}

TEST(it_culls_what_moves_and_streams_and_draws_glass_and_water)
{
    const char *city = "city --blocks 2 --size 160x90 --frames 12 --api vulkan";
    double in_frustum = json_number(verify(city, "frustum").out, "mean_kept");
    assert_true(json_number(verify(city, "queries --latency 3").out, "mean_kept") < 0.9 * in_frustum);
    assert_true(json_number(verify(city, "hzb --clusters --stream").out, "mean_kept") < 0.9 * in_frustum);
    verify("mall --size 160x90 --frames 3 --api vulkan", "hzb");
    verify("blocks --blocks 2 --size 160x90 --frames 3 --api vulkan", "hzb");
}

/* The eye comes through the wall, and lagged results lose what was behind it. */
TEST(it_finds_wrong_pixels)
{
    write_room();
    write_text("room.txt", "0 0 -9.8 0 0 -1 0 1 0 60 0.1 100 1\n0 0 -9.8 0 0 -1 0 1 0 60 0.1 100 0\n"
                           "0 0 -10.2 0 0 -1 0 1 0 60 0.1 100 0\n");
    program_run run = run_program(REPLAY, ROOM " --api vulkan --method queries --query-cost 1 --lagged --verify");
    assert_true(run.status == 1 && json_number(run.out, "wrong_pixels") > 0);
}

TEST(it_refuses_more_frames_in_flight_than_the_backend_takes)
{
    write_room();
    program_run run = run_program(REPLAY, ROOM " --api vulkan --method queries --latency 9");
    assert_int_equal(run.status, 2);
    assert_mentions(run.err, "--latency");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_writes_what_the_gpu_drew),
        cmocka_unit_test(it_culls_what_moves_and_streams_and_draws_glass_and_water),
        cmocka_unit_test(it_finds_wrong_pixels),
        cmocka_unit_test(it_refuses_more_frames_in_flight_than_the_backend_takes),
    };
    vulkan_device gpu;
    const char *reason = vulkan_open(&gpu, (vulkan_wishes){0});
    vulkan_close(&gpu);
    if (reason) {
        printf("skipped: %s\n", reason);
        return EXIT_SKIPPED;
    }
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
