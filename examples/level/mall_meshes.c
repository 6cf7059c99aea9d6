#include "level/mall_meshes.h"

#include "common/memory.h"
#include "level/shapes.h"

/* Walls reach into the floor and the ceiling, so that no light gets between them. */
#define FOOT (-0.1f)
#define TALL (MALL_HEIGHT - 2 * FOOT)
#define DOOR_POST ((MALL_TILE - MALL_DOOR_WIDTH) / 2)
#define WINDOW_POST ((MALL_TILE - MALL_WINDOW_WIDTH) / 2)
#define OWN(mesh) [(mesh)-CITY_MESH_COUNT]

enum { WHITE = 0xffffff, STEEL = 0x9a9fa5, WOOD = 0xa9794d, LEAF = 0x4f8440 };

/* clang-format off */
static const mesh_recipe RECIPES[MALL_MESH_END - CITY_MESH_COUNT] = {
    OWN(MESH_FLOOR) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, -0.3f, 0}, {MALL_TILE, 0.3f, MALL_TILE}, WHITE, LEVEL_TILES, {0}}}},
    OWN(MESH_CEILING) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {MALL_TILE, 0.3f, MALL_TILE}, 0xdedad2, LEVEL_PANELS, {0}}}},
    OWN(MESH_CEILING_LIGHT) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, -0.08f, 0}, {1.2f, 0.08f, 1.2f}, 0xfffaf0, LEVEL_LAMP, {0}}}},
    OWN(MESH_GROUND) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, -0.3f, 0}, {4 * MALL_TILE, 0.3f, 4 * MALL_TILE}, 0xa9a49b, LEVEL_PAVING, {0}}}},
    OWN(MESH_WALL) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, FOOT, 0}, {MALL_TILE, TALL, MALL_WALL}, WHITE, LEVEL_PLASTERWORK, {0}}}},
    OWN(MESH_DOORWAY) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {(DOOR_POST - MALL_TILE) / 2, FOOT, 0}, {DOOR_POST, TALL, MALL_WALL}, WHITE, LEVEL_PLASTERWORK, {0}},
        {SHAPE_BOX, {(MALL_TILE - DOOR_POST) / 2, FOOT, 0}, {DOOR_POST, TALL, MALL_WALL}, WHITE, LEVEL_PLASTERWORK, {0}},
        {SHAPE_BOX, {0, MALL_DOOR_HEIGHT, 0}, {MALL_DOOR_WIDTH, FOOT + TALL - MALL_DOOR_HEIGHT, MALL_WALL}, WHITE, LEVEL_PLASTERWORK, {0}}}},
    OWN(MESH_WINDOW_WALL) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {(WINDOW_POST - MALL_TILE) / 2, FOOT, 0}, {WINDOW_POST, TALL, MALL_WALL}, WHITE, LEVEL_PLASTERWORK, {0}},
        {SHAPE_BOX, {(MALL_TILE - WINDOW_POST) / 2, FOOT, 0}, {WINDOW_POST, TALL, MALL_WALL}, WHITE, LEVEL_PLASTERWORK, {0}},
        {SHAPE_BOX, {0, FOOT, 0}, {MALL_WINDOW_WIDTH, MALL_WINDOW_SILL - FOOT, MALL_WALL}, 0x77736e, LEVEL_PLASTERWORK, {0}},
        {SHAPE_BOX, {0, MALL_WINDOW_TOP, 0}, {MALL_WINDOW_WIDTH, FOOT + TALL - MALL_WINDOW_TOP, MALL_WALL}, WHITE, LEVEL_PLASTERWORK, {0}}}},
    OWN(MESH_PANE) = {LEVEL_BLENDED, true, {
        {SHAPE_SHEET, {0, MALL_WINDOW_SILL, 0}, {MALL_WINDOW_WIDTH, MALL_WINDOW_TOP - MALL_WINDOW_SILL, 0}, 0xa8d0d8, LEVEL_MIRROR, {0}}}},
    OWN(MESH_SHUTTER) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, -0.05f, 0}, {MALL_DOOR_WIDTH + 0.2f, MALL_DOOR_HEIGHT + 0.15f, 0.08f}, STEEL, LEVEL_SLATS, {0}}}},
    OWN(MESH_FASCIA) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 3.3f, 0.2f}, {7, 0.9f, 0.2f}, WHITE, LEVEL_POSTER, {0}}}},
    OWN(MESH_HOARDING) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, FOOT, 0}, {2 * MALL_TILE + 0.6f, TALL, 0.12f}, WHITE, LEVEL_POSTER, {0}}}},
    OWN(MESH_SHELVES) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0.02f}, {2, 1.95f, 0.04f}, 0xe6e2da, LEVEL_LAMPLIT, {0}},
        {SHAPE_BOX, {0, 0, 0.25f}, {1.98f, 0.15f, 0.42f}, STEEL, LEVEL_LAMPLIT, {0}},
        {SHAPE_BOX, {0, 0.12f + MALL_SHELF_PITCH, 0.25f}, {1.98f, 0.03f, 0.42f}, STEEL, LEVEL_LAMPLIT, {0}},
        {SHAPE_BOX, {0, 0.12f + 2 * MALL_SHELF_PITCH, 0.25f}, {1.98f, 0.03f, 0.42f}, STEEL, LEVEL_LAMPLIT, {0}},
        {SHAPE_BOX, {0, 0.12f + 3 * MALL_SHELF_PITCH, 0.25f}, {1.98f, 0.03f, 0.42f}, STEEL, LEVEL_LAMPLIT, {0}}}},
    OWN(MESH_TABLE) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0.75f, 0}, {1.9f, 0.05f, 1}, WOOD, LEVEL_LAMPLIT, {0}},
        {SHAPE_BOX, {0, 0, 0}, {1.2f, 0.75f, 0.4f}, 0x55504a, LEVEL_LAMPLIT, {0}}}},
    OWN(MESH_COUNTER) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {2, 1, 0.7f}, WHITE, LEVEL_LAMPLIT, {0}},
        {SHAPE_BOX, {0.5f, 1, 0}, {0.4f, 0.3f, 0.35f}, 0x30353a, LEVEL_PLAIN, {0, 0.6f}}}},
    OWN(MESH_CARTON) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {0.28f, 0.3f, 0.2f}, WHITE, LEVEL_LABELLED, {0}}}},
    OWN(MESH_TIN) = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.26f, 0.22f, 0.26f}, WHITE, LEVEL_LABELLED, {0}}}},
    OWN(MESH_BOTTLE) = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.2f, 0.35f, 0.2f}, WHITE, LEVEL_LABELLED, {0.6f, 0.6f}}}},
    OWN(MESH_CRATE) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {0.7f, 0.6f, 0.7f}, 0xb8935f, LEVEL_LAMPLIT, {0}}}},
    OWN(MESH_PLANTER) = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.7f, 0.6f, 0.7f}, 0xb5694c, LEVEL_LAMPLIT, {-0.3f, -0.3f}},
        {SHAPE_BALL, {0, 0.5f, 0}, {1.1f, 1.1f, 1.1f}, LEAF, LEVEL_LAMPLIT, {0}},
        {SHAPE_BALL, {0.1f, 1.3f, 0}, {0.7f, 0.8f, 0.7f}, LEAF, LEVEL_LAMPLIT, {0}}}},
    OWN(MESH_KIOSK) = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {1.3f, 1, 1.3f}, 0xe6e2da, LEVEL_LAMPLIT, {0}},
        {SHAPE_COLUMN, {0, 1, 0}, {0.1f, 1.2f, 0.1f}, STEEL, LEVEL_PLAIN, {0}},
        {SHAPE_COLUMN, {0, 2.2f, 0}, {1.8f, 0.5f, 1.8f}, WHITE, LEVEL_LAMPLIT, {0.95f, 0.95f}}}},
    OWN(MESH_SCULPTURE) = {LEVEL_OPAQUE, false, {
        {SHAPE_BOX, {0, 0, 0}, {0.7f, 0.9f, 0.7f}, 0xd9d2c3, LEVEL_LAMPLIT, {0}},
        {SHAPE_BALL, {0, 0.9f, 0}, {0.8f, 0.8f, 0.8f}, WHITE, LEVEL_LAMPLIT, {0}},
        {SHAPE_WHEEL, {0, 1.65f, 0}, {1, 1, 0.2f}, WHITE, LEVEL_LAMPLIT, {0}},
        {SHAPE_BALL, {0, 2.55f, 0}, {0.5f, 0.9f, 0.5f}, WHITE, LEVEL_LAMPLIT, {0}}}},
    OWN(MESH_CAFE_TABLE) = {LEVEL_OPAQUE, false, {
        {SHAPE_COLUMN, {0, 0, 0}, {0.12f, 0.72f, 0.12f}, STEEL, LEVEL_PLAIN, {0}},
        {SHAPE_COLUMN, {0, 0.72f, 0}, {0.8f, 0.04f, 0.8f}, WOOD, LEVEL_LAMPLIT, {0}},
        {SHAPE_COLUMN, {-0.65f, 0, 0}, {0.3f, 0.45f, 0.3f}, WHITE, LEVEL_LAMPLIT, {-0.3f, -0.3f}},
        {SHAPE_COLUMN, {0.65f, 0, 0}, {0.3f, 0.45f, 0.3f}, WHITE, LEVEL_LAMPLIT, {-0.3f, -0.3f}}}},
};
/* clang-format on */

void mall_add_meshes(level *world)
{
    city_add_meshes(world);
    shapes_add_meshes(world, RECIPES, COUNT_OF(RECIPES));
}
