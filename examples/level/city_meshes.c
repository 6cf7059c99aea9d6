#include "level/city_meshes.h"

#include "common/memory.h"
#include "level/shapes.h"

#define BLOCK (CITY_PITCH - CITY_ROAD_WIDTH)

enum { WHITE = 0xffffff, STONE = 0xd9d2c3, IRON = 0x30353a, WOOD = 0x8a6240, TYRE = 0x1c1c1e, PANE = 0x28323c };
enum { SHADE = 0x303136 }; /* of the road under a vehicle, which is not in the shadow map */

/* A shape a line. No two have faces that overlap in one plane and look the same way, as they would flicker. */
/* clang-format off */
static const mesh_recipe RECIPES[CITY_MESH_COUNT] = {
    [MESH_CROSSING] = {LEVEL_OPAQUE, false, {
        {SHAPE_SHEET, {0, 0, 0}, {CITY_PITCH, 0, CITY_PITCH}, 0x646466, LEVEL_ASPHALT, {0}}}},
    [MESH_PAVEMENT] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, -0.1f, 0}, {BLOCK, CITY_KERB_HEIGHT + 0.1f, BLOCK}, 0xa9a49b, LEVEL_PAVING, {0}}}},
    [MESH_GROUND_FLOOR] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {CITY_LOT, CITY_SHOP_HEIGHT, CITY_LOT}, 0xc4c0ba, LEVEL_TINTED, {0}}}},
    [MESH_STOREYS] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {CITY_LOT, 1, CITY_LOT}, WHITE, LEVEL_WINDOWS, {0}}}},
    [MESH_TOWER] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {27, 1, 27}, WHITE, LEVEL_CURTAIN_WALL, {0}}}},
    [MESH_CORNICE] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {14.2f, 0.7f, 14.2f}, STONE, LEVEL_PLAIN, {-0.06f, -0.06f}}}},
    [MESH_SHOP] = {LEVEL_OPAQUE, false, {
        {SHAPE_SHEET, {0, 0.6f, 0.08f}, {12, 2.7f, 0}, WHITE, LEVEL_SHOP_WINDOW, {0}},
        {SHAPE_BOX, {0, 3.3f, 0.1f}, {12.6f, 0.75f, 0.3f}, WHITE, LEVEL_TINTED, {0}},
        {SHAPE_BOX, {0, 4.25f, 0.1f}, {13.9f, 0.3f, 0.5f}, STONE, LEVEL_PLAIN, {0}}}},
    [MESH_AWNING] = {LEVEL_OPAQUE, true, {
        {SHAPE_SHEET, {0, 2.75f, 1}, {5.4f, 0.7f, 1.6f}, WHITE, LEVEL_STRIPES, {0}},
        {SHAPE_SHEET, {0, 2.5f, 1.8f}, {5.4f, 0.25f, 0}, WHITE, LEVEL_STRIPES, {0}}}},
    [MESH_SIGN] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0.7f}, {0.2f, 2.8f, 1}, WHITE, LEVEL_POSTER, {0}}}},
    [MESH_BALCONY] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0.45f}, {2.4f, 0.16f, 1}, STONE, LEVEL_PLAIN, {0}}}},
    [MESH_RAILING] = {LEVEL_CUT_OUT, true, {
        {SHAPE_BOX, {0, 0.1f, 0.42f}, {2.3f, 1, 0.98f}, IRON, LEVEL_BARS, {0}}}},
    [MESH_COOLER] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0.2f}, {0.8f, 0.5f, 0.5f}, 0xb9bcbd, LEVEL_PLAIN, {0}}}},
    [MESH_WATER_TANK] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {1.6f, 1.5f, 1.6f}, IRON, LEVEL_PLAIN, {0}},
        {SHAPE_COLUMN, {0, 1.5f, 0}, {3, 2.8f, 3}, WOOD, LEVEL_PLAIN, {0}},
        {SHAPE_COLUMN, {0, 4.3f, 0}, {3.3f, 1, 3.3f}, 0x55504a, LEVEL_PLAIN, {0.95f, 0.95f}}}},
    [MESH_STAIR_HEAD] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {3, 2.6f, 4}, 0xd0d0d0, LEVEL_TINTED, {0}}}},
    [MESH_BILLBOARD] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, -0.3f}, {6, 2.2f, 0.25f}, IRON, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 1.8f, -0.1f}, {10.4f, 4.8f, 0.3f}, 0xe8e6e0, LEVEL_PLAIN, {0}},
        {SHAPE_SHEET, {0, 2, 0.15f}, {10, 4.4f, 0}, WHITE, LEVEL_POSTER, {0}}}},
    [MESH_LAMP] = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.22f, 7, 0.22f}, IRON, LEVEL_PLAIN, {0.5f, 0.5f}},
        {SHAPE_BOX, {0, 6.85f, 0.9f}, {0.08f, 0.08f, 1.9f}, IRON, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 6.7f, 1.9f}, {0.34f, 0.18f, 0.8f}, 0xfff2d0, LEVEL_LAMP, {0.4f, 0.3f}}}},
    [MESH_SIGNAL] = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.14f, 3, 0.14f}, IRON, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 2.7f, 0}, {0.32f, 1, 0.36f}, 0x23262a, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 3.35f, 0}, {0.38f, 0.2f, 0.2f}, 0xff4a30, LEVEL_LAMP, {0}}}},
    [MESH_TRUNK] = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.42f, 4.4f, 0.42f}, 0x54443a, LEVEL_PLAIN, {0.55f, 0.55f}},
        {SHAPE_SHEET, {0, 0.03f, 0}, {1.3f, 0, 1.3f}, 0x3d352c, LEVEL_PLAIN, {0}}}},
    [MESH_CROWN] = {LEVEL_CUT_OUT, true, {
        {SHAPE_BALL, {0, 3.9f, 0}, {4, 3.9f, 4}, WHITE, LEVEL_LEAVES, {0}},
        {SHAPE_BALL, {1.2f, 3.1f, 0.5f}, {3, 2.7f, 3}, 0xe0e8d8, LEVEL_LEAVES, {0}},
        {SHAPE_BALL, {-1.1f, 3.3f, 0.7f}, {2.8f, 2.6f, 2.8f}, 0xf0f0d0, LEVEL_LEAVES, {0}},
        {SHAPE_BALL, {-0.1f, 3.2f, -1.2f}, {3, 2.8f, 2.8f}, 0xd8e0d8, LEVEL_LEAVES, {0}}}},
    [MESH_BENCH] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0.4f, 0}, {1.8f, 0.07f, 0.5f}, WOOD, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 0.55f, -0.24f}, {1.8f, 0.35f, 0.06f}, WOOD, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {-0.7f, 0, -0.05f}, {0.08f, 0.6f, 0.42f}, IRON, LEVEL_PLAIN, {0, 0.2f}},
        {SHAPE_BOX, {0.7f, 0, -0.05f}, {0.08f, 0.6f, 0.42f}, IRON, LEVEL_PLAIN, {0, 0.2f}}}},
    [MESH_BIN] = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.5f, 0.9f, 0.5f}, 0x2f4f3f, LEVEL_PLAIN, {-0.15f, -0.15f}}}},
    [MESH_BOLLARD] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {0.14f, 0.9f, 0.14f}, IRON, LEVEL_PLAIN, {0.3f, 0.3f}}}},
    [MESH_SHELTER] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 2.45f, 0}, {4.4f, 0.12f, 1.7f}, IRON, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {-2, 0, 0}, {0.16f, 2.5f, 1.3f}, WHITE, LEVEL_POSTER, {0}},
        {SHAPE_BOX, {2, 0, -0.6f}, {0.08f, 2.5f, 0.08f}, IRON, LEVEL_PLAIN, {0}}}},
    [MESH_GLASS] = {LEVEL_BLENDED, true, {
        {SHAPE_SHEET, {0, 0.2f, 0}, {3.8f, 2.1f, 0}, 0xa8d0d8, LEVEL_MIRROR, {0}}}},
    [MESH_PERSON] = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {0.24f, 0.88f, 0.16f}, 0x2c3340, LEVEL_PLAIN, {-0.45f, -0.3f}},
        {SHAPE_COLUMN, {0, 0.8f, 0}, {0.42f, 0.66f, 0.28f}, WHITE, LEVEL_TINTED, {-0.2f, 0.1f}},
        {SHAPE_BALL, {0, 1.46f, 0}, {0.23f, 0.28f, 0.24f}, 0xc99574, LEVEL_PLAIN, {0}}}},
    [MESH_CAR] = {LEVEL_OPAQUE, false, {
        {SHAPE_SHEET, {0, 0.02f, 0}, {4.4f, 0, 1.9f}, SHADE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 0.24f, 0}, {4.3f, 0.64f, 1.76f}, WHITE, LEVEL_PAINTWORK, {0.04f, 0.05f}},
        {SHAPE_BOX, {-0.25f, 0.86f, 0}, {2.8f, 0.52f, 1.6f}, PANE, LEVEL_MIRROR, {0.42f, 0.18f}},
        {SHAPE_BOX, {-0.25f, 1.36f, 0}, {1.72f, 0.06f, 1.36f}, WHITE, LEVEL_PAINTWORK, {0.12f, 0.1f}},
        {SHAPE_WHEEL, {-1.35f, 0, 0}, {0.68f, 0.68f, 1.82f}, TYRE, LEVEL_PLAIN, {0}},
        {SHAPE_WHEEL, {1.35f, 0, 0}, {0.68f, 0.68f, 1.82f}, TYRE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {2.06f, 0.64f, -0.58f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {2.06f, 0.64f, 0.58f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {-2.06f, 0.64f, -0.58f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {-2.06f, 0.64f, 0.58f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}}}},
    [MESH_VAN] = {LEVEL_OPAQUE, false, {
        {SHAPE_SHEET, {0, 0.02f, 0}, {4.9f, 0, 2}, SHADE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 0.28f, 0}, {4.8f, 0.92f, 1.9f}, WHITE, LEVEL_PAINTWORK, {0.02f, 0}},
        {SHAPE_BOX, {-0.7f, 1.15f, 0}, {3.2f, 1.1f, 1.86f}, WHITE, LEVEL_PAINTWORK, {0.03f, 0.08f}},
        {SHAPE_BOX, {0.9f, 1.18f, 0}, {2.2f, 0.85f, 1.68f}, PANE, LEVEL_MIRROR, {0.45f, 0.06f}},
        {SHAPE_WHEEL, {-1.5f, 0, 0}, {0.74f, 0.74f, 1.96f}, TYRE, LEVEL_PLAIN, {0}},
        {SHAPE_WHEEL, {1.5f, 0, 0}, {0.74f, 0.74f, 1.96f}, TYRE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {2.34f, 0.8f, -0.66f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {2.34f, 0.8f, 0.66f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {-2.34f, 0.8f, -0.66f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {-2.34f, 0.8f, 0.66f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}}}},
    [MESH_BUS] = {LEVEL_OPAQUE, false, {
        {SHAPE_SHEET, {0, 0.02f, 0}, {11.2f, 0, 2.8f}, SHADE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 0.3f, 0}, {11, 1.15f, 2.55f}, WHITE, LEVEL_PAINTWORK, {0}},
        {SHAPE_BOX, {0, 1.4f, 0}, {10.9f, 1.25f, 2.47f}, PANE, LEVEL_CURTAIN_WALL, {0.01f, 0.03f}},
        {SHAPE_BOX, {0, 2.6f, 0}, {10.9f, 0.5f, 2.5f}, 0xeeeae0, LEVEL_PLAIN, {0.03f, 0.12f}},
        {SHAPE_WHEEL, {-3.4f, 0, 0}, {0.95f, 0.95f, 2.6f}, TYRE, LEVEL_PLAIN, {0}},
        {SHAPE_WHEEL, {3.4f, 0, 0}, {0.95f, 0.95f, 2.6f}, TYRE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {5.47f, 0.8f, -0.9f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {5.47f, 0.8f, 0.9f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {-5.47f, 0.8f, -0.9f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {-5.47f, 0.8f, 0.9f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}}}},
    [MESH_TRAM] = {LEVEL_OPAQUE, false, {
        {SHAPE_SHEET, {0, 0.02f, 0}, {18.2f, 0, 2.8f}, SHADE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 0.3f, 0}, {18, 1.15f, 2.55f}, WHITE, LEVEL_PAINTWORK, {0}},
        {SHAPE_BOX, {0, 1.4f, 0}, {17.9f, 1.25f, 2.47f}, PANE, LEVEL_CURTAIN_WALL, {0.01f, 0.03f}},
        {SHAPE_BOX, {0, 2.6f, 0}, {17.9f, 0.5f, 2.5f}, 0xeeeae0, LEVEL_PLAIN, {0.03f, 0.12f}},
        {SHAPE_BOX, {0, 0.03f, 0}, {16.5f, 0.3f, 2.3f}, TYRE, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 3.05f, 0}, {7, 0.35f, 1.5f}, 0x8a8d90, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {0, 0.25f, 0}, {0.7f, 2.9f, 2.62f}, IRON, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {8.97f, 0.8f, -0.9f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {8.97f, 0.8f, 0.9f}, {0.12f, 0.13f, 0.36f}, 0xfff6dc, LEVEL_LAMP, {0}},
        {SHAPE_BOX, {-8.97f, 0.8f, -0.9f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}},
        {SHAPE_BOX, {-8.97f, 0.8f, 0.9f}, {0.12f, 0.13f, 0.36f}, 0xb01810, LEVEL_PLAIN, {0}}}},
};
/* clang-format on */

void city_add_meshes(level *world)
{
    shapes_add_meshes(world, RECIPES, COUNT_OF(RECIPES));
}
