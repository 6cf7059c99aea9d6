#include "scene/placing.h"

#include "scene/tree.h"

enum { MOST_BUILT_AT_ONCE = 1 << 16 };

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

/* Objects linked through their places. */
typedef struct object_list {
    uint32_t first, count;
} object_list;

static bool build_list(cullis_scene *scene, uint32_t zone, object_list list, bool joined)
{
    scene_world *world = &scene->world;
    if (!RESERVE_RAW(&scene->hooks, scene->entries, list.count, 0))
        return false;
    box_entry *entry = scene->entries.items;
    for (uint32_t next = list.first; next != NO_PLACE; next = object_at(world, next)->place)
        make_entry(world, next, entry++);
    return cullis_tree_build(world, &scene->hooks, zone, scene->entries.items, list.count, joined);
}

static vec3 centre_of(const scene_world *world, uint32_t index)
{
    return affine_apply(&object_at(world, index)->transform, box_centre(object_bounds(world, index)));
}

/* Deals a list out by a grid, which is made by halving the longest side of the objects' middles again and again. */
static void slice(scene_world *world, uint32_t first, object_list slices[NODE_WIDTH])
{
    cullis_box all = empty_box();
    for (uint32_t next = first; next != NO_PLACE; next = object_at(world, next)->place) {
        const cullis_box point = box_around(centre_of(world, next), (vec3){{0}});
        box_include(&all, point.min, point.max);
    }
    vec3 side = scale3(box_half_size(&all), 2);
    uint32_t counts[3] = {1, 1, 1};
    for (uint32_t count = 1; count < NODE_WIDTH; count *= 2) {
        int longest = side.v[0] >= MAX(side.v[1], side.v[2]) ? 0 : side.v[1] >= side.v[2] ? 1 : 2;
        side.v[longest] /= 2;
        counts[longest] *= 2;
    }
    for (uint32_t i = 0; i < NODE_WIDTH; i++)
        slices[i] = (object_list){NO_PLACE, 0};
    for (uint32_t index, next = first; (index = next) != NO_PLACE;) {
        const vec3 at = sub3(centre_of(world, index), load3(all.min));
        uint32_t which = 0;
        for (int axis = 0; axis < 3; axis++)
            which = which * counts[axis] + (uint32_t)MIN(at.v[axis] / (side.v[axis] + DBL_MIN), counts[axis] - 1);
        next = object_at(world, index)->place;
        object_at(world, index)->place = slices[which].first;
        slices[which] = (object_list){index, slices[which].count + 1};
    }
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

/* A huge tree is built in slices, or its scratch would be the scene's peak of memory. */
static void rebuild(cullis_scene *scene, uint32_t index)
{
    scene_zone *zone = &scene->world.zones.items[index];
    object_list lists[NODE_WIDTH] = {{.count = zone->count + zone->arrival_count}};
    lists[0].first = cullis_tree_dissolve(&scene->world, index, zone->first_arrival);
    bool sliced = lists[0].count > MOST_BUILT_AT_ONCE;
    if (sliced)
        slice(&scene->world, lists[0].first, lists);
    /* Only a root may have an only child. */
    uint32_t built = 0;
    for (uint32_t i = 0; i < NODE_WIDTH; i++)
        built |= (uint32_t)(lists[i].count > (sliced ? 1 : 0) && build_list(scene, index, lists[i], sliced)) << i;
    for (uint32_t i = 0; i < NODE_WIDTH; i++)
        if (lists[i].count && !(built >> i & 1))
            insert_all(scene, &index, lists[i].first);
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
        if (zone->arrival_count > zone->count)
            rebuild(scene, index);
        else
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
