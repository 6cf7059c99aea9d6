/* cullis_frame_explain: one object, taken through the stages again. */
#include "base/float_mode.h"
#include "view/explain.h"

static uint32_t test_volumes(const cullis_frame *frame, uint32_t object)
{
    const find_request request = cullis_frame_request(frame);
    const scene_world *world = request.world;
    const method_kernels *kernels = method_kernels_for(request.isa);
    uint32_t place = object_at(world, object)->place, lane = 1u << place % NODE_WIDTH, marks = 0;
    const box_node *node = node_at(world, place / NODE_WIDTH);
    for (uint32_t eye = 0; eye < frame->rig.eye_count; eye++) {
        const sieve filter = cullis_make_sieve(&frame->view->finder, &request, eye, NULL);
        lens here = *filter.camera;
        move_eye(&here, in_region(world, node_region(node), here.eye));
        const lens *camera = &here;
        if (!(lane & kernels->children_in_frustum(camera, node, camera->eye_parts)))
            continue;
        bool in_cells = node->zone == CHUNK_ZONE
                            ? cullis_may_see_chunk(&frame->view->finder, &request, eye, object)
                            : kernels->sift_children(&filter, node, camera->eye_parts, lane, false);
        marks |= in_cells ? MARK_IN_FRUSTUM | MARK_IN_CELLS : MARK_IN_FRUSTUM;
    }
    return marks;
}

static bool is_among(cullis_objects objects, uint32_t object)
{
    for (uint32_t i = 0; i < objects.count; i++)
        if (objects.ids[i] == object)
            return true;
    return false;
}

/* For an object that is shown. */
static uint32_t find_marks(const cullis_frame *frame, uint32_t object)
{
    uint32_t marks = object_at(frame->view->world, object)->flags & OBJECT_LOOSE ? 0 : test_volumes(frame, object);
    if (is_among(cullis_frame_objects(frame), object))
        marks |= MARK_LISTED;
    const cullis_spans drawn = cullis_drawn_spans(frame);
    for (uint32_t i = 0; i < drawn.count; i++)
        if (is_among(drawn.items[i].objects, object))
            return marks | span_marks(&drawn.items[i]);
    return marks;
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

/* It takes the place of what `read_back` told. */
static void add_finding(const cullis_frame *frame, const hzb_watch *watch, cullis_explanation *out)
{
    out->evidence = CULLIS_EVIDENCE_NONE;
    out->evidence_age = 0;
    out->state = watch ? CULLIS_STATE_PENDING : CULLIS_STATE_FALLBACK_VISIBLE;
    if (!watch || !watch->found_at.frame || watch->finding.verdict == HZB_UNTESTED)
        return;
    out->evidence_age = (uint32_t)(frame->drawing.number - watch->found_at.frame);
    if (watch->finding.verdict == HZB_OVER_CAPACITY) {
        out->state = CULLIS_STATE_UNTESTED;
        out->reason = CULLIS_DROPPED_CAPACITY;
        out->drawn = CULLIS_NOT_DRAWN;
        return;
    }
    out->evidence = CULLIS_EVIDENCE_PYRAMID;
    out->state = watch->finding.verdict == HZB_VISIBLE ? CULLIS_STATE_VISIBLE : CULLIS_STATE_OCCLUDED;
    out->pyramid_level = watch->finding.level;
    out->farthest_occluder = watch->finding.farthest;
    out->drawn_then = watch->finding.drawn ? CULLIS_DRAWN : CULLIS_NOT_DRAWN;
}

cullis_result cullis_frame_explain(const cullis_frame *frame, uint32_t object, cullis_explanation *explanation)
{
    IN_DEFAULT_MODE(cullis_result, cullis_frame_explain(frame, object, explanation));
    cullis_result result = cullis_check_newest(frame);
    if (result != CULLIS_OK)
        return result;
    const cullis_view *view = frame->view;
    if (!explanation)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "explanation is null");
    if (object >= view->world->index_count || !(object_at(view->world, object)->flags & OBJECT_EXISTS))
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "object is not in the scene");

    bool shown = object_is_shown(object_at(view->world, object)), on_gpu = shown && is_listed_on_gpu(frame);
    const hzb_watch *watch = on_gpu ? watch_on_gpu(frame, object) : NULL;
    *explanation = cullis_explain_marked(frame, object, shown ? find_marks(frame, object) : 0);
    if (on_gpu && explanation->drawn == CULLIS_DRAWN_IF_UNCOVERED)
        add_finding(frame, watch, explanation);
    if (explanation->evidence == CULLIS_EVIDENCE_SOFTWARE)
        explanation->farthest_occluder =
            cullis_software_farthest(&view->finder.software, explanation->min, explanation->max);
    return CULLIS_OK;
}
