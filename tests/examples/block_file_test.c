/* Block worlds in files, as a script sees them through the replay. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "scratch.h"

#define WORLD "world.blocks.gz"

/* 3 by 2 by 4 chunks, of which the last along each axis is cut short. */
enum { X = 40, Y = 20, Z = 50, HEADER = 12, BYTES = HEADER + X * Y * Z };

typedef struct contents {
    uint8_t bytes[BYTES + 1];
} contents;

static contents air_of_size(uint32_t x, uint32_t y, uint32_t z)
{
    const uint32_t size[3] = {x, y, z};
    contents world = {{0}};
    for (int i = 0; i < HEADER; i++)
        world.bytes[i] = (uint8_t)(size[i / 4] >> i % 4 * 8);
    return world;
}

static void put(contents *world, int x, int y, int z, uint8_t id)
{
    world->bytes[HEADER + (y * Z + z) * X + x] = id;
}

static void write_world(contents world, unsigned length)
{
    gzFile file = gzopen(WORLD, "wb");
    assert_true(file && gzwrite(file, world.bytes, length) == (int)length && gzclose(file) == Z_OK);
}

static void assert_keeps(contents world, const char *camera, const char *expected)
{
    write_world(world, BYTES);
    write_text("cameras.txt", camera);
    program_run run = run_program(REPLAY, WORLD " --cameras cameras.txt --out kept.txt");
    assert_int_equal(run.status, 0);
    assert_true(json_number(run.out, "objects") == 24);
    char *kept = read_text("kept.txt");
    assert_string_equal(kept, expected);
    free(kept);
}

TEST(chunks_are_numbered_along_x_then_z_then_y)
{
    contents world = air_of_size(X, Y, Z);
    put(&world, 39, 0, 0, 1);
    put(&world, 0, 0, 49, 2);
    put(&world, 16, 19, 16, 3);
    assert_keeps(world, "20 60 150  0 -0.4 -1  0 1 0  60 0.1 500 1\n", "0: 2 9 16\n");
}

TEST(only_opaque_cubes_hide)
{
    for (uint8_t wall = 1; wall <= 3; wall++) {
        contents world = air_of_size(X, Y, Z);
        for (int i = 0; i < X * Y * 16; i++)
            put(&world, i % X, i / X % Y, 16 + i / X / Y, wall);
        put(&world, 24, 8, 4, 1);
        assert_keeps(world, "24 8 36  0 0 -1  0 1 0  10 0.1 500 1\n", wall == 1 ? "0: 4\n" : "0: 1 4\n");
    }
}

static void assert_refused(const char *words)
{
    program_run run = run_program(REPLAY, WORLD);
    assert_mentions(run.err, WORLD ": ");
    assert_mentions(run.err, words);
    assert_int_equal(run.status, 2);
}

TEST(a_malformed_world_is_refused)
{
    contents world = air_of_size(X, Y, Z);
    write_world(world, HEADER - 1);
    assert_refused("ends before all of its three sizes");
    write_world(world, BYTES - 1);
    assert_refused("ends before all of its blocks");
    write_world(world, BYTES + 1);
    assert_refused("more data than its 40 by 20 by 50 blocks");
    put(&world, 1, 2, 3, 4);
    write_world(world, BYTES);
    assert_refused("block (1, 2, 3) is 4");
    write_world(air_of_size(X, 0, Z), HEADER);
    assert_refused("along y is 0");
    write_world(air_of_size(X, Y, UINT32_MAX), HEADER);
    assert_refused("along z is 4294967295");
    write_world(air_of_size(16384, 1, 16384), HEADER);
    assert_refused("more than 1073741824 blocks");
    write_world(air_of_size(1024, 1024, 1024), BYTES);
    assert_refused("its size of 1024 by 1024 by 1024 blocks is wrong");
}

TEST(a_damaged_file_is_refused)
{
    uint8_t packed[4096];
    write_world(air_of_size(X, Y, Z), BYTES);
    FILE *file = fopen(WORLD, "rb");
    assert_non_null(file);
    size_t length = fread(packed, 1, sizeof packed, file);
    fclose(file);

    write_bytes(WORLD, packed, length / 2);
    assert_refused("truncated");
    write_bytes(WORLD, packed, length - 1);
    assert_refused("truncated");
    packed[length - 8] ^= 1; /* the checksum */
    write_bytes(WORLD, packed, length);
    assert_refused("damaged");
    write_text(WORLD, "a world of blocks");
    assert_refused("not a gzip file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_are_numbered_along_x_then_z_then_y),
        cmocka_unit_test(only_opaque_cubes_hide),
        cmocka_unit_test(a_malformed_world_is_refused),
        cmocka_unit_test(a_damaged_file_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
