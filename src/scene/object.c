/* Edits to objects. Each is recorded as the state that the object will have after the next commit. */
#include "scene/scene.h"

enum { HOST_FLAGS = CULLIS_OBJECT_SEE_THROUGH | CULLIS_OBJECT_BLENDED | CULLIS_OBJECT_DISABLED };

static cullis_result describe(const cullis_scene *scene, const cullis_object_desc *desc, scene_object *object)
{
    const cullis_hooks *hooks = &scene->hooks;
    if (!desc)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "desc is null");
    bool has_mesh = desc->mesh.index || desc->mesh.generation;
    if (has_mesh && !id_pool_holds(&scene->mesh_ids, desc->mesh.index, desc->mesh.generation))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "mesh is not in this scene");
    if (!has_mesh && !desc->bounds)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "an object needs a mesh or bounds");
    if (desc->bounds && box_is_inverted(desc->bounds))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "bounds.min is above bounds.max");
    if (desc->margin < 0)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "margin is negative");
    if (check_affine(desc->transform, hooks) != CULLIS_OK)
        return CULLIS_ERROR_ARGUMENT;
    if (desc->flags & ~(uint32_t)HOST_FLAGS)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "flags has bits that are not cullis_object_flags");
    if (desc->bucket >= CULLIS_MAX_BUCKETS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "bucket is not below CULLIS_MAX_BUCKETS");
    if (desc->group > CULLIS_MAX_GROUPS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "group is over CULLIS_MAX_GROUPS");

    const scene_mesh *mesh = has_mesh ? scene->meshes.items[desc->mesh.index].mesh : NULL;
    bool rigid = !desc->bounds && desc->margin == 0;
    *object = (scene_object){.transform = affine_from_matrix(desc->transform),
                             .bounds = desc->bounds ? *desc->bounds : mesh->bounds,
                             .mesh = mesh,
                             .bucket = (uint16_t)desc->bucket,
                             .flags = (uint16_t)(desc->flags | OBJECT_EXISTS | (rigid ? OBJECT_RIGID : 0u))};
    if (!desc->bounds && mesh->only_triangles)
        object->flags |= OBJECT_ONLY_TRIANGLES;
    for (int axis = 0; axis < 3; axis++) {
        object->bounds.min[axis] -= desc->margin;
        object->bounds.max[axis] += desc->margin;
    }
    return CULLIS_OK;
}

/* The object's coming state, which starts as its committed one. Null if memory ran out. */
static object_edit *edit_object(cullis_scene *scene, uint32_t index)
{
    uint32_t *edit = &scene->edit_of.items[index];
    if (!*edit) {
        if (!RESERVE(&scene->hooks, scene->edits, scene->edit_count + 1))
            return NULL;
        object_edit *added = &scene->edits.items[scene->edit_count];
        *added = (object_edit){.index = index};
        if (index < scene->world.index_count)
            *added = (object_edit){scene->world.objects.items[index], index, object_group(&scene->world, index)};
        *edit = ++scene->edit_count;
    }
    return &scene->edits.items[*edit - 1];
}

static cullis_result replace_object(cullis_scene *scene, uint32_t index, const scene_object *replacement,
                                    uint32_t group)
{
    object_edit *edit = edit_object(scene, index);
    if (!edit)
        return CULLIS_ERROR_MEMORY;
    if (edit->object.mesh)
        scene->meshes.items[edit->object.mesh->index].mesh->user_count--;
    if (replacement->mesh)
        scene->meshes.items[replacement->mesh->index].mesh->user_count++;
    scene->bucket_count = MAX(scene->bucket_count, replacement->bucket + 1u);
    scene->group_count = MAX(scene->group_count, group);
    *edit = (object_edit){*replacement, index, group};
    return CULLIS_OK;
}

static cullis_result check_object(const cullis_scene *scene, cullis_object_id object)
{
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!id_pool_holds(&scene->object_ids, object.index, object.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "object is not in this scene");
    return CULLIS_OK;
}

cullis_result cullis_scene_add_object(cullis_scene *scene, const cullis_object_desc *desc, cullis_object_id *object)
{
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    scene_object added;
    cullis_result result = describe(scene, desc, &added);
    if (result != CULLIS_OK)
        return result;
    uint32_t index = id_pool_next(&scene->object_ids);
    if (index >= CULLIS_MAX_OBJECTS)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_LIMIT, "the scene has CULLIS_MAX_OBJECTS objects");
    if (!RESERVE(&scene->hooks, scene->object_ids.slots, index + 1) ||
        !RESERVE(&scene->hooks, scene->edit_of, index + 1))
        return CULLIS_ERROR_MEMORY;
    result = replace_object(scene, index, &added, desc->group);
    if (result != CULLIS_OK)
        return result;
    uint32_t generation = id_pool_take(&scene->object_ids);
    if (object)
        *object = (cullis_object_id){index, generation};
    return CULLIS_OK;
}

cullis_result cullis_scene_move_object(cullis_scene *scene, cullis_object_id object, const float transform[16])
{
    cullis_result result = check_object(scene, object);
    if (result != CULLIS_OK)
        return result;
    if (!transform)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "transform is null");
    if (check_affine(transform, &scene->hooks) != CULLIS_OK)
        return CULLIS_ERROR_ARGUMENT;
    object_edit *moved = edit_object(scene, object.index);
    if (!moved)
        return CULLIS_ERROR_MEMORY;
    moved->object.transform = affine_from_matrix(transform);
    return CULLIS_OK;
}

cullis_result cullis_scene_change_object(cullis_scene *scene, cullis_object_id object, const cullis_object_desc *desc)
{
    scene_object changed;
    cullis_result result = check_object(scene, object);
    if (result == CULLIS_OK)
        result = describe(scene, desc, &changed);
    return result != CULLIS_OK ? result : replace_object(scene, object.index, &changed, desc->group);
}

cullis_result cullis_scene_remove_object(cullis_scene *scene, cullis_object_id object)
{
    cullis_result result = check_object(scene, object);
    if (result == CULLIS_OK)
        result = replace_object(scene, object.index, &(scene_object){0}, 0);
    if (result == CULLIS_OK)
        id_pool_give_up(&scene->object_ids, object.index);
    return result;
}
