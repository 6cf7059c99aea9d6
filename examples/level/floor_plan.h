/* Rooms on a grid of tiles, from which come the mall's floors, ceilings and walls, and its cells and portals. */
#ifndef EXAMPLES_FLOOR_PLAN_H
#define EXAMPLES_FLOOR_PLAN_H

#include "level/builder.h"

/* Columns run along x and rows along z, from the origin. */
enum { PLAN_COLUMNS = 40, PLAN_ROWS = 20 };

typedef struct plan_room {
    int column, row, columns, rows;
    int storeys;
} plan_room;

typedef enum plan_opening {
    PLAN_WALL,
    PLAN_GAP,
    PLAN_DOORWAY,
    PLAN_DOOR, /* a doorway with a shutter */
    PLAN_WINDOW
} plan_opening;

/* A zeroed plan is all outdoors. */
typedef struct floor_plan {
    uint32_t cells[PLAN_ROWS][PLAN_COLUMNS];            /* counted from 1 */
    plan_opening openings[PLAN_ROWS + 1][PLAN_COLUMNS]; /* in the edge on each tile's -z side */
} floor_plan;

/* Adds its floor, ceiling and cell, and the walls above its first storey. */
void plan_add_room(floor_plan *plan, builder *site, plan_room room, uint32_t floor_tint);

/* Once all rooms and openings are there: adds what stands between any two rooms, and the portals. */
void plan_add_walls(const floor_plan *plan, builder *site);

#endif
