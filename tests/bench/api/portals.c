/* The field under a grid of rooms, with a doorway in each wall. */
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "field.h"

enum { ROOM = 12, OBJECTS_A_ROOM = 12, EDITS = 10 };

static cullis_cell_id add_room(cullis_scene *scene, float x, float z)
{
    cullis_cell_id cell;
    must(cullis_scene_add_cell(scene, &(cullis_cell_desc){.bounds = {{x, -3, z}, {x + ROOM, 9, z + ROOM}}}, &cell));
    return cell;
}

/* In the wall that runs from (x, z) along that axis. */
static cullis_portal_id add_doorway(cullis_scene *scene, const cullis_cell_id cells[2], float x, float z, int axis,
                                    dice *random)
{
    float corners[4][3] = {{x, 0, z}, {x, 0, z}, {x, 2.2f, z}, {x, 2.2f, z}};
    const float along = roll_between(random, 1, ROOM - 3);
    for (int i = 0; i < 4; i++)
        corners[i][axis] += along + (i == 1 || i == 2 ? 2.0f : 0.0f);
    cullis_portal_id portal;
    must(
        cullis_scene_add_portal(scene, &(cullis_portal_desc){{cells[0], cells[1]}, .opening = {*corners, 4}}, &portal));
    return portal;
}

void time_portals(uint32_t count)
{
    field world = field_plan(count);
    field_fill(&world);
    const uint32_t side = (uint32_t)ceil(sqrt((double)count / OBJECTS_A_ROOM));
    const float corner = -(float)side * ROOM / 2;
    cullis_cell_id *cells = allocate_array((size_t)side * side, sizeof *cells);
    cullis_portal_id door = {0};
    dice random = {1};
    double start = clock_ms();
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t column = i % side, row = i / side;
        const float x = corner + (float)column * ROOM, z = corner + (float)row * ROOM;
        cells[i] = add_room(world.scene, x, z);
        if (column)
            door = add_doorway(world.scene, (cullis_cell_id[]){cells[i - 1], cells[i]}, x, z, 2, &random);
        if (row)
            add_doorway(world.scene, (cullis_cell_id[]){cells[i - side], cells[i]}, x, z, 0, &random);
    }
    must(cullis_scene_commit(world.scene));
    report_each("add a room for every 12 objects, each", start, side * side);
    time_walk("frustum", world.scene, (cullis_view_desc){.settings.method = CULLIS_METHOD_FRUSTUM}, walker, false);
    time_walk("software", world.scene, (cullis_view_desc){.settings.method = CULLIS_METHOD_SOFTWARE}, walker, true);

    start = clock_ms();
    for (int i = 0; i < EDITS; i++) {
        must(cullis_scene_set_portal_open(world.scene, door, i % 2));
        must(cullis_scene_commit(world.scene));
    }
    report_each("open or close a door", start, EDITS);
    start = clock_ms();
    for (int i = 0; i < EDITS; i++) {
        const float z = corner + (float)(i * ROOM);
        const cullis_cell_id annex = add_room(world.scene, corner - ROOM, z);
        add_doorway(world.scene, (cullis_cell_id[]){annex, {0}}, corner - ROOM, z, 2, &random);
        must(cullis_scene_commit(world.scene));
    }
    report_us("add one more room", (clock_ms() - start) / EDITS);
    free(cells);
    field_free(&world);
}
