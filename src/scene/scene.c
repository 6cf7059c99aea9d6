#include "scene/scene.h"

#include "base/float_mode.h"

cullis_result cullis_scene_create(const cullis_scene_desc *desc, cullis_scene **scene)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_create(desc, scene));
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
    id_pool_init(&created->region_ids);
    id_pool_init(&created->cells.cell_ids);
    id_pool_init(&created->cells.portal_ids);
    *scene = created;
    return CULLIS_OK;
}

static void release_world(scene_world *world, const cullis_hooks *hooks)
{
    for (uint32_t page = 0; page < world->page_count; page++)
        cullis_page_release(&world->pages.items[page], hooks);
    RELEASE(hooks, world->pages);
    cullis_release_nodes(&world->nodes, hooks);
    RELEASE(hooks, world->zones);
    RELEASE(hooks, world->regions);
    RELEASE(hooks, world->loose);
    cullis_release_cell_map(&world->cells, hooks);
    cullis_release_grid(&world->blocks, hooks);
    RELEASE(hooks, world->bucket_sizes);
    change_log_release(&world->object_changes, hooks);
    change_log_release(&world->node_changes, hooks);
}

void cullis_scene_destroy(cullis_scene *scene)
{
    if (!scene)
        return;
    const cullis_hooks hooks = scene->hooks;
    release_world(&scene->world, &hooks);
    cullis_free_meshes(scene);
    cullis_release_block_editor(&scene->blocks, &hooks);
    cullis_release_cell_editor(&scene->cells, &hooks);
    for (size_t page = 0; page < scene->new_pages.capacity; page++)
        cullis_page_release(&scene->new_pages.items[page], &hooks);
    RELEASE(&hooks, scene->new_pages);
    word_pages_release(&scene->object_ids.slots, &hooks);
    word_pages_release(&scene->region_ids.slots, &hooks);
    RELEASE(&hooks, scene->regions);
    RELEASE(&hooks, scene->edits);
    RELEASE(&hooks, scene->states);
    RELEASE(&hooks, scene->entries);
    cullis_free(&hooks, scene, 1, sizeof *scene);
}
