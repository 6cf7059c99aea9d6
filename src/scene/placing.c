#include "scene/placing.h"

#include "scene/tree.h"

#define ENTRY_ROUNDING 0x1p-20f /* of the size of the terms: twice what the roundings of a box can come to */

/* False if the object's box is not finite. Commits spend most of their time here, so it is in floats, with rows of four
 * that a compiler makes vectors of. */
ALWAYS_INLINE bool make_entry(const scene_world *world, uint32_t index, box_entry *entry)
{
    const scene_object *object = object_at(world, index);
    const cullis_box *bounds = object_bounds(world, index);
    const float *shift = object->transform.columns[3];
    float centre[4] = {shift[0], shift[1], shift[2], 0}, half[4] = {0}, size[4], low[4], high[4];
    for (int axis = 0; axis < 4; axis++)
        size[axis] = fabsf(centre[axis]);
    REPEAT (column, 3) {
        float middle = 0.5f * bounds->min[column] + 0.5f * bounds->max[column], reach = bounds->max[column] - middle;
        float direction[4]; /* the fourth is the next column's first, and is not used */
        memcpy(direction, (const char *)&object->transform + (size_t)column * sizeof(float[3]), sizeof direction);
        for (int axis = 0; axis < 4; axis++) {
            centre[axis] += direction[axis] * middle;
            half[axis] += fabsf(direction[axis]) * reach;
            size[axis] += fabsf(direction[axis]) * (fabsf(middle) + reach);
        }
    }
    for (int axis = 0; axis < 4; axis++) {
        half[axis] += size[axis] * ENTRY_ROUNDING;
        low[axis] = centre[axis] - half[axis];
        high[axis] = centre[axis] + half[axis];
    }
    memcpy(entry->box.min, low, sizeof entry->box.min);
    memcpy(entry->box.max, high, sizeof entry->box.max);
    float area = object_occludes(object) ? affine_area_scale(&object->transform) * object->mesh->quad_area : 0;
    entry->quad_area = MIN(area, FLT_MAX);
    entry->child = index;
    return size[0] <= (float)WORLD_LIMIT && size[1] <= (float)WORLD_LIMIT && size[2] <= (float)WORLD_LIMIT;
}

static void add_loose(scene_world *world, uint32_t index)
{
    object_at(world, index)->flags |= OBJECT_LOOSE;
    object_at(world, index)->place = world->loose_count;
    world->loose.items[world->loose_count++] = index;
}

void cullis_remove_loose(scene_world *world, scene_object *object)
{
    uint32_t last = world->loose.items[--world->loose_count];
    world->loose.items[object->place] = last;
    object_at(world, last)->place = object->place;
    object->flags &= (uint16_t)~OBJECT_LOOSE;
    object->place = NO_PLACE;
}

static scene_zone *dirty_zone(cullis_scene *scene, uint32_t index)
{
    scene_zone *zone = &scene->world.zones.items[index];
    if (!zone->dirty) {
        zone->dirty = true;
        zone->next_dirty = scene->first_dirty_zone;
        zone->first_arrival = NO_PLACE;
        zone->arrival_count = 0;
        scene->first_dirty_zone = index;
    }
    return zone;
}

void cullis_vacate_region(scene_world *world, uint32_t region)
{
    uint32_t next = cullis_tree_dissolve(world, zone_of(region, false), NO_PLACE);
    for (next = cullis_tree_dissolve(world, zone_of(region, true), next); next != NO_PLACE;) {
        scene_object *object = object_at(world, next);
        next = object->place;
        object->place = NO_PLACE;
    }
}

void cullis_place_object(cullis_scene *scene, uint32_t index, bool moved)
{
    scene_world *world = &scene->world;
    scene_object *object = object_at(world, index);
    box_entry entry;
    bool bounded = object_is_shown(object) && make_entry(world, index, &entry);
    uint32_t zone = zone_of(object_trait(world, index, TRAIT_REGION), object->flags & OBJECT_MOVING);
    zone = object->flags & OBJECT_CHUNK ? CHUNK_ZONE : zone;
    if (object->place != NO_PLACE) {
        uint32_t old_zone = node_at(world, object->place / NODE_WIDTH)->zone;
        dirty_zone(scene, old_zone);
        if (bounded && zone == old_zone && cullis_tree_update(world, object->place, &entry)) {
            if (!moved)
                cullis_tree_widen(world, object->place);
            return;
        }
        cullis_tree_remove(world, object->place);
        object->place = NO_PLACE;
    }
    if (bounded) {
        scene_zone *home = dirty_zone(scene, zone);
        *(home->arrival_count++ ? &object_at(world, home->last_arrival)->place : &home->first_arrival) = index;
        home->last_arrival = index;
    } else if (object_is_shown(object)) {
        add_loose(world, index);
    }
}

/* If it fails, the zone's objects may have joined the arrivals. */
static bool rebuild(cullis_scene *scene, uint32_t index)
{
    scene_world *world = &scene->world;
    scene_zone *zone = &world->zones.items[index];
    uint32_t count = zone->count + zone->arrival_count;
    if (!RESERVE_RAW(&scene->hooks, scene->entries, count, 0))
        return false;
    zone->first_arrival = cullis_tree_dissolve(world, index, zone->first_arrival);
    box_entry *entry = scene->entries.items;
    for (uint32_t next = zone->first_arrival; next != NO_PLACE; next = object_at(world, next)->place)
        make_entry(world, next, entry++);
    return cullis_tree_build(world, &scene->hooks, index, scene->entries.items, count);
}

/* With a null `zone`, they all stay loose. */
static void insert_all(cullis_scene *scene, const uint32_t *zone, uint32_t next)
{
    scene_world *world = &scene->world;
    for (uint32_t index; (index = next) != NO_PLACE;) {
        const scene_object *object = object_at(world, index);
        next = object->place;
        box_entry entry;
        if (zone && make_entry(world, index, &entry) &&
            cullis_tree_insert(world, &scene->hooks, *zone, &entry, object->flags & OBJECT_MOVING)) {
            cullis_tree_widen(world, object->place);
        } else {
            add_loose(world, index);
            scene->has_strays = true;
        }
    }
}

/* Brings the zone's entry in the top tree up to date. False if memory ran out. */
static bool attach(cullis_scene *scene, scene_zone *zone)
{
    scene_world *world = &scene->world;
    box_entry entry = cullis_summarise_node(&world->nodes, zone->root);
    vec3 origin = world->regions.items[node_region(node_at(world, zone->root))].origin;
    entry.box = box_around(add3(origin, box_centre(&entry.box)), box_half_size(&entry.box));
    if (zone->place && !cullis_tree_update(world, zone->place - 1, &entry)) {
        cullis_tree_remove(world, zone->place - 1);
        zone->place = 0;
    }
    if (!zone->place && !cullis_tree_insert(world, &scene->hooks, TOP_ZONE, &entry, false))
        return false;
    cullis_tree_widen(world, zone->place - 1);
    return true;
}

static void retry_strays(cullis_scene *scene)
{
    scene_world *world = &scene->world;
    scene->has_strays = false;
    for (uint32_t i = world->loose_count; i--;) {
        uint32_t index = world->loose.items[i];
        cullis_remove_loose(world, object_at(world, index));
        cullis_place_object(scene, index, false);
    }
}

static void settle_zones(cullis_scene *scene)
{
    for (uint32_t index; (index = scene->first_dirty_zone);) {
        scene_zone *zone = &scene->world.zones.items[index];
        scene->first_dirty_zone = zone->next_dirty;
        zone->dirty = false;
        if (zone->arrival_count <= zone->count || !rebuild(scene, index))
            insert_all(scene, &index, zone->first_arrival);
        if (zone->count && index != CHUNK_ZONE && !attach(scene, zone))
            insert_all(scene, NULL, cullis_tree_dissolve(&scene->world, index, NO_PLACE));
    }
}

void cullis_finish_placing(cullis_scene *scene)
{
    settle_zones(scene);
    if (scene->has_strays) {
        retry_strays(scene);
        settle_zones(scene);
    }
}
