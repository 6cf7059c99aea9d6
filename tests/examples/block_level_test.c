/* The examples' block worlds, without GL: the mesher, aiming and the generated land. */
#include <math.h>

#include "level/block_grid.h"
#include "level/block_land.h"
#include "level/block_mesher.h"
#include "support/check.h"

/* Chunks 0 and 1, which meet at x = 0. */
static block_grid *two_chunks(level *world)
{
    return level_add_blocks(world, (block_place){{-16, 0, 0}}, (int32_t[]){32, 16, 16});
}

static void put(block_grid *grid, int32_t x, int32_t y, int32_t z, block_id id)
{
    grid->ids[grid_index(grid, (block_place){{x, y, z}})] = (uint8_t)id;
}

static void assert_quads(const level *world, uint32_t chunk, uint32_t opaque, uint32_t clear)
{
    assert_int_equal(world->meshes[chunk].index_count, 6 * opaque);
    assert_int_equal(world->meshes[chunk].clear_index_count, 6 * clear);
}

TEST(faces_lie_only_toward_what_is_not_opaque)
{
    level world = {0};
    block_grid *grid = two_chunks(&world);
    put(grid, -1, 0, 5, BLOCK_STONE);
    put(grid, 0, 0, 5, BLOCK_WATER);
    put(grid, 1, 0, 5, BLOCK_WATER);
    level_mesh_blocks(&world);
    assert_quads(&world, 0, 5, 0);
    assert_quads(&world, 1, 0, 7);

    put(grid, 0, 0, 5, BLOCK_SOIL);
    level_mesh_chunk(&world, 0);
    level_mesh_chunk(&world, 1);
    assert_quads(&world, 0, 4, 0);
    assert_quads(&world, 1, 4, 4);
    level_free(&world);
}

TEST(faces_look_outward)
{
    level world = {0};
    put(two_chunks(&world), 3, 4, 5, BLOCK_STONE);
    level_mesh_blocks(&world);
    assert_quads(&world, 1, 6, 0);
    float volume = 0; /* six times over, and negative if the cube is inside out */
    for (const uint32_t *corners = world.indices; corners < world.indices + 36; corners += 3)
        for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
            const float *b = world.vertices[corners[1]].position, *c = world.vertices[corners[2]].position;
            volume += world.vertices[corners[0]].position[i] * (b[j] * c[k] - b[k] * c[j]);
        }
    assert_true(volume == 6);
    level_free(&world);
}

TEST(aiming_passes_through_water_and_stops_at_glass)
{
    level world = {0};
    block_grid *grid = two_chunks(&world);
    put(grid, -1, 7, 5, BLOCK_WATER);
    put(grid, -4, 4, 5, BLOCK_GLASS);
    const double eye[3] = {12.5, 17, 5.5};
    const float forward[3] = {-0.8f, -0.6f, 0};
    block_place hit, before;
    assert_true(grid_aim(grid, eye, forward, 21, &hit, &before));
    assert_memory_equal(hit.at, ((int32_t[]){-4, 4, 5}), sizeof hit.at);
    assert_memory_equal(before.at, ((int32_t[]){-4, 5, 5}), sizeof before.at);
    assert_false(grid_aim(grid, eye, forward, 19, &hit, &before));
    level_free(&world);
}

TEST(the_land_has_every_kind_of_block_and_its_tour_keeps_to_the_air)
{
    level world = {0};
    camera_path tour = {0};
    block_land_build(6, 1, &world);
    block_land_tour(1, &tour);
    const block_grid *grid = world.blocks;
    uint32_t kinds = 0, underground = 0;
    for (int32_t i = 0; i < grid->size[0] * grid->size[1] * grid->size[2]; i++)
        kinds |= 1u << grid->ids[i];
    assert_int_equal(kinds, (1u << BLOCK_ID_COUNT) - 1 - (1u << BLOCK_PLANT)); /* only files have that one */
    for (const camera_shot *shot = tour.shots; shot < tour.shots + tour.count; shot++) {
        block_place eye, hit, before;
        for (int axis = 0; axis < 3; axis++)
            eye.at[axis] = (int32_t)floor(shot->eye[axis]);
        assert_true(!grid_holds(grid, eye) || grid->ids[grid_index(grid, eye)] == BLOCK_AIR);
        underground += grid_aim(grid, shot->eye, shot->up, 10, &hit, &before);
    }
    assert_in_range(underground, tour.count / 4, tour.count / 2);
    path_free(&tour);
    level_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_lie_only_toward_what_is_not_opaque),
        cmocka_unit_test(faces_look_outward),
        cmocka_unit_test(aiming_passes_through_water_and_stops_at_glass),
        cmocka_unit_test(the_land_has_every_kind_of_block_and_its_tour_keeps_to_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
