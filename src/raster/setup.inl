/* Turns queued quads into edges and depth planes. */
#ifndef CULLIS_RASTER_SETUP_INL
#define CULLIS_RASTER_SETUP_INL

#include "raster/spans.inl"

/* A quad with less area than this seldom covers a block, so it is not worth looking. */
#define BROAD_AREA (8.0f * BLOCK_WIDTH * BLOCK_HEIGHT)

/* On row y, an edge bounds a span at slope * y + left and at slope * y + right. One of the two is out of reach. */
typedef struct edge_limits {
    float left[4][QUEUE_ROOM], right[4][QUEUE_ROOM];
} edge_limits;

typedef struct quad_setups {
    float slope[4][QUEUE_ROOM];
    edge_limits on_row, on_any_row; /* the second holds for the whole band whose middle is y */
    float leftmost[QUEUE_ROOM], rightmost[QUEUE_ROOM], top[QUEUE_ROOM], bottom[QUEUE_ROOM];
    /* The quad is at least this near anywhere in the tile whose middle is (x, y): base + dx * x + dy * y. */
    float base[QUEUE_ROOM], dx[QUEUE_ROOM], dy[QUEUE_ROOM];
    float block_base[QUEUE_ROOM]; /* the same for a block */
    float farthest[QUEUE_ROOM], nearest[QUEUE_ROOM];
    int32_t first_band[QUEUE_ROOM], band_count[QUEUE_ROOM];
} quad_setups;

ALWAYS_INLINE void store_edge_limits(edge_limits *out, uint32_t at, int edge, wm is_left, wm is_right, wf crossing,
                                     wf outward)
{
    wf_store(out->left[edge] + at, wf_select(is_left, wf_sub(crossing, outward), wf_set(-1e30f)));
    wf_store(out->right[edge] + at, wf_select(is_right, wf_add(crossing, outward), wf_set(1e30f)));
}

ALWAYS_INLINE void set_up_edge(quad_setups *out, uint32_t at, int edge, const wf x[4], const wf y[4], wf winding)
{
    const wf growth = wf_set(EDGE_GROWTH), one = wf_set(1);
    wf rise = wf_sub(y[(edge + 1) % 4], y[edge]);
    /* An edge flatter than the growth is left to the bounding rows. */
    wf turned = wf_mul(rise, winding);
    wm is_right = wf_less(growth, turned), is_left = wf_less(turned, wf_negate(growth));
    wf slope = wf_div(wf_sub(x[(edge + 1) % 4], x[edge]), wf_select(wm_or(is_left, is_right), rise, one));
    /* Adding 1 lets truncation give both the first pixel and the one after the last. */
    wf crossing = wf_add(wf_sub(x[edge], wf_mul(slope, y[edge])), one);
    wf grown = wf_mul_add(wf_abs(slope), growth, growth);
    wf_store(out->slope[edge] + at, slope);
    store_edge_limits(&out->on_row, at, edge, is_left, is_right, crossing, grown);
    store_edge_limits(&out->on_any_row, at, edge, is_left, is_right, crossing,
                      wf_mul_add(wf_abs(slope), wf_set(HALF_BAND), grown));
}

/* To the corner of the pixels, not of their samples: else a slanted floor could hide a speck that lies on it. */
ALWAYS_INLINE wf fall_to_corner(wf dx, wf dy, float width, float height)
{
    return wf_mul_add(wf_abs(dx), wf_set(width / 2), wf_mul(wf_abs(dy), wf_set(height / 2)));
}

/* The plane is pushed back behind all four corners, so it is safe however wrong its slope, and if the quad folds. */
ALWAYS_INLINE void set_up_depth(quad_setups *out, uint32_t at, const wf x[4], const wf y[4], const wf z[4], wf scale)
{
    wf z02 = wf_sub(z[2], z[0]), z13 = wf_sub(z[3], z[1]);
    wf dx = wf_mul(wf_sub(wf_mul(z02, wf_sub(y[3], y[1])), wf_mul(z13, wf_sub(y[2], y[0]))), scale);
    wf dy = wf_mul(wf_sub(wf_mul(z13, wf_sub(x[2], x[0])), wf_mul(z02, wf_sub(x[3], x[1]))), scale);
    wf bases[4];
    REPEAT (i, 4)
        bases[i] = wf_sub(z[i], wf_mul_add(dx, x[i], wf_mul(dy, y[i])));
    wf_store(out->base + at, wf_sub(wf_min4(bases), fall_to_corner(dx, dy, TILE_WIDTH, TILE_HEIGHT)));
    wf_store(out->block_base + at, wf_sub(wf_min4(bases), fall_to_corner(dx, dy, BLOCK_WIDTH, BLOCK_HEIGHT)));
    wf_store(out->dx + at, dx);
    wf_store(out->dy + at, dy);
    wf_store(out->farthest + at, wf_min4(z));
    wf_store(out->nearest + at, wf_mul(wf_max4(z), wf_set(1 + 0x1p-16f)));
}

ALWAYS_INLINE void set_up_bounds(const canvas *target, quad_setups *out, uint32_t at, const wf x[4], const wf y[4])
{
    const wf before = wf_set(1 - EDGE_GROWTH), after = wf_set(1 + EDGE_GROWTH), zero = wf_set(0);
    wf first_x = wf_set((float)(target->first_column * BLOCK_WIDTH));
    wf end_x = wf_set((float)((target->first_column + target->column_count) * BLOCK_WIDTH));
    wf end_y = wf_set((float)(target->band_count * BLOCK_HEIGHT));
    wf_store(out->leftmost + at, wf_clamp(wf_add(wf_min4(x), before), first_x, end_x));
    wf_store(out->rightmost + at, wf_clamp(wf_add(wf_max4(x), after), first_x, end_x));
    wi top = wi_truncate(wf_clamp(wf_add(wf_min4(y), before), zero, end_y));
    wi last = wi_sub(wi_truncate(wf_clamp(wf_add(wf_max4(y), after), zero, end_y)), wi_set(1));
    wf_store(out->top + at, wf_sub(wf_from_int(top), wf_set(0.5f)));
    wf_store(out->bottom + at, wf_add(wf_from_int(last), wf_set(0.5f)));
    wi first_band = wi_shift_right(top, 4), end_band = wi_shift_right(wi_add(last, wi_set(BLOCK_HEIGHT)), 4);
    wi_store(out->first_band + at, first_band);
    wi_store(out->band_count + at, wi_select(wi_less(last, top), wi_set(0), wi_sub(end_band, first_band)));
}

/* Returns bits for the broad ones. */
ALWAYS_INLINE uint32_t set_up_quads(const canvas *target, quad_setups *out, uint32_t at)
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
    return wm_bits(wf_less(wf_set(2 * BROAD_AREA), wf_abs(area)));
}

#endif
