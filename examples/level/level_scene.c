#include "level/level_scene.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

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

cullis_result level_scene_create(const level *world, cullis_hooks hooks, level_scene *placed)
{
    *placed = (level_scene){.ids = allocate_array(world->object_count, sizeof *placed->ids),
                            .bucket_of_object = allocate_array(world->object_count, sizeof(uint32_t))};
    cullis_mesh_id *meshes = allocate_array(world->mesh_count, sizeof *meshes);
    assign_buckets(world, placed);

    double start = clock_ms();
    cullis_result result = cullis_scene_create(&(cullis_scene_desc){.hooks = hooks}, &placed->scene);
    for (uint32_t i = 0; i < world->mesh_count && result == CULLIS_OK; i++)
        result = add_mesh(placed->scene, world, &world->meshes[i], &meshes[i]);
    for (uint32_t i = 0; i < world->object_count && result == CULLIS_OK; i++) {
        uint32_t bucket = placed->bucket_of_object[i];
        cullis_object_desc desc = {.mesh = meshes[world->objects[i].mesh],
                                   .transform = world->objects[i].transform,
                                   .bucket = bucket,
                                   .flags = placed->buckets[bucket].alpha == LEVEL_BLENDED ? CULLIS_OBJECT_BLENDED : 0};
        result = cullis_scene_add_object(placed->scene, &desc, &placed->ids[i]);
    }
    if (result == CULLIS_OK)
        result = cullis_scene_commit(placed->scene);
    placed->setup_ms = clock_ms() - start;
    free(meshes);
    return result;
}

void level_scene_destroy(level_scene *placed)
{
    cullis_scene_destroy(placed->scene);
    free(placed->ids);
    free(placed->bucket_of_object);
    *placed = (level_scene){0};
}

cullis_result level_scene_update(level_scene *placed, const level *world)
{
    for (uint32_t i = 0; i < world->mover_count; i++) {
        uint32_t object = world->movers[i].object;
        cullis_result result =
            cullis_scene_move_object(placed->scene, placed->ids[object], world->objects[object].transform);
        if (result != CULLIS_OK)
            return result;
    }
    return world->mover_count ? cullis_scene_commit(placed->scene) : CULLIS_OK;
}
