/* The meshes that the city is built from. Things that face a street face +z; vehicles head for +x. */
#ifndef EXAMPLES_CITY_MESHES_H
#define EXAMPLES_CITY_MESHES_H

#include "level/level.h"

/* In metres. Streets run along every multiple of the pitch. */
#define CITY_PITCH 80.0f
#define CITY_ROAD_WIDTH 14.0f
#define CITY_KERB_HEIGHT 0.15f
#define CITY_LOT 14.0f
#define CITY_SHOP_HEIGHT 4.5f
#define CITY_STOREY 3.2f

typedef enum city_mesh {
    MESH_CROSSING,
    MESH_PAVEMENT,
    MESH_GROUND_FLOOR,
    MESH_STOREYS, /* this and the next are 1 m high, to be stretched */
    MESH_TOWER,
    MESH_CORNICE,
    MESH_SHOP,
    MESH_AWNING,
    MESH_SIGN,
    MESH_BALCONY,
    MESH_RAILING,
    MESH_COOLER,
    MESH_WATER_TANK,
    MESH_STAIR_HEAD,
    MESH_BILLBOARD,
    MESH_LAMP,
    MESH_SIGNAL,
    MESH_TRUNK,
    MESH_CROWN,
    MESH_BENCH,
    MESH_BIN,
    MESH_BOLLARD,
    MESH_SHELTER,
    MESH_GLASS,
    MESH_PERSON,
    MESH_CAR,
    MESH_VAN,
    MESH_BUS,
    MESH_TRAM,
    CITY_MESH_COUNT
} city_mesh;

/* To a level that has no meshes yet, so that each has its city_mesh as its number. */
void city_add_meshes(level *world);

#endif
