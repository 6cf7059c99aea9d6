#include "level/block_mesher.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "level/block_grid.h"

enum { CHUNK_BLOCKS = CHUNK_SIDE * CHUNK_SIDE * CHUNK_SIDE, MAX_QUADS = 6 * CHUNK_BLOCKS };

static const cullis_box CUBE = {{0, 0, 0}, {1, 1, 1}}, TUFT = {{0.375f, 0, 0.375f}, {0.625f, 0.5f, 0.625f}};

typedef struct quad_list {
    level_vertex (*corners)[4];
    uint32_t count;
} quad_list;

static bool is_tuft(const block_kind *kind)
{
    return kind->form == FORM_TUFT || kind->form == FORM_CLEAR_TUFT;
}

static void add_face(quad_list *quads, const block_kind *kind, block_place in_chunk, int side)
{
    const cullis_box *box = is_tuft(kind) ? &TUFT : &CUBE;
    int axis = side / 2, outward = side % 2;
    for (int corner = 0; corner < 4; corner++) {
        bool is_high[3];
        is_high[axis] = outward;
        is_high[(axis + 2 - outward) % 3] = corner == 1 || corner == 2;
        is_high[(axis + 1 + outward) % 3] = corner >= 2;
        level_vertex *vertex = &quads->corners[quads->count][corner];
        for (int i = 0; i < 3; i++) {
            vertex->position[i] = (float)in_chunk.at[i] + (is_high[i] ? box->max[i] : box->min[i]);
            vertex->colour[i] = kind->colour[i];
        }
        vertex->surface = (uint8_t)kind->surface;
    }
    quads->count++;
}

static bool face_shows(const block_grid *grid, uint8_t id, block_place beside)
{
    if (!grid_holds(grid, beside))
        return false;
    uint8_t other = grid->ids[grid_index(grid, beside)];
    return BLOCK_KINDS[other].form != FORM_OPAQUE_CUBE && other != id;
}

static void add_faces(const block_grid *grid, uint32_t chunk, quad_list *opaque, quad_list *clear)
{
    const block_place start = grid_chunk_start(grid, chunk);
    for (int32_t i = 0; i < CHUNK_BLOCKS; i++) {
        int32_t x = i % CHUNK_SIDE, y = i / CHUNK_SIDE / CHUNK_SIDE, z = i / CHUNK_SIDE % CHUNK_SIDE;
        const block_place place = {{start.at[0] + x, start.at[1] + y, start.at[2] + z}};
        uint8_t id = grid->ids[grid_index(grid, place)];
        const block_kind *kind = &BLOCK_KINDS[id];
        bool is_clear = kind->form == FORM_CLEAR_CUBE || kind->form == FORM_CLEAR_TUFT;
        for (int side = 0; side < 6 && kind->form != FORM_NONE; side++)
            if (is_tuft(kind) || face_shows(grid, id, block_beside(place, side)))
                add_face(is_clear ? clear : opaque, kind, (block_place){{x, y, z}}, side);
    }
}

/* A mesh that outgrows its place gets twice the room, so that the places left behind add up to less than that. */
static void make_room(level *world, level_mesh *mesh, uint32_t vertex_count)
{
    if (vertex_count <= mesh->vertex_count)
        return;
    mesh->first_vertex = world->vertex_count;
    mesh->vertex_count = vertex_count > 2 * mesh->vertex_count ? vertex_count : 2 * mesh->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        world->vertices = grow_array(world->vertices, world->vertex_count, sizeof *world->vertices);
        world->vertices[world->vertex_count++] = (level_vertex){0};
    }
}

static void mesh_chunks(level *world, uint32_t first, uint32_t end)
{
    quad_list opaque = {allocate_array(MAX_QUADS, sizeof *opaque.corners), 0};
    quad_list clear = {allocate_array(MAX_QUADS, sizeof *clear.corners), 0};
    for (uint32_t chunk = first; chunk < end; chunk++) {
        opaque.count = clear.count = 0;
        add_faces(world->blocks, chunk, &opaque, &clear);
        level_mesh *mesh = &world->meshes[chunk];
        mesh->index_count = 6 * opaque.count;
        mesh->clear_index_count = 6 * clear.count;
        if (!opaque.count && !clear.count)
            continue;
        make_room(world, mesh, 4 * (opaque.count + clear.count));
        level_vertex *vertices = world->vertices + mesh->first_vertex;
        memcpy(vertices, opaque.corners, opaque.count * sizeof *opaque.corners);
        memcpy(vertices + (size_t)4 * opaque.count, clear.corners, clear.count * sizeof *clear.corners);
    }
    free(opaque.corners);
    free(clear.corners);
}

void level_mesh_blocks(level *world)
{
    /* Every mesh is a run of quads, so all share the same indices. */
    static const uint32_t QUAD[6] = {0, 1, 2, 0, 2, 3};
    for (uint32_t i = 0; i < 6 * MAX_QUADS; i++) {
        world->indices = grow_array(world->indices, world->index_count, sizeof *world->indices);
        world->indices[world->index_count++] = i / 6 * 4 + QUAD[i % 6];
    }
    mesh_chunks(world, 0, world->mesh_count);
    world->blocks->is_meshed = true;
}

void level_mesh_chunk(level *world, uint32_t chunk)
{
    mesh_chunks(world, chunk, chunk + 1);
}
