#include "level/floor_plan.h"

#include "level/mall_meshes.h"

enum { PLASTER = 0xe9e0d0 };

/* In frames. Shutters take turns, a third of the round apart. */
enum { SHUTTER_WAITS = 45, SHUTTER_SLIDES = 15, SHUTTER_ROUND = 2 * (SHUTTER_WAITS + SHUTTER_SLIDES) };

static spot grid_spot(float column, float row, int turns)
{
    return (spot){MALL_TILE * column, 0, MALL_TILE * row, turns};
}

static void add_upper_walls(builder *site, plan_room room, float height)
{
    spot middle = grid_spot((float)room.column + (float)room.columns / 2, (float)room.row + (float)room.rows / 2, 0);
    for (int side = 0; side < 4; side++) {
        int length = side % 2 ? room.rows : room.columns, depth = side % 2 ? room.columns : room.rows;
        for (int i = 0; i < length; i++)
            place(site, MESH_WALL,
                  moved(turned(middle, side), MALL_TILE * ((float)i - (float)(length - 1) / 2), height,
                        MALL_TILE * (float)depth / 2),
                  PLASTER);
    }
}

void plan_add_room(floor_plan *plan, builder *site, plan_room room, uint32_t floor_tint)
{
    const float height = MALL_HEIGHT * (float)room.storeys, inset = MALL_WALL / 2;
    const spot low = grid_spot((float)room.column, (float)room.row, 0);
    const spot high = moved(low, MALL_TILE * (float)room.columns, height, MALL_TILE * (float)room.rows);
    uint32_t cell = level_add_cell(
        site->world, (cullis_box){{low.x + inset, 0, low.z + inset}, {high.x - inset, height, high.z - inset}});
    for (int row = room.row; row < room.row + room.rows; row++) {
        for (int column = room.column; column < room.column + room.columns; column++) {
            spot tile = grid_spot((float)column + 0.5f, (float)row + 0.5f, 0);
            plan->cells[row][column] = cell;
            place(site, MESH_FLOOR, tile, floor_tint);
            place(site, MESH_CEILING, moved(tile, 0, height, 0), UNTINTED);
            place(site, MESH_CEILING_LIGHT, moved(tile, 0, height, 0), UNTINTED);
        }
    }
    for (int storey = 1; storey < room.storeys; storey++)
        add_upper_walls(site, room, MALL_HEIGHT * (float)storey);
}

static uint32_t cell_at(const floor_plan *plan, int column, int row)
{
    return column >= 0 && column < PLAN_COLUMNS && row >= 0 && row < PLAN_ROWS ? plan->cells[row][column] : 0;
}

static void add_shutter(builder *site, spot at, int turn)
{
    const float step = MALL_DOOR_HEIGHT / SHUTTER_SLIDES;
    place_mover(site, MESH_SHUTTER, at, UNTINTED,
                (level_mover){.direction = {0, 1, 0},
                              .length = MALL_DOOR_HEIGHT,
                              .head_start = step * SHUTTER_ROUND * (float)(turn % 3) / 3,
                              .step = step,
                              .pause = step * SHUTTER_WAITS});
}

/* In a wall along x. Returns how many tiles it covers, since a run of gaps is one portal. */
static int add_opening(const floor_plan *plan, builder *site, int column, int row)
{
    const plan_opening kind = plan->openings[row][column];
    int tiles = 1;
    while (kind == PLAN_GAP && column + tiles < PLAN_COLUMNS && plan->openings[row][column + tiles] == PLAN_GAP)
        tiles++;
    const spot at = grid_spot((float)column + (float)tiles / 2, (float)row, 0);
    float width = MALL_TILE * (float)tiles, bottom = 0, top = MALL_HEIGHT;
    if (kind == PLAN_WINDOW) {
        place(site, MESH_WINDOW_WALL, at, PLASTER);
        place(site, MESH_PANE, at, UNTINTED);
        width = MALL_WINDOW_WIDTH;
        bottom = MALL_WINDOW_SILL;
        top = MALL_WINDOW_TOP;
    } else if (kind != PLAN_GAP) {
        place(site, MESH_DOORWAY, at, PLASTER);
        width = MALL_DOOR_WIDTH;
        top = MALL_DOOR_HEIGHT;
    }
    if (kind == PLAN_DOOR)
        add_shutter(site, at, column + row);
    const float left = at.x - width / 2, right = at.x + width / 2;
    level_add_portal(
        site->world,
        (level_portal){.cells = {cell_at(plan, column, row - 1), cell_at(plan, column, row)},
                       .corners = {{left, bottom, at.z}, {right, bottom, at.z}, {right, top, at.z}, {left, top, at.z}},
                       .door = kind == PLAN_DOOR ? site->world->mover_count : 0});
    return tiles;
}

void plan_add_walls(const floor_plan *plan, builder *site)
{
    for (int row = 0; row <= PLAN_ROWS; row++) {
        for (int column = 0; column <= PLAN_COLUMNS; column++) {
            uint32_t cell = cell_at(plan, column, row);
            if (cell != cell_at(plan, column - 1, row))
                place(site, MESH_WALL, grid_spot((float)column, (float)row + 0.5f, 1), PLASTER);
            if (cell != cell_at(plan, column, row - 1) && plan->openings[row][column] == PLAN_WALL)
                place(site, MESH_WALL, grid_spot((float)column + 0.5f, (float)row, 0), PLASTER);
        }
        for (int column = 0; column < PLAN_COLUMNS;)
            column += plan->openings[row][column] == PLAN_WALL ? 1 : add_opening(plan, site, column, row);
    }
}
