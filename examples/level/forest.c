#include "level/forest.h"

#include <cglm/cglm.h>

#include "level/builder.h"
#include "level/noise.h"
#include "level/shapes.h"

/* The ground is cut into patches, each a mesh of its own. */
enum { PATCHES_A_BLOCK = 4, PATCH_QUADS = 8, PATCH_PLANTS = 22, PATCH_ROCKS = 3 };
#define PATCH (FOREST_BLOCK / PATCHES_A_BLOCK)
#define QUAD (PATCH / PATCH_QUADS)

enum { MESH_STEM, MESH_FIR, MESH_BROADLEAF, MESH_BUSH, MESH_ROCK, MESH_LOG };
enum { WHITE = 0xffffff, BARK = 0x5a4636, GRANITE = 0x8d8b84 };
static const uint32_t NEEDLES[] = {0x3f6b3c, 0x4a7540, 0x38603f};
static const uint32_t LEAVES[] = {0x6a9440, 0x7ca244, 0x93a640, 0xb59a38};

/* clang-format off */
static const mesh_recipe RECIPES[] = {
    [MESH_STEM] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, -0.6f, 0}, {0.45f, 8, 0.45f}, BARK, LEVEL_BARK, {0.65f, 0.65f}}}},
    [MESH_FIR] = {LEVEL_CUT_OUT, true, {
        {SHAPE_COLUMN, {0, 2.6f, 0}, {5.4f, 7, 5.4f}, WHITE, LEVEL_LEAVES, {0.85f, 0.85f}},
        {SHAPE_COLUMN, {0, 7, 0}, {3.6f, 7, 3.6f}, WHITE, LEVEL_LEAVES, {0.98f, 0.98f}}}},
    [MESH_BROADLEAF] = {LEVEL_CUT_OUT, true, {
        {SHAPE_BALL, {0.5f, 5, 0}, {6, 6, 6}, WHITE, LEVEL_LEAVES, {0}},
        {SHAPE_BALL, {-1.3f, 3.8f, 0.6f}, {5, 4.2f, 5}, 0xe0e8d8, LEVEL_LEAVES, {0}}}},
    [MESH_BUSH] = {LEVEL_CUT_OUT, true, {
        {SHAPE_BALL, {0, -0.4f, 0}, {2, 1.5f, 2}, WHITE, LEVEL_LEAVES, {0}}}},
    [MESH_ROCK] = {LEVEL_OPAQUE, false, {
        {SHAPE_BALL, {0, -0.7f, 0}, {2, 1.5f, 1.5f}, GRANITE, LEVEL_PLAIN, {0.2f, 0}}}},
    [MESH_LOG] = {LEVEL_OPAQUE, false, {
        {SHAPE_WHEEL, {0, -0.1f, 0}, {0.55f, 0.55f, 3}, BARK, LEVEL_BARK, {0}}}},
};
/* clang-format on */

static float ground_height(uint32_t seed, float x, float z)
{
    return 60 * noise(seed, x / 190, z / 190) + 16 * noise(seed + 1, x / 70, z / 70) +
           2 * noise(seed + 2, x / 18, z / 18);
}

static void add_ground(builder *site, uint32_t seed, spot corner)
{
    level *world = site->world;
    uint32_t mesh = level_add_mesh(world, LEVEL_OPAQUE, false);
    for (uint32_t row = 0; row <= PATCH_QUADS; row++) {
        for (uint32_t column = 0; column <= PATCH_QUADS; column++) {
            float x = QUAD * (float)column, z = QUAD * (float)row;
            float dry = noise(seed + 3, (corner.x + x) / 25, (corner.z + z) / 25);
            level_vertex vertex = {{x, ground_height(seed, corner.x + x, corner.z + z), z},
                                   {(uint8_t)(84 + 40 * dry), (uint8_t)(112 + 10 * dry), 58},
                                   LEVEL_TURF};
            uint32_t last = level_add_vertex(world, vertex), above = last - (PATCH_QUADS + 1);
            if (row > 0 && column > 0) {
                level_add_triangle(world, above - 1, last - 1, last);
                level_add_triangle(world, above - 1, last, above);
            }
        }
    }
    place(site, mesh, corner, UNTINTED);
}

static spot somewhere_on(builder *site, uint32_t seed, spot corner)
{
    float x = corner.x + roll_between(&site->random, 0, PATCH), z = corner.z + roll_between(&site->random, 0, PATCH);
    return (spot){x, ground_height(seed, x, z), z, 0};
}

/* Firs keep to the heights, and bushes to the clearings. */
static void add_plant(builder *site, uint32_t seed, spot at)
{
    if (noise(seed + 4, at.x / 60, at.z / 60) < roll_between(&site->random, 0.15f, 0.55f)) {
        scatter(site, MESH_BUSH, at, PICK(site, LEAVES), 0.4f);
        return;
    }
    bool is_fir = at.y > roll_between(&site->random, 15, 55);
    float angle = roll_between(&site->random, 0, 2 * GLM_PIf), size = roll_between(&site->random, 0.8f, 1.4f);
    place_scaled(site, MESH_STEM, at, UNTINTED, angle, size, size);
    place_scaled(site, is_fir ? MESH_FIR : MESH_BROADLEAF, at, is_fir ? PICK(site, NEEDLES) : PICK(site, LEAVES), angle,
                 size, size);
}

void forest_build(uint32_t blocks, uint32_t seed, level *world)
{
    builder site = {world, {seed}};
    const float low = -FOREST_BLOCK * (float)blocks / 2;
    shapes_add_meshes(world, RECIPES, COUNT_OF(RECIPES));
    for (uint32_t row = 0; row < blocks * PATCHES_A_BLOCK; row++) {
        for (uint32_t column = 0; column < blocks * PATCHES_A_BLOCK; column++) {
            const spot corner = {low + PATCH * (float)column, 0, low + PATCH * (float)row, 0};
            add_ground(&site, seed, corner);
            for (int i = 0; i < PATCH_PLANTS; i++)
                add_plant(&site, seed, somewhere_on(&site, seed, corner));
            for (int i = 0; i < PATCH_ROCKS; i++)
                scatter(&site, i ? MESH_ROCK : MESH_LOG, somewhere_on(&site, seed, corner), UNTINTED, 0.6f);
        }
    }
}

void forest_tour(uint32_t seed, camera_path *path)
{
    /* Heights are above the ground. */
    static const path_leg LEGS[] = {
        {{0, 1.8f, 20, -20, 3}, {4, 1.8f, 0, 20, 3}, 60, true},          /* a walk */
        {{4, 1.8f, 0, 20, 3}, {-10, 40, -40, 40, -12}, 45, false},       /* up through the trees */
        {{-10, 40, -40, 40, -12}, {-230, 45, -260, 60, -12}, 90, false}, /* over their tops */
        {{300, 1.8f, 280, 60, 0}, {280, 1.8f, 270, 100, 0}, 60, true},   /* far away, where nothing is loaded */
        {{280, 1.8f, 270, 100, 0}, {280, 1.8f, 270, 640, 0}, 45, false}, /* a fast turn */
        {{-120, 1.8f, 150, -90, 2}, {-60, 1.8f, 150, -70, 2}, 60, true}, /* a ride */
    };
    uint32_t first = path->count;
    path_add_legs(path, LEGS, COUNT_OF(LEGS), 0.25f, 700);
    for (camera_shot *shot = path->shots + first; shot < path->shots + path->count; shot++)
        shot->eye[1] += ground_height(seed, (float)shot->eye[0], (float)shot->eye[2]);
}
