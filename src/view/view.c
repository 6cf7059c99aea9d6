/* The view's life, and its culling side. */
#include "view/view.h"

#include "method/kernels.h"
#include "raster/triangles.h"
#include "scene/scene.h"

/* Checks the settings against what the view has, and fills in their defaults. */
static cullis_result resolve_settings(const cullis_view *view, cullis_view_settings *settings)
{
    const cullis_hooks *hooks = &view->hooks;
    if ((unsigned)settings->method > CULLIS_METHOD_HZB)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.method is not a cullis_method");
    if (settings->effort != 0 && !(settings->effort >= 1.0f / 64 && settings->effort <= 64))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.effort must be from 1/64 to 64");
    bool hzb = settings->method == CULLIS_METHOD_HZB;
    if (hzb && view->backend && !view->backend->capabilities.max_storage)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "settings.method: the backend has no compute shaders");
    if (hzb && view->drawing != CULLIS_DRAWING_INDIRECT)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.method: hzb needs CULLIS_DRAWING_INDIRECT");
    bool queries = settings->method == CULLIS_METHOD_QUERIES;
    if (queries && (view->drawing == CULLIS_DRAWING_NONE || !view->backend))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.method: queries needs backend and drawing");
    cullis_result result = cullis_resolve_query_settings(&settings->queries, queries ? view->backend : NULL, hooks);
    if (result != CULLIS_OK)
        return result;
    if (settings->method == CULLIS_METHOD_AUTO)
        settings->method = CULLIS_METHOD_SOFTWARE;
    if (settings->effort == 0)
        settings->effort = 1;
    return CULLIS_OK;
}

static cullis_result resolve_desc(cullis_view *view)
{
    const cullis_hooks *hooks = &view->hooks;
    if ((unsigned)view->drawing > CULLIS_DRAWING_INDIRECT)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "drawing is not a cullis_drawing");
    if (view->backend && !view->backend->calls)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "backend.calls is null");
    if (view->drawing >= CULLIS_DRAWING_INSTANCED && !view->backend)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "drawing: instanced and indirect drawing need a backend");
    if (view->jobs.thread_count > 1 && !view->jobs.run)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "jobs.run is null");
    if (view->drawing == CULLIS_DRAWING_INDIRECT && !view->backend->capabilities.indirect)
        view->drawing = CULLIS_DRAWING_INSTANCED;
    cullis_result result = cullis_resolve_isa(&view->isa, hooks);
    return result != CULLIS_OK ? result : resolve_settings(view, &view->settings);
}

cullis_result cullis_view_create(const cullis_scene *scene, const cullis_view_desc *desc, cullis_view **view)
{
    if (!scene)
        return CULLIS_ERROR_ARGUMENT;
    if (!view)
        return cullis_fail(&scene->hooks, CULLIS_ERROR_ARGUMENT, "view is null");
    const cullis_view_desc chosen = desc ? *desc : (cullis_view_desc){0};
    cullis_view *created = cullis_allocate(&scene->hooks, 1, sizeof *created);
    if (!created)
        return CULLIS_ERROR_MEMORY;
    *created = (cullis_view){.hooks = scene->hooks,
                             .world = &scene->world,
                             .drawing = chosen.drawing,
                             .backend = chosen.backend,
                             .jobs = chosen.jobs,
                             .isa = chosen.isa,
                             .settings = chosen.settings};
    cullis_result result = resolve_desc(created);
    if (result != CULLIS_OK) {
        cullis_view_destroy(created);
        return result;
    }
    *view = created;
    return CULLIS_OK;
}

void cullis_view_destroy(cullis_view *view)
{
    if (!view)
        return;
    const cullis_hooks hooks = view->hooks;
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++) {
        RELEASE(&hooks, view->frames[i].ids);
        cullis_hzb_plan_release(&view->frames[i].plan, &hooks);
    }
    cullis_hzb_planner_release(&view->planner, &hooks);
    cullis_software_release(&view->software, &hooks);
    cullis_release_drawing(view);
    cullis_free(&hooks, view, 1, sizeof *view);
}

cullis_result cullis_view_configure(cullis_view *view, const cullis_view_settings *settings)
{
    if (!view)
        return CULLIS_ERROR_ARGUMENT;
    if (!settings)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "settings is null");
    cullis_view_settings resolved = *settings;
    cullis_result result = resolve_settings(view, &resolved);
    if (result == CULLIS_OK)
        view->settings = resolved;
    return result;
}

cullis_isa cullis_view_isa(const cullis_view *view)
{
    return view ? view->isa : CULLIS_ISA_SCALAR;
}

cullis_result cullis_view_add_occluder(cullis_view *view, const cullis_triangles *triangles, const float *transform,
                                       bool two_sided)
{
    if (!view)
        return CULLIS_ERROR_ARGUMENT;
    cullis_result result = check_affine(transform, &view->hooks);
    if (result == CULLIS_OK)
        result = cullis_check_triangles(triangles, &view->hooks);
    if (result != CULLIS_OK)
        return result;
    affine to_scene = affine_from_matrix(transform);
    bool added =
        cullis_software_add_occluder(&view->software, triangles, &to_scene, two_sided, view->isa, &view->hooks);
    return added ? CULLIS_OK : CULLIS_ERROR_MEMORY;
}

static cullis_frame *free_frame(cullis_view *view)
{
    for (int i = 0; i < CULLIS_MAX_FRAMES; i++)
        if (!load_acquire(&view->frames[i].held))
            return &view->frames[i];
    return NULL;
}

static bool runs_software(const cullis_view_settings *settings)
{
    return settings->method == CULLIS_METHOD_SOFTWARE ||
           (settings->software_first && settings->method != CULLIS_METHOD_FRUSTUM);
}

static bool find_objects(cullis_view *view, cullis_frame *frame)
{
    const scene_world *world = view->world;
    uint32_t *ids = frame->ids.items, count = 0;
    if (world->tree.node_count && runs_software(&frame->settings)) {
        software_request request = {world,     &frame->camera, frame->settings.effort,
                                    view->isa, &view->jobs,    &view->hooks};
        software_result result;
        if (!cullis_software_cull(&view->software, &request, ids, &result))
            return false;
        count = result.kept;
        frame->counters.occluder_quads = result.occluder_quads;
    } else if (world->tree.node_count) {
        count = method_kernels_for(view->isa)->cull_frustum(world, &frame->camera, ids);
    }
    for (uint32_t i = 0; i < world->loose_count; i++)
        ids[count++] = world->loose.items[i];
    frame->counters.kept = count;
    return true;
}

/* The CPU looks at objects only for `software`, or in case the GPU cannot take the scene. */
static bool plan_for_gpu(cullis_view *view, cullis_frame *frame)
{
    bool software = runs_software(&frame->settings);
    if (software && !find_objects(view, frame))
        return false;
    const cullis_objects kept = {frame->ids.items, frame->counters.kept};
    const hzb_request request = {.world = view->world,
                                 .camera = &frame->camera,
                                 .drawn_eye = frame->drawn_eye,
                                 .settings = &frame->settings,
                                 .commit_on_gpu = (uint32_t)load_acquire(&view->side.gpu.commit),
                                 .kept = software ? &kept : NULL,
                                 .max_storage = view->backend->capabilities.max_storage,
                                 .hooks = &view->hooks};
    if (!cullis_hzb_plan(&view->planner, &request, &frame->plan))
        return false;
    return !plan_needs_fallback(&frame->plan) ||
           ((software || find_objects(view, frame)) && cullis_take_snapshot(frame));
}

static bool cull(cullis_view *view, cullis_frame *frame)
{
    if (frame->settings.method == CULLIS_METHOD_HZB)
        return plan_for_gpu(view, frame);
    return find_objects(view, frame) && (view->drawing == CULLIS_DRAWING_NONE || cullis_take_snapshot(frame));
}

cullis_result cullis_view_cull(cullis_view *view, const cullis_camera *camera, cullis_frame **frame)
{
    if (!view)
        return CULLIS_ERROR_ARGUMENT;
    if (!frame)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "frame is null");
    cullis_frame *culled = free_frame(view);
    if (!culled)
        return cullis_fail(&view->hooks, CULLIS_ERROR_BUSY, "CULLIS_MAX_FRAMES frames are held: release one");
    cullis_result result = cullis_lens_init(&culled->camera, camera, view->world->origin, &view->hooks);
    if (result != CULLIS_OK)
        return result;
    if (!RESERVE(&view->hooks, culled->ids, view->world->object_count + ID_SLACK))
        return CULLIS_ERROR_MEMORY;

    culled->view = view;
    culled->settings = view->settings;
    culled->counters = (cullis_frame_counters){.objects = view->world->object_count};
    for (int axis = 0; axis < 3; axis++)
        culled->drawn_eye.v[axis] = culled->camera.eye.v[axis] + (view->world->origin[axis] - camera->origin[axis]);
    if (!cull(view, culled))
        return CULLIS_ERROR_MEMORY;

    view->software.passing_count = 0;
    culled->number = ++view->frame_count;
    culled->cut_count = view->cut_count += camera->cut;
    store_release(&culled->held, FRAME_CULLED);
    *frame = culled;
    return CULLIS_OK;
}

/* A list that `hzb` makes only to fall back on would come and go from frame to frame. */
static uint32_t count_listed(const cullis_frame *frame)
{
    return frame->settings.method != CULLIS_METHOD_HZB || runs_software(&frame->settings) ? frame->counters.kept : 0;
}

cullis_objects cullis_frame_objects(const cullis_frame *frame)
{
    return frame ? (cullis_objects){frame->ids.items, count_listed(frame)} : (cullis_objects){0};
}

cullis_frame_counters cullis_frame_get_counters(const cullis_frame *frame)
{
    if (!frame)
        return (cullis_frame_counters){0};
    cullis_frame_counters counters = frame->counters;
    counters.kept = count_listed(frame);
    return counters;
}

void cullis_frame_release(cullis_frame *frame)
{
    if (frame)
        store_release(&frame->held, FRAME_FREE);
}
