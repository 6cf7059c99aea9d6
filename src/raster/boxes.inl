/* Tests a batch of oriented boxes by their faces. */
#ifndef CULLIS_RASTER_BOXES_INL
#define CULLIS_RASTER_BOXES_INL

#include "raster/shortcuts.inl"
#include "raster/test.inl"

/* Reads four floats from `offset` floats into each lane's record. */
ALWAYS_INLINE void load_fields(const void *const *records, size_t offset, wf fields[4])
{
    const void *rows[WIDE];
    REPEAT (lane, WIDE)
        rows[lane] = (const char *)records[lane] + offset * sizeof(float);
    wf_load_columns(rows, fields);
}

typedef struct oriented_boxes {
    lens_boxes boxes;
    wf directions[3][3]; /* the axes before they are scaled by the box's size, which may be 0 */
    uint32_t sound;      /* finite, and not inside out */
} oriented_boxes;

ALWAYS_INLINE void load_boxes(const canvas *target, const box_batch *batch, uint32_t lane, oriented_boxes *out)
{
    wf transform[12], bounds[8], centre[3], size = wf_set(0);
    REPEAT (i, 3)
        load_fields(batch->transforms + lane, 4 * (size_t)i, transform + 4 * (size_t)i);
    load_fields(batch->boxes + lane, 0, bounds);
    load_fields(batch->boxes + lane, 2, bounds + 4);
    REPEAT (axis, 3) {
        centre[axis] = wf_sub(wf_sub(transform[9 + axis], wf_set(batch->eye[0][axis])), wf_set(batch->eye[1][axis]));
        size = wf_add(size, wf_abs(centre[axis]));
    }
    float weights[3][3];
    REPEAT (i, 9)
        weights[i / 3][i % 3] = target->columns[i % 3][i / 3];
    uint32_t inside_out = 0;
    REPEAT (column, 3) {
        const wf min = bounds[column], max = bounds[5 + column], *direction = transform + 3 * (size_t)column;
        wf middle = wf_mul(wf_add(min, max), wf_set(0.5f)), half = wf_sub(max, middle);
        inside_out |= wm_bits(wf_less(max, min));
        REPEAT (axis, 3) {
            centre[axis] = wf_mul_add(direction[axis], middle, centre[axis]);
            size = wf_mul_add(wf_abs(direction[axis]), wf_add(wf_abs(middle), half), size);
        }
        REPEAT (row, 3) {
            out->directions[column][row] = wf_dot_row(weights[row], direction);
            out->boxes.axes[column][row] = wf_mul(out->directions[column][row], half);
        }
    }
    REPEAT (row, 3)
        out->boxes.centre[row] = wf_dot_row(weights[row], centre);
    out->boxes.error = wf_mul(size, wf_set(ROUNDING_BOUND));
    out->sound = wm_bits(wf_less(size, wf_set((float)(16 * WORLD_LIMIT)))) & ~inside_out;
}

typedef struct wide_plane {
    wf dx, dy, offset, spread;
} wide_plane;

/* The nearness at which rays meet normal . point = level. Lanes not in `sound` get 0. */
ALWAYS_INLINE wide_plane face_on_screen(const canvas *target, const wf normal[3], wf level, wm sound)
{
    const wf zero = wf_set(0);
    bool orthographic = target->camera->orthographic;
    wf scale = orthographic ? wf_div(wf_set(1), normal[2]) : wf_div(wf_set(target->near_min), level);
    wf middle = orthographic ? wf_sub(wf_set(1), wf_mul(level, scale)) : wf_mul(normal[2], scale);
    wide_plane plane;
    plane.dx = wf_select(sound, wf_mul(normal[0], scale), zero);
    plane.dy = wf_select(sound, wf_mul(normal[1], scale), zero);
    plane.offset =
        wf_sub(middle, wf_mul_add(plane.dx, wf_set(target->offset[0]), wf_mul(plane.dy, wf_set(target->offset[1]))));
    /* Half a pixel more than the samples span, which outweighs all rounding of the slopes. */
    float margin = target->camera->margin;
    plane.spread = wf_mul_add(wf_abs(plane.dx), wf_set(TILE_WIDTH / 2.0f + margin),
                              wf_mul(wf_abs(plane.dy), wf_set(TILE_HEIGHT / 2.0f + margin)));
    return plane;
}

/* `side` is 1 for a bound from above and -1 for one from below. Lanes not in `bounds` get one that never binds. */
ALWAYS_INLINE void store_offsets(float out[2][16], uint32_t lane, const wide_plane *plane, wm bounds, float side)
{
    REPEAT (scale, 2)
        wf_store(out[scale] + lane,
                 wf_select(bounds, wf_mul_add(plane->spread, wf_set(scale ? 4 * side : side), plane->offset),
                           wf_set(side * 1e30f)));
}

/* The slab is measured along the normal as it came out, so it holds the box however badly that was rounded. */
ALWAYS_INLINE void set_up_face_pair(const canvas *target, const lens_boxes *boxes, const wf u[3], const wf v[3],
                                    face_pair *out, uint32_t lane)
{
    const wf zero = wf_set(0);
    bool orthographic = target->camera->orthographic;
    wf normal[3];
    REPEAT (i, 3)
        normal[i] = wf_sub(wf_mul(u[(i + 1) % 3], v[(i + 2) % 3]), wf_mul(u[(i + 2) % 3], v[(i + 1) % 3]));
    wm backward = wf_less(orthographic ? normal[2] : wf_dot(normal, boxes->centre), zero);
    REPEAT (i, 3)
        normal[i] = wf_select(backward, wf_negate(normal[i]), normal[i]);
    wf sideways = wf_add(wf_abs(normal[0]), wf_abs(normal[1]));
    if (orthographic)
        normal[2] = wf_max(normal[2], wf_mul(sideways, wf_set(0x1p-12f)));

    wf slack = wf_mul(boxes->error, wf_mul_add(sideways, wf_set(target->pixel_reach),
                                               wf_mul(wf_abs(normal[2]), wf_set(target->depth_reach))));
    wf middle = wf_dot(normal, boxes->centre), reach = wf_add(slack, slack);
    REPEAT (axis, 3)
        reach = wf_add(reach, wf_abs(wf_dot(normal, boxes->axes[axis])));
    wf low = wf_sub(middle, reach);
    wm sound = wm_and(wf_less(wf_set(1e-24f), slack), wf_less(slack, wf_set(1e24f)));
    wm enters = orthographic ? sound : wm_and(sound, wf_less(slack, low));
    wm exits = wm_and(wm_without(sound, enters), wf_less(low, wf_negate(slack)));

    wide_plane far_face = face_on_screen(target, normal, wf_add(middle, reach), sound);
    wf_store(out->far_dx + lane, far_face.dx);
    wf_store(out->far_dy + lane, far_face.dy);
    store_offsets(out->far_exit, lane, &far_face, sound, -1);
    wide_plane near_face = face_on_screen(target, normal, low, wm_or(enters, exits));
    wf_store(out->near_dx + lane, near_face.dx);
    wf_store(out->near_dy + lane, near_face.dy);
    store_offsets(out->near_exit, lane, &near_face, exits, -1);
    store_offsets(out->near_entry, lane, &near_face, enters, 1);
}

/* Triangles cover only pixels whose samples they hold, so a rectangle can lose those that it merely touches. It keeps
 * the one at its middle, so that nothing is dropped for being small. */
ALWAYS_INLINE void trim_to_samples(const canvas *target, wide_rects *rects, wm where)
{
    REPEAT (axis, 2) {
        float sample = target->half_size[axis] - target->offset[axis];
        wf middle = wf_mul(wf_add(rects->min[axis], rects->max[axis]), wf_set(0.5f));
        wf min = wf_min(middle, wf_add(rects->min[axis], wf_set(1 - sample)));
        wf max = wf_max(middle, wf_sub(rects->max[axis], wf_set(sample)));
        rects->min[axis] = wf_select(where, min, rects->min[axis]);
        rects->max[axis] = wf_select(where, max, rects->max[axis]);
    }
}

/* Returns bits for the boxes that are on the canvas. */
ALWAYS_INLINE uint32_t place_boxes(const canvas *target, const box_batch *batch, uint32_t lane, const lens_boxes *boxes,
                                   uint32_t wanted, rect_lanes *rects)
{
    wide_rects projected = project_boxes(target, boxes, wanted);
    trim_to_samples(target, &projected, wi_equal(wi_load(batch->only_triangles + lane), wi_set(1)));
    const rect_lanes *limit = &batch->limits;
    wide_limits limits = {wf_from_int(wi_load(limit->x0 + lane)), wf_from_int(wi_load(limit->y0 + lane)),
                          wf_from_int(wi_load(limit->x1 + lane)), wf_from_int(wi_load(limit->y1 + lane)),
                          wf_load(limit->nearness + lane)};
    return store_rects(rects, lane, &projected, &limits) & wanted;
}

/* Rectangles that reach at most 2x2 blocks are tested from a flat list, since a branch would cost more than stopping
 * early saves. Each entry is band << 16 | column << 4 | lane. Returns bits for those rectangles. */
ALWAYS_INLINE uint32_t list_small_rects(const rect_lanes *rects, uint32_t lane, uint32_t seen, uint32_t *list,
                                        uint32_t *count)
{
    const wi one = wi_set(1);
    block_rects blocks = rects_in_blocks(rects, lane);
    uint32_t chosen = seen & wm_bits(wi_less(wi_or(blocks.across, blocks.down), wi_set(2)));
    uint32_t wide = chosen & wm_bits(wi_equal(blocks.across, one)), tall = chosen & wm_bits(wi_equal(blocks.down, one));
    const uint32_t reaches[4] = {chosen, wide, tall, wide & tall};
    wi first = wi_or(wi_or(wi_shift_left(blocks.band, 16), wi_shift_left(blocks.column, 4)), wi_count_from(lane));
    REPEAT (i, 4)
        *count += wi_store_chosen(list + *count, wi_add(first, wi_set(i / 2 << 16 | i % 2 << 4)), reaches[i]);
    return chosen;
}

static uint32_t test_boxes(const canvas *target, const box_batch *batch)
{
    rect_lanes rects;
    _Alignas(64) face_pair pairs[3];
    uint32_t list[5 * BATCH_BOXES], count = 0, large = 0, shown = 0;
    for (uint32_t lane = 0; lane < batch->count; lane += WIDE) {
        oriented_boxes loaded;
        load_boxes(target, batch, lane, &loaded);
        uint32_t wanted = first_lanes(batch->count - lane);
        shown |= (wanted & ~loaded.sound) << lane;
        uint32_t seen = place_boxes(target, batch, lane, &loaded.boxes, wanted & loaded.sound, &rects);
        if (!batch->sifted) {
            box_middles middles;
            seen = without_plainly_hidden(target, &rects, lane, seen);
            uint32_t centred = store_middles(target, &middles, lane, &loaded.boxes, &rects);
            centred &= wm_bits(wf_less(wf_set(target->near_min), loaded.boxes.centre[2]));
            shown |= shown_middles(target, &middles, (seen & centred) << lane);
            seen &= ~(shown >> lane);
        }
        if (!seen)
            continue;
        REPEAT (axis, 3)
            set_up_face_pair(target, &loaded.boxes, loaded.directions[(axis + 1) % 3],
                             loaded.directions[(axis + 2) % 3], &pairs[axis], lane);
        large |= (seen & ~list_small_rects(&rects, lane, seen, list, &count)) << lane;
    }
    for (uint32_t i = 0; i < count; i++) {
        box_faces box = {pairs, list[i] % BATCH_BOXES};
        screen_rect rect = rect_of_lane(&rects, box.lane);
        shown |= (uint32_t)block_shows(target, (int32_t)(list[i] >> 16), (int32_t)(list[i] >> 4 & 0xfff), &rect, &box)
                 << box.lane;
    }
    FOR_EACH_BIT (lane, large) {
        screen_rect rect = rect_of_lane(&rects, lane);
        shown |= (uint32_t)area_shows(target, &rect, &(box_faces){pairs, lane}, false) << lane;
    }
    return shown;
}

#endif
