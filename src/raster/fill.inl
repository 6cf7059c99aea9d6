/* Fills the queued quads into the canvas. A stripe is one quad in one band, and a piece is one stripe in one block.
 *
 * The loops over quads, stripes and pieces are not nested, since their lengths cannot be predicted: each writes a flat
 * list for the next. They are also kept short, so that the processor can overlap many rounds. Every block still meets
 * its quads in queue order. */
#ifndef CULLIS_RASTER_FILL_INL
#define CULLIS_RASTER_FILL_INL

#include "raster/setup.inl"

enum {
    STRIPE_LIMIT = 256,
    STRIPE_ROOM = STRIPE_LIMIT + CULLIS_MAX_VIEWPORT / BLOCK_HEIGHT + 16,
    OPEN_STRIPE_LIMIT = 64,
    PIECE_LIMIT = 256,
    PIECE_ROOM = PIECE_LIMIT + MOST_COLUMNS + 16
};

/* Each number holds two, as high << 16 | low. */
typedef struct stripe_list {
    uint32_t quad_and_band[STRIPE_ROOM];
    uint32_t touched_columns[STRIPE_ROOM], covered_columns[STRIPE_ROOM]; /* end and first */
} stripe_list;

/* A stripe that is not hidden in all of its blocks. */
typedef struct open_stripe {
    _Alignas(64) int32_t spans[BLOCK_HEIGHT];
    float nearness[BLOCK_TILES]; /* in column 0 */
} open_stripe;

typedef struct piece_list {
    open_stripe stripes[OPEN_STRIPE_LIMIT];
    uint32_t quad_and_band[OPEN_STRIPE_LIMIT];
    float dx[OPEN_STRIPE_LIMIT], farthest[OPEN_STRIPE_LIMIT];
    int32_t row_start[OPEN_STRIPE_LIMIT]; /* the index of the band's block in column 0 */
    uint32_t stripe_and_column[PIECE_ROOM];
} piece_list;

/* Some pixels of each tile, and how near they all are. */
typedef struct wide_layer {
    wf nearness;
    wi mask;
} wide_layer;

ALWAYS_INLINE void store_layer(depth_block *to, int layer, uint32_t lane, wm choice, wide_layer yes, wide_layer no)
{
    wf_store(to->layers[layer] + lane, wf_select(choice, yes.nearness, no.nearness));
    wi_store(to->masks[layer] + lane, wi_select(choice, yes.mask, no.mask));
}

/* Adds the pixels `cover` at `nearness` to some tiles, and returns their new `whole`. That makes three layers. The back
 * one is given up if `whole` has caught up with it, and otherwise the one that is least in front of the next. */
ALWAYS_INLINE wf merge_into_tiles(depth_block *to, const depth_block *from, uint32_t lane, wi cover, wf nearness)
{
    wf first = wf_load(from->layers[0] + lane), second = wf_load(from->layers[1] + lane);
    wi first_mask = wi_load(from->masks[0] + lane), second_mask = wi_load(from->masks[1] + lane);
    nearness = wf_select(wi_equal(cover, wi_set(0)), wf_set(0), nearness);
    wide_layer front = {wf_quick_max(nearness, first), wi_select(wf_less(first, nearness), cover, first_mask)};
    wide_layer middle = {wf_quick_max(wf_quick_min(nearness, first), second),
                         wi_select(wf_less(second, nearness), wi_or(cover, first_mask), second_mask)};
    wide_layer back = {wf_quick_min(nearness, second), wi_or(cover, second_mask)};
    middle.nearness = wf_select(wi_equal(middle.mask, front.mask), front.nearness, middle.nearness);
    back.nearness = wf_select(wi_equal(back.mask, middle.mask), middle.nearness, back.nearness);

    wf whole = wf_load(from->whole + lane);
    whole = wf_select(wi_equal(back.mask, wi_set(-1)), wf_quick_max(whole, back.nearness), whole);
    wf front_lead = wf_sub(front.nearness, middle.nearness), middle_lead = wf_sub(middle.nearness, back.nearness);
    wm keeps_back = wf_less(whole, back.nearness);
    wf_store(to->whole + lane, whole);
    store_layer(to, 0, lane, wm_and(keeps_back, wf_less(front_lead, middle_lead)), middle, front);
    store_layer(to, 1, lane, keeps_back, back, middle);
    return whole;
}

/* Raises the summaries of the blocks whose tiles are all nearer now. */
static void settle_blocks(canvas *target, int32_t *indices, const uint32_t *nearer_tiles, uint32_t count)
{
    uint32_t risen = 0;
    for (uint32_t i = 0; i < count; i += WIDE)
        risen += wi_store_chosen(indices + risen, wi_load(indices + i),
                                 wm_bits(wi_equal(wi_load(nearer_tiles + i), wi_set(0xffff))) & first_lanes(count - i));
    for (uint32_t i = 0; i < risen; i++) {
        const float *whole = target->blocks[indices[i]].whole;
        wf least = wf_load(whole);
        for (uint32_t lane = WIDE; lane < BLOCK_TILES; lane += WIDE)
            least = wf_min(least, wf_load(whole + lane));
        target->block_nearness[indices[i]] = MAX(target->block_nearness[indices[i]], wf_least(least));
    }
}

NEVER_INLINE void fill_pieces(canvas *target, const piece_list *list, uint32_t count)
{
    /* Copied, since the compiler must assume that storing a byte changes them. */
    depth_block *blocks = target->blocks;
    uint8_t *touched = target->touched;
    const float *block_nearness = target->block_nearness;
    int32_t indices[PIECE_ROOM];
    uint32_t nearer_tiles[PIECE_ROOM];
    for (uint32_t i = 0; i < count; i++) {
        size_t column = list->stripe_and_column[i] & 0xffff, which = list->stripe_and_column[i] >> 16;
        int32_t index = list->row_start[which] + (int32_t)column;
        const open_stripe *stripe = &list->stripes[which];
        const depth_block *from = touched[index] ? &blocks[index] : &target->blank;
        wf shift = wf_mul(wf_set(list->dx[which]), wf_set(target->column_x[column]));
        uint32_t nearer = 0;
        FOR_EACH_VECTOR (lane) {
            wf nearness = wf_quick_max(wf_add(wf_load(stripe->nearness + lane), shift), wf_set(list->farthest[which]));
            wi cover = cover_tiles(wi_load(stripe->spans + lane), target->column_span[column]);
            wf whole = merge_into_tiles(&blocks[index], from, lane, cover, nearness);
            nearer |= wm_bits(wf_less(wf_set(block_nearness[index]), whole)) << lane;
        }
        touched[index] = 1;
        indices[i] = index;
        nearer_tiles[i] = nearer;
    }
    settle_blocks(target, indices, nearer_tiles, count);
    target->work += count;
}

/* Where a quad starts and ends on each of some rows. `inward` moves its edges in by so many rows' worth. */
ALWAYS_INLINE void cross_quad(const quad_setups *quads, size_t q, const edge_limits *limits, float inward, wf y,
                              wi *start, wi *end)
{
    wf lefts[4], rights[4], leftmost = wf_set(quads->leftmost[q]), rightmost = wf_set(quads->rightmost[q]);
    REPEAT (edge, 4) {
        wf slope = wf_set(quads->slope[edge][q]), run = wf_mul(y, slope);
        lefts[edge] = wf_add(run, wf_set(limits->left[edge][q]));
        rights[edge] = wf_add(run, wf_set(limits->right[edge][q]));
        if (inward != 0) {
            lefts[edge] = wf_mul_add(wf_abs(slope), wf_set(inward), lefts[edge]);
            rights[edge] = wf_mul_add(wf_abs(slope), wf_set(-inward), rights[edge]);
        }
    }
    wf left = wf_quick_max(wf_quick_max(lefts[0], lefts[1]), wf_quick_max(lefts[2], lefts[3]));
    wf right = wf_quick_min(wf_quick_min(rights[0], rights[1]), wf_quick_min(rights[2], rights[3]));
    left = wf_quick_min(wf_quick_max(left, leftmost), rightmost);
    *start = wi_truncate(left);
    *end = wi_truncate(wf_quick_max(wf_quick_min(right, rightmost), left));
}

ALWAYS_INLINE wm rows_within(const quad_setups *quads, size_t q, wf first, wf last)
{
    return wm_and(wf_less(wf_set(quads->top[q]), first), wf_less(last, wf_set(quads->bottom[q])));
}

NEVER_INLINE void trace_stripes(const canvas *target, const quad_setups *quads, piece_list *list, uint32_t count)
{
    static const float rows[BLOCK_HEIGHT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (uint32_t i = 0; i < count; i++) {
        size_t q = list->quad_and_band[i] >> 16;
        int32_t band = (uint16_t)list->quad_and_band[i];
        wf first_row = wf_from_int(wi_set(band * BLOCK_HEIGHT));
        FOR_EACH_VECTOR (lane) {
            wf y = wf_add(wf_load(rows + lane), first_row);
            wi start, end;
            cross_quad(quads, q, &quads->on_row, 0, y, &start, &end);
            wi spans = wi_or(start, wi_without(wi_set(~0xffff), wi_shift_left(end, 16)));
            wi_store(list->stripes[i].spans + lane, wi_select(rows_within(quads, q, y, y), spans, wi_set(EMPTY_SPAN)));

            wf down = wf_mul(wf_add(wf_load(tile_centre_y + lane), first_row), wf_set(quads->dy[q]));
            wf across = wf_mul_add(wf_load(tile_centre_x + lane), wf_set(quads->dx[q]), wf_set(quads->base[q]));
            wf_store(list->stripes[i].nearness + lane, wf_add(across, down));
        }
        list->dx[i] = quads->dx[q];
        list->farthest[i] = quads->farthest[q];
        list->row_start[i] = band * target->column_count - target->first_column;
    }
}

/* Blocks that a quad covers entirely are recorded in their summaries alone. Returns bits for them. */
ALWAYS_INLINE uint32_t cover_blocks(const canvas *target, const quad_setups *quads, size_t q, int32_t band,
                                    uint32_t column, uint32_t range, float *summaries)
{
    wi columns = wi_count_from(column);
    wm covered = wm_without(wi_less(columns, wi_set((int32_t)(range >> 16))),
                            wi_less(columns, wi_set((int32_t)(range & 0xffff))));
    wf x = wf_add(wf_load(target->column_x + column), wf_set(HALF_COLUMN));
    float y = (float)(band * BLOCK_HEIGHT) + HALF_BAND;
    wf nearness = wf_mul_add(x, wf_set(quads->dx[q]), wf_set(y * quads->dy[q] + quads->block_base[q]));
    wf before = wf_load(summaries);
    wf_store(summaries, wf_select(covered, wf_max(before, nearness), before));
    return wm_bits(covered);
}

static void fill_stripes(canvas *target, const quad_setups *quads, const stripe_list *stripes, uint32_t count)
{
    piece_list list;
    uint32_t open_count = 0, piece_count = 0;
    float *summaries = target->block_nearness;
    int32_t column_count = target->column_count, first_column = target->first_column;
    for (uint32_t i = 0; i < count; i++) {
        size_t q = stripes->quad_and_band[i] >> 16;
        int32_t band = (uint16_t)stripes->quad_and_band[i], row_start = band * column_count - first_column;
        uint32_t column = stripes->touched_columns[i] & 0xffff, end = stripes->touched_columns[i] >> 16, any = 0;
        do {
            float *row = summaries + (row_start + (int32_t)column);
            uint32_t open = wm_bits(wf_less(wf_load(row), wf_set(quads->nearest[q])));
            open &= first_lanes(end - column);
            if (stripes->covered_columns[i])
                open &= ~cover_blocks(target, quads, q, band, column, stripes->covered_columns[i], row);
            wi_store(list.stripe_and_column + piece_count,
                     wi_add(wi_chosen_lanes(open), wi_set((int32_t)(open_count << 16 | column))));
            piece_count += count_bits(open);
            any |= open;
            column += WIDE;
        } while (column < end);
        list.quad_and_band[open_count] = stripes->quad_and_band[i];
        open_count += any != 0;

        if (open_count == OPEN_STRIPE_LIMIT || piece_count >= PIECE_LIMIT || i + 1 == count) {
            trace_stripes(target, quads, &list, open_count);
            fill_pieces(target, &list, piece_count);
            open_count = piece_count = 0;
        }
    }
    target->work += count;
}

/* The columns that a quad touches in the bands whose middles are `y`. */
ALWAYS_INLINE wi touched_columns(const quad_setups *quads, size_t q, wf y)
{
    wi start, end;
    cross_quad(quads, q, &quads->on_any_row, 0, y, &start, &end);
    return wi_or(wi_shift_right(start, 5), wi_shift_left(wi_shift_right(wi_add(end, wi_set(BLOCK_WIDTH - 1)), 5), 16));
}

/* Those that it covers entirely; 0 for none. */
ALWAYS_INLINE wi covered_columns(const quad_setups *quads, size_t q, wf y)
{
    wi start, end;
    cross_quad(quads, q, &quads->on_row, HALF_BAND, y, &start, &end);
    start = wi_shift_right(wi_add(start, wi_set(BLOCK_WIDTH - 1)), 5);
    end = wi_shift_right(end, 5);
    wm all_rows = rows_within(quads, q, wf_sub(y, wf_set(HALF_BAND)), wf_add(y, wf_set(HALF_BAND)));
    return wi_select(wm_and(all_rows, wi_less(start, end)), wi_or(start, wi_shift_left(end, 16)), wi_set(0));
}

static void fill_queued_quads(canvas *target)
{
    _Alignas(64) quad_setups quads;
    stripe_list stripes;
    uint32_t count = target->queue.count, stripe_count = 0, broad[QUEUE_ROOM / WIDE];
    for (uint32_t at = 0; at < count; at += WIDE)
        broad[at / WIDE] = set_up_quads(target, &quads, at);
    for (uint32_t q = 0; q < count; q++) {
        uint32_t band_count = (uint32_t)quads.band_count[q], step = 0;
        do {
            wi band = wi_count_from((uint32_t)quads.first_band[q] + step);
            wf y = wf_mul_add(wf_from_int(band), wf_set(BLOCK_HEIGHT), wf_set(HALF_BAND));
            size_t at = stripe_count + step;
            wi_store(stripes.quad_and_band + at, wi_or(band, wi_set((int32_t)(q << 16))));
            wi_store(stripes.touched_columns + at, touched_columns(&quads, q, y));
            wi_store(stripes.covered_columns + at,
                     broad[q / WIDE] >> q % WIDE & 1 ? covered_columns(&quads, q, y) : wi_set(0));
            step += WIDE;
        } while (step < band_count);
        stripe_count += band_count;
        if (stripe_count >= STRIPE_LIMIT || q + 1 == count) {
            fill_stripes(target, &quads, &stripes, stripe_count);
            stripe_count = 0;
        }
    }
    target->quads_drawn += count;
    target->work += 2 * count;
    target->queue.count = 0;
}

#endif
