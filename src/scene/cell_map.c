#include "scene/cell_map.h"

/* As shares of half a cell's least side: how far short of a wall it may stop, how far from its portal a door may hang,
 * and how close counts as touching. */
#define WALL_TOLERANCE (1.0 / 16)
#define DOOR_TOLERANCE (1.0 / 4)
#define CONTACT_TOLERANCE (1.0 / 512)

cullis_box cullis_cell_box(const scene_cell *cell, const double range[6], vec3 origin)
{
    vec3 centre = sub3(cell->centre, origin), half = {{0}};
    for (size_t i = 0; i < 3; i++) {
        double ahead = range[2 * i], behind = range[2 * i + 1];
        centre = add3(centre, scale3(cell->steps[i], (ahead - behind) / 2));
        for (int axis = 0; axis < 3; axis++)
            half.v[axis] += fabs(cell->steps[i].v[axis]) * (ahead + behind) / 2;
    }
    return box_around(centre, half);
}

static vec3 nearest_in_cell(const scene_cell *cell, vec3 point)
{
    vec3 nearest = cell->centre;
    for (int axis = 0; axis < 3; axis++) {
        double offset = MIN(MAX(cell_offset(cell, 2 * axis, point), -cell->half[axis]), cell->half[axis]);
        nearest = add3(nearest, scale3(cell->steps[axis], offset));
    }
    return nearest;
}

/* What stands in the gap between two cells, or lines it, is seen from both. */
static void reach_through(scene_cell *cell, const scene_portal *portal, const scene_cell *neighbour)
{
    for (uint32_t i = 0; i < portal->corner_count; i++) {
        const vec3 corner = portal_corner(portal, i), beyond = neighbour ? nearest_in_cell(neighbour, corner) : corner;
        for (int side = 0; side < 6; side++) {
            double offset = MAX(cell_offset(cell, side, corner), cell_offset(cell, side, beyond));
            double door = neighbour ? 0 : DOOR_TOLERANCE * least_half(cell);
            cell->outer[side] = MAX(cell->outer[side], offset >= cell->half[side / 2] - door ? offset + door : offset);
        }
    }
}

/* A door to the outdoors is seen from there even if it hangs inside the cell. */
static void keep_clear_of(scene_cell *cell, const scene_portal *portal)
{
    int nearest = 0;
    double offsets[6];
    for (int side = 0; side < 6; side++) {
        offsets[side] = INFINITY;
        for (uint32_t i = 0; i < portal->corner_count; i++)
            offsets[side] = MIN(offsets[side], cell_offset(cell, side, portal_corner(portal, i)));
        if (offsets[side] - cell->half[side / 2] > offsets[nearest] - cell->half[nearest / 2])
            nearest = side;
    }
    double limit = MIN(offsets[nearest], cell->half[nearest / 2]) - DOOR_TOLERANCE * least_half(cell);
    cell->inner[nearest] = cell->contact[nearest] = MIN(cell->inner[nearest], limit);
}

void cullis_measure_cell(const cell_map *map, uint32_t number)
{
    scene_cell *cell = &map->cells.items[number];
    for (int side = 0; side < 6; side++) {
        cell->outer[side] = cell->half[side / 2];
        cell->inner[side] = cell->half[side / 2] - CONTACT_TOLERANCE * least_half(cell);
        cell->contact[side] = cell->half[side / 2];
    }
    for (uint32_t link = cell->first_link; link != NO_LINK; link = *next_link(map, link)) {
        const scene_portal *portal = &map->portals.items[link_portal(link)];
        uint32_t neighbour = portal->cells[!link_end(link)];
        reach_through(cell, portal, neighbour == OUTDOORS ? NULL : &map->cells.items[neighbour]);
        if (neighbour == OUTDOORS)
            keep_clear_of(cell, portal);
    }
    for (int side = 0; side < 6; side++)
        cell->outer[side] += WALL_TOLERANCE * least_half(cell);
}

/* 1 or -1 for a cell that lies mostly on one side of the portal's plane, and otherwise 0. */
static int side_of(const scene_portal *portal, const scene_cell *cell)
{
    double reach = 0;
    for (int axis = 0; axis < 3; axis++)
        reach += fabs(dot3(portal->slab.normal, cell->steps[axis])) * cell->half[axis];
    double offset = dot3(portal->slab.normal, sub3(cell->centre, portal->origin));
    return (offset - portal->slab.high > reach / 2) - (portal->slab.low - offset > reach / 2);
}

void cullis_orient_portal(const cell_map *map, scene_portal *portal)
{
    const cullis_polygon opening = portal_polygon(portal);
    portal->slab = cullis_polygon_slab(&opening);
    int sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = portal->cells[i] == OUTDOORS ? 0 : side_of(portal, &map->cells.items[portal->cells[i]]);
    for (int i = 0; i < 2; i++)
        sides[i] = portal->cells[i] == OUTDOORS ? -sides[1 - i] : sides[i];
    if (sides[0] * sides[1] >= 0) /* one cell is inside the other, say */
        portal->slab = (polygon_slab){.low = -INFINITY, .high = INFINITY};
    else if (sides[0] < 0)
        portal->slab = flip_slab(portal->slab);
}

void cullis_release_cell_map(cell_map *map, const cullis_hooks *hooks)
{
    RELEASE(hooks, map->cells);
    RELEASE(hooks, map->portals);
}
