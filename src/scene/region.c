/* Edits to regions. */
#include "base/float_mode.h"
#include "scene/scene.h"

cullis_result cullis_find_region(const cullis_scene *scene, cullis_region_id id, uint32_t *region)
{
    bool named = id.index || id.generation;
    *region = named ? id.index + 1 : 0;
    if (named && !id_pool_holds(&scene->region_ids, id.index, id.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "region is not in this scene");
    return CULLIS_OK;
}

static void touch_region(cullis_scene *scene, uint32_t index)
{
    region_slot *slot = &scene->regions.items[index];
    if (slot->touched)
        return;
    slot->touched = true;
    slot->next_touched = scene->first_touched_region;
    scene->first_touched_region = index + 1;
}

cullis_result cullis_scene_add_region(cullis_scene *scene, const cullis_region_desc *desc, cullis_region_id *region)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_add_region(scene, desc, region));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &scene->hooks;
    if (!desc || !region)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "desc or region is null");
    scene_region added = {.has_bounds = desc->bounds};
    for (int axis = 0; axis < 3; axis++)
        added.origin.v[axis] = desc->origin[axis] - scene->world.origin[axis];
    if (!(length3(added.origin) <= WORLD_LIMIT))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "origin is not within 1e18 units of the scene's");
    if (desc->bounds && !box_is_sound(desc->bounds))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "bounds is not finite, or bounds.min is above bounds.max");
    uint32_t index = id_pool_next(&scene->region_ids);
    if (index >= CULLIS_MAX_REGIONS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "the scene has CULLIS_MAX_REGIONS regions");
    if (!id_pool_reserve(&scene->region_ids, hooks) || !RESERVE(hooks, scene->regions, index + 1))
        return CULLIS_ERROR_MEMORY;

    if (desc->bounds)
        added.bounds = *desc->bounds;
    added.generation = id_pool_take(&scene->region_ids);
    scene->regions.items[index] = (region_slot){.region = added};
    touch_region(scene, index);
    *region = (cullis_region_id){index, added.generation};
    return CULLIS_OK;
}

cullis_result cullis_scene_unload_region(cullis_scene *scene, cullis_region_id region)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_unload_region(scene, region));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!id_pool_holds(&scene->region_ids, region.index, region.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "region is not in this scene");
    if (!cullis_remove_objects_of(scene, region.index + 1))
        return CULLIS_ERROR_MEMORY;
    cullis_remove_cells_of(&scene->cells, region.index + 1);
    scene->regions.items[region.index].unloaded = true;
    touch_region(scene, region.index);
    return CULLIS_OK;
}

cullis_result cullis_scene_remove_region(cullis_scene *scene, cullis_region_id region)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_remove_region(scene, region));
    cullis_result result = cullis_scene_unload_region(scene, region);
    if (result == CULLIS_OK) {
        scene->regions.items[region.index].region.generation = 0;
        id_pool_give_up(&scene->region_ids, region.index);
    }
    return result;
}
