/* Whether anything of a rectangle, or of the box within it, shows past the occluders. */
#ifndef CULLIS_RASTER_TEST_INL
#define CULLIS_RASTER_TEST_INL

#include "raster/spans.inl"

/* A ray is in a box where it is between each of three pairs of faces. On screen each face's nearness is a plane,
 * dx * x + dy * y + offset, which bounds the nearness of the box's points from above (where rays go in) or from below
 * (where they leave). The far face of a pair is always an exit; the near one is an exit too if the eye is between the
 * two. Offsets are widened to hold over a whole tile, [0], or a whole block, [1], around (x, y). */
typedef struct face_pair {
    float far_dx[16], far_dy[16], far_exit[2][16];
    float near_dx[16], near_dy[16], near_exit[2][16], near_entry[2][16];
} face_pair;

typedef struct box_faces {
    const face_pair *pairs; /* three */
    uint32_t lane;
} box_faces;

/* How near the box can be around each (x, y); negative where rays miss it. */
ALWAYS_INLINE wf box_nearness(const canvas *target, const box_faces *box, int scale, wf x, wf y, wf limit)
{
    wf entry = limit, exit = wf_set(-1);
    uint32_t lane = box->lane;
    REPEAT (axis, 3) {
        const face_pair *pair = &box->pairs[axis];
        wf far_face = wf_mul_add(x, wf_set(pair->far_dx[lane]), wf_mul(y, wf_set(pair->far_dy[lane])));
        wf near_face = wf_mul_add(x, wf_set(pair->near_dx[lane]), wf_mul(y, wf_set(pair->near_dy[lane])));
        exit = wf_max(wf_add(far_face, wf_set(pair->far_exit[scale][lane])), exit);
        exit = wf_max(wf_add(near_face, wf_set(pair->near_exit[scale][lane])), exit);
        entry = wf_min(wf_add(near_face, wf_set(pair->near_entry[scale][lane])), entry);
    }
    entry = wf_min(wf_add(entry, wf_set(target->depth_steps)), limit);
    return wf_select(wf_less(entry, exit), wf_set(-1), entry);
}

ALWAYS_INLINE bool block_shows(const canvas *target, int32_t band, int32_t column, const screen_rect *rect,
                               const box_faces *box)
{
    int32_t index = band * target->column_count + column - target->first_column;
    const depth_block *block = canvas_block(target, index);
    uint32_t shown = 0;
    FOR_EACH_VECTOR (lane) {
        wi y = wi_count_from((uint32_t)(band * BLOCK_HEIGHT) + lane);
        wm rows = wm_without(wi_less(y, wi_set(rect->y1)), wi_less(y, wi_set(rect->y0)));
        wi cover = cover_tiles(wi_select(rows, wi_set(make_span(rect->x0, rect->x1)), wi_set(EMPTY_SPAN)),
                               target->column_span[column]);
        wf nearness = wf_set(rect->nearness);
        if (box)
            nearness = box_nearness(
                target, box, 0, wf_add(wf_load(tile_centre_x + lane), wf_set((float)(column * BLOCK_WIDTH))),
                wf_add(wf_load(tile_centre_y + lane), wf_set((float)(band * BLOCK_HEIGHT))), nearness);
        REPEAT (layer, 2)
            cover = wi_select(wf_less(nearness, wf_load(block->layers[layer] + lane)),
                              wi_without(cover, wi_load(block->masks[layer] + lane)), cover);
        wf whole = wf_max(wf_load(block->whole + lane), wf_set(target->block_nearness[index]));
        shown |= wm_bits(wm_without(wi_overlap(cover, cover), wf_less(nearness, whole)));
    }
    return shown;
}

/* `rect` is not empty and lies within the canvas. `box` may be null. */
ALWAYS_INLINE bool area_shows(const canvas *target, const screen_rect *rect, const box_faces *box, bool by_summaries)
{
    int32_t first = rect->x0 >> 5, end = (rect->x1 + BLOCK_WIDTH - 1) >> 5;
    int32_t end_band = (rect->y1 + BLOCK_HEIGHT - 1) >> 4;
    for (int32_t band = rect->y0 >> 4; band < end_band; band++) {
        const float *row = target->block_nearness + band * target->column_count;
        for (int32_t column = first; column < end; column += WIDE) {
            wf blocks = wf_load(row + (column - target->first_column)), nearness = wf_set(rect->nearness);
            uint32_t open = first_lanes((uint32_t)(end - column)) & ~wm_bits(wf_less(nearness, blocks));
            if (box && open) {
                wf x =
                    wf_mul_add(wf_from_int(wi_count_from((uint32_t)column)), wf_set(BLOCK_WIDTH), wf_set(HALF_COLUMN));
                wf y = wf_set((float)(band * BLOCK_HEIGHT) + HALF_BAND);
                open &= ~wm_bits(wf_less(box_nearness(target, box, 1, x, y, nearness), blocks));
            }
            FOR_EACH_BIT (step, open)
                if (by_summaries || block_shows(target, band, column + (int32_t)step, rect, box))
                    return true;
        }
    }
    return false;
}

static bool rect_may_show(const canvas *target, const screen_rect *rect)
{
    return area_shows(target, rect, NULL, true);
}

static bool rect_shows(const canvas *target, const screen_rect *rect)
{
    return area_shows(target, rect, NULL, false);
}

#endif
