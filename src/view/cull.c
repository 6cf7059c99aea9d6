/* cullis_view_cull: from a camera to a frame. */
#include "base/clock.h"
#include "base/float_mode.h"
#include "view/view.h"

find_request cullis_frame_request(const cullis_frame *frame)
{
    const cullis_view *view = frame->view;
    return (find_request){.world = view->world,
                          .rig = &frame->rig,
                          .settings = &frame->settings,
                          .last_rulings = view->rulings.items,
                          .recent = {view->commit, view->world->commit},
                          .isa = view->isa,
                          .jobs = &view->jobs,
                          .hooks = &view->hooks};
}

static bool find_objects(cullis_frame *frame, find_result *found)
{
    cullis_view *view = frame->view;
    const find_request request = cullis_frame_request(frame);
    last_stage last = runs_software(&frame->settings) ? STAGE_OCCLUSION : STAGE_RULES;
    if (!cullis_find(&view->finder, &request, last, frame->ids.items, found))
        return false;

    cullis_frame_counters *counters = &frame->counters;
    stopwatch watch = start_stopwatch(frame->settings.statistics);
    counters->kept = found->count;
    bool ruling = rules_apply(view->world, &frame->settings);
    if (ruling) {
        const view_rules rules = request_rules(&request);
        counters->kept = cullis_apply_rules(&rules, frame->ids.items, found->count, view->rulings.items);
    }
    for (uint32_t i = 0; frame->lods.items && i < counters->kept; i++)
        frame->lods.items[frame->ids.items[i]] = ruling ? view->rulings.items[frame->ids.items[i]] : 0;
    counters->cells = found->cells;
    counters->occluder_quads = found->software.occluder_quads;
    counters->stages.cells_ms = found->portals_ms;
    counters->stages.occluders_ms = found->software.occluders_ms;
    counters->stages.objects_ms = found->software.objects_ms;
    counters->stages.lod_ms = lap(&watch);
    return true;
}

/* The CPU looks at objects only for a stage that the GPU lacks, for the host, or in case the GPU cannot take the scene.
 * If the host can ask for LODs, the GPU is told them. */
static bool plan_for_gpu(cullis_frame *frame, find_result *found)
{
    cullis_view *view = frame->view;
    const find_request stages = cullis_frame_request(frame);
    const view_rules rules = request_rules(&stages);
    bool ruling = rules_apply(view->world, &frame->settings);
    bool masked = runs_software(&frame->settings) || cullis_narrows(&stages) || (ruling && frame->lists_objects);
    bool listed = masked || frame->lists_objects;
    if (listed && !find_objects(frame, found))
        return false;
    const cullis_objects kept = {frame->ids.items, frame->counters.kept};
    const hzb_request request = {.world = view->world,
                                 .camera = frame->rig.eyes,
                                 .drawn_eye = frame->drawn_eye,
                                 .settings = &frame->settings,
                                 .commit_on_gpu = (uint32_t)load_acquire(&view->side.gpu.commit),
                                 .kept = masked ? &kept : NULL,
                                 .rules = ruling ? &rules : NULL,
                                 .rulings = view->rulings.items,
                                 .lods = frame->lods.items,
                                 .max_storage = view->backend->capabilities.max_storage,
                                 .zero_first_instance = view->backend->capabilities.zero_first_instance,
                                 .hooks = &view->hooks};
    if (!cullis_hzb_plan(&view->planner, &request, &frame->plan))
        return false;
    return !plan_needs_fallback(&frame->plan) ||
           ((listed || find_objects(frame, found)) && cullis_take_snapshot(frame));
}

static bool reserve(cullis_frame *frame)
{
    cullis_view *view = frame->view;
    const scene_world *world = view->world;
    return RESERVE_RAW(&view->hooks, frame->ids, world->object_count + ID_SLACK, 0) &&
           (!world->has_lods || RESERVE(&view->hooks, frame->lods, world->index_count)) &&
           (!rules_apply(world, &frame->settings) || RESERVE(&view->hooks, view->rulings, world->index_count)) &&
           cullis_finder_reserve(&view->finder, world, &view->hooks);
}

static bool cull(cullis_frame *frame, find_result *found)
{
    if (frame->settings.statistics)
        cullis_count_candidates(frame);
    stopwatch watch = start_stopwatch(frame->settings.statistics);
    bool culled = frame->settings.method == CULLIS_METHOD_HZB
                      ? plan_for_gpu(frame, found)
                      : find_objects(frame, found) &&
                            (frame->view->drawing == CULLIS_DRAWING_NONE || cullis_take_snapshot(frame));
    if (culled)
        cullis_review_choice(frame->view, frame, found->count);
    frame->counters.stages.cull_ms = lap(&watch);
    if (culled && frame->settings.statistics && frame->lists_objects)
        cullis_count_kept(frame);
    return culled;
}

static cullis_frame *free_frame(cullis_view *view)
{
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++)
        if (!load_acquire(&view->frames[i].held))
            return &view->frames[i];
    return NULL;
}

cullis_result cullis_view_cull(cullis_view *view, const cullis_camera *camera, cullis_frame **frame)
{
    if (!view)
        return CULLIS_ERROR_ARGUMENT;
    IN_DEFAULT_MODE_WITH_JOBS(&view->jobs, cullis_view_cull(view, camera, frame));
    if (!frame)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "frame is null");
    cullis_frame *culled = free_frame(view);
    if (!culled)
        return cullis_fail(&view->hooks, CULLIS_ERROR_BUSY, "CULLIS_MAX_FRAMES frames are held: release one");
    const scene_world *world = view->world;
    camera_rig rig; /* not yet the frame's, which may be the newest */
    cullis_result result = cullis_rig_init(&rig, camera, world->origin, &view->hooks);
    if (result != CULLIS_OK)
        return result;

    view->newest = NULL;
    culled->rig = rig;
    culled->view = view;
    culled->settings = cullis_choose_settings(view, &culled->rig, camera->cut);
    culled->lists_objects = view->settings.method != CULLIS_METHOD_HZB || runs_software(&culled->settings) ||
                            world->blocks.loaded_count || culled->settings.read_back;
    culled->counters = (cullis_frame_counters){.method = culled->settings.method, .objects = world->object_count};
    for (int axis = 0; axis < 3; axis++)
        culled->drawn_eye.v[axis] = culled->rig.eyes->eye.v[axis] + (world->origin[axis] - camera->origin[axis]);
    find_result found = {0};
    if (!reserve(culled) || !cull(culled, &found))
        return CULLIS_ERROR_MEMORY;

    view->finder.software.passed_count = view->finder.software.passing_count;
    view->finder.software.passing_count = 0;
    culled->commit = view->commit = world->commit;
    culled->index_count = world->index_count;
    culled->number = culled->counters.frame = ++view->frame_count;
    view->newest = culled;
    cullis_note_camera(&view->forecaster, camera);
    /* A door that opens or closes in sight voids every earlier result, as a cut does. */
    culled->cut_count = view->cut_count += camera->cut || found.door_changed;
    store_release(&culled->held, FRAME_CULLED);
    *frame = culled;
    return CULLIS_OK;
}
