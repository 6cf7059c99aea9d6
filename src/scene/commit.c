/* Turns the edits into the world. All that can fail comes first. */
#include "base/float_mode.h"
#include "scene/placing.h"
#include "scene/tree.h"

enum { ROUND = 16, FRAME_EDITS = 1024 };

static uint32_t pages_in_use(const cullis_scene *scene)
{
    return (scene->object_ids.count + PAGE_OBJECTS - 1) >> PAGE_SHIFT;
}

static bool reserve(cullis_scene *scene)
{
    const cullis_hooks *hooks = &scene->hooks;
    scene_world *world = &scene->world;
    for (uint32_t i = 0; scene->state_count && i < scene->edit_count; i++) {
        const object_edit *edit = &scene->edits.items[i];
        if (edit->kind >= EDIT_FIRST_STATE &&
            !cullis_page_reserve(&world->pages.items[edit->index >> PAGE_SHIFT],
                                 &scene->states.items[edit->kind - EDIT_FIRST_STATE], hooks))
            return false;
    }
    uint32_t region_count = 1 + scene->region_ids.count;
    return RESERVE(hooks, world->pages, pages_in_use(scene)) && RESERVE(hooks, world->regions, region_count) &&
           RESERVE(hooks, world->zones, zone_of(region_count, false)) &&
           change_log_reserve(&world->object_changes, hooks, scene->object_ids.count) &&
           RESERVE_RAW(hooks, world->loose, scene->object_ids.count, world->loose_count) &&
           RESERVE(hooks, world->bucket_sizes, scene->bucket_count) &&
           cullis_reserve_sections(&world->blocks, scene->blocks.edits.items, scene->blocks.edit_count,
                                   scene->blocks.new_sections, hooks) &&
           cullis_reserve_cells(&scene->cells, world, hooks);
}

static void commit_regions(cullis_scene *scene)
{
    scene_world *world = &scene->world;
    world->region_count = 1 + scene->region_ids.count;
    for (uint32_t region; (region = scene->first_touched_region);) {
        region_slot *slot = &scene->regions.items[region - 1];
        scene->first_touched_region = slot->next_touched;
        world->regions.items[region] = slot->region;
        if (slot->unloaded)
            cullis_vacate_region(world, region);
        slot->unloaded = slot->touched = false;
    }
    id_pool_recycle_all(&scene->region_ids);
}

/* `change` is 1 or -1. */
static void count_object(scene_world *world, const scene_object *object, int64_t change)
{
    if (!(object->flags & OBJECT_EXISTS))
        return;
    uint32_t step = (uint32_t)change, triangles = object->mesh ? object->mesh->triangle_count : 0;
    world->object_count += step;
    world->ruled_count += object->flags & OBJECT_RULED ? step : 0;
    world->occluder_count += object_occludes(object) ? step : 0;
    world->unmeasured_count += triangles ? 0 : step;
    world->triangle_count += (uint64_t)(change * triangles);
    if (object->flags & CULLIS_OBJECT_BLENDED)
        world->blended_count += step;
    else
        world->bucket_sizes.items[object->bucket] += step;
}

static void settle(cullis_scene *scene, uint32_t index, bool moved)
{
    scene_object *object = object_at(&scene->world, index);
    object->flags &= (uint16_t)~OBJECT_MIRRORED;
    if (affine_determinant(&object->transform) < 0)
        object->flags |= OBJECT_MIRRORED;
    note_change(&scene->world.object_changes, index, scene->world.commit);
    cullis_place_object(scene, index, moved);
}

/* False if it changes nothing. */
static bool apply_edit(cullis_scene *scene, const object_edit *edit)
{
    scene_world *world = &scene->world;
    scene_object *object = object_at(world, edit->index);
    bool exists = object->flags & OBJECT_EXISTS;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal values with other bits only cost an update */
    bool moves = exists && memcmp(&object->transform, &edit->transform, sizeof edit->transform) != 0;
    if (edit->kind == EDIT_MOVES && !moves)
        return false;
    if (object->flags & OBJECT_LOOSE)
        cullis_remove_loose(world, object);
    uint32_t place = exists ? object->place : NO_PLACE, moving = moves ? OBJECT_MOVING : object->flags & OBJECT_MOVING;
    if (edit->kind != EDIT_MOVES) {
        count_object(world, object, -1);
        cullis_page_store(&world->pages.items[edit->index >> PAGE_SHIFT], edit->index,
                          edit->kind == EDIT_REMOVES ? &(object_state){0}
                                                     : &scene->states.items[edit->kind - EDIT_FIRST_STATE]);
        count_object(world, object, 1);
    }
    object->place = place;
    if (edit->kind != EDIT_REMOVES) {
        object->transform = edit->transform;
        object->flags |= (uint16_t)moving;
    }
    if (place != NO_PLACE) {
        PREFETCH(&node_at(world, place / NODE_WIDTH)->zone);
        PREFETCH(node_at(world, place / NODE_WIDTH)->quad_area);
    }
    return true;
}

/* A round's objects are all written before any is placed, so that the waits for memory overlap. */
static void apply_edits(cullis_scene *scene)
{
    const scene_world *world = &scene->world;
    const object_edit *edits = scene->edits.items;
    for (uint32_t first = 0; first < scene->edit_count; first += ROUND) {
        uint32_t changed = 0;
        for (uint32_t i = 0; i < MIN(scene->edit_count - first, ROUND); i++)
            changed |= (uint32_t)apply_edit(scene, &edits[first + i]) << i;
        FOR_EACH_BIT (i, changed) {
            uint32_t coming = edits[MIN(first + i + ROUND, scene->edit_count - 1)].index;
            PREFETCH(object_at(world, coming));
            settle(scene, edits[first + i].index, edits[first + i].kind == EDIT_MOVES);
            PREFETCH(paged_word(&world->object_changes.levels[0], coming));
        }
    }
    scene->edit_count = scene->state_count = 0;
}

static void publish_new_pages(cullis_scene *scene)
{
    scene_world *world = &scene->world;
    uint32_t first = world->page_count << PAGE_SHIFT;
    for (object_page *page = scene->new_pages.items; world->page_count < pages_in_use(scene); page++) {
        world->pages.items[world->page_count++] = *page;
        *page = (object_page){0};
    }
    for (uint32_t index = first; index < scene->object_ids.count; index++) {
        object_at(world, index)->place = NO_PLACE;
        count_object(world, object_at(world, index), 1);
        settle(scene, index, false);
    }
}

/* Scratch of a load's size is too much to hold on to. A frame's worth is kept, so that frames do not allocate. */
#define TRIM(hooks, array, kept)                                                                                       \
    do {                                                                                                               \
        if ((array).capacity > (kept)) {                                                                               \
            RELEASE(hooks, array);                                                                                     \
            memset(&(array), 0, sizeof(array));                                                                        \
        }                                                                                                              \
    } while (0)

static void end_load(cullis_scene *scene)
{
    uint32_t count = scene->world.index_count;
    uint32_t few = MIN(count, FRAME_EDITS);
    TRIM(&scene->hooks, scene->entries, count / 16 + 4096);
    TRIM(&scene->hooks, scene->blocks.edits, 4096);
    TRIM(&scene->hooks, scene->states, count / 32 + 4096);
    /* So that objects can start to change without a frame having to allocate. It does no harm if that fails. */
    (void)((!scene->blocks.material_count || RESERVE(&scene->hooks, scene->blocks.edits, FRAME_EDITS)) &&
           RESERVE(&scene->hooks, scene->edits, few) && RESERVE(&scene->hooks, scene->states, few) &&
           RESERVE_RAW(&scene->hooks, scene->entries, count / 32 + few, 0) &&
           cullis_tree_reserve(&scene->world, &scene->hooks, count / 256 + PAGE_NODES));
}

cullis_result cullis_scene_commit(cullis_scene *scene)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_commit(scene));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!reserve(scene))
        return CULLIS_ERROR_MEMORY;

    scene_world *world = &scene->world;
    bool grows = scene->object_ids.count > world->index_count;
    world->commit = world->commit == UINT32_MAX ? 1 : world->commit + 1;
    world->index_count = scene->object_ids.count;
    world->mesh_count = scene->mesh_ids.count;
    world->bucket_count = scene->bucket_count;
    world->group_count = scene->group_count;
    world->has_lods = scene->has_lods;
    commit_regions(scene);
    cullis_commit_cells(&scene->cells, world, &scene->hooks);
    apply_edits(scene);
    publish_new_pages(scene);
    cullis_finish_placing(scene);
    cullis_edit_grid(&world->blocks, scene->blocks.edits.items, scene->blocks.edit_count, &scene->hooks);
    scene->blocks.edit_count = scene->blocks.new_sections = 0;
    id_pool_recycle_all(&scene->object_ids);
    cullis_free_removed_meshes(scene);
    if (grows)
        end_load(scene);
    return CULLIS_OK;
}
