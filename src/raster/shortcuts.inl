/* Cheap tests that settle most boxes: hidden ones by the blocks' summaries, and visible ones by their middles. */
#ifndef CULLIS_RASTER_SHORTCUTS_INL
#define CULLIS_RASTER_SHORTCUTS_INL

#include "raster/project.inl"

/* Rectangles in blocks: the first, and how many more there are each way. */
typedef struct block_rects {
    wi column, band, across, down;
} block_rects;

ALWAYS_INLINE block_rects rects_in_blocks(const rect_lanes *rects, uint32_t lane)
{
    const wi one = wi_set(1);
    wi column = wi_shift_right(wi_load(rects->x0 + lane), 5), band = wi_shift_right(wi_load(rects->y0 + lane), 4);
    return (block_rects){column, band, wi_sub(wi_shift_right(wi_sub(wi_load(rects->x1 + lane), one), 5), column),
                         wi_sub(wi_shift_right(wi_sub(wi_load(rects->y1 + lane), one), 4), band)};
}

/* The least summary of each rectangle's blocks in one band. It can be at most four blocks wide. */
ALWAYS_INLINE wf least_summary(const canvas *target, wi first_block, wi across)
{
    uint32_t indices[WIDE];
    const void *rows[WIDE];
    wf summaries[4];
    wi_store(indices, first_block);
    KEEP_IN_MEMORY(indices);
    REPEAT (lane, WIDE)
        rows[lane] = target->block_nearness + indices[lane];
    wf_load_columns(rows, summaries);
    wf least = summaries[0];
    REPEAT (i, 3)
        least = wf_select(wi_less(wi_set(i), across), wf_min(least, summaries[i + 1]), least);
    return least;
}

/* Takes from `wanted` the rectangles of up to 4x4 blocks that the summaries hide. */
ALWAYS_INLINE uint32_t without_plainly_hidden(const canvas *target, const rect_lanes *rects, uint32_t lane,
                                              uint32_t wanted)
{
    block_rects blocks = rects_in_blocks(rects, lane);
    wm filled = wm_and(wi_less(wi_load(rects->x0 + lane), wi_load(rects->x1 + lane)),
                       wi_less(wi_load(rects->y0 + lane), wi_load(rects->y1 + lane)));
    wm small = wm_and(filled, wi_less(wi_or(blocks.across, blocks.down), wi_set(4)));
    uint32_t hidden = wanted & wm_bits(small);
    if (!hidden)
        return wanted;
    const wi zero = wi_set(0), row = wi_set(target->column_count);
    wi first = wi_truncate(wf_mul(wf_from_int(wi_select(small, blocks.band, zero)), wf_from_int(row)));
    first = wi_select(small, wi_add(first, wi_sub(blocks.column, wi_set(target->first_column))), zero);
    wf nearness = wf_load(rects->nearness + lane);
    for (int32_t band = 0;; band += 2) {
        wi second = wi_add(first, wi_select(wm_and(small, wi_less(wi_set(band), blocks.down)), row, zero));
        wf least = wf_min(least_summary(target, first, blocks.across), least_summary(target, second, blocks.across));
        hidden &= wm_bits(wf_less(nearness, least));
        wm goes_on = wm_and(small, wi_less(wi_set(band + 1), blocks.down));
        if (!(hidden & wm_bits(goes_on)))
            return wanted & ~hidden;
        first = wi_add(second, wi_select(goes_on, row, zero));
    }
}

/* Where the middles of boxes fall on screen. */
typedef struct box_middles {
    _Alignas(64) int32_t x[16];
    int32_t y[16];
    float nearness[16];
} box_middles;

/* Returns bits for the middles that lie within their own stored rectangles. */
ALWAYS_INLINE uint32_t store_middles(const canvas *target, box_middles *out, uint32_t lane, const lens_boxes *boxes,
                                     const rect_lanes *rects)
{
    wf depth = wf_max(boxes->centre[2], wf_set(target->near_min));
    wf scale = target->camera->orthographic ? wf_set(1) : wf_div(wf_set(1), depth);
    const wf low = wf_set(-1), high = wf_set(CULLIS_MAX_VIEWPORT);
    wi x = wi_truncate(wf_clamp(wf_mul_add(boxes->centre[0], scale, wf_set(target->half_size[0])), low, high));
    wi y = wi_truncate(wf_clamp(wf_mul_add(boxes->centre[1], scale, wf_set(target->half_size[1])), low, high));
    wi_store(out->x + lane, x);
    wi_store(out->y + lane, y);
    wf_store(out->nearness + lane, wf_min(nearness_at(target, depth), wf_load(rects->nearness + lane)));
    wm across = wm_without(wi_less(x, wi_load(rects->x1 + lane)), wi_less(x, wi_load(rects->x0 + lane)));
    wm down = wm_without(wi_less(y, wi_load(rects->y1 + lane)), wi_less(y, wi_load(rects->y0 + lane)));
    return wm_bits(wm_and(across, down));
}

ALWAYS_INLINE uint32_t shown_middles(const canvas *target, const box_middles *middles, uint32_t wanted)
{
    uint32_t shown = 0;
    FOR_EACH_BIT (lane, wanted)
        shown |= (uint32_t)(middles->nearness[lane] >=
                            canvas_pixel(target, (uint32_t)middles->x[lane], (uint32_t)middles->y[lane]))
                 << lane;
    return shown;
}

#endif
