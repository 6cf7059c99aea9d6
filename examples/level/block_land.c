#include "level/block_land.h"

#include <cglm/cglm.h>
#include <stdlib.h>

#include "common/memory.h"
#include "level/block_grid.h"
#include "level/noise.h"

enum { HEIGHT = 96, WATER_LINE = 48, TREE_LINE = 70, CAVE_LAYERS = 3 };
enum { HOUSE_PITCH = 80, HOUSE_REACH = 4, HOUSE_HEIGHT = 5, CLEARING = 14, TREE_REACH = 2 };

/* Each has a seed of its own. */
enum { HILLS, KNOLLS, BUMPS, WOODS, PLANTING, CAVE_COURSE, CAVE_LEVEL = CAVE_COURSE + CAVE_LAYERS };

static const float TUNNEL_RADIUS = 3.5f;

typedef struct land {
    block_grid *grid;
    uint32_t seed;
} land;

/* Near the origin the hills give way to a shore, so that the tour starts by a lake whatever the seed. */
static float ground_height(uint32_t seed, float x, float z)
{
    float hills = 22 + 48 * noise(seed + HILLS, x / 83, z / 83) + 16 * noise(seed + KNOLLS, x / 31, z / 31);
    float shore = WATER_LINE + 1 + fminf(0.25f * z + 0.1f * x, 2);
    return glm_lerp(shore, hills, glm_smoothstep(18, 85, hypotf(x, z))) + 3 * noise(seed + BUMPS, x / 11, z / 11);
}

/* One tunnel runs along x whatever the seed, for the tour to follow. */
static float tunnel_y(float x)
{
    return 17 + 4 * sinf(x / 29);
}

static float tunnel_z(float x)
{
    return 9 * sinf(x / 19);
}

/* From `low` up to, but without, `high`. What falls outside the world is left out. */
static void fill(const land *self, int32_t x, int32_t z, int32_t low, int32_t high, block_id id)
{
    for (block_place place = {{x, low, z}}; place.at[1] < high; place.at[1]++)
        if (grid_holds(self->grid, place))
            self->grid->ids[grid_index(self->grid, place)] = (uint8_t)id;
}

/* `offset` is the column's distance from the middle of a round passage. */
static void carve(const land *self, int32_t x, int32_t z, float middle, float offset, float radius, int32_t ceiling)
{
    if (fabsf(offset) >= radius)
        return;
    float half = sqrtf(radius * radius - offset * offset);
    fill(self, x, z, (int32_t)roundf(middle - half), (int32_t)fminf(roundf(middle + half), (float)ceiling), BLOCK_AIR);
}

static void add_column(const land *self, int32_t x, int32_t z)
{
    float east = (float)x + 0.5f, south = (float)z + 0.5f;
    int32_t top = (int32_t)ground_height(self->seed, east, south);
    bool is_shore = top <= WATER_LINE + 1;
    fill(self, x, z, 0, top, BLOCK_STONE);
    fill(self, x, z, top, WATER_LINE, BLOCK_WATER);
    if (top < TREE_LINE + 4) {
        fill(self, x, z, top - 3, top, is_shore ? BLOCK_SAND : BLOCK_SOIL);
        fill(self, x, z, top - 1, top, is_shore ? BLOCK_SAND : BLOCK_GRASS);
    }

    /* Caves follow a contour of the noise. They break through hillsides, but not into a lake. */
    int32_t ceiling = is_shore ? top - 4 : HEIGHT;
    carve(self, x, z, tunnel_y(east), south - tunnel_z(east), TUNNEL_RADIUS, ceiling);
    for (uint32_t layer = 0; layer < CAVE_LAYERS; layer++) {
        float shift = 17 * (float)layer;
        float course = noise(self->seed + CAVE_COURSE + layer, (east + shift) / 47, (south - shift) / 47);
        float middle = 6 + shift + 20 * noise(self->seed + CAVE_LEVEL + layer, east / 59, south / 59);
        carve(self, x, z, middle, 90 * (course - 0.5f), 3, ceiling);
    }
}

static void add_tree(const land *self, int32_t x, int32_t z, int32_t foot, int32_t height)
{
    for (int32_t dz = -TREE_REACH; dz <= TREE_REACH; dz++)
        for (int32_t dx = -TREE_REACH; dx <= TREE_REACH; dx++)
            if (abs(dx) + abs(dz) < 2 * TREE_REACH)
                fill(self, x + dx, z + dz, foot + height - 1, foot + height + 3 - (abs(dx) + abs(dz) + 1) / 2,
                     BLOCK_FOLIAGE);
    fill(self, x, z, foot, foot + height, BLOCK_WOOD);
}

/* It stands on posts where the ground falls away. */
static void add_glasshouse(const land *self, int32_t x, int32_t z, int32_t ground)
{
    int32_t deck = (ground > WATER_LINE ? ground : WATER_LINE) + 1, roof = deck + HOUSE_HEIGHT;
    for (int32_t dz = -HOUSE_REACH; dz <= HOUSE_REACH; dz++) {
        for (int32_t dx = -HOUSE_REACH; dx <= HOUSE_REACH; dx++) {
            int walls = (abs(dx) == HOUSE_REACH) + (abs(dz) == HOUSE_REACH);
            fill(self, x + dx, z + dz, deck - 1, deck, BLOCK_BRICK);
            fill(self, x + dx, z + dz, deck, roof, walls ? BLOCK_GLASS : BLOCK_AIR);
            fill(self, x + dx, z + dz, roof, roof + 1, walls ? BLOCK_WOOD : BLOCK_GLASS);
            if (walls == 2)
                fill(self, x + dx, z + dz, ground - 8, roof, BLOCK_WOOD);
            else if (!walls && dx % 2 == 0 && dz % 2 == 0)
                fill(self, x + dx, z + dz, deck, deck + 1, (dx + dz) % 4 ? BLOCK_FLOWER : BLOCK_FOLIAGE);
        }
    }
}

static int32_t from_house(int32_t at)
{
    return abs((abs(at) + HOUSE_PITCH / 2) % HOUSE_PITCH - HOUSE_PITCH / 2);
}

static void add_what_stands_on(const land *self, int32_t x, int32_t z)
{
    const block_grid *grid = self->grid;
    int32_t top = (int32_t)ground_height(self->seed, (float)x + 0.5f, (float)z + 0.5f);
    int32_t to_house = from_house(x) > from_house(z) ? from_house(x) : from_house(z);
    if (to_house == 0)
        add_glasshouse(self, x, z, top);
    if (to_house <= HOUSE_REACH || grid->ids[grid_index(grid, (block_place){{x, top - 1, z}})] != BLOCK_GRASS)
        return;
    float chance = lattice(self->seed + PLANTING, x, z);
    float woods = noise(self->seed + WOODS, (float)x / 41, (float)z / 41) - 0.4f;
    if (chance < 0.04f * woods && top < TREE_LINE && to_house > CLEARING)
        add_tree(self, x, z, top, 4 + (x & 1));
    else if (chance > 0.985f)
        fill(self, x, z, top, top + 1, BLOCK_FLOWER);
}

void block_land_build(uint32_t reach, uint32_t seed, level *world)
{
    const int32_t half = (int32_t)reach * CHUNK_SIDE, size[3] = {2 * half, HEIGHT, 2 * half};
    const land self = {level_add_blocks(world, (block_place){{-half, 0, -half}}, size), seed};
    for (int32_t z = -half; z < half; z++)
        for (int32_t x = -half; x < half; x++)
            add_column(&self, x, z);
    for (int32_t z = -half; z < half; z++)
        for (int32_t x = -half; x < half; x++)
            add_what_stands_on(&self, x, z);
}

static uint32_t add_legs(camera_path *path, const path_leg *legs, size_t count)
{
    uint32_t first = path->count;
    path_add_legs(path, legs, count, 0.1f, 400);
    return first;
}

void block_land_tour(uint32_t seed, camera_path *path)
{
    /* Heights are above the ground or the water. */
    static const path_leg ABOVE[] = {
        {{22, 16, 26, 35, -18}, {9, 2.5f, 12, 35, 0}, 60, true},       /* down to a glasshouse */
        {{9, 2.5f, 12, 35, 0}, {-11, 2.5f, 10, -45, 0}, 45, false},    /* past it */
        {{-11, 2.5f, 10, -45, 0}, {-11, 2.5f, 10, 495, 0}, 45, false}, /* a fast turn */
        {{80, 14, 60, 60, -10}, {-70, 30, -40, 90, -20}, 90, true},    /* over the hills */
    };
    /* These are relative to the middle of the tunnel. */
    static const path_leg BELOW[] = {
        {{-28, 0, 0, -90, 0}, {20, 0, 0, -90, 0}, 90, true},
        {{20, 0, 0, -90, 0}, {20, 0, 0, 270, 0}, 30, false},
    };
    for (uint32_t i = add_legs(path, ABOVE, COUNT_OF(ABOVE)); i < path->count; i++) {
        double *eye = path->shots[i].eye;
        eye[1] += fmaxf(ground_height(seed, (float)eye[0], (float)eye[2]), WATER_LINE);
    }
    for (uint32_t i = add_legs(path, BELOW, COUNT_OF(BELOW)); i < path->count; i++) {
        double *eye = path->shots[i].eye;
        eye[1] += tunnel_y((float)eye[0]);
        eye[2] += tunnel_z((float)eye[0]);
    }
}
