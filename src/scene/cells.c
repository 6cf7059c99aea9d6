#include "base/float_mode.h"
#include "scene/scene.h"
#include "scene/tree.h"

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
    cell->extent = length3(cell->centre) + length3(affine_reach(&transform, half));
    return solid && cell->extent <= WORLD_LIMIT;
}

static void touch_cell(cell_editor *editor, uint32_t number)
{
    cell_note *note = &editor->cell_notes.items[number];
    if (note->touched)
        return;
    note->touched = true;
    note->next_touched = editor->first_touched_cell;
    editor->first_touched_cell = number + 1;
    editor->touched_cell_count++;
}

static void touch_portal(cell_editor *editor, uint32_t index)
{
    portal_note *note = &editor->portal_notes.items[index];
    if (note->touched)
        return;
    note->touched = true;
    note->next_touched = editor->first_touched_portal;
    editor->first_touched_portal = index + 1;
}

static uint32_t *previous_link(const cell_editor *editor, uint32_t link)
{
    return &editor->portal_notes.items[link_portal(link)].previous_links[link_end(link)];
}

static void attach(cell_editor *editor, uint32_t link, uint32_t number)
{
    uint32_t *first = &editor->draft.cells.items[number].first_link;
    editor->draft.portals.items[link_portal(link)].cells[link_end(link)] = number;
    *next_link(&editor->draft, link) = *first;
    *previous_link(editor, link) = NO_LINK;
    if (*first != NO_LINK)
        *previous_link(editor, *first) = link;
    *first = link;
    touch_cell(editor, number);
    touch_portal(editor, link_portal(link));
}

static void detach(cell_editor *editor, uint32_t link)
{
    const uint32_t number = editor->draft.portals.items[link_portal(link)].cells[link_end(link)];
    const uint32_t previous = *previous_link(editor, link), next = *next_link(&editor->draft, link);
    if (next != NO_LINK)
        *previous_link(editor, next) = previous;
    if (previous == NO_LINK) {
        editor->draft.cells.items[number].first_link = next;
    } else {
        *next_link(&editor->draft, previous) = next;
        touch_portal(editor, link_portal(previous));
    }
    touch_cell(editor, number);
    touch_portal(editor, link_portal(link));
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
    if (!id_pool_reserve(&editor->cell_ids, hooks) || !RESERVE(hooks, editor->draft.cells, index + 2) ||
        !RESERVE(hooks, editor->cell_notes, index + 2) || !RESERVE(hooks, editor->first_in_region, added.region + 1))
        return CULLIS_ERROR_MEMORY;

    added.centre = add3(added.centre, region_origin(scene, added.region));
    added.generation = id_pool_take(&editor->cell_ids);
    editor->draft.cells.items[index + 1] = added;
    uint32_t *first = &editor->first_in_region.items[added.region];
    editor->cell_notes.items[index + 1] = (cell_note){.next_in_region = *first};
    editor->cell_notes.items[*first].previous_in_region = index + 1;
    *first = index + 1;
    touch_cell(editor, index + 1);
    *cell = (cullis_cell_id){index, added.generation};
    return CULLIS_OK;
}

static void remove_portal(cell_editor *editor, uint32_t index)
{
    for (uint32_t end = 0; end < 2; end++)
        detach(editor, link_to(index, end));
    editor->draft.portals.items[index].corner_count = 0;
    id_pool_give_up(&editor->portal_ids, index);
}

static void remove_cell(cell_editor *editor, uint32_t number)
{
    scene_cell *cell = &editor->draft.cells.items[number];
    for (uint32_t link; (link = cell->first_link) != NO_LINK;) {
        const uint32_t neighbour = editor->draft.portals.items[link_portal(link)].cells[!link_end(link)];
        touch_cell(editor, neighbour);
        if (neighbour == OUTDOORS) {
            remove_portal(editor, link_portal(link));
        } else {
            detach(editor, link);
            attach(editor, link, OUTDOORS);
        }
    }
    cell_note *notes = editor->cell_notes.items;
    const uint32_t previous = notes[number].previous_in_region, next = notes[number].next_in_region;
    *(previous ? &notes[previous].next_in_region : &editor->first_in_region.items[cell->region]) = next;
    notes[next].previous_in_region = previous;
    cell->generation = 0;
    touch_cell(editor, number);
    id_pool_give_up(&editor->cell_ids, number - 1);
}

cullis_result cullis_scene_remove_cell(cullis_scene *scene, cullis_cell_id cell)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_remove_cell(scene, cell));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!id_pool_holds(&scene->cells.cell_ids, cell.index, cell.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "cell is not in this scene");
    remove_cell(&scene->cells, cell.index + 1);
    return CULLIS_OK;
}

void cullis_remove_cells_of(cell_editor *editor, uint32_t region)
{
    while (region < editor->first_in_region.capacity && editor->first_in_region.items[region])
        remove_cell(editor, editor->first_in_region.items[region]);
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
    if (!id_pool_reserve(&editor->portal_ids, hooks) ||
        !RESERVE_RAW(hooks, editor->draft.portals, index + 1, editor->portal_ids.count) ||
        !RESERVE(hooks, editor->portal_notes, index + 1))
        return CULLIS_ERROR_MEMORY;

    editor->draft.portals.items[index] = added;
    for (uint32_t end = 0; end < 2; end++)
        attach(editor, link_to(index, end), added.cells[end]);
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
    scene_portal *door = &scene->cells.draft.portals.items[portal.index];
    if (door->open != open) {
        scene->cells.portal_notes.items[portal.index].swung = true;
        touch_portal(&scene->cells, portal.index);
    }
    door->open = open;
    return CULLIS_OK;
}

bool cullis_reserve_cells(const cell_editor *editor, scene_world *world, const cullis_hooks *hooks)
{
    const uint32_t nodes = cullis_tree_nodes_to_insert(editor->touched_cell_count, editor->cell_ids.count);
    cell_map *map = &world->cells; /* it grows only when the draft has */
    return !nodes || (RESERVE(hooks, map->cells, editor->draft.cells.capacity) &&
                      RESERVE_RAW(hooks, map->portals, editor->draft.portals.capacity, map->portal_count) &&
                      cullis_tree_reserve(world, hooks, nodes));
}

static void commit_portal(cell_editor *editor, uint32_t index, scene_world *world)
{
    scene_portal *portal = &editor->draft.portals.items[index];
    portal_note *note = &editor->portal_notes.items[index];
    if (note->swung)
        portal->version = world->cells.door_version = world->commit;
    if (portal->corner_count)
        cullis_orient_portal(&editor->draft, portal);
    world->cells.portals.items[index] = *portal;
    note->touched = note->swung = false;
}

static void commit_cell(cell_editor *editor, uint32_t number, scene_world *world, const cullis_hooks *hooks)
{
    scene_cell *cell = &world->cells.cells.items[number];
    editor->cell_notes.items[number].touched = false;
    if (cell->generation)
        cullis_tree_remove(world, cell->place);
    if (editor->draft.cells.items[number].generation)
        cullis_measure_cell(&editor->draft, number);
    *cell = editor->draft.cells.items[number];
    if (!cell->generation)
        return;
    const box_entry entry = {cullis_cell_box(cell, cell->outer, (vec3){{0}}), 0, number};
    (void)cullis_tree_insert(world, hooks, CELL_ZONE, &entry, false); /* its nodes are reserved */
}

void cullis_commit_cells(cell_editor *editor, scene_world *world, const cullis_hooks *hooks)
{
    for (uint32_t next = editor->first_touched_portal; next; next = editor->portal_notes.items[next - 1].next_touched)
        commit_portal(editor, next - 1, world);
    for (uint32_t next = editor->first_touched_cell; next; next = editor->cell_notes.items[next - 1].next_touched)
        commit_cell(editor, next - 1, world, hooks);
    editor->first_touched_portal = editor->first_touched_cell = editor->touched_cell_count = 0;
    world->cells.portal_count = editor->portal_ids.count;
    world->cells.cell_count = has_tree(world, CELL_ZONE) ? editor->cell_ids.count + 1 : 0;
    id_pool_recycle_all(&editor->cell_ids);
    id_pool_recycle_all(&editor->portal_ids);
}

void cullis_release_cell_editor(cell_editor *editor, const cullis_hooks *hooks)
{
    word_pages_release(&editor->cell_ids.slots, hooks);
    word_pages_release(&editor->portal_ids.slots, hooks);
    cullis_release_cell_map(&editor->draft, hooks);
    RELEASE(hooks, editor->cell_notes);
    RELEASE(hooks, editor->portal_notes);
    RELEASE(hooks, editor->first_in_region);
}
