#include "scene/pillars.h"

#include "base/maths.h"

/* Also keeps the face's list of borders. */
static void set_neighbour(pillar_map *map, uint32_t number, int face, uint32_t neighbour, bool on_border)
{
    grid_pillar *pillar = &map->pillars.items[number];
    border_list *list = &map->borders[face];
    pillar->neighbours[face] = neighbour;
    if (on_border) {
        int32_t coordinate = pillar->at.v[face / 2] * (face % 2 ? 1 : -1);
        list->least = list->count ? MIN(list->least, coordinate) : coordinate;
        list->entries.items[list->count] = (border_pillar){number, coordinate};
        pillar->places[face] = ++list->count;
    } else if (pillar->places[face]) {
        const border_pillar last = list->entries.items[pillar->places[face] - 1] = list->entries.items[--list->count];
        map->pillars.items[last.pillar].places[face] = pillar->places[face];
        pillar->places[face] = 0;
    }
}

bool cullis_raise_pillar(pillar_map *map, grid_point section, const cullis_hooks *hooks)
{
    if (find_pillar(map, section))
        return true;
    uint32_t number = map->first_free ? map->first_free - 1 : map->count, count = MAX(map->count, number + 1);
    bool ready = cullis_grid_reserve(&map->table, hooks, count) && RESERVE_RAW(hooks, map->pillars, count, map->count);
    for (border_list *list = map->borders; list < map->borders + FACE_COUNT; list++)
        ready = ready && RESERVE_RAW(hooks, list->entries, count, list->count);
    if (!ready)
        return false;

    grid_pillar *pillar = &map->pillars.items[number];
    map->first_free = map->first_free ? pillar->places[0] : 0;
    map->count = count;
    *pillar = (grid_pillar){.at = pillar_holding(section)};
    cullis_grid_insert(&map->table, pillar->at, number);
    for (int face = 0; face < FACE_COUNT; face++) {
        uint32_t other = cullis_grid_find(&map->table, step_across(pillar->at, face));
        set_neighbour(map, number, face, other, other == NO_PILLAR);
        if (other != NO_PILLAR)
            set_neighbour(map, other, face ^ 1, number, false);
    }
    return true;
}

void cullis_prune_pillar(pillar_map *map, grid_point section)
{
    grid_pillar *pillar = find_pillar(map, section);
    if (!pillar || pillar->loaded)
        return;
    uint32_t number = (uint32_t)(pillar - map->pillars.items);
    for (int face = 0; face < FACE_COUNT; face++) {
        if (pillar->neighbours[face] != NO_PILLAR)
            set_neighbour(map, pillar->neighbours[face], face ^ 1, NO_PILLAR, true);
        set_neighbour(map, number, face, NO_PILLAR, false);
    }
    cullis_grid_remove(&map->table, pillar->at);
    pillar->places[0] = map->first_free;
    map->first_free = number + 1;
}

void cullis_set_exits(grid_pillar *pillar, uint32_t storey, uint64_t exits)
{
    for (int a = 0; a < FACE_COUNT; a++)
        for (int b = 0; b < a; b++)
            set_storey(&pillar->parted[face_pair(a, b)], storey, !(exits >> (FACE_COUNT * a + b) & 1));
}

void cullis_set_leaks(grid_pillar *pillar, uint32_t storey, uint32_t faces)
{
    pillar->leaky = false;
    for (int face = 0; face < FACE_COUNT; face++) {
        set_storey(&pillar->leaks[face], storey, faces >> face & 1);
        pillar->leaky |= pillar->leaks[face] != 0;
    }
}

void cullis_release_pillars(pillar_map *map, const cullis_hooks *hooks)
{
    RELEASE(hooks, map->table.slots);
    RELEASE(hooks, map->pillars);
    for (int face = 0; face < FACE_COUNT; face++)
        RELEASE(hooks, map->borders[face].entries);
}
