/* The scene's life, and the commit that turns edits into the world. */
#include "scene/scene.h"

#include "scene/tree.h"

cullis_result cullis_scene_create(const cullis_scene_desc *desc, cullis_scene **scene)
{
    const cullis_scene_desc chosen = desc ? *desc : (cullis_scene_desc){0};
    cullis_result result = cullis_check_hooks(&chosen.hooks);
    if (result != CULLIS_OK)
        return result;
    if (!scene)
        return cullis_fail(&chosen.hooks, CULLIS_ERROR_ARGUMENT, "scene is null");
    if (!isfinite(chosen.origin[0] + chosen.origin[1] + chosen.origin[2]))
        return cullis_fail(&chosen.hooks, CULLIS_ERROR_ARGUMENT, "origin is not finite");
    cullis_scene *created = cullis_allocate(&chosen.hooks, 1, sizeof *created);
    if (!created)
        return CULLIS_ERROR_MEMORY;
    *created = (cullis_scene){.hooks = chosen.hooks};
    memcpy(created->world.origin, chosen.origin, sizeof chosen.origin);
    id_pool_init(&created->mesh_ids);
    id_pool_init(&created->object_ids);
    *scene = created;
    return CULLIS_OK;
}

void cullis_scene_destroy(cullis_scene *scene)
{
    if (!scene)
        return;
    const cullis_hooks hooks = scene->hooks;
    cullis_free_meshes(scene);
    RELEASE(&hooks, scene->object_ids.slots);
    RELEASE(&hooks, scene->edit_of);
    RELEASE(&hooks, scene->edits);
    RELEASE(&hooks, scene->world.objects);
    RELEASE(&hooks, scene->world.tree.nodes);
    RELEASE(&hooks, scene->world.loose);
    RELEASE(&hooks, scene->world.bucket_sizes);
    RELEASE(&hooks, scene->world.groups);
    change_log_release(&scene->world.object_changes, &hooks);
    change_log_release(&scene->world.node_changes, &hooks);
    cullis_free(&hooks, scene, 1, sizeof *scene);
}

static bool is_in_tree(const scene_object *object)
{
    return object_is_shown(object) && !(object->flags & OBJECT_LOOSE);
}

/* Works out what follows from the transform. */
static void derive(scene_object *object)
{
    const float(*columns)[3] = (const float(*)[3])object->transform.columns;
    vec3 x = load3(columns[0]), y = load3(columns[1]), z = load3(columns[2]);
    vec3 xy = cross3(x, y), yz = cross3(y, z), zx = cross3(z, x);
    object->flags &= (uint16_t) ~(OBJECT_MIRRORED | OBJECT_LOOSE);
    if (dot3(xy, z) < 0)
        object->flags |= OBJECT_MIRRORED;

    const uint32_t deciding = OBJECT_RIGID | CULLIS_OBJECT_SEE_THROUGH | CULLIS_OBJECT_BLENDED;
    bool occludes = (object->flags & deciding) == OBJECT_RIGID && object->mesh && object->mesh->occluder.size;
    double scale = sqrt((dot3(xy, xy) + dot3(yz, yz) + dot3(zx, zx)) / 3);
    object->area_scale = occludes && scale < WORLD_LIMIT ? (float)scale : 0;
}

/* False if the object's box is not finite. */
static bool make_entry(const scene_object *object, uint32_t index, box_entry *entry)
{
    vec3 centre = affine_apply(&object->transform, box_centre(&object->bounds)), half = box_half_size(&object->bounds);
    for (int axis = 0; axis < 3; axis++) {
        double reach = 0;
        for (int column = 0; column < 3; column++)
            reach += fabs((double)object->transform.columns[column][axis]) * half.v[column];
        double size = fabs(centre.v[axis]) + reach;
        if (!(size <= WORLD_LIMIT))
            return false;
        reach += size * FLT_EPSILON; /* so that rounding to floats cannot shrink it */
        entry->box.min[axis] = (float)(centre.v[axis] - reach);
        entry->box.max[axis] = (float)(centre.v[axis] + reach);
    }
    double area = object->area_scale > 0 ? (double)object->area_scale * object->mesh->occluder.root.quad_area : 0;
    entry->quad_area = (float)MIN(area, FLT_MAX);
    entry->child = index;
    return true;
}

static void add_loose(scene_world *world, uint32_t index)
{
    world->objects.items[index].flags |= OBJECT_LOOSE;
    world->objects.items[index].place = world->loose_count;
    world->loose.items[world->loose_count++] = index;
}

static void remove_loose(scene_world *world, scene_object *object)
{
    uint32_t last = world->loose.items[--world->loose_count];
    world->loose.items[object->place] = last;
    world->objects.items[last].place = object->place;
    object->flags &= (uint16_t)~OBJECT_LOOSE;
}

static void count_object(scene_world *world, const scene_object *object, uint32_t change)
{
    if (!(object->flags & OBJECT_EXISTS))
        return;
    world->object_count += change;
    if (object->flags & CULLIS_OBJECT_BLENDED)
        world->blended_count += change;
    else
        world->bucket_sizes.items[object->bucket] += change;
}

/* Gives an object its new state, leaving the tree to the caller. Returns the place it had there. */
static uint32_t apply_edit(scene_world *world, const object_edit *edit)
{
    scene_object *object = &world->objects.items[edit->index];
    uint32_t place = is_in_tree(object) ? object->place : NO_PLACE, version = object->version + 1;
    if (object->flags & OBJECT_LOOSE)
        remove_loose(world, object);
    count_object(world, object, UINT32_MAX);
    *object = edit->object;
    count_object(world, object, 1);
    object->place = place;
    object->version = MAX(version, 1);
    derive(object);
    return place;
}

static void edit_tree(cullis_scene *scene, uint32_t index, uint32_t old_place)
{
    scene_world *world = &scene->world;
    scene_object *object = &world->objects.items[index];
    box_entry entry;
    bool bounded = object_is_shown(object) && make_entry(object, index, &entry);
    if (old_place != NO_PLACE) {
        if (bounded && cullis_tree_update(world, old_place, &entry))
            return;
        cullis_tree_remove(world, old_place);
        object->place = NO_PLACE;
    }
    /* An object that there is no memory for stays visible, so that a commit never stops halfway. */
    if (object_is_shown(object) &&
        !(bounded && cullis_tree_insert(world, &scene->hooks, &entry, old_place != NO_PLACE)))
        add_loose(world, index);
}

/* The state that an object will have after the commit. */
static const scene_object *coming_state(const cullis_scene *scene, uint32_t index)
{
    uint32_t edit = scene->edit_of.items[index];
    return edit ? &scene->edits.items[edit - 1].object : &scene->world.objects.items[index];
}

static bool commit_by_rebuilding(cullis_scene *scene)
{
    scene_world *world = &scene->world;
    uint32_t index_count = scene->object_ids.count, count = 0;
    box_entry *entries = cullis_allocate(&scene->hooks, index_count, sizeof *entries);
    if (!entries)
        return false;
    for (uint32_t index = 0; index < index_count; index++) {
        scene_object object = *coming_state(scene, index);
        derive(&object);
        count += object_is_shown(&object) && make_entry(&object, index, &entries[count]);
    }
    box_tree tree = {0};
    bool built = cullis_tree_build(&tree, &scene->hooks, entries, count);
    cullis_free(&scene->hooks, entries, index_count, sizeof *entries);
    if (!built)
        return false;
    if (!change_log_reserve(&world->node_changes, &scene->hooks, tree.nodes.capacity)) {
        RELEASE(&scene->hooks, tree.nodes);
        return false;
    }

    for (uint32_t i = 0; i < scene->edit_count; i++)
        apply_edit(world, &scene->edits.items[i]);
    world->loose_count = 0;
    for (uint32_t index = 0; index < index_count; index++) {
        world->objects.items[index].place = NO_PLACE;
        world->objects.items[index].flags &= (uint16_t)~OBJECT_LOOSE;
    }
    cullis_tree_adopt(world, &scene->hooks, &tree);
    for (uint32_t index = 0; index < index_count; index++)
        if (object_is_shown(&world->objects.items[index]) && world->objects.items[index].place == NO_PLACE)
            add_loose(world, index);
    return true;
}

/* A load's worth of edits is too much to hold on to; a frame's worth is kept, so that frames do not allocate. */
static void trim_edits(cullis_scene *scene)
{
    size_t kept = scene->world.index_count / 8 + 4096;
    object_edit *smaller =
        scene->edits.capacity > 2 * kept ? cullis_allocate(&scene->hooks, kept, sizeof *smaller) : NULL;
    if (smaller) {
        RELEASE(&scene->hooks, scene->edits);
        scene->edits.items = smaller;
        scene->edits.capacity = kept;
    }
}

cullis_result cullis_scene_commit(cullis_scene *scene)
{
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    scene_world *world = &scene->world;
    if (!RESERVE(&scene->hooks, world->objects, scene->object_ids.count) ||
        !change_log_reserve(&world->object_changes, &scene->hooks, scene->object_ids.count) ||
        !RESERVE(&scene->hooks, world->loose, scene->object_ids.count) ||
        !RESERVE(&scene->hooks, world->bucket_sizes, scene->bucket_count) ||
        (scene->group_count && !RESERVE(&scene->hooks, world->groups, scene->object_ids.count)))
        return CULLIS_ERROR_MEMORY;

    /* A tree built whole is better, and for a load it is quicker too. */
    bool loading = scene->object_ids.count - world->index_count > world->object_count;
    if (loading && !commit_by_rebuilding(scene))
        return CULLIS_ERROR_MEMORY;
    world->commit = world->commit == UINT32_MAX ? 1 : world->commit + 1;
    if (loading)
        world->rebuilt_at = world->commit;
    for (uint32_t i = 0; i < scene->edit_count; i++) {
        const object_edit *edit = &scene->edits.items[i];
        note_change(&world->object_changes, edit->index, world->commit);
        if (!loading)
            edit_tree(scene, edit->index, apply_edit(world, edit));
        if (scene->group_count)
            world->groups.items[edit->index] = edit->group;
        scene->edit_of.items[edit->index] = 0;
    }
    scene->edit_count = 0;
    world->index_count = scene->object_ids.count;
    world->mesh_count = scene->mesh_ids.count;
    world->bucket_count = scene->bucket_count;
    world->group_count = scene->group_count;
    while (id_pool_recycle(&scene->object_ids) != NO_INDEX)
        continue;
    cullis_free_removed_meshes(scene);
    if (loading)
        trim_edits(scene);
    return CULLIS_OK;
}
