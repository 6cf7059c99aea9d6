#include "method/hzb_plan.h"

#include "method/distance.h"
#include "method/pyramid.h"

enum {
    OBJECT_WORDS = sizeof(struct hzb_object) / sizeof(uint32_t),
    GROUP_WORDS = sizeof(struct hzb_group) / sizeof(uint32_t),
    ROW_WORDS = sizeof(struct hzb_row) / sizeof(uint32_t),
    UNIFORM_WORDS = sizeof(struct hzb_frame) / sizeof(uint32_t),
    KEPT_WORDS = 1 << 22 /* a larger upload is a load's, and its memory is given back */
};

_Static_assert((OBJECT_WORDS | GROUP_WORDS | ROW_WORDS | UNIFORM_WORDS) % VECTOR_WORDS == 0, "records are vectors");
_Static_assert(sizeof((struct hzb_group){0}.members) == NODE_WIDTH * sizeof(uint32_t), "a group is a node");
_Static_assert(HZB_LOD == RULING_LOD && HZB_FAR == RULED_FAR && HZB_SMALL == RULED_SMALL && HZB_MASKED == RULED_MASKED,
               "a ruling is the same on the GPU");

/* The share of the viewport from which a box is worth drawing early on a guess. */
#define LARGE_SHARE (1.0 / 256)

/* Loose objects are in no node, so they come in groups of their own after the nodes. */
static uint32_t count_groups(const scene_world *world)
{
    return world->nodes.count + (world->loose_count + NODE_WIDTH - 1) / NODE_WIDTH;
}

static uint32_t uploaded_object_words(const scene_world *world)
{
    return world->ruled_count ? OBJECT_WORDS : offsetof(struct hzb_object, layers) / sizeof(uint32_t);
}

static uint32_t count_eye_words(const scene_world *world)
{
    return HZB_EYE_WORDS * (MAX(world->region_count, 1) - 1);
}

static uint32_t mask_bits(const scene_world *world)
{
    return world->has_lods ? 4 : 1;
}

static size_t mask_words(const scene_world *world)
{
    return bitset_words(mask_bits(world) * world->index_count);
}

static void make_room(hzb_planner *planner, const hzb_request *request)
{
    uint32_t objects = request->world->index_count, groups = count_groups(request->world);
    if (objects <= planner->object_room && groups <= planner->group_room)
        return;
    size_t roomy = MIN(objects + objects / 4 + 64, request->max_storage / sizeof(struct hzb_object));
    planner->object_room = (uint32_t)MAX(objects, roomy);
    planner->group_room = groups + groups / 2 + 64;
    planner->outgrown_at = request->world->commit;
}

static uint32_t carve(uint64_t *end, uint64_t words)
{
    *end += words;
    return (uint32_t)(*end - words);
}

/* What a frame clears lies together, between the two halves of the bitmap of seen clusters. */
static uint64_t lay_out_work(const hzb_planner *planner, const scene_world *world, struct hzb_frame *frame)
{
    const hzb_layout *layout = &planner->layout;
    uint64_t end = HZB_HISTORY + planner->object_room, limited = frame->capacity != 0;
    frame->item_words = (uint32_t)bitset_words(layout->item_count);
    frame->bitmap_words = frame->item_words + layout->row_count / 32 + 1;
    frame->rulings_at = carve(&end, planner->object_room);
    frame->group_history_at = carve(&end, planner->group_room);
    frame->seen_at = carve(&end, layout->task_count ? frame->item_words : 0);
    frame->bitmaps_at = carve(&end, 2 * (uint64_t)frame->bitmap_words);
    frame->histograms_at = carve(&end, limited * layout->span_count * HZB_DIGIT_VALUES);
    frame->counted_at = carve(&end, frame->counting ? bitset_words(planner->object_room) : 0);
    frame->last_seen_at = carve(&end, frame->bitmaps_at - frame->seen_at);
    frame->limits_at = carve(&end, limited * layout->span_count * VECTOR_WORDS);
    frame->sums_at = carve(&end, frame->bitmap_words);
    frame->block_sums_at = carve(&end, HZB_SCAN_BLOCK);
    frame->owners_at = carve(&end, layout->item_count);
    frame->objects_at = carve(&end, planner->object_room);
    frame->keys_at = carve(&end, limited * 2 * planner->object_room);
    frame->tasks_at = carve(&end, 2 * (uint64_t)layout->task_count);
    frame->eyes_at = carve(&end, count_eye_words(world));
    return end;
}

static uint64_t lay_out_lists(const hzb_layout *layout, struct hzb_frame *frame)
{
    uint64_t end = 1; /* the number of ids */
    frame->ids_at = carve(&end, layout->item_count);
    frame->counts_at = carve(&end, layout->row_count);
    frame->draws_at = carve(&end, (uint64_t)DRAW_WORDS * layout->row_count);
    frame->phase_words = (uint32_t)end;
    return 2 * end;
}

static uint64_t table_words(const hzb_layout *layout)
{
    return (uint64_t)VECTOR_WORDS * layout->arranged_lods + (uint64_t)ROW_WORDS * layout->row_count;
}

static bool size_buffers(const hzb_planner *planner, const hzb_request *request, hzb_plan *plan)
{
    const uint64_t words[HZB_BUFFERS] = {[HZB_OBJECTS] = (uint64_t)OBJECT_WORDS * planner->object_room,
                                         [HZB_GROUPS] = (uint64_t)GROUP_WORDS * planner->group_room,
                                         [HZB_LAYOUT] = table_words(&planner->layout),
                                         [HZB_WORK] = lay_out_work(planner, request->world, &plan->uniforms)};
    uint64_t most = lay_out_lists(&planner->layout, &plan->uniforms);
    plan->lists_size = (size_t)most * sizeof(uint32_t);
    for (int i = 0; i < HZB_BUFFERS; i++) {
        plan->sizes[i] = (size_t)words[i] * sizeof(uint32_t);
        most = MAX(most, words[i]);
    }
    return most * sizeof(uint32_t) <= request->max_storage &&
           plan->uniforms.bitmap_words <= HZB_SCAN_BLOCK * HZB_SCAN_BLOCK;
}

static struct hzb_frame describe_frame(const hzb_layout *layout, const hzb_request *request)
{
    const lens *camera = request->camera;
    double large_area = LARGE_SHARE * camera->width * camera->height / (camera->focal * camera->focal);
    struct hzb_frame frame = {.orthographic = camera->orthographic,
                              .cones = camera->faces == CULLIS_FACES_FRONT &&
                                       camera->margin == 0, /* outlines may be back faces */
                              .large_area = (float)large_area,
                              .rounding = host_rounding(request->drawn_eye),
                              .ruling = request->rules != NULL,
                              .layers = request->settings->layers,
                              .distance_scale = request->settings->distance_scale,
                              .min_pixels = request->settings->min_pixels,
                              .hysteresis = request->settings->hysteresis,
                              .focal = (float)camera->focal,
                              .group_count = count_groups(request->world),
                              .row_count = layout->row_count,
                              .span_count = layout->span_count,
                              .capacity = request->settings->batch_capacity,
                              .rows_at = layout->arranged_lods,
                              .reporting = request->settings->read_back,
                              .counting = request->settings->statistics};
    memcpy(frame.planes, camera->planes, sizeof frame.planes);
    memcpy(frame.eye, camera->eye_parts[0], sizeof frame.eye);
    memcpy(frame.eye_rest, camera->eye_parts[1], sizeof frame.eye_rest);
    vec3 forward = lens_forward(camera), rays = cross3(camera->rows[0], camera->rows[1]);
    rays = scale3(rays, copysign(1 / length3(rays), dot3(rays, forward)));
    for (int axis = 0; axis < 3; axis++) {
        frame.forward[axis] = (float)forward.v[axis];
        frame.rays[axis] = (float)rays.v[axis];
    }
    return frame;
}

static void append(hzb_plan *plan, const void *data, size_t size)
{
    if (size)
        memcpy(plan->words.items + plan->word_count, data, size);
    plan->word_count += size / sizeof(uint32_t);
}

static void append_object(hzb_plan *plan, const hzb_layout *layout, const scene_world *world, uint32_t index)
{
    const scene_object *object = object_at(world, index);
    bool loose = object->flags & OBJECT_LOOSE, in_tree = !loose && object_is_shown(object);
    const cullis_box box = in_tree ? object_region_box(world, object) : (cullis_box){{0}, {0}};
    const cullis_box bounds = object->flags & OBJECT_EXISTS ? *object_bounds(world, index) : box;
    const object_seat seat = layout->seats.items[index];
    bool has_lot = seat.lot && seat.lot != BLENDED_LOT;
    struct hzb_object record = {.index = index,
                                .flags = (loose ? HZB_LOOSE : 0) | (object->flags & OBJECT_RULED ? HZB_RULED : 0) |
                                         (has_lot ? 0 : HZB_NO_LOT) |
                                         (object->flags & OBJECT_ONLY_TRIANGLES ? HZB_ONLY_TRIANGLES : 0) |
                                         object_trait(world, index, TRAIT_REGION) << HZB_REGION_SHIFT,
                                .first_lod = has_lot ? layout->lots.items[seat.lot - 1].first_lod : 0,
                                .place = seat.place,
                                .layers = object_layers(world, index),
                                .max_distance = bits_float(object_trait(world, index, TRAIT_MAX_DISTANCE)),
                                .min_pixels = bits_float(object_trait(world, index, TRAIT_MIN_PIXELS)),
                                .lod_scale = bits_float(object_trait(world, index, TRAIT_LOD_SCALE))};
    memcpy(record.low, bounds.min, sizeof record.low);
    memcpy(record.high, bounds.max, sizeof record.high);
    memcpy(record.region_low, box.min, sizeof record.region_low);
    memcpy(record.region_high, box.max, sizeof record.region_high);
    for (int i = 0; i < 12; i++)
        record.transform[i / 4][i % 4] = object->transform.columns[i % 4][i / 4];
    append(plan, &record, uploaded_object_words(world) * sizeof(uint32_t));
}

/* Blended objects are left out, since the CPU lists those. */
static void append_group(hzb_plan *plan, const scene_world *world, uint32_t index)
{
    struct hzb_group record = {.index = index};
    cullis_box box = empty_box();
    bool loose = index >= world->nodes.count;
    uint32_t first = loose ? (index - world->nodes.count) * NODE_WIDTH : 0, count = 0;
    const box_node *node = loose ? NULL : node_at(world, index);
    FOR_EACH_BIT (lane, node ? node->leaves : low_bits(MIN(world->loose_count - first, NODE_WIDTH))) {
        const box_entry entry = node ? node_entry(node, lane) : (box_entry){.child = world->loose.items[first + lane]};
        if (object_at(world, entry.child)->flags & CULLIS_OBJECT_BLENDED)
            continue;
        record.members[count++] = entry.child;
        box_include(&box, entry.box.min, entry.box.max);
    }
    record.flags = count << HZB_COUNT_SHIFT | (loose ? HZB_LOOSE : count ? node_region(node) << HZB_REGION_SHIFT : 0);
    memcpy(record.low, box.min, sizeof record.low);
    memcpy(record.high, box.max, sizeof record.high);
    append(plan, &record, sizeof record);
}

static void end_patch(hzb_plan *plan, int buffer, uint32_t record_words, uint32_t stride)
{
    const hzb_patch *last = buffer ? &plan->patches[buffer - 1] : NULL;
    uint32_t first = last ? last->first + last->count : UNIFORM_WORDS / VECTOR_WORDS;
    plan->patches[buffer] = (hzb_patch){first, (uint32_t)(plan->word_count / VECTOR_WORDS) - first,
                                        record_words / VECTOR_WORDS, stride / VECTOR_WORDS};
}

/* What the GPU lacks. */
typedef struct missing_parts {
    commit_range range;
    const change_log *objects, *nodes; /* null for all */
    bool tables;
} missing_parts;

static uint64_t count_words(const hzb_layout *layout, const hzb_request *request, const missing_parts *missing)
{
    const scene_world *world = request->world;
    uint64_t words = UNIFORM_WORDS + (uint64_t)GROUP_WORDS * (count_groups(world) - world->nodes.count);
    FOR_EACH_CHANGE (index, missing->objects, missing->range, world->index_count)
        words += uploaded_object_words(world);
    FOR_EACH_CHANGE (index, missing->nodes, missing->range, world->nodes.count)
        words += GROUP_WORDS;
    words += missing->tables ? table_words(layout) : 0;
    words += count_eye_words(world) + (request->kept ? mask_words(world) : 0);
    return words + (uint64_t)(1 + DRAW_WORDS) * layout->blended_count;
}

static void append_patches(hzb_plan *plan, const hzb_layout *layout, const scene_world *world,
                           const missing_parts *missing)
{
    plan->word_count = UNIFORM_WORDS;
    FOR_EACH_CHANGE (index, missing->objects, missing->range, world->index_count)
        append_object(plan, layout, world, index);
    end_patch(plan, HZB_OBJECTS, uploaded_object_words(world), OBJECT_WORDS);
    FOR_EACH_CHANGE (index, missing->nodes, missing->range, world->nodes.count)
        append_group(plan, world, index);
    for (uint32_t index = world->nodes.count; index < plan->uniforms.group_count; index++)
        append_group(plan, world, index);
    end_patch(plan, HZB_GROUPS, GROUP_WORDS, GROUP_WORDS);
    if (missing->tables) {
        append(plan, layout->lod_table.items, layout->arranged_lods * sizeof *layout->lod_table.items);
        append(plan, layout->rows.items, layout->row_count * sizeof *layout->rows.items);
    }
    end_patch(plan, HZB_LAYOUT, 0, 0);
}

static void append_eyes(hzb_plan *plan, const scene_world *world, const lens *camera)
{
    plan->eyes_at = (uint32_t)plan->word_count;
    plan->eye_words = count_eye_words(world);
    for (uint32_t region = 1; region < world->region_count; region++) {
        float parts[2][3];
        split_eye(in_region(world, region, camera->eye), parts);
        append(plan, parts, sizeof parts);
    }
}

static void append_mask(hzb_plan *plan, const hzb_request *request)
{
    size_t words = mask_words(request->world);
    uint32_t *mask = memset(plan->words.items + plan->word_count, 0, words * sizeof *mask);
    uint32_t bits = plan->uniforms.mask_bits = mask_bits(request->world);
    for (uint32_t i = 0; i < request->kept->count; i++) {
        uint32_t id = request->kept->ids[i], lod = request->lods ? request->lods[id] : 0;
        mask[id * bits / 32] |= (lod << 1 | 1) << id * bits % 32;
    }
    plan->uniforms.mask_at = (uint32_t)plan->word_count;
    plan->word_count += words;
}

/* A draw that cannot say where its ids start must have them where the CPU knows: at its row's first item. */
static bool list_first_ids(const hzb_layout *layout, const cullis_hooks *hooks, hzb_plan *plan)
{
    if (!RESERVE(hooks, plan->first_ids, layout->row_count) ||
        !RESERVE(hooks, plan->blended_first_ids, layout->blended_count))
        return false;
    for (uint32_t i = 0; i < layout->row_count; i++)
        plan->first_ids.items[i] = layout->rows.items[i].first_item;
    for (uint32_t i = 0; i < layout->blended_count; i++)
        plan->blended_first_ids.items[i] = i;
    return true;
}

bool cullis_hzb_plan(hzb_planner *planner, const hzb_request *request, hzb_plan *plan)
{
    const scene_world *world = request->world;
    const hzb_layout *layout = &planner->layout;
    if (!cullis_hzb_layout_update(&planner->layout, world, request->hooks))
        return false;
    make_room(planner, request);

    const commit_range range = {request->commit_on_gpu, world->commit};
    plan->whole = !range.since || range_holds(range, layout->reseated_at) || range_holds(range, planner->outgrown_at);
    const missing_parts missing = {range, plan->whole ? NULL : &world->object_changes,
                                   plan->whole ? NULL : &world->node_changes,
                                   plan->whole || range_holds(range, layout->arranged_at)};
    uint64_t words = count_words(layout, request, &missing);
    plan->uniforms = describe_frame(layout, request);
    plan->fits = size_buffers(planner, request, plan) && words * sizeof(uint32_t) <= request->max_storage;
    if (!plan->fits)
        return true;

    plan->most_words = (size_t)words;
    if (plan->words.capacity > KEPT_WORDS && plan->most_words < plan->words.capacity / 4) {
        RELEASE(request->hooks, plan->words);
        memset(&plan->words, 0, sizeof plan->words);
    }
    if (!RESERVE_RAW(request->hooks, plan->words, plan->most_words, 0) ||
        !RESERVE(request->hooks, plan->spans, layout->span_count) ||
        (request->zero_first_instance && !list_first_ids(layout, request->hooks, plan)))
        return false;
    for (uint32_t i = 0; i < layout->span_count; i++)
        plan->spans.items[i] = layout->spans.items[i];
    plan->has_clusters = layout->task_count;
    plan->commit = world->commit;
    plan->arranged_at = layout->arranged_at;
    plan->index_count = world->index_count;
    append_patches(plan, layout, world, &missing);
    append_eyes(plan, world, request->camera);
    if (request->kept)
        append_mask(plan, request);
    return cullis_hzb_plan_blended(planner, request, plan);
}

void cullis_hzb_plan_release(hzb_plan *plan, const cullis_hooks *hooks)
{
    RELEASE(hooks, plan->words);
    RELEASE(hooks, plan->spans);
    RELEASE(hooks, plan->blended_buckets);
    RELEASE(hooks, plan->first_ids);
    RELEASE(hooks, plan->blended_first_ids);
}

void cullis_hzb_planner_release(hzb_planner *planner, const cullis_hooks *hooks)
{
    cullis_hzb_layout_release(&planner->layout, hooks);
    RELEASE(hooks, planner->candidates);
    RELEASE(hooks, planner->scratch);
}
