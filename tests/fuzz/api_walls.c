/* The API fuzzer's edits to cells, portals and blocks. */
#include <math.h>

#include "fuzz/api_scene.h"

enum { MOST_IDS = 12, MATERIALS = 5, MOST_SIDE = 32, MOST_CHUNKS = 32 };

typedef struct known_chunk {
    cullis_chunk_position position;
    known_object object;
} known_chunk;

static struct {
    cullis_cell_id cells[MOST_IDS];
    cullis_portal_id portals[MOST_IDS];
    known_chunk chunks[MOST_CHUNKS];
    uint32_t chunk_count;
    uint32_t chunk_size[3]; /* 0 until the scene uses blocks */
} walls;

void begin_walls(void)
{
    memset(&walls, 0, sizeof walls);
}

static void add_cell(void)
{
    const matrix place = take_transform();
    const cullis_cell_desc desc = {take_box(24), take_chance(2) ? place.m : NULL, take_region()};
    fuzzed.edited.has_walls |=
        succeeded(cullis_scene_add_cell(fuzzed.scene, &desc, &walls.cells[take_below(MOST_IDS)]));
}

static void remove_cell(void)
{
    const cullis_cell_id cell = walls.cells[take_below(MOST_IDS)];
    if (succeeded(cullis_scene_remove_cell(fuzzed.scene, cell)))
        gave(cullis_scene_remove_cell(fuzzed.scene, cell), CULLIS_ERROR_ARGUMENT);
}

static void add_portal(void)
{
    float corners[3 * CULLIS_MAX_CORNERS];
    const cullis_portal_desc desc = {{walls.cells[take_below(MOST_IDS)], walls.cells[take_below(MOST_IDS)]},
                                     take_polygon(corners),
                                     take_region(),
                                     take_chance(4)};
    succeeded(cullis_scene_add_portal(fuzzed.scene, &desc, &walls.portals[take_below(MOST_IDS)]));
}

static void edit_portal(void)
{
    const cullis_portal_id portal = walls.portals[take_below(MOST_IDS)];
    if (succeeded(cullis_scene_set_portal_open(fuzzed.scene, portal, take_chance(2))) && take_chance(4)) {
        assert_ok(cullis_scene_remove_portal(fuzzed.scene, portal));
        gave(cullis_scene_set_portal_open(fuzzed.scene, portal, true), CULLIS_ERROR_ARGUMENT);
    }
}

static void use_blocks(void)
{
    const cullis_material materials[MATERIALS] = {{.empty = true},
                                                  {.occlusion = 1},
                                                  {.occlusion = 1},
                                                  {.occlusion = take_setting(1)},
                                                  {.margin = take_setting(16)}};
    cullis_blocks_desc desc = {materials, MATERIALS, .threshold = take_setting(1)};
    for (int axis = 0; axis < 3; axis++)
        desc.chunk_size[axis] = take_chance(8) ? MOST_SIDE : 16;
    if (take_chance(32))
        desc.chunk_size[take_below(3)] = 16 * 65; /* more sections than a word has bits */
    if (accepted(cullis_scene_use_blocks(fuzzed.scene, &desc)))
        memcpy(walls.chunk_size, desc.chunk_size, sizeof walls.chunk_size);
}

/* One that has been named before, or a new one near the origin or, rarely, far from it. */
static known_chunk *pick_chunk(void)
{
    if (walls.chunk_count == MOST_CHUNKS || (walls.chunk_count && take_chance(2)))
        return &walls.chunks[take_below(walls.chunk_count)];
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)(spoil_word(take_below(4)) - (axis == 2 ? 3 : 2));
    const cullis_chunk_position position = {at[0], at[1], at[2]};
    known_chunk *chunk = walls.chunks;
    while (chunk < walls.chunks + walls.chunk_count && memcmp(&chunk->position, &position, sizeof position) != 0)
        chunk++;
    walls.chunk_count += chunk == walls.chunks + walls.chunk_count;
    chunk->position = position;
    return chunk;
}

/* Runs of blocks, so that there are walls and tunnels. */
static cullis_chunk_blocks take_blocks(void)
{
    static uint8_t ids[MOST_SIDE * MOST_SIDE * MOST_SIDE];
    size_t count = (size_t)walls.chunk_size[0] * walls.chunk_size[1] * walls.chunk_size[2];
    if (count > sizeof ids || !take_chance(4))
        return (cullis_chunk_blocks){.fill = spoil_word(take_below(MATERIALS))};
    uint32_t dice = take_word(), longest = 8u << take_below(8);
    for (size_t first = 0, length; first < count; first += length) {
        length = 1 + random_below(&dice, longest);
        memset(ids + first, (int)random_below(&dice, MATERIALS), length < count - first ? length : count - first);
    }
    return (cullis_chunk_blocks){.ids = ids};
}

static void mesh_chunk(const known_chunk *chunk)
{
    uint64_t version = cullis_scene_blocks_version(fuzzed.scene) - (take_chance(8) ? take_below(4) : 0);
    const cullis_object_desc drawn_as = {.mesh = take_mesh_id(), .bucket = take_below(3), .group = take_below(2)};
    bool meshed = succeeded(
        cullis_scene_set_chunk_meshed(fuzzed.scene, chunk->position, version, take_chance(4) ? &drawn_as : NULL));
    assert_true(!meshed || chunk->object.exists);
}

static void set_chunk(known_chunk *chunk)
{
    const cullis_chunk_blocks blocks = take_blocks();
    cullis_object_id id;
    if (fuzzed.edited.index_count == MOST_OBJECTS ||
        !succeeded(cullis_scene_set_chunk(fuzzed.scene, chunk->position, &blocks, &id)))
        return;
    assert_true(!chunk->object.exists || memcmp(&id, &chunk->object.id, sizeof id) == 0);
    chunk->object = (known_object){.id = id, .exists = true, .is_chunk = true};
    note_object(&chunk->object);
    fuzzed.edited.has_walls = true;
    if (!take_chance(4))
        mesh_chunk(chunk);
}

static void set_block(const known_chunk *chunk)
{
    const int32_t position[3] = {chunk->position.x, chunk->position.y, chunk->position.z};
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)((uint32_t)position[axis] * walls.chunk_size[axis] + take_word() % walls.chunk_size[axis]);
    succeeded(cullis_scene_set_block(fuzzed.scene, at[0], at[1], at[2], spoil_word(take_below(MATERIALS))));
}

static void edit_blocks(void)
{
    if (!walls.chunk_size[0]) {
        use_blocks();
        return;
    }
    known_chunk *chunk = pick_chunk();
    uint32_t action = take_below(8);
    if (action < 4) {
        set_chunk(chunk);
    } else if (action < 6) {
        set_block(chunk);
    } else if (action < 7) {
        mesh_chunk(chunk);
    } else if (succeeded(cullis_scene_remove_chunk(fuzzed.scene, chunk->position))) {
        assert_true(chunk->object.exists);
        chunk->object.exists = false;
        note_object(&chunk->object);
    }
}

void edit_walls(void)
{
    static void (*const EDITS[])(void) = {edit_blocks, edit_blocks, edit_blocks, edit_blocks, edit_blocks, add_cell,
                                          add_cell,    add_portal,  add_portal,  edit_portal, remove_cell};
    EDITS[take_below(COUNT_OF(EDITS))]();
}
