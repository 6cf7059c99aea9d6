#include "scene/block_grid.h"

#include "base/maths.h"

enum { MOST_SPARE = 256, DIRTY_SURFACE = 1, DIRTY_INSIDE = 2 };

_Static_assert(sizeof(block_wall[MOST_WALLS]) == sizeof(block_mask), "walls and masks share their spare memory");

#define ALL_JOINED UINT64_MAX

#define FOUR(value) value, value, value, value
#define FULL_LAYER                                                                                                     \
    {                                                                                                                  \
        FOUR(FOUR(0xffff))                                                                                             \
    }
static const block_mask NO_BLOCKS = {{{0}}}, ALL_BLOCKS = {{FOUR(FOUR(FULL_LAYER))}};

static void *take_memory(block_grid *grid, const cullis_hooks *hooks)
{
    if (!grid || !grid->spare)
        return cullis_allocate(hooks, 1, sizeof(block_mask));
    void *memory = grid->spare;
    memcpy(&grid->spare, memory, sizeof grid->spare);
    grid->spare_count--;
    return memory;
}

static void give_memory(block_grid *grid, void *memory, const cullis_hooks *hooks)
{
    if (!memory || !grid || grid->spare_count == MOST_SPARE) {
        cullis_free(hooks, memory, 1, sizeof(block_mask));
        return;
    }
    memcpy(memory, &grid->spare, sizeof grid->spare);
    grid->spare = memory;
    grid->spare_count++;
}

const block_mask *cullis_keep_mask(block_grid *grid, const block_mask *mask, const cullis_hooks *hooks)
{
    const block_mask *shared = mask->rows[0][0] ? &ALL_BLOCKS : &NO_BLOCKS;
    if (memcmp(mask, shared, sizeof *mask) == 0)
        return shared;
    block_mask *copy = take_memory(grid, hooks);
    return copy ? memcpy(copy, mask, sizeof *mask) : NULL;
}

void cullis_drop_mask(block_grid *grid, const block_mask *mask, const cullis_hooks *hooks)
{
    if (mask != &NO_BLOCKS && mask != &ALL_BLOCKS)
        give_memory(grid, (void *)mask, hooks);
}

bool cullis_reserve_sections(block_grid *grid, const block_edit *edits, size_t count, uint32_t more,
                             const cullis_hooks *hooks)
{
    size_t most = MAX((size_t)grid->loaded_count + more, grid->count); /* one that is unloaded is free only afterward */
    bool ready = !more || (RESERVE_RAW(hooks, grid->overhanging, most, grid->overhanging_count) &&
                           RESERVE_RAW(hooks, grid->sections, most, grid->count) &&
                           RESERVE_RAW(hooks, grid->states, most, grid->count));
    for (size_t i = 0; more && i < count; i++)
        ready =
            ready && (edits[i].kind != EDIT_SECTION || cullis_raise_pillar(&grid->pillars, edits[i].section, hooks));
    /* So that digging and building do not allocate. It does no harm if that fails. */
    for (void *memory; more && grid->spare_count < MOST_SPARE / 4 && (memory = take_memory(NULL, hooks));)
        give_memory(grid, memory, hooks);
    return ready;
}

typedef struct section_masks {
    block_mask drawn, placed, dug, see_through;
} section_masks;

static void drop_masks(block_grid *grid, section_state *state, const cullis_hooks *hooks)
{
    cullis_drop_mask(grid, state->drawn, hooks);
    cullis_drop_mask(grid, state->placed, hooks);
    cullis_drop_mask(grid, state->dug, hooks);
    cullis_drop_mask(grid, state->see_through, hooks);
    state->drawn = state->placed = state->dug = state->see_through = &NO_BLOCKS;
}

static void soil(block_grid *grid, uint32_t number, uint32_t dirt)
{
    if (number == NO_SECTION)
        return;
    section_state *state = &grid->states.items[number];
    if (!state->dirt) {
        state->next = grid->first_dirty;
        grid->first_dirty = number + 1;
    }
    state->dirt |= (uint8_t)dirt;
}

static void store_masks(block_grid *grid, uint32_t number, const section_masks *masks, const cullis_hooks *hooks)
{
    section_state *state = &grid->states.items[number];
    drop_masks(grid, state, hooks);
    state->drawn = cullis_keep_mask(grid, &masks->drawn, hooks);
    state->placed = cullis_keep_mask(grid, &masks->placed, hooks);
    state->dug = cullis_keep_mask(grid, &masks->dug, hooks);
    state->see_through = cullis_keep_mask(grid, &masks->see_through, hooks);
    if (state->drawn && state->placed && state->dug && state->see_through)
        return;
    drop_masks(grid, state, hooks);
    state->dug = state->see_through = &ALL_BLOCKS;
    state->lost = true;
    soil(grid, number, DIRTY_INSIDE);
    for (int face = 0; face < FACE_COUNT; face++)
        soil(grid, state->neighbours[face], DIRTY_SURFACE);
}

static void set_overhanging(block_grid *grid, uint32_t number, bool overhangs)
{
    grid_section *section = &grid->sections.items[number];
    section_state *state = &grid->states.items[number];
    if (overhangs && !section->overhangs) {
        grid->overhanging.items[state->place = grid->overhanging_count++] = number;
    } else if (!overhangs && section->overhangs) {
        uint32_t last = grid->overhanging.items[state->place] = grid->overhanging.items[--grid->overhanging_count];
        grid->states.items[last].place = state->place;
    }
    section->overhangs = overhangs;
}

static uint64_t meshed_at(const block_grid *grid, uint32_t number)
{
    return grid->states.items[number].meshed_at;
}

/* Until both sections have meshed this, or while only one has, faces between them may be missing. */
static void open_seam(block_grid *grid, uint32_t number, int face, uint64_t version)
{
    uint32_t other = grid->states.items[number].neighbours[face];
    if (other == NO_SECTION)
        return;
    seam_edits seam = grid->states.items[number].seams[face];
    seam.first = MIN(meshed_at(grid, number), meshed_at(grid, other)) >= seam.last ? version : seam.first;
    seam.last = version;
    grid->states.items[number].seams[face] = grid->states.items[other].seams[face ^ 1] = seam;
    soil(grid, other, DIRTY_SURFACE);
}

static uint32_t add_section(block_grid *grid, const block_edit *edit)
{
    uint32_t number = grid->first_free ? grid->first_free - 1 : grid->count++;
    grid_section *section = &grid->sections.items[number];
    section_state *state = &grid->states.items[number];
    if (grid->first_free)
        grid->first_free = state->next;
    *section = (grid_section){.at = edit->section, .object = edit->object};
    *state = (section_state){.drawn = &NO_BLOCKS, .placed = &NO_BLOCKS, .dug = &NO_BLOCKS, .see_through = &NO_BLOCKS};
    grid_pillar *pillar = find_pillar(&grid->pillars, edit->section);
    pillar->sections[storey_of(edit->section)] = number;
    set_storey(&pillar->loaded, storey_of(edit->section), true);
    grid->loaded_count++;
    for (int face = 0; face < FACE_COUNT; face++) {
        uint32_t other = state->neighbours[face] = find_section(&grid->pillars, step_across(edit->section, face));
        state->seams[face] = (seam_edits){0, edit->version};
        if (other != NO_SECTION)
            grid->states.items[other].neighbours[face ^ 1] = number;
    }
    return number;
}

static void set_section(block_grid *grid, uint32_t number, const block_edit *edit, const cullis_hooks *hooks)
{
    number = number == NO_SECTION ? add_section(grid, edit) : number;
    section_state *state = &grid->states.items[number];
    section_masks masks = {.see_through = *edit->see_through};
    for (int y = 0; y < SECTION_SIDE; y++) {
        for (int z = 0; z < SECTION_SIDE; z++) {
            masks.drawn.rows[y][z] = state->drawn->rows[y][z] & edit->solid->rows[y][z];
            masks.placed.rows[y][z] = edit->solid->rows[y][z] & (uint16_t)~masks.drawn.rows[y][z];
            masks.dug.rows[y][z] = (state->drawn->rows[y][z] | state->placed->rows[y][z] | state->dug->rows[y][z]) &
                                   (uint16_t)~edit->solid->rows[y][z];
        }
    }
    cullis_drop_mask(grid, edit->solid, hooks);
    cullis_drop_mask(grid, edit->see_through, hooks);
    state->lost = false;
    store_masks(grid, number, &masks, hooks);
    state->margin = MAX(state->margin, edit->margin);
    state->edited_at = edit->version;
    soil(grid, number, DIRTY_INSIDE);
    for (int face = 0; face < FACE_COUNT; face++)
        open_seam(grid, number, face, edit->version);
}

static void set_bit(block_mask *mask, const uint8_t at[3], bool set)
{
    uint16_t *row = &mask->rows[at[1]][at[2]];
    *row = (uint16_t)((*row & ~(1u << at[0])) | (uint32_t)set << at[0]);
}

static void set_block(block_grid *grid, uint32_t number, const block_edit *edit, const cullis_hooks *hooks)
{
    section_state *state = &grid->states.items[number];
    section_masks masks = {*state->drawn, *state->placed, *state->dug, *state->see_through};
    bool solid = edit->block == BLOCK_SOLID, drawn = mask_has(&masks.drawn, edit->at);
    set_bit(&masks.drawn, edit->at, solid && drawn);
    set_bit(&masks.placed, edit->at, solid && !drawn);
    set_bit(&masks.dug, edit->at, !solid && may_be_rock(state, edit->at));
    set_bit(&masks.see_through, edit->at, edit->block == BLOCK_SEE_THROUGH);
    store_masks(grid, number, &masks, hooks);
    state->margin = MAX(state->margin, edit->margin);
    state->edited_at = edit->version;
    soil(grid, number, drawn && !solid ? DIRTY_INSIDE : DIRTY_SURFACE);
    for (int face = 0; face < FACE_COUNT; face++)
        if (edit->at[face / 2] == face % 2 * (SECTION_SIDE - 1))
            open_seam(grid, number, face, edit->version);
}

static void set_meshed(block_grid *grid, uint32_t number, uint64_t version, const cullis_hooks *hooks)
{
    section_state *state = &grid->states.items[number];
    uint64_t before = state->meshed_at;
    state->meshed_at = MAX(before, version);
    bool closes = version >= state->edited_at && state->placed != &NO_BLOCKS;
    if (version >= state->edited_at && !state->lost) {
        cullis_drop_mask(grid, state->dug, hooks);
        state->dug = &NO_BLOCKS;
    }
    soil(grid, number, closes ? DIRTY_INSIDE : DIRTY_SURFACE);
    for (int face = 0; face < FACE_COUNT; face++)
        if (state->seams[face].last > before || closes)
            soil(grid, state->neighbours[face], DIRTY_SURFACE);
    if (!closes)
        return;
    section_masks masks = {.drawn = *state->drawn, .dug = *state->dug, .see_through = *state->see_through};
    for (int y = 0; y < SECTION_SIDE; y++)
        for (int z = 0; z < SECTION_SIDE; z++)
            masks.drawn.rows[y][z] |= state->placed->rows[y][z];
    store_masks(grid, number, &masks, hooks);
}

/* It joins the free list when it leaves the dirty one. */
static void unload_section(block_grid *grid, uint32_t number, const cullis_hooks *hooks)
{
    grid_section *section = &grid->sections.items[number];
    section_state *state = &grid->states.items[number];
    for (int face = 0; face < FACE_COUNT; face++) {
        if (state->neighbours[face] != NO_SECTION)
            grid->states.items[state->neighbours[face]].neighbours[face ^ 1] = NO_SECTION;
        soil(grid, state->neighbours[face], DIRTY_SURFACE);
    }
    set_overhanging(grid, number, false);
    grid_pillar *pillar = find_pillar(&grid->pillars, section->at);
    uint32_t storey = storey_of(section->at);
    cullis_set_exits(pillar, storey, ALL_JOINED);
    cullis_set_leaks(pillar, storey, 0);
    set_storey(&pillar->loaded, storey, false);
    pillar->shown &= pillar->loaded;
    pillar->walled &= pillar->loaded;
    drop_masks(grid, state, hooks);
    give_memory(grid, section->walls, hooks);
    *section = (grid_section){.object = NOT_IN_GRID};
    soil(grid, number, DIRTY_SURFACE);
    grid->loaded_count--;
}

static void survey_inside(block_grid *grid, grid_section *section, const block_mask *drawn, const cullis_hooks *hooks)
{
    if (drawn == &NO_BLOCKS) {
        give_memory(grid, section->walls, hooks);
        section->walls = NULL;
    } else if (!section->walls) {
        section->walls = take_memory(grid, hooks);
    }
    section->wall_count = (uint8_t)(section->walls ? cullis_find_walls(drawn, section->walls) : 0);
    grid_pillar *pillar = find_pillar(&grid->pillars, section->at);
    cullis_set_exits(pillar, storey_of(section->at), drawn == &NO_BLOCKS ? ALL_JOINED : cullis_join_faces(drawn));
    set_storey(&pillar->walled, storey_of(section->at), section->wall_count);
}

static block_layer layer_of(const block_mask *mask, int face)
{
    bool shared = mask == &NO_BLOCKS || mask == &ALL_BLOCKS;
    return cullis_face_layer(mask, shared ? 2 : face); /* that face is the quickest to read */
}

static bool leaks_at(const block_grid *grid, uint32_t number, int face, const block_layer *beyond)
{
    const section_state *state = &grid->states.items[number];
    uint32_t other = state->neighbours[face];
    if (other != NO_SECTION) {
        uint64_t ours = state->meshed_at, theirs = meshed_at(grid, other);
        if (MIN(ours, theirs) >= state->seams[face].last || MAX(ours, theirs) < state->seams[face].first)
            return false;
    }
    if (!state->meshed_at) /* it has no mesh to get into */
        return false;
    const block_layer drawn = layer_of(state->drawn, face), placed = layer_of(state->placed, face);
    const block_layer dug = layer_of(state->dug, face);
    uint32_t open = 0;
    for (int row = 0; row < SECTION_SIDE; row++)
        open |= (uint32_t)(drawn.rows[row] | placed.rows[row] | dug.rows[row]) & ~(uint32_t)beyond->rows[row];
    return open;
}

static bool box_is_empty(const block_box *box)
{
    return box->max[0] == 0;
}

static void survey_surface(block_grid *grid, uint32_t number)
{
    grid_section *section = &grid->sections.items[number];
    const section_state *state = &grid->states.items[number];
    block_layer beyond[FACE_COUNT] = {0};
    bool stale = state->meshed_at < state->edited_at;
    uint32_t leaks = 0;
    for (int face = 0; face < FACE_COUNT; face++) {
        uint32_t other = state->neighbours[face];
        if (other != NO_SECTION)
            beyond[face] = layer_of(grid->states.items[other].drawn, face ^ 1);
        leaks |= (uint32_t)leaks_at(grid, number, face, &beyond[face]) << face;
        stale |= state->meshed_at < state->seams[face].last;
    }
    set_overhanging(grid, number, state->margin > 0);

    block_mask filled;
    for (int y = 0; y < SECTION_SIDE; y++)
        for (int z = 0; z < SECTION_SIDE; z++)
            filled.rows[y][z] = state->drawn->rows[y][z] | state->placed->rows[y][z] | state->dug->rows[y][z] |
                                state->see_through->rows[y][z];
    const block_box old = section->shown;
    section->shown = cullis_exposed_box(&filled, state->drawn, beyond);
    /* A mesh that is out of date still shows what it did. */
    for (int axis = 0; stale && !box_is_empty(&old) && axis < 3; axis++) {
        bool had_any = section->shown.max[axis];
        section->shown.min[axis] = had_any ? MIN(section->shown.min[axis], old.min[axis]) : old.min[axis];
        section->shown.max[axis] = MAX(section->shown.max[axis], old.max[axis]);
    }
    grid_pillar *pillar = find_pillar(&grid->pillars, section->at);
    cullis_set_leaks(pillar, storey_of(section->at), leaks);
    set_storey(&pillar->shown, storey_of(section->at), !box_is_empty(&section->shown) && !section->overhangs);
}

static void survey_dirty(block_grid *grid, const cullis_hooks *hooks)
{
    for (uint32_t number; grid->first_dirty;) {
        number = grid->first_dirty - 1;
        grid_section *section = &grid->sections.items[number];
        section_state *state = &grid->states.items[number];
        grid->first_dirty = state->next;
        if (section->object == NOT_IN_GRID) {
            state->next = grid->first_free;
            grid->first_free = number + 1;
        } else {
            if (state->dirt & DIRTY_INSIDE)
                survey_inside(grid, section, state->drawn, hooks);
            survey_surface(grid, number);
        }
        state->dirt = 0;
    }
}

/* A mesher may have copied see-through blocks that came and went between two commits, so the bounds must hold them. */
static bool takes_unsurveyed_blocks(const block_grid *grid, uint32_t number, const block_edit *edit)
{
    if (number == NO_SECTION || !grid->states.items[number].dirt)
        return false;
    return edit->kind == EDIT_SECTION ||
           (edit->kind == EDIT_BLOCK && mask_has(grid->states.items[number].see_through, edit->at));
}

void cullis_edit_grid(block_grid *grid, const block_edit *edits, size_t count, const cullis_hooks *hooks)
{
    for (size_t i = 0; i < count; i++) {
        const block_edit *edit = &edits[i];
        uint32_t number = find_section(&grid->pillars, edit->section);
        if (takes_unsurveyed_blocks(grid, number, edit))
            survey_surface(grid, number);
        if (edit->kind == EDIT_SECTION)
            set_section(grid, number, edit, hooks);
        else if (edit->kind == EDIT_BLOCK)
            set_block(grid, number, edit, hooks);
        else if (edit->kind == EDIT_MESHED)
            set_meshed(grid, number, edit->version, hooks);
        else
            unload_section(grid, number, hooks);
    }
    survey_dirty(grid, hooks);
    for (size_t i = 0; i < count; i++)
        if (edits[i].kind == EDIT_UNLOAD)
            cullis_prune_pillar(&grid->pillars, edits[i].section);
}

void cullis_release_grid(block_grid *grid, const cullis_hooks *hooks)
{
    for (uint32_t number = 0; number < grid->count; number++) {
        drop_masks(NULL, &grid->states.items[number], hooks);
        give_memory(NULL, grid->sections.items[number].walls, hooks);
    }
    while (grid->spare)
        give_memory(NULL, take_memory(grid, hooks), hooks);
    cullis_release_pillars(&grid->pillars, hooks);
    RELEASE(hooks, grid->overhanging);
    RELEASE(hooks, grid->sections);
    RELEASE(hooks, grid->states);
}
