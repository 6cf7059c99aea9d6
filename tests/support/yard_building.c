#include "support/yard_building.h"

static uint32_t add(const building *house, matrix transform)
{
    return yard_add((cullis_object_desc){.mesh = house->block, .transform = transform.m, .region = house->region});
}

static void move(const building *house UNUSED, uint32_t object, matrix transform)
{
    yard_move(object, transform);
}

static void show(const building *house, uint32_t object, matrix transform, bool shown)
{
    yard_change(object, (cullis_object_desc){.mesh = house->block,
                                             .transform = transform.m,
                                             .region = house->region,
                                             .flags = shown ? 0 : CULLIS_OBJECT_DISABLED});
}

void begin_building(building *house)
{
    static const building_crew crew = {add, move, show};
    house->crew = &crew;
    house->scene = yard.scene;
    house->block = yard_add_block_mesh(true);
    memcpy(house->origin, yard.origin, sizeof house->origin);
    house->doorway_count = 0;
    memset(house->cells, 0, sizeof house->cells);
}

void random_building(uint32_t *dice, building *house)
{
    yard_reset(NULL);
    *house = (building){.transform = one_in(dice, 2) ? translation(0, 0, 0) : random_site(dice)};
    if (one_in(dice, 2))
        yard.origin[0] = 2e7;
    house->region = yard_add_region(0, 0, 0);
    begin_building(house);
    build_at_random(dice, house);
}
