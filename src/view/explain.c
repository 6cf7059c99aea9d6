/* cullis_frame_explain: one object, taken through the stages again. */
#include "cullis/explain.h"

#include "view/view.h"

/* Returns the centre, in the scene's coordinates. */
static vec3 locate(const scene_world *world, cullis_explanation *out)
{
    const affine *transform = &object_at(world, out->object)->transform;
    const cullis_box *bounds = object_bounds(world, out->object);
    const scene_region *region = &world->regions.items[object_trait(world, out->object, TRAIT_REGION)];
    const vec3 centre = add3(affine_apply(transform, box_centre(bounds)), region->origin), half = box_half_size(bounds);
    if (region->generation)
        out->region = (cullis_region_id){(uint32_t)(region - world->regions.items) - 1, region->generation};
    if (!(length3(centre) + length3(affine_reach(transform, half)) <= 4 * WORLD_LIMIT))
        return centre;

    uint32_t cell = cullis_cell_at(&world->cells, centre);
    if (cell != OUTDOORS)
        out->cell = (cullis_cell_id){cell - 1, world->cells.cells.items[cell].generation};
    for (int axis = 0; axis < 3; axis++) {
        out->centre[axis] = centre.v[axis] + world->origin[axis];
        for (int i = 0; i < 3; i++)
            out->axes[axis][i] = (float)(transform->columns[axis][i] * half.v[axis]);
    }
    return centre;
}

/* A box that reaches the near plane gets the whole viewport. */
static void project(const lens *camera, vec3 centre, cullis_explanation *out)
{
    double min[3] = {INFINITY, INFINITY, INFINITY}, max[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        vec3 point = sub3(centre, camera->eye);
        for (int axis = 0; axis < 3; axis++)
            point = add3(point, scale3(load3(out->axes[axis]), corner >> axis & 1 ? 1 : -1));
        point = to_lens_space(camera, point);
        for (int axis = 0; axis < 3; axis++) {
            double at = point.v[axis] / (axis == 2 || camera->orthographic ? 1 : MAX(point.v[2], camera->near_min));
            min[axis] = MIN(min[axis], at);
            max[axis] = MAX(max[axis], at);
        }
    }
    out->nearest = (float)(min[2] / length3(camera->rows[2]));
    bool crossing = !camera->orthographic && min[2] < camera->near_min;
    for (int axis = 0; axis < 2 && (camera->open_near || max[2] >= camera->near_min); axis++) {
        double size = axis ? camera->height : camera->width;
        out->min[axis] = crossing ? 0 : (uint32_t)MIN(MAX(min[axis] + size / 2 - camera->margin, 0), size);
        out->max[axis] = (uint32_t)(crossing ? size : MIN(MAX(max[axis] + size / 2 + camera->margin + 1, 0), size));
    }
}

static void test_volumes(const cullis_frame *frame, const find_request *request, cullis_explanation *out)
{
    const scene_world *world = request->world;
    const method_kernels *kernels = method_kernels_for(request->isa);
    uint32_t place = object_at(world, out->object)->place, lane = 1u << place % NODE_WIDTH;
    const box_node *node = node_at(world, place / NODE_WIDTH);
    for (uint32_t eye = 0; eye < frame->rig.eye_count; eye++) {
        const sieve filter = cullis_make_sieve(&frame->view->finder, request, eye, NULL);
        lens here = *filter.camera;
        move_eye(&here, in_region(world, node_region(node), here.eye));
        const lens *camera = &here;
        uint32_t passing = lane & kernels->children_in_frustum(camera, node, camera->eye_parts);
        out->in_frustum |= passing != 0;
        if (node->zone == CHUNK_ZONE)
            out->in_cells |= passing && cullis_may_see_chunk(&frame->view->finder, request, eye, out->object);
        else
            out->in_cells |= kernels->sift_children(&filter, node, camera->eye_parts, passing, false) != 0;
    }
}

static cullis_reason first_reason(const cullis_explanation *out, uint32_t ruling)
{
    if (!out->in_frustum)
        return CULLIS_DROPPED_FRUSTUM;
    if (!out->in_cells)
        return CULLIS_DROPPED_CELLS;
    if (ruling & RULED_MASKED)
        return CULLIS_DROPPED_LAYERS;
    if (ruling & RULED_FAR)
        return CULLIS_DROPPED_DISTANCE;
    return ruling & RULED_SMALL ? CULLIS_DROPPED_SIZE : CULLIS_KEPT;
}

static bool is_among(cullis_objects objects, uint32_t object)
{
    for (uint32_t i = 0; i < objects.count; i++)
        if (objects.ids[i] == object)
            return true;
    return false;
}

static void explain_software(const cullis_frame *frame, bool listed, cullis_explanation *out)
{
    /* Its own box can miss the frustum where the tree's box around it does not. */
    if (!listed && (out->min[0] >= out->max[0] || out->min[1] >= out->max[1])) {
        out->in_frustum = out->in_cells = false;
        out->reason = CULLIS_DROPPED_FRUSTUM;
        return;
    }
    out->evidence = CULLIS_EVIDENCE_SOFTWARE;
    out->farthest_occluder = cullis_software_farthest(&frame->view->finder.software, out->min, out->max);
    out->state = listed ? CULLIS_STATE_VISIBLE : CULLIS_STATE_OCCLUDED;
    out->reason = listed ? CULLIS_KEPT : CULLIS_DROPPED_OCCLUDED;
}

static void explain_cull(const cullis_frame *frame, vec3 centre, cullis_explanation *out)
{
    const find_request request = cullis_frame_request(frame);
    const view_rules rules = request_rules(&request);
    bool loose = object_at(request.world, out->object)->flags & OBJECT_LOOSE;
    out->in_frustum = out->in_cells = loose;
    if (!loose) {
        project(&frame->rig.eyes[frame->rig.eye_count - 1], centre, out);
        test_volumes(frame, &request, out);
        out->distance = (float)cullis_object_distance(request.world, out->object, rules.viewer);
    }
    uint32_t ruling = cullis_rule_on(&rules, out->object);
    bool listed = frame->lists_objects && is_among(cullis_frame_objects(frame), out->object);
    /* Near the frustum's edges, `software` keeps a little that the planes would not. */
    out->in_frustum |= listed;
    out->in_cells |= listed;
    out->lod = ruling & RULING_LOD;
    out->reason = listed ? CULLIS_KEPT : first_reason(out, ruling);
    if (out->reason == CULLIS_KEPT && loose)
        out->state = CULLIS_STATE_FALLBACK_VISIBLE;
    else if (out->reason == CULLIS_KEPT && runs_software(&frame->settings))
        explain_software(frame, listed, out);
}

static void explain_queries(const query_method *method, cullis_explanation *out)
{
    const query_history *history = &method->histories.items[out->object];
    out->evidence = CULLIS_EVIDENCE_NONE; /* that of `software_first` did not settle it */
    out->farthest_occluder = 0;
    if (history->flags & (HISTORY_UNKNOWN | HISTORY_RESTLESS)) {
        bool pending = cullis_gate_is_pending(method->gate, out->object);
        out->state = pending ? CULLIS_STATE_PENDING : CULLIS_STATE_FALLBACK_VISIBLE;
        return;
    }
    out->evidence = CULLIS_EVIDENCE_QUERY;
    out->evidence_age = method->frame - history->answered_for;
    out->samples = history->samples;
    if (!cullis_gate_is_visible(method->gate, out->object))
        out->state = CULLIS_STATE_OCCLUDED;
    else
        out->state = history->samples ? CULLIS_STATE_VISIBLE : CULLIS_STATE_FALLBACK_VISIBLE;
}

/* Where the GPU rules by itself, its last ruling is the one that hysteresis goes by. */
static const hzb_watch *watch_on_gpu(const cullis_frame *frame, uint32_t object)
{
    cullis_view *view = frame->view;
    const hzb_watch *watch =
        cullis_hzb_watch(&view->side.gpu.reporter.watched, view->world, object, frame_moment(frame));
    bool blended = object_at(view->world, object)->flags & CULLIS_OBJECT_BLENDED;
    if (watch && watch->found_at.frame && frame->plan.uniforms.ruling && !frame->plan.uniforms.mask_at && !blended)
        view->rulings.items[object] = (uint8_t)watch->finding.ruling;
    return watch;
}

static const cullis_span *find_span(const cullis_span *spans, uint32_t count, uint32_t object)
{
    for (uint32_t i = 0; i < count; i++)
        if (is_among(spans[i].objects, object))
            return &spans[i];
    return NULL;
}

static void drop(cullis_explanation *out, cullis_reason reason)
{
    out->reason = reason;
    out->drawn = CULLIS_NOT_DRAWN;
}

static void explain_hzb(const cullis_frame *frame, const hzb_watch *watch, cullis_explanation *out)
{
    const frame_lists *lists = &frame->drawing.gpu.lists;
    uint32_t flags = object_at(frame->view->world, out->object)->flags;
    if (flags & CULLIS_OBJECT_BLENDED && frame->settings.batch_capacity &&
        !find_span(lists->spans.items, lists->phase_ends[CULLIS_BLENDED], out->object)) {
        drop(out, CULLIS_DROPPED_CAPACITY);
        return;
    }
    if (flags & OBJECT_LOOSE) {
        out->drawn = CULLIS_DRAWN;
        return;
    }
    out->evidence = CULLIS_EVIDENCE_NONE;
    out->state = watch ? CULLIS_STATE_PENDING : CULLIS_STATE_FALLBACK_VISIBLE;
    if (!watch || !watch->found_at.frame || watch->finding.verdict == HZB_UNTESTED)
        return;
    out->evidence_age = (uint32_t)(frame->drawing.number - watch->found_at.frame);
    if (watch->finding.verdict == HZB_OVER_CAPACITY) {
        out->state = CULLIS_STATE_UNTESTED;
        drop(out, CULLIS_DROPPED_CAPACITY);
        return;
    }
    out->evidence = CULLIS_EVIDENCE_PYRAMID;
    out->state = watch->finding.verdict == HZB_VISIBLE ? CULLIS_STATE_VISIBLE : CULLIS_STATE_OCCLUDED;
    out->pyramid_level = watch->finding.level;
    out->farthest_occluder = watch->finding.farthest;
    out->drawn_then = watch->finding.drawn ? CULLIS_DRAWN : CULLIS_NOT_DRAWN;
}

static void explain_lists(const cullis_frame *frame, cullis_explanation *out)
{
    if (frame->settings.method == CULLIS_METHOD_QUERIES && out->state != CULLIS_STATE_FALLBACK_VISIBLE)
        explain_queries(&frame->view->side.queries, out);
    const frame_lists *lists = &frame->drawing.lists;
    const cullis_span *span = find_span(lists->spans.items, lists->span_count, out->object);
    bool withheld = frame->settings.queries.lagged && out->state == CULLIS_STATE_OCCLUDED;
    if (span)
        out->drawn = span->condition ? CULLIS_DRAWN_IF_UNCOVERED : CULLIS_DRAWN;
    else
        drop(out, withheld ? CULLIS_DROPPED_OCCLUDED : CULLIS_DROPPED_CAPACITY);
}

cullis_result cullis_frame_explain(const cullis_frame *frame, uint32_t object, cullis_explanation *explanation)
{
    if (!frame)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_view *view = frame->view;
    const scene_world *world = view->world;
    long stage = load_acquire(&frame->held);
    if (!explanation)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "explanation is null");
    if (stage == FRAME_FREE || frame != view->newest || frame->commit != world->commit)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ORDER, "frame is released, or older than a later cull or commit");
    if (object >= world->index_count || !(object_at(world, object)->flags & OBJECT_EXISTS))
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "object is not in the scene");

    *explanation = (cullis_explanation){
        .object = object, .frame = frame->number, .method = frame->settings.method, .reason = CULLIS_DROPPED_DISABLED};
    const vec3 centre = locate(world, explanation);
    if (!object_is_shown(object_at(world, object)))
        return CULLIS_OK;
    bool on_gpu = stage >= FRAME_PREPARED && frame->drawing.gpu.in_use;
    const hzb_watch *watch = on_gpu ? watch_on_gpu(frame, object) : NULL;
    explain_cull(frame, centre, explanation);
    if (explanation->reason != CULLIS_KEPT)
        return CULLIS_OK;
    explanation->drawn = frame->settings.method > CULLIS_METHOD_SOFTWARE ? CULLIS_DRAWN_IF_UNCOVERED : CULLIS_DRAWN;
    if (on_gpu)
        explain_hzb(frame, watch, explanation);
    else if (stage >= FRAME_PREPARED)
        explain_lists(frame, explanation);
    return CULLIS_OK;
}
