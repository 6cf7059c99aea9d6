#include "level/block_scene.h"

#include "level/block_mesher.h"

static cullis_chunk_position position_of(block_place start)
{
    return (cullis_chunk_position){start.at[0] / CHUNK_SIDE, start.at[1] / CHUNK_SIDE, start.at[2] / CHUNK_SIDE};
}

cullis_result block_scene_use_blocks(cullis_scene *scene)
{
    cullis_material materials[BLOCK_ID_COUNT];
    for (int id = 0; id < BLOCK_ID_COUNT; id++)
        materials[id] = (cullis_material){.empty = BLOCK_KINDS[id].form == FORM_NONE,
                                          .occlusion = BLOCK_KINDS[id].form == FORM_OPAQUE_CUBE ? 1 : 0};
    return cullis_scene_use_blocks(scene,
                                   &(cullis_blocks_desc){.materials = materials, .material_count = BLOCK_ID_COUNT});
}

cullis_chunk_blocks block_scene_chunk(const block_grid *grid, block_place start)
{
    size_t row = (size_t)grid->size[0];
    return (cullis_chunk_blocks){.ids = grid->ids + grid_index(grid, start),
                                 .strides = {1, row * (size_t)grid->size[2], row}};
}

static cullis_result load_chunk(level_scene *placed, const block_grid *grid, uint32_t chunk)
{
    block_place start = grid_chunk_start(grid, chunk);
    cullis_chunk_blocks blocks = block_scene_chunk(grid, start);
    cullis_result result = cullis_scene_set_chunk(placed->scene, position_of(start), &blocks, &placed->ids[chunk]);
    if (result == CULLIS_OK)
        placed->object_at[placed->ids[chunk].index] = chunk;
    return result;
}

/* The mesher here never lags, so a chunk's mesh is always of the newest version. */
static cullis_result mark_meshed(level_scene *placed, const level *world, uint32_t chunk)
{
    cullis_chunk_position position = position_of(grid_chunk_start(world->blocks, chunk));
    uint64_t version = cullis_scene_blocks_version(placed->scene);
    if (!world->blocks->is_meshed)
        return cullis_scene_set_chunk_meshed(placed->scene, position, version, NULL);

    const level_mesh *mesh = &world->meshes[chunk];
    cullis_mesh_desc desc = {.bounds = &mesh->bounds,
                             .range = {mesh->first_index, mesh->index_count, (int32_t)mesh->first_vertex}};
    cullis_mesh_id old = placed->meshes[chunk];
    cullis_result result = cullis_scene_add_mesh(placed->scene, &desc, &placed->meshes[chunk]);
    cullis_object_desc drawn_as = {.mesh = placed->meshes[chunk], .bucket = placed->bucket_of_object[chunk]};
    result = result ? result : cullis_scene_set_chunk_meshed(placed->scene, position, version, &drawn_as);
    return result || !old.generation ? result : cullis_scene_remove_mesh(placed->scene, old);
}

cullis_result block_scene_add_chunks(level_scene *placed, const level *world)
{
    cullis_result result = block_scene_use_blocks(placed->scene);
    for (uint32_t chunk = 0; chunk < world->object_count && result == CULLIS_OK; chunk++)
        result = load_chunk(placed, world->blocks, chunk);
    /* Only now, since a mesh must be newer than the chunks around it. */
    for (uint32_t chunk = 0; chunk < world->object_count && result == CULLIS_OK; chunk++)
        result = mark_meshed(placed, world, chunk);
    return result;
}

static cullis_result mesh_again(level_scene *placed, level *world, uint32_t chunk)
{
    level_mesh_chunk(world, chunk);
    world->meshes[chunk].changed_in = placed->revision;
    return mark_meshed(placed, world, chunk);
}

cullis_result block_scene_set_block(level_scene *placed, level *world, block_place place, block_id id)
{
    block_grid *grid = world->blocks;
    cullis_result result = cullis_scene_set_block(placed->scene, place.at[0], place.at[1], place.at[2], id);
    if (result != CULLIS_OK)
        return result;
    grid->ids[grid_index(grid, place)] = (uint8_t)id;
    placed->revision++;
    placed->edited = true;

    uint32_t chunk = grid_chunk_at(grid, place);
    result = mesh_again(placed, world, chunk);
    for (int side = 0; side < 6 && result == CULLIS_OK; side++) {
        block_place beside = block_beside(place, side);
        if (grid_holds(grid, beside) && grid_chunk_at(grid, beside) != chunk)
            result = mesh_again(placed, world, grid_chunk_at(grid, beside));
    }
    return result;
}
