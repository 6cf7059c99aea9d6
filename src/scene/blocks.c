#include "base/float_mode.h"
#include "scene/scene.h"

static const char *blocks_fault(const cullis_blocks_desc *desc)
{
    if (!desc || !desc->materials || !desc->material_count)
        return "desc or materials is null, or material_count is 0";
    if (!(desc->threshold >= 0 && desc->threshold <= 1))
        return "threshold must be from 0 to 1";
    for (int axis = 0; axis < 3; axis++)
        if (desc->chunk_size[axis] % SECTION_SIDE)
            return "chunk_size must be multiples of 16";
    for (uint32_t i = 0; desc->material_count <= CULLIS_MAX_MATERIALS && i < desc->material_count; i++) {
        const cullis_material *material = &desc->materials[i];
        if (!(material->occlusion >= 0 && material->occlusion <= (material->empty ? 0.0f : 1.0f)))
            return "materials: occlusion must be from 0 to 1, and 0 if empty";
        if (!(material->margin >= 0 && material->margin <= SECTION_SIDE))
            return "materials: margin must be from 0 to 16";
    }
    return NULL;
}

cullis_result cullis_scene_use_blocks(cullis_scene *scene, const cullis_blocks_desc *desc)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_use_blocks(scene, desc));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    block_editor *editor = &scene->blocks;
    const char *fault = blocks_fault(desc);
    if (fault)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, fault);
    if (editor->material_count)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ORDER, "the scene has blocks already");
    if (desc->material_count > CULLIS_MAX_MATERIALS)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_LIMIT, "material_count is over CULLIS_MAX_MATERIALS");
    uint64_t blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
        blocks *= MAX(desc->chunk_size[axis], SECTION_SIDE);
        if (desc->chunk_size[axis] > CULLIS_MAX_CHUNK_SIDE || blocks > CULLIS_MAX_CHUNK_BLOCKS)
            return cullis_fail(&scene->hooks, CULLIS_ERROR_LIMIT, "chunk_size is over the limits of blocks.h");
    }
    if (!RESERVE(&scene->hooks, editor->materials, desc->material_count))
        return CULLIS_ERROR_MEMORY;

    for (int axis = 0; axis < 3; axis++)
        editor->chunk_sections[axis] = (int32_t)MAX(desc->chunk_size[axis] / SECTION_SIDE, 1);
    float threshold = desc->threshold > 0 ? desc->threshold : 1;
    for (; editor->material_count < desc->material_count; editor->material_count++) {
        const cullis_material *material = &desc->materials[editor->material_count];
        block_kind kind = material->occlusion >= threshold ? BLOCK_SOLID : BLOCK_SEE_THROUGH;
        editor->materials.items[editor->material_count] =
            material->empty ? (block_material){0, BLOCK_AIR} : (block_material){material->margin, kind};
        editor->most_margin = MAX(editor->most_margin, material->margin);
    }
    return CULLIS_OK;
}

uint64_t cullis_scene_blocks_version(const cullis_scene *scene)
{
    return scene ? scene->blocks.version : 0;
}

static grid_point point_of(cullis_chunk_position position)
{
    return (grid_point){{position.x, position.y, position.z}};
}

static uint32_t sections_in_chunk(const block_editor *editor)
{
    return (uint32_t)(editor->chunk_sections[0] * editor->chunk_sections[1] * editor->chunk_sections[2]);
}

/* Counted from the chunk's first. */
static grid_point nth_section(const block_editor *editor, uint32_t n)
{
    const int32_t *counts = editor->chunk_sections, i = (int32_t)n;
    return (grid_point){{i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]}};
}

/* The edit that is `n` past the last. There must be room for it. */
static block_edit *draft_edit(block_editor *editor, block_edit_kind kind, grid_point chunk, uint32_t n,
                              uint64_t version)
{
    block_edit *edit = &editor->edits.items[editor->edit_count + n];
    *edit = (block_edit){.kind = kind, .section = nth_section(editor, n), .version = version};
    for (int axis = 0; axis < 3; axis++)
        edit->section.v[axis] += chunk.v[axis] * editor->chunk_sections[axis];
    return edit;
}

/* Also makes room for an edit of each of its sections. `object` gets its index, or NOT_IN_GRID if it may be new. */
static cullis_result find_chunk(cullis_scene *scene, grid_point chunk, bool may_be_new, uint32_t *object)
{
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    block_editor *editor = &scene->blocks;
    if (!editor->material_count)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ORDER, "cullis_scene_use_blocks comes first");
    for (int axis = 0; axis < 3; axis++) {
        int32_t limit = CULLIS_MAX_BLOCK_COORDINATE / SECTION_SIDE / editor->chunk_sections[axis];
        if (chunk.v[axis] < -limit || chunk.v[axis] >= limit)
            return cullis_fail(&scene->hooks, CULLIS_ERROR_LIMIT, "position is past CULLIS_MAX_BLOCK_COORDINATE");
    }
    *object = cullis_grid_find(&editor->chunks, chunk);
    if (*object == NOT_IN_GRID && !may_be_new)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "the chunk at that position is not loaded");
    return RESERVE(&scene->hooks, editor->edits, editor->edit_count + sections_in_chunk(editor)) ? CULLIS_OK
                                                                                                 : CULLIS_ERROR_MEMORY;
}

/* Adds or changes the chunk's object, whose bounds are the whole chunk, and keeps the record. */
static cullis_result describe_chunk(cullis_scene *scene, grid_point chunk, chunk_record record, uint32_t *index)
{
    block_editor *editor = &scene->blocks;
    float transform[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    vec3 centre, half;
    for (int axis = 0; axis < 3; axis++) {
        double size = SECTION_SIDE * (double)editor->chunk_sections[axis];
        double corner = chunk.v[axis] * size - scene->world.origin[axis];
        volatile float rounded = (float)corner; /* see split_eye */
        transform[12 + axis] = rounded;
        centre.v[axis] = corner - rounded + size / 2;
        half.v[axis] = size / 2 + editor->most_margin;
    }
    const cullis_box bounds = box_around(centre, half);
    cullis_object_desc desc = record.drawn_as;
    desc.transform = transform;
    desc.bounds = &bounds;
    desc.flags = record.empty ? CULLIS_OBJECT_DISABLED : 0;

    cullis_object_id id = {*index, record.generation};
    cullis_result result = *index == NOT_IN_GRID ? cullis_add_object(scene, &desc, OBJECT_CHUNK, &id)
                                                 : cullis_change_object(scene, *index, &desc, OBJECT_CHUNK);
    if (result == CULLIS_OK) {
        record.generation = id.generation;
        editor->records.items[ *index = id.index] = record;
    }
    return result;
}

static uint32_t id_at(const char *ids, size_t index, uint32_t size)
{
    uint16_t narrow;
    uint32_t wide;
    if (size == 1)
        return (uint8_t)ids[index];
    memcpy(size == 2 ? (void *)&narrow : (void *)&wide, ids + index * size, size);
    return size == 2 ? narrow : wide;
}

/* False for an id that has no material. */
ALWAYS_INLINE bool read_row(const block_editor *editor, const char *ids, size_t stride, uint32_t size, uint32_t *bits,
                            float *margin)
{
    for (uint32_t x = 0; x < SECTION_SIDE; x++) {
        uint32_t id = id_at(ids, x * stride, size);
        if (id >= editor->material_count)
            return false;
        const block_material *material = &editor->materials.items[id];
        *bits |= (uint32_t)((material->kind & 1) | (material->kind >> 1) << SECTION_SIDE) << x;
        if (editor->most_margin > 0)
            *margin = MAX(*margin, material->margin);
    }
    return true;
}

/* Gives the edit its masks. `any` is set if they hold a block. */
static cullis_result read_section(const cullis_scene *scene, const cullis_chunk_blocks *blocks, grid_point within,
                                  block_edit *edit, bool *any)
{
    const block_editor *editor = &scene->blocks;
    const size_t *strides = blocks->strides;
    block_mask solid, see_through;
    for (size_t row = 0; row < (size_t)SECTION_SIDE * SECTION_SIDE; row++) {
        size_t y = row / SECTION_SIDE, z = row % SECTION_SIDE, first = y * strides[1] + z * strides[2];
        for (int axis = 0; axis < 3; axis++)
            first += SECTION_SIDE * (size_t)within.v[axis] * strides[axis];
        const char *ids = (const char *)blocks->ids + first * blocks->id_size;
        uint32_t bits = 0;
        if (!(blocks->id_size == 1   ? read_row(editor, ids, strides[0], 1, &bits, &edit->margin)
              : blocks->id_size == 2 ? read_row(editor, ids, strides[0], 2, &bits, &edit->margin)
                                     : read_row(editor, ids, strides[0], 4, &bits, &edit->margin)))
            return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT,
                               "blocks has an id that is not below material_count");
        solid.rows[y][z] = (uint16_t)bits;
        see_through.rows[y][z] = (uint16_t)(bits >> SECTION_SIDE);
        *any |= bits != 0;
    }
    edit->solid = cullis_keep_mask(NULL, &solid, &scene->hooks);
    edit->see_through = cullis_keep_mask(NULL, &see_through, &scene->hooks);
    return edit->solid && edit->see_through ? CULLIS_OK : CULLIS_ERROR_MEMORY;
}

static cullis_chunk_blocks with_defaults(const block_editor *editor, const cullis_chunk_blocks *blocks)
{
    if (!blocks->ids)
        return (cullis_chunk_blocks){.ids = &blocks->fill, .id_size = sizeof blocks->fill};
    cullis_chunk_blocks chosen = *blocks;
    chosen.id_size = MAX(chosen.id_size, 1);
    if (!(chosen.strides[0] | chosen.strides[1] | chosen.strides[2])) {
        chosen.strides[0] = 1;
        chosen.strides[2] = SECTION_SIDE * (size_t)editor->chunk_sections[0];
        chosen.strides[1] = SECTION_SIDE * (size_t)editor->chunk_sections[2] * chosen.strides[2];
    }
    return chosen;
}

static void drop_edits(const block_edit *edits, size_t count, const cullis_hooks *hooks)
{
    for (size_t i = 0; i < count; i++) {
        cullis_drop_mask(NULL, edits[i].solid, hooks);
        cullis_drop_mask(NULL, edits[i].see_through, hooks);
    }
}

cullis_result cullis_scene_set_chunk(cullis_scene *scene, cullis_chunk_position position,
                                     const cullis_chunk_blocks *blocks, cullis_object_id *object)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_set_chunk(scene, position, blocks, object));
    const grid_point chunk = point_of(position);
    uint32_t index = 0, drafted = 0;
    cullis_result result = find_chunk(scene, chunk, true, &index);
    if (result != CULLIS_OK)
        return result;
    const cullis_hooks *hooks = &scene->hooks;
    block_editor *editor = &scene->blocks;
    if (!blocks || blocks->id_size == 3 || blocks->id_size > 4)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "blocks is null, or id_size is not 1, 2 or 4");
    bool is_new = index == NOT_IN_GRID, any = false;
    if (is_new && !(cullis_grid_reserve(&editor->chunks, hooks, editor->chunk_count + 1) &&
                    RESERVE(hooks, editor->records, id_pool_next(&scene->object_ids) + 1)))
        return CULLIS_ERROR_MEMORY;

    const cullis_chunk_blocks chosen = with_defaults(editor, blocks);
    for (; result == CULLIS_OK && drafted < sections_in_chunk(editor); drafted++)
        result = read_section(scene, &chosen, nth_section(editor, drafted),
                              draft_edit(editor, EDIT_SECTION, chunk, drafted, editor->version + 1), &any);
    chunk_record record =
        is_new ? (chunk_record){.least_version = editor->version + 1, .empty = true} : editor->records.items[index];
    if (result == CULLIS_OK && (is_new || (record.empty && any))) {
        record.empty = !any;
        result = describe_chunk(scene, chunk, record, &index);
    }
    if (result != CULLIS_OK) {
        drop_edits(editor->edits.items + editor->edit_count, drafted, hooks);
        return result;
    }

    for (uint32_t i = 0; i < drafted; i++)
        editor->edits.items[editor->edit_count++].object = index;
    if (is_new) {
        cullis_grid_insert(&editor->chunks, chunk, index);
        editor->chunk_count++;
        editor->new_sections += drafted;
    }
    editor->version++;
    if (object)
        *object = (cullis_object_id){index, editor->records.items[index].generation};
    return CULLIS_OK;
}

static void edit_whole_chunk(block_editor *editor, block_edit_kind kind, grid_point chunk, uint64_t version)
{
    for (uint32_t n = 0; n < sections_in_chunk(editor); n++)
        draft_edit(editor, kind, chunk, n, version);
    editor->edit_count += sections_in_chunk(editor);
}

cullis_result cullis_scene_remove_chunk(cullis_scene *scene, cullis_chunk_position position)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_remove_chunk(scene, position));
    uint32_t index = 0;
    cullis_result result = find_chunk(scene, point_of(position), false, &index);
    if (result == CULLIS_OK)
        result = cullis_remove_object(scene, index);
    if (result != CULLIS_OK)
        return result;
    block_editor *editor = &scene->blocks;
    edit_whole_chunk(editor, EDIT_UNLOAD, point_of(position), ++editor->version);
    cullis_grid_remove(&editor->chunks, point_of(position));
    editor->chunk_count--;
    editor->records.items[index].generation = 0;
    return CULLIS_OK;
}

cullis_result cullis_scene_set_block(cullis_scene *scene, int32_t x, int32_t y, int32_t z, uint32_t id)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_set_block(scene, x, y, z, id));
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    block_editor *editor = &scene->blocks;
    const grid_point block = {{x, y, z}};
    block_edit edit = {.kind = EDIT_BLOCK, .version = editor->version + 1};
    grid_point chunk;
    for (int axis = 0; axis < 3; axis++) {
        edit.section.v[axis] = floor_divide(block.v[axis], SECTION_SIDE);
        edit.at[axis] = (uint8_t)((uint32_t)block.v[axis] % SECTION_SIDE);
        chunk.v[axis] = floor_divide(edit.section.v[axis], MAX(editor->chunk_sections[axis], 1));
    }
    uint32_t index = 0;
    cullis_result result = find_chunk(scene, chunk, false, &index);
    if (result != CULLIS_OK)
        return result;
    if (id >= editor->material_count)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "id is not below material_count");
    edit.block = (uint8_t)editor->materials.items[id].kind;
    edit.margin = editor->materials.items[id].margin;
    chunk_record record = editor->records.items[index];
    if (record.empty && edit.block != BLOCK_AIR) {
        record.empty = false;
        result = describe_chunk(scene, chunk, record, &index);
    }
    if (result == CULLIS_OK) {
        editor->edits.items[editor->edit_count++] = edit;
        editor->version++;
    }
    return result;
}

cullis_result cullis_scene_set_chunk_meshed(cullis_scene *scene, cullis_chunk_position position, uint64_t version,
                                            const cullis_object_desc *drawn_as)
{
    IN_DEFAULT_MODE(cullis_result, cullis_scene_set_chunk_meshed(scene, position, version, drawn_as));
    uint32_t index = 0;
    cullis_result result = find_chunk(scene, point_of(position), false, &index);
    if (result != CULLIS_OK)
        return result;
    block_editor *editor = &scene->blocks;
    if (version > editor->version)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "version is past cullis_scene_blocks_version");
    if (version < editor->records.items[index].least_version)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ORDER, "version is older than the chunk, or than its last mesh");
    if (drawn_as && (drawn_as->transform || drawn_as->bounds || drawn_as->margin != 0 || drawn_as->flags ||
                     drawn_as->region.index || drawn_as->region.generation))
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT,
                           "drawn_as has a transform, region, bounds, margin or flags");
    if (drawn_as) {
        chunk_record record = editor->records.items[index];
        record.drawn_as = *drawn_as;
        result = describe_chunk(scene, point_of(position), record, &index);
    }
    if (result == CULLIS_OK) {
        editor->records.items[index].least_version = version;
        edit_whole_chunk(editor, EDIT_MESHED, point_of(position), version);
    }
    return result;
}

void cullis_release_block_editor(block_editor *editor, const cullis_hooks *hooks)
{
    drop_edits(editor->edits.items, editor->edit_count, hooks);
    RELEASE(hooks, editor->materials);
    RELEASE(hooks, editor->chunks.slots);
    RELEASE(hooks, editor->records);
    RELEASE(hooks, editor->edits);
}
