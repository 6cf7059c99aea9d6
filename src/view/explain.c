/* What becomes of an object, given the lists that it is in. */
#include "view/explain.h"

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

    uint32_t cell = cullis_cell_at(world, centre);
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
    const vec3 axes[3] = {load3(out->axes[0]), load3(out->axes[1]), load3(out->axes[2])};
    for (int corner = 0; corner < 8; corner++) {
        const vec3 point = to_lens_space(camera, box_corner(sub3(centre, camera->eye), axes, corner));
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

static void explain_software(bool listed, cullis_explanation *out)
{
    /* Its own box can miss the frustum where the tree's box around it does not. */
    if (!listed && (out->min[0] >= out->max[0] || out->min[1] >= out->max[1])) {
        out->in_frustum = out->in_cells = false;
        out->reason = CULLIS_DROPPED_FRUSTUM;
        return;
    }
    out->evidence = CULLIS_EVIDENCE_SOFTWARE;
    out->state = listed ? CULLIS_STATE_VISIBLE : CULLIS_STATE_OCCLUDED;
    out->reason = listed ? CULLIS_KEPT : CULLIS_DROPPED_OCCLUDED;
}

static void explain_cull(const cullis_frame *frame, vec3 centre, uint32_t marks, cullis_explanation *out)
{
    const find_request request = cullis_frame_request(frame);
    const view_rules rules = request_rules(&request);
    bool loose = object_at(request.world, out->object)->flags & OBJECT_LOOSE;
    if (!loose) {
        project(&frame->rig.eyes[frame->rig.eye_count - 1], centre, out);
        out->distance = (float)cullis_object_distance(request.world, out->object, rules.viewer);
    }
    uint32_t ruling = cullis_rule_on(&rules, out->object);
    bool listed = marks & MARK_LISTED;
    /* Near the frustum's edges, `software` keeps a little that the planes would not. */
    out->in_frustum = loose || listed || marks & MARK_IN_FRUSTUM;
    out->in_cells = loose || listed || marks & MARK_IN_CELLS;
    out->lod = ruling & RULING_LOD;
    out->reason = listed ? CULLIS_KEPT : first_reason(out, ruling);
    if (out->reason == CULLIS_KEPT && loose)
        out->state = CULLIS_STATE_FALLBACK_VISIBLE;
    else if (out->reason == CULLIS_KEPT && runs_software(&frame->settings))
        explain_software(listed, out);
}

static void explain_queries(const query_method *method, cullis_explanation *out)
{
    const query_history *history = &method->histories.items[out->object];
    out->evidence = CULLIS_EVIDENCE_NONE; /* that of `software_first` did not settle it */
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

static void drop(cullis_explanation *out, cullis_reason reason)
{
    out->reason = reason;
    out->drawn = CULLIS_NOT_DRAWN;
}

/* What `read_back` has told, if anything. */
static void explain_report(const cullis_frame *frame, cullis_explanation *out)
{
    const cullis_gate *gate = gate_in_use(frame);
    const hzb_moment heard = frame->view->side.gpu.reporter.heard.when;
    out->evidence = CULLIS_EVIDENCE_NONE;
    out->state = gate ? CULLIS_STATE_PENDING : CULLIS_STATE_FALLBACK_VISIBLE;
    if (!gate || !heard.frame || heard.cut_count != frame->cut_count)
        return;
    if (range_holds((commit_range){heard.commit, frame->commit}, object_version(frame->view->world, out->object))) {
        out->state = CULLIS_STATE_FALLBACK_VISIBLE;
        return;
    }
    out->evidence = CULLIS_EVIDENCE_PYRAMID;
    out->evidence_age = (uint32_t)(frame->drawing.number - heard.frame);
    out->state = cullis_gate_is_visible(gate, out->object) ? CULLIS_STATE_VISIBLE : CULLIS_STATE_OCCLUDED;
}

static void explain_hzb(const cullis_frame *frame, uint32_t marks, cullis_explanation *out)
{
    uint32_t flags = object_at(frame->view->world, out->object)->flags;
    if (flags & CULLIS_OBJECT_BLENDED && frame->settings.batch_capacity && !(marks & MARK_IN_SPAN))
        drop(out, CULLIS_DROPPED_CAPACITY);
    else if (flags & OBJECT_LOOSE)
        out->drawn = CULLIS_DRAWN;
    else
        explain_report(frame, out);
}

static void explain_lists(const cullis_frame *frame, uint32_t marks, cullis_explanation *out)
{
    if (frame->settings.method == CULLIS_METHOD_QUERIES && out->state != CULLIS_STATE_FALLBACK_VISIBLE)
        explain_queries(&frame->view->side.queries, out);
    bool withheld = frame->settings.queries.lagged && out->state == CULLIS_STATE_OCCLUDED;
    if (marks & MARK_IN_SPAN)
        out->drawn = marks & MARK_CONDITIONAL ? CULLIS_DRAWN_IF_UNCOVERED : CULLIS_DRAWN;
    else
        drop(out, withheld ? CULLIS_DROPPED_OCCLUDED : CULLIS_DROPPED_CAPACITY);
}

cullis_explanation cullis_explain_marked(const cullis_frame *frame, uint32_t object, uint32_t marks)
{
    cullis_explanation out = {
        .object = object, .frame = frame->number, .method = frame->settings.method, .reason = CULLIS_DROPPED_DISABLED};
    const vec3 centre = locate(frame->view->world, &out);
    if (object_is_shown(object_at(frame->view->world, object)))
        explain_cull(frame, centre, marks, &out);
    if (out.reason != CULLIS_KEPT)
        return out;
    out.drawn = frame->settings.method > CULLIS_METHOD_SOFTWARE ? CULLIS_DRAWN_IF_UNCOVERED : CULLIS_DRAWN;
    if (is_listed_on_gpu(frame))
        explain_hzb(frame, marks, &out);
    else if (load_acquire(&frame->held) >= FRAME_PREPARED)
        explain_lists(frame, marks, &out);
    return out;
}

cullis_spans cullis_drawn_spans(const cullis_frame *frame)
{
    if (load_acquire(&frame->held) < FRAME_PREPARED)
        return (cullis_spans){0};
    const frame_lists *lists = drawn_lists(&frame->drawing);
    return (cullis_spans){lists->spans.items, lists->phase_ends[CULLIS_BLENDED]};
}

cullis_result cullis_check_newest(const cullis_frame *frame)
{
    if (!frame)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_view *view = frame->view;
    if (load_acquire(&frame->held) == FRAME_FREE || frame != view->newest || frame->commit != view->world->commit)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ORDER, "frame is released, or older than a later cull or commit");
    return CULLIS_OK;
}
