/* Edits to objects. */
#include "base/float_mode.h"
#include "scene/scene.h"

enum { HOST_FLAGS = CULLIS_OBJECT_SEE_THROUGH | CULLIS_OBJECT_BLENDED | CULLIS_OBJECT_DISABLED };

static bool names_mesh(const cullis_object_desc *desc)
{
    return desc->mesh.index || desc->mesh.generation;
}

static cullis_result check_desc(const cullis_scene *scene, const cullis_object_desc *desc)
{
    const cullis_hooks *hooks = &scene->hooks;
    if (!desc)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "desc is null");
    bool has_mesh = names_mesh(desc);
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
    if (!(desc->max_distance >= 0))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "max_distance must not be negative or NaN");
    if (!(desc->min_pixels >= 0 && desc->min_pixels <= FLT_MAX))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "min_pixels must be finite and not negative");
    if (!(desc->lod_scale >= 0 && desc->lod_scale <= FLT_MAX))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "lod_scale must be finite and not negative");
    return CULLIS_OK;
}

static cullis_result describe(const cullis_scene *scene, const cullis_object_desc *desc, object_state *state)
{
    uint32_t region = 0;
    cullis_result result = check_desc(scene, desc);
    if (result == CULLIS_OK)
        result = cullis_find_region(scene, desc->region, &region);
    if (result != CULLIS_OK)
        return result;

    const scene_mesh *mesh = names_mesh(desc) ? scene->meshes.items[desc->mesh.index].mesh : NULL;
    uint32_t flags = desc->flags | OBJECT_EXISTS;
    if (!desc->bounds && desc->margin == 0)
        flags |= OBJECT_RIGID;
    if (!desc->bounds && mesh->only_triangles)
        flags |= OBJECT_ONLY_TRIANGLES;
    if ((mesh && mesh->coarser) || desc->layers > 1 || desc->max_distance > 0 || desc->min_pixels > 0)
        flags |= OBJECT_RULED;
    *state =
        (object_state){{affine_from_matrix(desc->transform), mesh, NO_PLACE, (uint16_t)desc->bucket, (uint16_t)flags},
                       desc->bounds ? *desc->bounds : mesh->bounds,
                       {[TRAIT_REGION] = region,
                        [TRAIT_GROUP] = desc->group,
                        [TRAIT_LAYERS] = desc->layers,
                        [TRAIT_MAX_DISTANCE] = float_bits(fabsf(desc->max_distance)),
                        [TRAIT_MIN_PIXELS] = float_bits(fabsf(desc->min_pixels)),
                        [TRAIT_LOD_SCALE] = float_bits(fabsf(desc->lod_scale))}};
    for (int axis = 0; axis < 3; axis++) {
        state->bounds.min[axis] -= desc->margin;
        state->bounds.max[axis] += desc->margin;
    }
    return CULLIS_OK;
}

static bool is_in_new_page(const cullis_scene *scene, uint32_t index)
{
    return index >> PAGE_SHIFT >= scene->world.page_count;
}

static object_page *page_of(const cullis_scene *scene, uint32_t index)
{
    uint32_t page = index >> PAGE_SHIFT, published = scene->world.page_count;
    return page < published ? &scene->world.pages.items[page] : &scene->new_pages.items[page - published];
}

/* Of an object that exists; null if it has none. Its link may be left over from before a commit. */
static object_edit *find_edit(const cullis_scene *scene, uint32_t index)
{
    uint32_t link = *id_link(&scene->object_ids, index);
    return link < scene->edit_count && scene->edits.items[link].index == index ? &scene->edits.items[link] : NULL;
}

/* Starts as one that changes nothing but the transform. There must be room for one more. */
static object_edit *edit_object(cullis_scene *scene, uint32_t index)
{
    object_edit *edit = find_edit(scene, index);
    if (!edit) {
        *id_link(&scene->object_ids, index) = scene->edit_count;
        edit = &scene->edits.items[scene->edit_count++];
        edit->index = index;
        edit->kind = EDIT_MOVES;
    }
    return edit;
}

/* The state that an edit gives in full to an object that exists, or null. */
static object_state *edited_state(const cullis_scene *scene, uint32_t index)
{
    const object_edit *edit = find_edit(scene, index);
    return edit && edit->kind >= EDIT_FIRST_STATE ? &scene->states.items[edit->kind - EDIT_FIRST_STATE] : NULL;
}

/* Of an object that exists. */
static const scene_mesh *coming_mesh(const cullis_scene *scene, uint32_t index)
{
    const object_state *state = edited_state(scene, index);
    return state ? state->object.mesh : page_of(scene, index)->objects[index % PAGE_OBJECTS].mesh;
}

static void count_user(const cullis_scene *scene, const scene_mesh *mesh, uint32_t change)
{
    if (mesh)
        scene->meshes.items[mesh->index].mesh->user_count += change;
}

/* Makes sure that set_state will not fail. */
static bool reserve_state(cullis_scene *scene, uint32_t index, const object_state *state)
{
    const cullis_hooks *hooks = &scene->hooks;
    if (!is_in_new_page(scene, index))
        return RESERVE(hooks, scene->states, scene->state_count + 1) &&
               RESERVE(hooks, scene->edits, scene->edit_count + 1);
    return RESERVE(hooks, scene->new_pages, (index >> PAGE_SHIFT) - scene->world.page_count + 1) &&
           cullis_page_reserve(page_of(scene, index), state, hooks);
}

static void set_state(cullis_scene *scene, uint32_t index, const object_state *state)
{
    if (is_in_new_page(scene, index)) {
        cullis_page_store(page_of(scene, index), index, state);
    } else {
        object_edit *edit = edit_object(scene, index);
        if (edit->kind < EDIT_FIRST_STATE)
            edit->kind = EDIT_FIRST_STATE + scene->state_count++;
        edit->transform = state->object.transform;
        scene->states.items[edit->kind - EDIT_FIRST_STATE] = *state;
    }
    count_user(scene, state->object.mesh, 1);
    scene->bucket_count = MAX(scene->bucket_count, state->object.bucket + 1u);
    scene->group_count = MAX(scene->group_count, state->traits[TRAIT_GROUP]);
}

/* There must be room for one more edit. */
static void remove_object(cullis_scene *scene, uint32_t index)
{
    count_user(scene, coming_mesh(scene, index), UINT32_MAX);
    if (is_in_new_page(scene, index))
        cullis_page_store(page_of(scene, index), index, &(object_state){0});
    else
        edit_object(scene, index)->kind = EDIT_REMOVES;
    id_pool_give_up(&scene->object_ids, index);
}

static bool will_be_in(const cullis_scene *scene, uint32_t index, uint32_t region)
{
    if (!id_pool_is_taken(&scene->object_ids, index))
        return false;
    const object_state *state = edited_state(scene, index);
    return (state ? state->traits[TRAIT_REGION] : page_trait(page_of(scene, index), index, TRAIT_REGION)) == region;
}

/* Returns how many the pages have in the region. With `removing`, there must be room for their edits. */
static uint32_t sweep_pages(cullis_scene *scene, uint32_t region, bool removing)
{
    uint32_t count = 0;
    for (uint32_t first = 0; first < scene->object_ids.count; first += PAGE_OBJECTS) {
        const object_page *page = page_of(scene, first);
        for (uint32_t i = 0; page->regions & region_bit(region) && i < PAGE_OBJECTS; i++) {
            if (page_trait(page, i, TRAIT_REGION) != region)
                continue;
            count++;
            if (removing && will_be_in(scene, first + i, region))
                remove_object(scene, first + i);
        }
    }
    return count;
}

bool cullis_remove_objects_of(cullis_scene *scene, uint32_t region)
{
    size_t most_edits = (size_t)scene->edit_count + sweep_pages(scene, region, false);
    if (!RESERVE(&scene->hooks, scene->edits, most_edits))
        return false;
    for (uint32_t i = 0; i < scene->edit_count; i++)
        if (scene->edits.items[i].kind >= EDIT_FIRST_STATE && will_be_in(scene, scene->edits.items[i].index, region))
            remove_object(scene, scene->edits.items[i].index);
    sweep_pages(scene, region, true);
    return true;
}

static cullis_result check_object(const cullis_scene *scene, cullis_object_id object)
{
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!id_pool_holds(&scene->object_ids, object.index, object.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "object is not in this scene");
    if (is_chunk(&scene->blocks, object.index))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "object is a chunk: edit it through blocks.h");
    return CULLIS_OK;
}

cullis_result cullis_add_object(cullis_scene *scene, const cullis_object_desc *desc, uint16_t own_flags,
                                cullis_object_id *object)
{
    object_state added;
    cullis_result result = describe(scene, desc, &added);
    if (result != CULLIS_OK)
        return result;
    uint32_t index = id_pool_next(&scene->object_ids);
    if (index >= CULLIS_MAX_OBJECTS)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_LIMIT, "the scene has CULLIS_MAX_OBJECTS objects");
    if (!id_pool_reserve(&scene->object_ids, &scene->hooks) || !reserve_state(scene, index, &added))
        return CULLIS_ERROR_MEMORY;
    uint32_t generation = id_pool_take(&scene->object_ids);
    added.object.flags |= own_flags;
    set_state(scene, index, &added);
    if (object)
        *object = (cullis_object_id){index, generation};
    return CULLIS_OK;
}

cullis_result cullis_scene_add_object(cullis_scene *scene, const cullis_object_desc *desc, cullis_object_id *object)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_add_object(scene, desc, object));
    return scene ? cullis_add_object(scene, desc, 0, object) : CULLIS_ERROR_ARGUMENT;
}

cullis_result cullis_scene_move_object(cullis_scene *scene, cullis_object_id object, const float transform[16])
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_move_object(scene, object, transform));
    cullis_result result = check_object(scene, object);
    if (result != CULLIS_OK)
        return result;
    if (!transform)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "transform is null");
    if (check_affine(transform, &scene->hooks) != CULLIS_OK)
        return CULLIS_ERROR_ARGUMENT;
    if (is_in_new_page(scene, object.index)) {
        page_of(scene, object.index)->objects[object.index % PAGE_OBJECTS].transform = affine_from_matrix(transform);
        return CULLIS_OK;
    }
    if (!RESERVE(&scene->hooks, scene->edits, scene->edit_count + 1))
        return CULLIS_ERROR_MEMORY;
    edit_object(scene, object.index)->transform = affine_from_matrix(transform);
    return CULLIS_OK;
}

cullis_result cullis_change_object(cullis_scene *scene, uint32_t index, const cullis_object_desc *desc,
                                   uint16_t own_flags)
{
    object_state changed;
    cullis_result result = describe(scene, desc, &changed);
    if (result != CULLIS_OK)
        return result;
    if (!reserve_state(scene, index, &changed))
        return CULLIS_ERROR_MEMORY;
    changed.object.flags |= own_flags;
    count_user(scene, coming_mesh(scene, index), UINT32_MAX);
    set_state(scene, index, &changed);
    return CULLIS_OK;
}

cullis_result cullis_scene_change_object(cullis_scene *scene, cullis_object_id object, const cullis_object_desc *desc)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_change_object(scene, object, desc));
    cullis_result result = check_object(scene, object);
    return result != CULLIS_OK ? result : cullis_change_object(scene, object.index, desc, 0);
}

cullis_result cullis_remove_object(cullis_scene *scene, uint32_t index)
{
    if (!RESERVE(&scene->hooks, scene->edits, scene->edit_count + 1))
        return CULLIS_ERROR_MEMORY;
    remove_object(scene, index);
    return CULLIS_OK;
}

cullis_result cullis_scene_remove_object(cullis_scene *scene, cullis_object_id object)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_remove_object(scene, object));
    cullis_result result = check_object(scene, object);
    return result != CULLIS_OK ? result : cullis_remove_object(scene, object.index);
}
