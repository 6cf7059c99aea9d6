#include "base/float_mode.h"
#include "scene/scene.h"

static vec3 region_origin(const cullis_scene *scene, uint32_t region)
{
    return region ? scene->regions.items[region - 1].region.origin : (vec3){{0}};
}

/* False if it has no volume, or is not finite. */
static bool shape_cell(scene_cell *cell, const cullis_cell_desc *desc)
{
    const affine transform = affine_from_matrix(desc->transform);
    const vec3 half = box_half_size(&desc->bounds);
    for (int axis = 0; axis < 3; axis++)
        cell->steps[axis] = load3(transform.columns[axis]);
    cell->centre = affine_apply(&transform, box_centre(&desc->bounds));
    bool solid = invert3(cell->steps, cell->normals) != 0;
    for (int axis = 0; solid && axis < 3; axis++) {
        double scale = length3(cell->normals[axis]);
        cell->normals[axis] = scale3(cell->normals[axis], 1 / scale);
        cell->steps[axis] = scale3(cell->steps[axis], scale);
        cell->half[axis] = half.v[axis] / scale;
        solid = cell->half[axis] > 0;
    }
    return solid && length3(cell->centre) + length3(affine_reach(&transform, half)) <= WORLD_LIMIT;
}

cullis_result cullis_scene_add_cell(cullis_scene *scene, const cullis_cell_desc *desc, cullis_cell_id *cell)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_add_cell(scene, desc, cell));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &scene->hooks;
    cell_editor *editor = &scene->cells;
    scene_cell added = {0};
    if (!desc || !cell)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "desc or cell is null");
    if (check_affine(desc->transform, hooks) != CULLIS_OK ||
        cullis_find_region(scene, desc->region, &added.region) != CULLIS_OK)
        return CULLIS_ERROR_ARGUMENT;
    if (!shape_cell(&added, desc))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "bounds and transform must make a finite box with a volume");
    uint32_t index = id_pool_next(&editor->cell_ids);
    if (index >= CULLIS_MAX_CELLS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "the scene has CULLIS_MAX_CELLS cells");
    if (!id_pool_reserve(&editor->cell_ids, hooks) || !RESERVE(hooks, editor->cells, index + 2))
        return CULLIS_ERROR_MEMORY;

    added.centre = add3(added.centre, region_origin(scene, added.region));
    added.generation = id_pool_take(&editor->cell_ids);
    editor->cells.items[index + 1] = added;
    editor->changed = true;
    *cell = (cullis_cell_id){index, added.generation};
    return CULLIS_OK;
}

static void remove_portal(cell_editor *editor, uint32_t index)
{
    editor->portals.items[index].corner_count = 0;
    id_pool_give_up(&editor->portal_ids, index);
    editor->changed = true;
}

static void remove_cell(cell_editor *editor, uint32_t number)
{
    editor->cells.items[number].generation = 0;
    id_pool_give_up(&editor->cell_ids, number - 1);
    editor->changed = true;
}

static void mend_portals(cell_editor *editor)
{
    for (uint32_t i = 0; i < editor->portal_ids.count; i++) {
        scene_portal *portal = &editor->portals.items[i];
        for (int end = 0; end < 2; end++)
            if (!editor->cells.items[portal->cells[end]].generation)
                portal->cells[end] = OUTDOORS;
        if (portal->corner_count && portal->cells[0] == portal->cells[1])
            remove_portal(editor, i);
    }
}

cullis_result cullis_scene_remove_cell(cullis_scene *scene, cullis_cell_id cell)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_remove_cell(scene, cell));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!id_pool_holds(&scene->cells.cell_ids, cell.index, cell.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "cell is not in this scene");
    remove_cell(&scene->cells, cell.index + 1);
    mend_portals(&scene->cells);
    return CULLIS_OK;
}

void cullis_remove_cells_of(cell_editor *editor, uint32_t region)
{
    bool any = false;
    for (uint32_t number = 1; number <= editor->cell_ids.count; number++) {
        if (editor->cells.items[number].generation && editor->cells.items[number].region == region) {
            remove_cell(editor, number);
            any = true;
        }
    }
    if (any)
        mend_portals(editor);
}

static cullis_result describe_portal(const cullis_scene *scene, const cullis_portal_desc *desc, scene_portal *portal)
{
    const cullis_hooks *hooks = &scene->hooks;
    uint32_t region = 0;
    if (!desc)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "desc is null");
    cullis_result result = cullis_check_polygon(&desc->opening, hooks);
    if (result == CULLIS_OK)
        result = cullis_find_region(scene, desc->region, &region);
    if (result != CULLIS_OK)
        return result;
    *portal = (scene_portal){.origin = region_origin(scene, region),
                             .corner_count = desc->opening.corner_count,
                             .open = !desc->closed,
                             .version = scene->world.commit | !scene->world.commit};
    memcpy(portal->corners, desc->opening.corners, portal->corner_count * sizeof portal->corners[0]);
    for (int end = 0; end < 2; end++) {
        const cullis_cell_id cell = desc->cells[end];
        bool named = cell.index || cell.generation;
        if (named && !id_pool_holds(&scene->cells.cell_ids, cell.index, cell.generation))
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "cells has one that is not in this scene");
        portal->cells[end] = named ? cell.index + 1 : OUTDOORS;
    }
    if (portal->cells[0] == portal->cells[1])
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "cells must differ");
    return CULLIS_OK;
}

cullis_result cullis_scene_add_portal(cullis_scene *scene, const cullis_portal_desc *desc, cullis_portal_id *portal)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_add_portal(scene, desc, portal));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &scene->hooks;
    cell_editor *editor = &scene->cells;
    scene_portal added;
    cullis_result result = describe_portal(scene, desc, &added);
    if (result != CULLIS_OK)
        return result;
    uint32_t index = id_pool_next(&editor->portal_ids);
    if (index >= CULLIS_MAX_PORTALS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "the scene has CULLIS_MAX_PORTALS portals");
    if (!id_pool_reserve(&editor->portal_ids, hooks) || !RESERVE(hooks, editor->portals, index + 1) ||
        !RESERVE(hooks, editor->doors, index + 1))
        return CULLIS_ERROR_MEMORY;

    editor->portals.items[index] = added;
    editor->changed = true;
    uint32_t generation = id_pool_take(&editor->portal_ids);
    if (portal)
        *portal = (cullis_portal_id){index, generation};
    return CULLIS_OK;
}

static cullis_result check_portal(const cullis_scene *scene, cullis_portal_id portal)
{
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!id_pool_holds(&scene->cells.portal_ids, portal.index, portal.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "portal is not in this scene");
    return CULLIS_OK;
}

cullis_result cullis_scene_remove_portal(cullis_scene *scene, cullis_portal_id portal)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_remove_portal(scene, portal));
    cullis_result result = check_portal(scene, portal);
    if (result == CULLIS_OK)
        remove_portal(&scene->cells, portal.index);
    return result;
}

cullis_result cullis_scene_set_portal_open(cullis_scene *scene, cullis_portal_id portal, bool open)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_set_portal_open(scene, portal, open));
    cullis_result result = check_portal(scene, portal);
    if (result != CULLIS_OK)
        return result;
    scene_portal *door = &scene->cells.portals.items[portal.index];
    if (door->open != open && door->version) {
        scene->cells.doors.items[scene->cells.door_count++] = portal.index;
        door->version = 0;
    }
    door->open = open;
    return CULLIS_OK;
}

bool cullis_prepare_cells(cell_editor *editor, const cullis_hooks *hooks)
{
    if (!editor->changed)
        return true;
    cell_map *next = &editor->next;
    uint32_t cell_count = editor->cell_ids.count + 1, portal_count = editor->portal_ids.count;
    if (!RESERVE(hooks, next->cells, cell_count) || !RESERVE(hooks, next->portals, portal_count))
        return false;
    for (uint32_t i = 0; i < cell_count; i++)
        next->cells.items[i] = editor->cells.items[i];
    for (uint32_t i = 0; i < portal_count; i++)
        next->portals.items[i] = editor->portals.items[i];
    return cullis_link_cell_map(next, cell_count, portal_count, hooks);
}

void cullis_commit_cells(cell_editor *editor, cell_map *map, uint32_t commit)
{
    if (editor->changed) {
        const cell_map old = *map;
        *map = editor->next;
        map->door_version = old.door_version;
        editor->next = old;
        editor->changed = false;
    }
    for (; editor->door_count; editor->door_count--) {
        uint32_t index = editor->doors.items[editor->door_count - 1];
        map->portals.items[index].open = editor->portals.items[index].open;
        map->portals.items[index].version = editor->portals.items[index].version = map->door_version = commit;
    }
    id_pool_recycle_all(&editor->cell_ids);
    id_pool_recycle_all(&editor->portal_ids);
}

void cullis_release_cell_editor(cell_editor *editor, const cullis_hooks *hooks)
{
    word_pages_release(&editor->cell_ids.slots, hooks);
    word_pages_release(&editor->portal_ids.slots, hooks);
    RELEASE(hooks, editor->cells);
    RELEASE(hooks, editor->portals);
    RELEASE(hooks, editor->doors);
    cullis_release_cell_map(&editor->next, hooks);
}
