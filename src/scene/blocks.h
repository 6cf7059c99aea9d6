/* Edits to the block world. */
#ifndef CULLIS_SCENE_BLOCKS_H
#define CULLIS_SCENE_BLOCKS_H

#include "cullis/blocks.h"
#include "scene/block_grid.h"

typedef struct block_material {
    float margin;
    block_kind kind;
} block_material;

/* By the index of its object. */
typedef struct chunk_record {
    cullis_object_desc drawn_as;
    uint64_t least_version; /* that a mesh of it can have: that of its loading, or of its last mesh */
    uint32_t generation;    /* its object's; 0 if that is no chunk */
    bool empty;             /* it has never had a block but air */
} chunk_record;

/* Empty when zeroed. */
typedef struct block_editor {
    ARRAY(block_material) materials;
    uint32_t material_count; /* 0 if the scene has no blocks */
    float most_margin;
    int32_t chunk_sections[3];
    uint64_t version;

    grid_table chunks; /* gives the object's index */
    uint32_t chunk_count;
    ARRAY(chunk_record) records;

    ARRAY(block_edit) edits;
    size_t edit_count;
    uint32_t new_sections; /* among them */
} block_editor;

static inline bool is_chunk(const block_editor *editor, uint32_t object)
{
    return object < editor->records.capacity && editor->records.items[object].generation;
}

void cullis_release_block_editor(block_editor *editor, const cullis_hooks *hooks);

#endif
