#include "base/float_mode.h"
#include "raster/triangles.h"
#include "scene/clusters.h"
#include "scene/scene.h"

static cullis_result check_mesh(const cullis_mesh_desc *desc, const cullis_hooks *hooks)
{
    if (!desc->bounds && !desc->triangles.triangle_count)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "a mesh needs triangles or bounds");
    if (desc->bounds && box_is_inverted(desc->bounds))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "bounds.min is above bounds.max");
    if (!(desc->occluder_priority >= 0 && desc->occluder_priority <= FLT_MAX))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "occluder_priority must be finite and not negative");
    cullis_result result = cullis_check_clusters(desc, hooks);
    if (result == CULLIS_OK)
        result = cullis_check_triangles(&desc->triangles, hooks);
    return result != CULLIS_OK ? result : cullis_check_triangles(&desc->occluder, hooks);
}

static cullis_result find_coarser(const cullis_scene *scene, const cullis_mesh_desc *desc, scene_mesh **coarser)
{
    const cullis_hooks *hooks = &scene->hooks;
    if (!desc->coarser.index && !desc->coarser.generation)
        return desc->coarser_distance == 0
                   ? CULLIS_OK
                   : cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "coarser_distance needs coarser");
    if (!id_pool_holds(&scene->mesh_ids, desc->coarser.index, desc->coarser.generation))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "coarser is not in this scene");
    *coarser = scene->meshes.items[desc->coarser.index].mesh;
    if (!(desc->coarser_distance > 0 &&
          desc->coarser_distance < ((*coarser)->coarser ? (*coarser)->coarser_distance : INFINITY)))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "coarser_distance must be above 0, and below the next LOD's");
    uint32_t lod_count = 1;
    for (const scene_mesh *lod = *coarser; lod; lod = lod->coarser)
        lod_count++;
    if (lod_count > CULLIS_MAX_LODS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "coarser makes more than CULLIS_MAX_LODS LODs");
    return CULLIS_OK;
}

static void link_coarser(scene_mesh *mesh, scene_mesh *coarser, float distance)
{
    mesh->coarser = coarser;
    mesh->coarser_distance = distance;
    if (!isnan(box_area(&mesh->bounds)))
        box_include(&mesh->bounds, coarser->bounds.min, coarser->bounds.max);
    mesh->quad_area = MAX(mesh->quad_area, coarser->quad_area);
    mesh->only_triangles &= coarser->only_triangles;
    coarser->user_count++;
}

static bool build_mesh(scene_mesh *mesh, const cullis_mesh_desc *desc, const cullis_hooks *hooks)
{
    *mesh = (scene_mesh){.bounds = cullis_triangles_bounds(&desc->triangles),
                         .range = desc->range,
                         .triangle_count = MAX(desc->triangles.triangle_count, desc->range.index_count / 3),
                         .only_triangles = !desc->bounds};
    if (desc->bounds)
        box_include(&mesh->bounds, desc->bounds->min, desc->bounds->max);
    if (!cullis_copy_clusters(mesh, desc, hooks))
        return false;
    if (!isfinite(box_area(&mesh->bounds)))
        return true; /* its objects are always visible, and hide nothing */

    const cullis_triangles *occluding = desc->occluder.triangle_count ? &desc->occluder : &desc->triangles;
    if (!occluding->triangle_count || (occluding == &desc->triangles && !desc->opaque))
        return true;
    if (!cullis_bake_occluder(&mesh->occluder, occluding, desc->occluder_priority > 0 ? desc->occluder_priority : 1,
                              hooks))
        return false;
    mesh->occluder.two_sided = desc->two_sided;
    mesh->occluder.reversed_winding = occluding->reversed_winding;
    mesh->quad_area = mesh->occluder.root.quad_area;
    /* A cull looks for an occluder only inside its object's box. */
    if (mesh->occluder.size)
        box_include(&mesh->bounds, mesh->occluder.root.box.min, mesh->occluder.root.box.max);
    return true;
}

cullis_result cullis_scene_add_mesh(cullis_scene *scene, const cullis_mesh_desc *desc, cullis_mesh_id *mesh)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_add_mesh(scene, desc, mesh));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &scene->hooks;
    if (!desc || !mesh)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "desc or mesh is null");
    scene_mesh *coarser = NULL;
    cullis_result result = check_mesh(desc, hooks);
    if (result == CULLIS_OK)
        result = find_coarser(scene, desc, &coarser);
    if (result != CULLIS_OK)
        return result;
    uint32_t index = id_pool_next(&scene->mesh_ids);
    if (index >= CULLIS_MAX_MESHES)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "the scene has CULLIS_MAX_MESHES meshes");
    if (!id_pool_reserve(&scene->mesh_ids, hooks) || !RESERVE(hooks, scene->meshes, index + 1))
        return CULLIS_ERROR_MEMORY;

    scene_mesh *added = cullis_allocate(hooks, 1, sizeof *added);
    if (!added || !build_mesh(added, desc, hooks)) {
        if (added)
            RELEASE(hooks, added->clusters);
        cullis_free(hooks, added, 1, sizeof *added);
        return CULLIS_ERROR_MEMORY;
    }
    if (coarser)
        link_coarser(added, coarser, desc->coarser_distance);
    scene->has_lods |= coarser != NULL;
    added->index = index;
    scene->meshes.items[index].mesh = added;
    added->generation = id_pool_take(&scene->mesh_ids);
    *mesh = (cullis_mesh_id){index, added->generation};
    return CULLIS_OK;
}

cullis_result cullis_scene_remove_mesh(cullis_scene *scene, cullis_mesh_id mesh)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_remove_mesh(scene, mesh));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!id_pool_holds(&scene->mesh_ids, mesh.index, mesh.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "mesh is not in this scene");
    const scene_mesh *removed = scene->meshes.items[mesh.index].mesh;
    if (removed->user_count)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ORDER, "mesh is still used by an object or a finer LOD");
    if (removed->coarser)
        scene->meshes.items[removed->coarser->index].mesh->user_count--;
    id_pool_give_up(&scene->mesh_ids, mesh.index);
    return CULLIS_OK;
}

static void free_mesh(cullis_scene *scene, uint32_t index)
{
    scene_mesh *mesh = scene->meshes.items[index].mesh;
    if (mesh) {
        cullis_free_baked_occluder(&mesh->occluder, &scene->hooks);
        RELEASE(&scene->hooks, mesh->clusters);
    }
    cullis_free(&scene->hooks, mesh, 1, sizeof *mesh);
    scene->meshes.items[index].mesh = NULL;
}

void cullis_free_removed_meshes(cullis_scene *scene)
{
    for (uint32_t index; (index = id_pool_recycle(&scene->mesh_ids)) != NO_INDEX;)
        free_mesh(scene, index);
}

void cullis_free_meshes(cullis_scene *scene)
{
    for (uint32_t index = 0; index < scene->mesh_ids.count; index++)
        free_mesh(scene, index);
    RELEASE(&scene->hooks, scene->meshes);
    word_pages_release(&scene->mesh_ids.slots, &scene->hooks);
}
