#include "scene/section.h"

#include "base/maths.h"

enum { LAST = SECTION_SIDE - 1, FULL_ROW = 0xffff, ROW_COUNT = SECTION_SIDE * SECTION_SIDE };

static block_layer layer_at(const block_mask *mask, int axis, int level)
{
    block_layer layer = {{0}};
    for (int row = 0; row < SECTION_SIDE; row++) {
        if (axis)
            layer.rows[row] = axis == 1 ? mask->rows[level][row] : mask->rows[row][level];
        for (int z = 0; !axis && z < SECTION_SIDE; z++)
            layer.rows[row] |= (uint16_t)((mask->rows[row][z] >> level & 1) << z);
    }
    return layer;
}

block_layer cullis_face_layer(const block_mask *mask, int face)
{
    return layer_at(mask, face / 2, face % 2 * LAST);
}

/* The whole runs of `open` bits that hold a seed. */
static uint32_t runs_holding(uint32_t open, uint32_t seeds)
{
    uint32_t through = open;
    for (int step = 1; step < SECTION_SIDE; step *= 2) {
        seeds |= seeds >> step & through;
        through &= through >> step;
    }
    return seeds | (((open + seeds) ^ open) & open); /* the carries run up to each run's end */
}

typedef struct flood {
    uint16_t open[ROW_COUNT];  /* and not reached yet */
    uint16_t fresh[ROW_COUNT]; /* reached, and waiting to spread */
    uint8_t waiting[ROW_COUNT];
    uint32_t waiting_count;
} flood;

static void wet(flood *self, uint32_t row, uint32_t seeds)
{
    uint32_t open = self->open[row];
    if (!(seeds &= open))
        return;
    seeds = runs_holding(open, seeds);
    self->open[row] &= (uint16_t)~seeds;
    if (!self->fresh[row])
        self->waiting[self->waiting_count++] = (uint8_t)row;
    self->fresh[row] |= (uint16_t)seeds;
}

/* Returns the faces that it touches. */
static uint32_t fill_cave(flood *self, uint32_t first_row)
{
    uint32_t faces = 0, across = 0;
    for (wet(self, first_row, 1u << lowest_bit(self->open[first_row])); self->waiting_count;) {
        uint32_t row = self->waiting[--self->waiting_count], bits = self->fresh[row];
        self->fresh[row] = 0;
        across |= bits;
        const uint32_t at[2] = {row / SECTION_SIDE, row % SECTION_SIDE}, steps[2] = {SECTION_SIDE, 1};
        for (int i = 0; i < 2; i++) {
            faces |= (uint32_t)((at[i] == 0) | (at[i] == LAST) << 1) << (2 + 2 * i);
            if (at[i] > 0)
                wet(self, row - steps[i], bits);
            if (at[i] < LAST)
                wet(self, row + steps[i], bits);
        }
    }
    return faces | (across & 1) | (across >> LAST) << 1;
}

uint64_t cullis_join_faces(const block_mask *solid)
{
    flood self = {.waiting_count = 0};
    for (int row = 0; row < ROW_COUNT; row++)
        self.open[row] = (uint16_t)~solid->rows[row / SECTION_SIDE][row % SECTION_SIDE];
    uint64_t exits = 0;
    for (uint32_t row = 0; row < ROW_COUNT; row++) {
        while (self.open[row]) {
            uint32_t faces = fill_cave(&self, row);
            FOR_EACH_BIT (face, faces)
                exits |= (uint64_t)faces << FACE_COUNT * face;
        }
    }
    return exits;
}

static void span_of(uint32_t bits, block_box *box, int axis)
{
    box->min[axis] = (uint8_t)(bits ? lowest_bit(bits) : 0);
    for (box->max[axis] = 0; bits >> box->max[axis];)
        box->max[axis]++;
}

block_box cullis_exposed_box(const block_mask *filled, const block_mask *solid, const block_layer beyond[FACE_COUNT])
{
    uint32_t used[3] = {0};
    uint16_t by_z[SECTION_SIDE] = {0};
    for (int y = 0; y < SECTION_SIDE; y++) {
        const uint16_t *below = y ? solid->rows[y - 1] : beyond[2].rows;
        const uint16_t *above = y < LAST ? solid->rows[y + 1] : beyond[3].rows;
        uint16_t rows[SECTION_SIDE + 2] = {beyond[4].rows[y], [SECTION_SIDE + 1] = beyond[5].rows[y]}, any = 0;
        memcpy(rows + 1, solid->rows[y], sizeof solid->rows[y]);
        for (int z = 0; z < SECTION_SIDE; z++) {
            int left = rows[z + 1] << 1 | (beyond[0].rows[y] >> z & 1);
            int right = rows[z + 1] >> 1 | (beyond[1].rows[y] >> z & 1) << LAST;
            uint16_t exposed =
                (uint16_t)(filled->rows[y][z] & ~(left & right & rows[z] & rows[z + 2] & below[z] & above[z]));
            by_z[z] |= exposed;
            any |= exposed;
        }
        used[0] |= any;
        used[1] |= (uint32_t)(any != 0) << y;
    }
    for (int z = 0; z < SECTION_SIDE; z++)
        used[2] |= (uint32_t)(by_z[z] != 0) << z;
    block_box box;
    for (int axis = 0; axis < 3; axis++)
        span_of(used[axis], &box, axis);
    return box;
}

enum { MOST_FOUND = 2048, RANK_COUNT = 16, SURFACE_RANK = 3, LEAST_SURFACE_AREA = 3 };

typedef struct wall_list {
    block_wall found[MOST_FOUND];
    uint32_t count;
} wall_list;

/* Covers the `wanted` blocks with rectangles of `solid` ones, from the bottom up, so that under a skyline the first is
 * the widest and those that follow add detail. */
static void add_walls(wall_list *list, block_layer wanted, const block_layer *solid, block_wall wall,
                      uint32_t least_area)
{
    for (uint32_t bottom = 0; bottom < SECTION_SIDE; bottom++) {
        while (wanted.rows[bottom] && list->count < MOST_FOUND) {
            uint32_t left = lowest_bit(wanted.rows[bottom]), width = lowest_bit(~(uint32_t)wanted.rows[bottom] >> left);
            uint32_t run = low_bits(width) << left, top = bottom;
            for (; top < SECTION_SIDE && (solid->rows[top] & run) == run && wanted.rows[top] & run; top++)
                wanted.rows[top] &= (uint16_t)~run;
            wall.left = left & 15;
            wall.width = width & 31;
            wall.bottom = bottom & 15;
            wall.height = (top - bottom) & 31;
            uint32_t rank = wall.rank;
            for (uint32_t area = width * (top - bottom); area * 3 < 2 * ROW_COUNT; area *= 2)
                rank++;
            list->found[list->count] = wall;
            list->found[list->count].rank = rank & 15;
            list->count += width * (top - bottom) >= least_area;
        }
    }
}

/* Swaps x and z, by halves, quarters and so on: Warren, Hacker's Delight, 7-3. */
static void transpose(block_mask *mask)
{
    static const uint16_t low_halves[] = {0x00ff, 0x0f0f, 0x3333, 0x5555};
    for (int y = 0; y < SECTION_SIDE; y++) {
        uint16_t *rows = mask->rows[y];
        for (int i = 0, size = SECTION_SIDE / 2; size; i++, size /= 2) {
            for (int z = 0; z < SECTION_SIDE; z = (z + size + 1) & ~size) {
                uint16_t swapped = (uint16_t)((rows[z] >> size ^ rows[z + size]) & low_halves[i]);
                rows[z] ^= (uint16_t)(swapped << size);
                rows[z + size] ^= swapped;
            }
        }
    }
}

/* A ray that is in the ground for long crosses a solid part of some section's face, so those parts alone make a tight
 * coarse occluder. The faces of the blocks themselves add what matters only close by. */
static void add_walls_across(wall_list *list, const block_layer layers[SECTION_SIDE], int axis)
{
    for (int side = 0; side < 2; side++) {
        block_wall wall = {.axis = (unsigned)axis & 3, .level = side ? 0 : SECTION_SIDE, .seen_from = side ? 2 : 1};
        add_walls(list, layers[side ? 0 : LAST], &layers[side ? 0 : LAST], wall, 1);
        wall.rank = SURFACE_RANK;
        for (int level = 1; level < SECTION_SIDE; level++) {
            const block_layer *solid = &layers[level - side], *before = &layers[level - 1 + side];
            block_layer faces;
            uint16_t any = 0;
            for (int row = 0; row < SECTION_SIDE; row++)
                any |= faces.rows[row] = solid->rows[row] & (uint16_t)~before->rows[row];
            wall.level = (unsigned)level & 31;
            if (any)
                add_walls(list, faces, solid, wall, LEAST_SURFACE_AREA);
        }
    }
}

uint32_t cullis_find_walls(const block_mask *solid, block_wall walls[MOST_WALLS])
{
    wall_list list;
    list.count = 0;
    block_mask turned = *solid;
    transpose(&turned);
    for (int axis = 0; axis < 3; axis++) {
        block_layer layers[SECTION_SIDE];
        for (int level = 0; level < SECTION_SIDE; level++)
            layers[level] = layer_at(axis ? solid : &turned, axis ? axis : 2, level);
        add_walls_across(&list, layers, axis);
    }

    uint32_t starts[RANK_COUNT + 1] = {0};
    for (uint32_t i = 0; i < list.count; i++)
        starts[list.found[i].rank + 1]++;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        starts[rank + 1] += starts[rank];
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t at = starts[list.found[i].rank]++;
        if (at < MOST_WALLS)
            walls[at] = list.found[i];
    }
    return MIN(list.count, MOST_WALLS);
}
