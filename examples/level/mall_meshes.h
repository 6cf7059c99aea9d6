/* The meshes that the mall has beside the city's. Parts of walls run along x, and their middle is at z = 0. */
#ifndef EXAMPLES_MALL_MESHES_H
#define EXAMPLES_MALL_MESHES_H

#include "level/city_meshes.h"

/* In metres. Walls stand on the lines of a grid of tiles. */
#define MALL_TILE 4.0f
#define MALL_HEIGHT 5.0f
#define MALL_WALL 0.2f
#define MALL_DOOR_WIDTH 2.4f
#define MALL_DOOR_HEIGHT 2.45f
#define MALL_WINDOW_WIDTH 3.4f
#define MALL_WINDOW_SILL 0.5f
#define MALL_WINDOW_TOP 3.0f
#define MALL_SHELF_PITCH 0.45f

typedef enum mall_mesh {
    MESH_FLOOR = CITY_MESH_COUNT,
    MESH_CEILING,
    MESH_CEILING_LIGHT,
    MESH_GROUND,
    MESH_WALL,
    MESH_DOORWAY,
    MESH_WINDOW_WALL,
    MESH_PANE,
    MESH_SHUTTER,
    MESH_FASCIA,
    MESH_HOARDING,
    MESH_SHELVES, /* 2 m long, with their back at z = 0 */
    MESH_TABLE,
    MESH_COUNTER,
    MESH_CARTON,
    MESH_TIN,
    MESH_BOTTLE,
    MESH_CRATE,
    MESH_PLANTER,
    MESH_KIOSK,
    MESH_SCULPTURE,
    MESH_CAFE_TABLE,
    MALL_MESH_END
} mall_mesh;

/* Adds the city's too. To a level that has no meshes yet, so that each has its enumerator as its number. */
void mall_add_meshes(level *world);

#endif
