/* Fills the queued quads into the canvas. The loops over quads, bands and blocks are not nested, since their lengths
 * cannot be predicted: each writes a flat list for the next. Every block still meets its quads in queue order. */
#ifndef CULLIS_RASTER_FILL_INL
#define CULLIS_RASTER_FILL_INL

#include "raster/spans.inl"

enum {
    BAND_LIMIT = 256,
    BAND_ROOM = BAND_LIMIT + CULLIS_MAX_VIEWPORT / BLOCK_HEIGHT + 16,
    STRIPE_LIMIT = 48,
    PIECE_LIMIT = 256,
    PIECE_ROOM = PIECE_LIMIT + CULLIS_MAX_VIEWPORT / BLOCK_WIDTH + 16
};

typedef struct quad_setups {
    /* On row y, edge i bounds the span at slope * y + left, and at slope * y + right; one of them is out of reach. */
    float slope[4][QUEUE_ROOM], left[4][QUEUE_ROOM], right[4][QUEUE_ROOM];
    float leftmost[QUEUE_ROOM], rightmost[QUEUE_ROOM], top[QUEUE_ROOM], bottom[QUEUE_ROOM];
    /* The quad is at least this near anywhere in the tile whose middle is (x, y): base + dx * x + dy * y. */
    float base[QUEUE_ROOM], dx[QUEUE_ROOM], dy[QUEUE_ROOM];
    float farthest[QUEUE_ROOM], nearest[QUEUE_ROOM];
    int32_t first_band[QUEUE_ROOM], band_count[QUEUE_ROOM];
} quad_setups;

/* One quad in one band. */
typedef struct stripe {
    _Alignas(64) int32_t spans[BLOCK_HEIGHT];
    float nearness[BLOCK_TILES]; /* in column 0 */
} stripe;

typedef struct stripe_list {
    stripe stripes[STRIPE_LIMIT];
    float column_step[STRIPE_LIMIT], farthest[STRIPE_LIMIT];
    int32_t row_start[STRIPE_LIMIT]; /* the index of the band's block in column 0 */
    int32_t pieces[PIECE_ROOM];      /* one stripe in one block: stripe << 16 | column */
} stripe_list;

KERNEL_INLINE void set_up_edge(quad_setups *out, uint32_t at, int edge, const wf x[4], const wf y[4], wf winding)
{
    const wf out_of_reach = wf_set(1e30f), growth = wf_set(EDGE_GROWTH), one = wf_set(1);
    wf rise = wf_sub(y[(edge + 1) % 4], y[edge]);
    /* An edge flatter than the growth is left to the bounding rows. */
    wf turned = wf_mul(rise, winding);
    wm is_right = wf_less(growth, turned), is_left = wf_less(turned, wf_negate(growth));
    wf slope = wf_div(wf_sub(x[(edge + 1) % 4], x[edge]), wf_select(wm_or(is_left, is_right), rise, one));
    /* Adding 1 lets truncation give both the first pixel and the one after the last. */
    wf crossing = wf_add(wf_sub(x[edge], wf_mul(slope, y[edge])), one);
    wf grown = wf_mul_add(wf_abs(slope), growth, growth);
    wf_store(out->slope[edge] + at, slope);
    wf_store(out->left[edge] + at, wf_select(is_left, wf_sub(crossing, grown), wf_negate(out_of_reach)));
    wf_store(out->right[edge] + at, wf_select(is_right, wf_add(crossing, grown), out_of_reach));
}

/* The plane is pushed back behind all four corners, so it is safe however wrong its slope, and if the quad folds. */
KERNEL_INLINE void set_up_depth(quad_setups *out, uint32_t at, const wf x[4], const wf y[4], const wf z[4], wf scale)
{
    wf z02 = wf_sub(z[2], z[0]), z13 = wf_sub(z[3], z[1]);
    wf dx = wf_mul(wf_sub(wf_mul(z02, wf_sub(y[3], y[1])), wf_mul(z13, wf_sub(y[2], y[0]))), scale);
    wf dy = wf_mul(wf_sub(wf_mul(z13, wf_sub(x[2], x[0])), wf_mul(z02, wf_sub(x[3], x[1]))), scale);
    wf bases[4];
    REPEAT (i, 4)
        bases[i] = wf_sub(z[i], wf_mul_add(dx, x[i], wf_mul(dy, y[i])));
    wf to_far_corner = wf_mul_add(wf_abs(dx), wf_set((TILE_WIDTH - 1) / 2.0f + EDGE_TOLERANCE),
                                  wf_mul(wf_abs(dy), wf_set((TILE_HEIGHT - 1) / 2.0f + EDGE_TOLERANCE)));
    wf_store(out->base + at, wf_sub(wf_min4(bases), to_far_corner));
    wf_store(out->dx + at, dx);
    wf_store(out->dy + at, dy);
    wf_store(out->farthest + at, wf_min4(z));
    wf_store(out->nearest + at, wf_mul(wf_max4(z), wf_set(1 + 0x1p-16f)));
}

KERNEL_INLINE void set_up_bounds(const canvas *target, quad_setups *out, uint32_t at, const wf x[4], const wf y[4])
{
    const wf before = wf_set(1 - EDGE_GROWTH), after = wf_set(1 + EDGE_GROWTH), zero = wf_set(0);
    wf first_x = wf_set((float)(target->first_column * BLOCK_WIDTH));
    wf end_x = wf_set((float)((target->first_column + target->column_count) * BLOCK_WIDTH));
    wf end_y = wf_set((float)(target->band_count * BLOCK_HEIGHT));
    wf_store(out->leftmost + at, wf_max(wf_add(wf_min4(x), before), first_x));
    wf_store(out->rightmost + at, wf_min(wf_add(wf_max4(x), after), end_x));
    wi top = wi_truncate(wf_clamp(wf_add(wf_min4(y), before), zero, end_y));
    wi last = wi_sub(wi_truncate(wf_clamp(wf_add(wf_max4(y), after), zero, end_y)), wi_set(1));
    wf_store(out->top + at, wf_sub(wf_from_int(top), wf_set(0.5f)));
    wf_store(out->bottom + at, wf_add(wf_from_int(last), wf_set(0.5f)));
    wi first_band = wi_shift_right(top, 4), end_band = wi_shift_right(wi_add(last, wi_set(BLOCK_HEIGHT)), 4);
    wi_store(out->first_band + at, first_band);
    wi_store(out->band_count + at, wi_select(wi_less(last, top), wi_set(0), wi_sub(end_band, first_band)));
}

KERNEL_INLINE void set_up_quads(const canvas *target, quad_setups *out, uint32_t at)
{
    wf x[4], y[4], z[4];
    REPEAT (i, 4) {
        x[i] = wf_load(target->queue.x[i] + at);
        y[i] = wf_load(target->queue.y[i] + at);
        z[i] = wf_load(target->queue.nearness[i] + at);
    }
    wf area = wf_sub(wf_mul(wf_sub(x[2], x[0]), wf_sub(y[3], y[1])), wf_mul(wf_sub(x[3], x[1]), wf_sub(y[2], y[0])));
    wf winding = wf_select(wf_less(area, wf_set(0)), wf_set(-1), wf_set(1));
    REPEAT (edge, 4)
        set_up_edge(out, at, edge, x, y, winding);
    set_up_depth(out, at, x, y, z, wf_div(winding, wf_max(wf_abs(area), wf_set(0x1p-10f))));
    set_up_bounds(target, out, at, x, y);
}

/* Adds the pixels `cover` at `nearness` to some tiles, and returns their new `whole`. */
KERNEL_INLINE wf merge_into_tiles(depth_block *to, const depth_block *from, uint32_t lane, wi cover, wf nearness)
{
    wf whole = wf_load(from->whole + lane), layer = wf_load(from->layer + lane);
    wi mask = wi_load(from->mask + lane);
    wm adds = wm_and(wf_less(whole, nearness), wi_overlap(cover, cover));
    /* The old layer goes if the quad covers all of it, or if it is nearer to `whole` than to the quad. */
    wm joins =
        wm_and(wi_overlap(mask, wi_without(mask, cover)), wf_less(wf_sub(nearness, layer), wf_sub(layer, whole)));
    wf joined = wf_select(joins, wf_min(layer, nearness), nearness);
    wi both = wi_select(joins, wi_or(mask, cover), cover);
    wm fills = wm_and(adds, wi_equal(both, wi_set(-1)));
    /* Once a tile is full, the nearer of its two parts stays on as the layer. */
    wm replaces = wm_without(adds, wm_and(fills, wf_less(nearness, layer)));
    whole = wf_select(fills, joined, whole);
    wf_store(to->whole + lane, whole);
    wf_store(to->layer + lane, wf_select(replaces, wf_select(fills, nearness, joined), layer));
    wi_store(to->mask + lane, wi_select(replaces, wi_select(fills, cover, both), mask));
    return whole;
}

static void fill_pieces(canvas *target, const stripe_list *list, uint32_t count)
{
    /* Copied, since the compiler must assume that storing a byte changes them. */
    depth_block *blocks = target->blocks;
    uint8_t *touched = target->touched;
    float *block_nearness = target->block_nearness;
    for (uint32_t i = 0; i < count; i++) {
        int32_t column = list->pieces[i] & 0xffff, which = list->pieces[i] >> 16;
        int32_t index = list->row_start[which] + column;
        const stripe *piece = &list->stripes[which];
        const depth_block *choices[2] = {&target->blank, &blocks[index]}, *from = choices[touched[index]];
        wf shift = wf_set(list->column_step[which] * (float)column), least = wf_set(FLT_MAX);
        FOR_EACH_VECTOR (lane) {
            wf nearness = wf_max(wf_add(wf_load(piece->nearness + lane), shift), wf_set(list->farthest[which]));
            wi cover = cover_tiles(wi_load(piece->spans + lane), column);
            wf whole = merge_into_tiles(&blocks[index], from, lane, cover, nearness);
            least = lane ? wf_min(least, whole) : whole;
        }
        touched[index] = 1;
        block_nearness[index] = wf_least(least);
    }
}

/* Returns the span around the whole stripe. */
KERNEL_INLINE uint32_t make_stripe(stripe *out, const quad_setups *quads, uint32_t q, int32_t band)
{
    static const float rows[BLOCK_HEIGHT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wf first_row = wf_set((float)(band * BLOCK_HEIGHT));
    wi around = wi_set(EMPTY_SPAN);
    FOR_EACH_VECTOR (lane) {
        wf y = wf_add(wf_load(rows + lane), first_row);
        wf left = wf_set(quads->leftmost[q]), right = wf_set(quads->rightmost[q]);
        REPEAT (edge, 4) {
            wf run = wf_mul(y, wf_set(quads->slope[edge][q]));
            left = wf_max(left, wf_add(run, wf_set(quads->left[edge][q])));
            right = wf_min(right, wf_add(run, wf_set(quads->right[edge][q])));
        }
        wm crossed = wm_and(wf_less(left, right),
                            wm_and(wf_less(wf_set(quads->top[q]), y), wf_less(y, wf_set(quads->bottom[q]))));
        wi start = wi_truncate(wf_select(crossed, left, wf_set(0xffff)));
        wi end = wi_truncate(wf_select(crossed, right, wf_set(0)));
        wi spans = wi_or(start, wi_without(wi_set(~0xffff), wi_shift_left(end, 16)));
        wi_store(out->spans + lane, spans);
        around = lane ? wi_min_halves(around, spans) : spans;

        wf down = wf_mul(wf_add(wf_load(tile_centre_y + lane), first_row), wf_set(quads->dy[q]));
        wf across = wf_mul_add(wf_load(tile_centre_x + lane), wf_set(quads->dx[q]), wf_set(quads->base[q]));
        wf_store(out->nearness + lane, wf_add(across, down));
    }
    return wi_least_halves(around);
}

/* Each of `bands` is quad << 16 | band. */
static void fill_bands(canvas *target, const quad_setups *quads, const int32_t *bands, uint32_t count)
{
    stripe_list list;
    uint32_t stripes = 0, pieces = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t q = (uint32_t)bands[i] >> 16;
        int32_t band = bands[i] & 0xffff, row_start = band * target->column_count - target->first_column;
        uint32_t around = make_stripe(&list.stripes[stripes], quads, q, band);
        list.column_step[stripes] = quads->dx[q] * BLOCK_WIDTH;
        list.farthest[stripes] = quads->farthest[q];
        list.row_start[stripes] = row_start;

        int32_t end = (int32_t)((~around >> 16) + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
        int32_t column = (int32_t)(around & 0xffff) / BLOCK_WIDTH;
        end = MAX(end, target->first_column);
        column = MIN(column, end);
        do {
            wm open = wf_less(wf_load(target->block_nearness + (row_start + column)), wf_set(quads->nearest[q]));
            uint32_t bits = wm_bits(open) & first_lanes(end - column);
            wf all = wf_from_bits(wi_count_from(stripes << 16 | (uint32_t)column));
            wi_store(list.pieces + pieces, wi_from_bits(wf_reorder(all, worder_packing(bits))));
            pieces += count_bits(bits);
            column += WIDE;
        } while (column < end);

        if (++stripes == STRIPE_LIMIT || pieces >= PIECE_LIMIT) {
            fill_pieces(target, &list, pieces);
            stripes = pieces = 0;
        }
    }
    fill_pieces(target, &list, pieces);
}

static void fill_queued_quads(canvas *target)
{
    uint32_t count = target->queue.count, band_count = 0;
    _Alignas(64) quad_setups quads;
    int32_t bands[BAND_ROOM];
    for (uint32_t at = 0; at < count; at += WIDE)
        set_up_quads(target, &quads, at);
    for (uint32_t q = 0; q < count; q++) {
        uint32_t first = q << 16 | (uint32_t)quads.first_band[q], step = 0;
        do {
            wi_store(bands + band_count + step, wi_count_from(first + step));
            step += WIDE;
        } while (step < (uint32_t)quads.band_count[q]);
        band_count += (uint32_t)quads.band_count[q];
        if (band_count >= BAND_LIMIT) {
            fill_bands(target, &quads, bands, band_count);
            band_count = 0;
        }
    }
    fill_bands(target, &quads, bands, band_count);
    target->quads_drawn += count;
    target->queue.count = 0;
}

#endif
