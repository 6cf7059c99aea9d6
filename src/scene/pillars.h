/* Sections stand in pillars of 64, each with a bit in the pillar's masks, so that a cull can take them all at once. One
 * that is not loaded has 0 in every mask, which makes it open. */
#ifndef CULLIS_SCENE_PILLARS_H
#define CULLIS_SCENE_PILLARS_H

#include "base/grid_table.h"
#include "scene/section.h"

#define NO_PILLAR NOT_IN_GRID

enum { PILLAR_HEIGHT = 64, FACE_PAIRS = FACE_COUNT * (FACE_COUNT - 1) / 2 };

typedef struct grid_pillar {
    grid_point at;
    uint32_t neighbours[FACE_COUNT];
    bool leaky;     /* it has any leaks */
    uint64_t shown; /* those with something to draw and no margin */
    uint64_t walled, loaded;
    uint64_t parted[FACE_PAIRS]; /* no open space joins the two faces */
    uint32_t sections[PILLAR_HEIGHT];
    uint64_t leaks[FACE_COUNT];  /* through that face a ray can get into solid blocks without meeting a mesh */
    uint32_t places[FACE_COUNT]; /* 1 + its index in each list of borders, or 0. The first links the free ones */
} grid_pillar;

typedef struct border_pillar {
    uint32_t pillar;
    int32_t coordinate; /* along the face's axis, toward the face */
} border_pillar;

/* The pillars with no neighbour at one face. */
typedef struct border_list {
    ARRAY(border_pillar) entries;
    uint32_t count;
    int32_t least; /* no coordinate is below it */
} border_list;

/* Empty when zeroed. */
typedef struct pillar_map {
    grid_table table;
    ARRAY(grid_pillar) pillars;
    uint32_t count, first_free; /* the second counts from 1 */
    border_list borders[FACE_COUNT];
} pillar_map;

/* For two faces that differ. */
static inline int face_pair(int a, int b)
{
    int low = a < b ? a : b, high = a + b - low;
    return high * (high - 1) / 2 + low;
}

/* Height 0 is in the middle of a pillar, since most worlds lie around it. */
static inline grid_point pillar_holding(grid_point section)
{
    section.v[1] = floor_divide(section.v[1] + PILLAR_HEIGHT / 2, PILLAR_HEIGHT);
    return section;
}

static inline uint32_t storey_of(grid_point section)
{
    return (uint32_t)(section.v[1] + PILLAR_HEIGHT / 2) % PILLAR_HEIGHT;
}

static inline void set_storey(uint64_t *mask, uint32_t storey, bool set)
{
    *mask = (*mask & ~((uint64_t)1 << storey)) | (uint64_t)set << storey;
}

/* Null if there is none. */
static inline grid_pillar *find_pillar(const pillar_map *map, grid_point section)
{
    uint32_t number = cullis_grid_find(&map->table, pillar_holding(section));
    return number == NO_PILLAR ? NULL : &map->pillars.items[number];
}

/* NOT_IN_GRID if it is not loaded. */
static inline uint32_t find_section(const pillar_map *map, grid_point section)
{
    const grid_pillar *pillar = find_pillar(map, section);
    return pillar && pillar->loaded >> storey_of(section) & 1 ? pillar->sections[storey_of(section)] : NOT_IN_GRID;
}

/* Makes sure that the section has a pillar. An empty one changes no cull. False if memory ran out. */
bool cullis_raise_pillar(pillar_map *map, grid_point section, const cullis_hooks *hooks);

/* Removes the section's pillar, if it has one with nothing loaded. */
void cullis_prune_pillar(pillar_map *map, grid_point section);

/* `exits` is as cullis_join_faces gives it. */
void cullis_set_exits(grid_pillar *pillar, uint32_t storey, uint64_t exits);

/* `faces` is a bit for each. */
void cullis_set_leaks(grid_pillar *pillar, uint32_t storey, uint32_t faces);

void cullis_release_pillars(pillar_map *map, const cullis_hooks *hooks);

#endif
