#include "level/level_scene.h"

#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/memory.h"
#include "level/block_scene.h"

/* Gives a bucket to each state that is in use, opaque ones first. */
static void assign_buckets(const level *world, level_scene *placed)
{
    uint32_t *buckets = placed->bucket_of_object, bucket_of_state[LEVEL_MAX_BUCKETS] = {0};
    bool used[LEVEL_MAX_BUCKETS] = {false};
    for (uint32_t i = 0; i < world->object_count; i++) {
        buckets[i] = world->meshes[world->objects[i].mesh].alpha * LEVEL_WINDING_COUNT + level_object_winding(world, i);
        used[buckets[i]] = true;
    }
    for (uint32_t state = 0; state < LEVEL_MAX_BUCKETS; state++) {
        if (!used[state])
            continue;
        bucket_of_state[state] = placed->bucket_count;
        placed->buckets[placed->bucket_count++] =
            (level_bucket){(level_alpha)(state / LEVEL_WINDING_COUNT), (level_winding)(state % LEVEL_WINDING_COUNT)};
    }
    for (uint32_t i = 0; i < world->object_count; i++)
        buckets[i] = bucket_of_state[buckets[i]];
}

static cullis_result add_mesh(cullis_scene *scene, const level *world, const level_mesh *mesh, cullis_mesh_id *id)
{
    cullis_mesh_desc desc = {
        .bounds = mesh->has_lines || !mesh->index_count ? &mesh->bounds : NULL,
        .opaque = mesh->alpha == LEVEL_OPAQUE,
        .two_sided = mesh->two_sided,
        .range = {mesh->first_index, mesh->index_count, (int32_t)mesh->first_vertex},
        .clusters = mesh->cluster_count ? world->clusters + mesh->first_cluster : NULL,
        .cluster_count = mesh->cluster_count,
    };
    if (mesh->index_count)
        desc.triangles = (cullis_triangles){.positions = world->vertices + mesh->first_vertex,
                                            .vertex_count = mesh->vertex_count,
                                            .stride = sizeof(level_vertex),
                                            .indices = world->indices + mesh->first_index,
                                            .triangle_count = mesh->index_count / 3};
    return cullis_scene_add_mesh(scene, &desc, id);
}

static cullis_result add_object(level_scene *placed, const level *world, uint32_t number, cullis_region_id region,
                                const double origin[3])
{
    const level_object *object = &world->objects[number];
    uint32_t bucket = placed->bucket_of_object[number];
    float transform[16];
    memcpy(transform, object->transform, sizeof transform);
    for (int axis = 0; axis < 3; axis++)
        transform[12 + axis] = (float)(transform[12 + axis] - origin[axis]);
    cullis_object_desc desc = {.mesh = placed->meshes[object->mesh],
                               .transform = transform,
                               .region = region,
                               .bucket = bucket,
                               .flags = placed->buckets[bucket].alpha == LEVEL_BLENDED ? CULLIS_OBJECT_BLENDED : 0,
                               .group = object->group};
    cullis_result result = cullis_scene_add_object(placed->scene, &desc, &placed->ids[number]);
    if (result == CULLIS_OK)
        placed->object_at[placed->ids[number].index] = number;
    return result;
}

static cullis_result add_objects_of_no_region(level_scene *placed, const level *world)
{
    static const double ORIGIN[3] = {0};
    bool *has_region = allocate_array(world->object_count, sizeof *has_region);
    for (uint32_t i = 0; i < world->member_count; i++)
        has_region[world->members[i]] = true;
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < world->object_count && result == CULLIS_OK; i++)
        if (!has_region[i])
            result = add_object(placed, world, i, (cullis_region_id){0}, ORIGIN);
    free(has_region);
    return result;
}

static cullis_result add_regions(level_scene *placed, const level *world)
{
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < world->region_count && result == CULLIS_OK; i++) {
        cullis_region_desc desc = {.bounds = &world->regions[i].bounds};
        memcpy(desc.origin, world->regions[i].origin, sizeof desc.origin);
        result = cullis_scene_add_region(placed->scene, &desc, &placed->regions[i].id);
        if (result == CULLIS_OK && world->stream_reach == 0)
            result = level_scene_load(placed, world, i);
    }
    return result;
}

static cullis_result add_cells(level_scene *placed, const level *world)
{
    cullis_cell_id *cells = allocate_array(world->cell_count + 1, sizeof *cells); /* the first is the outdoors */
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < world->cell_count && result == CULLIS_OK; i++)
        result = cullis_scene_add_cell(placed->scene, &(cullis_cell_desc){.bounds = world->cells[i]}, &cells[i + 1]);
    for (uint32_t i = 0; i < world->portal_count && result == CULLIS_OK; i++) {
        const level_portal *portal = &world->portals[i];
        cullis_portal_desc desc = {.cells = {cells[portal->cells[0]], cells[portal->cells[1]]},
                                   .opening = {(const float *)portal->corners, COUNT_OF(portal->corners)},
                                   .closed = !level_portal_is_open(world, i)};
        result = cullis_scene_add_portal(placed->scene, &desc, &placed->portals[i]);
    }
    free(cells);
    return result;
}

cullis_result level_scene_create(const level *world, cullis_hooks hooks, level_scene *placed)
{
    *placed = (level_scene){.ids = allocate_array(world->object_count, sizeof *placed->ids),
                            .object_at = allocate_array(world->object_count, sizeof(uint32_t)),
                            .bucket_of_object = allocate_array(world->object_count, sizeof(uint32_t)),
                            .meshes = allocate_array(world->mesh_count, sizeof *placed->meshes),
                            .portals = allocate_array(world->portal_count, sizeof *placed->portals),
                            .regions = allocate_array(world->region_count, sizeof *placed->regions)};
    for (uint32_t i = 0; i < world->object_count; i++)
        placed->object_at[i] = LEVEL_NO_OBJECT;
    assign_buckets(world, placed);

    double start = clock_ms();
    cullis_result result = cullis_scene_create(&(cullis_scene_desc){.hooks = hooks}, &placed->scene);
    for (uint32_t i = 0; !world->blocks && i < world->mesh_count && result == CULLIS_OK; i++)
        result = add_mesh(placed->scene, world, &world->meshes[i], &placed->meshes[i]);
    result = result ? result : (world->blocks ? block_scene_add_chunks : add_objects_of_no_region)(placed, world);
    result = result ? result : add_regions(placed, world);
    result = result ? result : add_cells(placed, world);
    result = result ? result : cullis_scene_commit(placed->scene);
    placed->setup_ms = clock_ms() - start;
    return result;
}

void level_scene_destroy(level_scene *placed)
{
    cullis_scene_destroy(placed->scene);
    free(placed->ids);
    free(placed->object_at);
    free(placed->bucket_of_object);
    free(placed->meshes);
    free(placed->portals);
    free(placed->regions);
    *placed = (level_scene){0};
}

cullis_result level_scene_load(level_scene *placed, const level *world, uint32_t region)
{
    const level_region *part = &world->regions[region];
    placed->regions[region].loaded_in = ++placed->revision;
    placed->edited = true;
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < part->member_count && result == CULLIS_OK; i++)
        result =
            add_object(placed, world, world->members[part->first_member + i], placed->regions[region].id, part->origin);
    return result;
}

cullis_result level_scene_unload(level_scene *placed, const level *world, uint32_t region)
{
    const level_region *part = &world->regions[region];
    placed->regions[region].loaded_in = 0;
    placed->revision++;
    placed->edited = true;
    for (uint32_t i = 0; i < part->member_count; i++)
        placed->object_at[placed->ids[world->members[part->first_member + i]].index] = LEVEL_NO_OBJECT;
    return cullis_scene_unload_region(placed->scene, placed->regions[region].id);
}

cullis_result level_scene_update(level_scene *placed, const level *world)
{
    if (!world->mover_count && !placed->edited)
        return CULLIS_OK;
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < world->mover_count && result == CULLIS_OK; i++) {
        uint32_t object = world->movers[i].object; /* one that has not moved is no change to Cullis */
        result = cullis_scene_move_object(placed->scene, placed->ids[object], world->objects[object].transform);
    }
    for (uint32_t i = 0; i < world->portal_count && result == CULLIS_OK; i++)
        if (world->portals[i].door)
            result = cullis_scene_set_portal_open(placed->scene, placed->portals[i], level_portal_is_open(world, i));
    result = result ? result : cullis_scene_commit(placed->scene);
    placed->edited = result != CULLIS_OK;
    return result;
}
