/* The block world as culls read it. */
#ifndef CULLIS_SCENE_BLOCK_GRID_H
#define CULLIS_SCENE_BLOCK_GRID_H

#include "scene/pillars.h"

#define NO_SECTION NOT_IN_GRID

/* "Solid" here is only what is drawn so. */
typedef struct grid_section {
    grid_point at;
    uint8_t wall_count;
    bool overhangs;  /* it has a margin */
    block_box shown; /* around all that is drawn, short of any margin */
    uint32_t object;
    block_wall *walls;
} grid_section;

/* The versions of the edits to the blocks at a face that are not yet in both meshes. */
typedef struct seam_edits {
    uint64_t first, last;
} seam_edits;

/* What culls seldom need of a section. A mask that is all 0 or all 1 is shared. */
typedef struct section_state {
    const block_mask *drawn, *placed; /* solid blocks that the mesh has, and those that it may lack */
    const block_mask *dug;            /* those that are solid no more, and that the mesh may still have */
    const block_mask *see_through;    /* the other blocks that are not air */
    uint32_t neighbours[FACE_COUNT];
    uint64_t meshed_at, edited_at;
    seam_edits seams[FACE_COUNT];
    uint32_t place; /* in `overhanging`, if it is there */
    uint32_t next;  /* in the free list or the dirty one, from 1 */
    float margin;
    uint8_t dirt;
    bool lost; /* there was no memory for its masks, so any block may be anything */
} section_state;

/* Empty when zeroed. */
typedef struct block_grid {
    pillar_map pillars;
    ARRAY(grid_section) sections;
    ARRAY(section_state) states;
    uint32_t count; /* every section's number is below this */
    uint32_t loaded_count, first_free, first_dirty;
    ARRAY(uint32_t) overhanging; /* the sections that have a margin */
    uint32_t overhanging_count;
    void *spare; /* masks and lists of walls that are not in use, each starting with the address of the next */
    uint32_t spare_count;
} block_grid;

typedef enum block_edit_kind { EDIT_SECTION, EDIT_BLOCK, EDIT_MESHED, EDIT_UNLOAD } block_edit_kind;

typedef enum block_kind { BLOCK_AIR, BLOCK_SOLID, BLOCK_SEE_THROUGH } block_kind;

typedef struct block_edit {
    block_edit_kind kind;
    grid_point section;
    uint64_t version;
    float margin;
    uint32_t object;                       /* of a section */
    const block_mask *solid, *see_through; /* likewise; the edit owns them */
    uint8_t at[3], block;                  /* of a block */
} block_edit;

static inline bool mask_has(const block_mask *mask, const uint8_t at[3])
{
    return mask->rows[at[1]][at[2]] >> at[0] & 1;
}

/* Whether the section's mesh may have a solid block there. From inside one, the blocks around it show no faces. */
static inline bool may_be_rock(const section_state *state, const uint8_t at[3])
{
    return mask_has(state->drawn, at) || mask_has(state->placed, at) || mask_has(state->dug, at);
}

/* A copy, or a shared mask. Null if memory ran out. `grid` may be null, so that edits need not touch it. */
const block_mask *cullis_keep_mask(block_grid *grid, const block_mask *mask, const cullis_hooks *hooks);

/* Null is allowed, for the mask too. */
void cullis_drop_mask(block_grid *grid, const block_mask *mask, const cullis_hooks *hooks);

/* The part of a commit that can fail. `more` counts the new sections among the edits. */
bool cullis_reserve_sections(block_grid *grid, const block_edit *edits, size_t count, uint32_t more,
                             const cullis_hooks *hooks);

/* A section that there is no memory for hides nothing until it is loaded again. */
void cullis_edit_grid(block_grid *grid, const block_edit *edits, size_t count, const cullis_hooks *hooks);

void cullis_release_grid(block_grid *grid, const cullis_hooks *hooks);

#endif
