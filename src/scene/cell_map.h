/* Cells and portals as culls read them, in the scene's coordinates. */
#ifndef CULLIS_SCENE_CELL_MAP_H
#define CULLIS_SCENE_CELL_MAP_H

#include "base/box_tree.h"
#include "base/polygon.h"
#include "cullis/cells.h"

/* Cell 0 is outdoors, and a host's has the number after its index. */
enum { OUTDOORS };

/* A cell's portals are a list of links. Each is one end of a portal. */
enum { NO_LINK };

static inline uint32_t link_to(uint32_t portal, uint32_t end)
{
    return 1 + 2 * portal + end;
}

static inline uint32_t link_portal(uint32_t link)
{
    return (link - 1) / 2;
}

static inline uint32_t link_end(uint32_t link)
{
    return (link - 1) % 2;
}

/* The points whose offsets from `centre` along each of the unit `normals` lie in a range. */
typedef struct scene_cell {
    vec3 centre, normals[3];
    vec3 steps[3];  /* each changes one of those offsets by 1 */
    double half[3]; /* the range that the host gave */
    /* The other ranges are how far each of the six sides lies from the centre: 2 * axis, then 2 * axis + 1 against the
     * normal. All that is seen in the cell touches `outer`. Nothing within `inner` is seen from outdoors but through a
     * portal, nor is a solid that stands on one side, within `contact`. */
    double outer[6], inner[6], contact[6];
    double extent; /* from its region's origin to its farthest point */
    uint32_t region;
    uint32_t generation; /* 0 if it does not exist */
    uint32_t first_link;
    uint32_t place; /* in the world's tree of cells, while it exists there */
} scene_cell;

typedef struct scene_portal {
    vec3 origin;
    float corners[CULLIS_MAX_CORNERS][3]; /* relative to `origin` */
    uint32_t corner_count;                /* 0 if it does not exist */
    uint32_t cells[2];
    uint32_t next_links[2]; /* in the lists of those two */
    /* It is seen through from cells[0] only where normal . (eye - origin) > low, and from cells[1] where that is below
     * `high`. */
    polygon_slab slab;
    bool open;
    uint32_t version; /* the commit that last opened or closed it */
} scene_portal;

/* Empty when zeroed. */
typedef struct cell_map {
    ARRAY(scene_cell) cells;
    ARRAY(scene_portal) portals;
    uint32_t portal_count;
    uint32_t door_version; /* the latest of the portals' that came of opening or closing */
    uint32_t cell_count;   /* 0 if there are none but the outdoors */
} cell_map;

static inline uint32_t *next_link(const cell_map *map, uint32_t link)
{
    return &map->portals.items[link_portal(link)].next_links[link_end(link)];
}

static inline vec3 side_normal(const scene_cell *cell, int side)
{
    return scale3(cell->normals[side / 2], side % 2 ? -1 : 1);
}

/* How far toward a side a point lies from the centre. */
static inline double cell_offset(const scene_cell *cell, int side, vec3 point)
{
    return dot3(side_normal(cell, side), sub3(point, cell->centre));
}

static inline double least_half(const scene_cell *cell)
{
    return MIN(cell->half[0], MIN(cell->half[1], cell->half[2]));
}

/* How far past `contact` the box of something that stands on a side can come by rounding alone. It is no more than it
 * need be, since a wall may have no thickness. */
static inline double contact_rounding(const scene_cell *cell, vec3 eye)
{
    const vec3 gap = sub3(cell->centre, eye);
    const double size = cell->extent + fabs(gap.v[0]) + fabs(gap.v[1]) + fabs(gap.v[2]);
    return MIN(size * 0x1p-19, least_half(cell) / 4096);
}

static inline cullis_polygon portal_polygon(const scene_portal *portal)
{
    return (cullis_polygon){(const float *)(const void *)portal->corners, portal->corner_count};
}

static inline vec3 portal_corner(const scene_portal *portal, uint32_t corner)
{
    return add3(portal->origin, load3(portal->corners[corner]));
}

/* The box along the axes around one of a cell's ranges, relative to `origin`. */
cullis_box cullis_cell_box(const scene_cell *cell, const double range[6], vec3 origin);

/* Works out the cell's ranges from its portals. */
void cullis_measure_cell(const cell_map *map, uint32_t number);

/* Works out the portal's slab from its cells. */
void cullis_orient_portal(const cell_map *map, scene_portal *portal);

void cullis_release_cell_map(cell_map *map, const cullis_hooks *hooks);

#endif
