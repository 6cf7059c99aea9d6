/* The view's life, and what a frame tells of itself. */
#include "view/view.h"

#include "base/float_mode.h"
#include "method/backend_check.h"
#include "raster/triangles.h"
#include "scene/scene.h"

static cullis_result resolve_desc(cullis_view *view)
{
    const cullis_hooks *hooks = &view->hooks;
    if ((unsigned)view->drawing > CULLIS_DRAWING_INDIRECT)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "drawing is not a cullis_drawing");
    if (view->backend && cullis_check_backend(view->backend, hooks) != CULLIS_OK)
        return CULLIS_ERROR_ARGUMENT;
    if (view->drawing >= CULLIS_DRAWING_INSTANCED && !view->backend)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "drawing: instanced and indirect drawing need a backend");
    if (view->jobs.host.thread_count > 1 && !view->jobs.host.run)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "jobs.run is null");
    if (view->drawing == CULLIS_DRAWING_INDIRECT && !view->backend->capabilities.indirect)
        view->drawing = CULLIS_DRAWING_INSTANCED;
    cullis_result result = cullis_resolve_isa(&view->isa, hooks);
    return result != CULLIS_OK ? result : cullis_resolve_settings(view, &view->settings);
}

cullis_result cullis_view_create(const cullis_scene *scene, const cullis_view_desc *desc, cullis_view **view)
{
    IN_DEFAULT_MODE(cullis_result, cullis_view_create(scene, desc, view));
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
                             .jobs = {.host = chosen.jobs},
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
        RELEASE(&hooks, view->frames[i].lods);
        cullis_hzb_plan_release(&view->frames[i].plan, &hooks);
    }
    cullis_hzb_planner_release(&view->planner, &hooks);
    cullis_finder_release(&view->finder, &hooks);
    cullis_forecaster_release(&view->forecaster, &hooks);
    RELEASE(&hooks, view->rulings);
    cullis_release_drawing(view);
    cullis_free(&hooks, view, 1, sizeof *view);
}

cullis_result cullis_view_configure(cullis_view *view, const cullis_view_settings *settings)
{
    IN_DEFAULT_MODE(cullis_result, cullis_view_configure(view, settings));
    if (!view)
        return CULLIS_ERROR_ARGUMENT;
    if (!settings)
        return cullis_fail(&view->hooks, CULLIS_ERROR_ARGUMENT, "settings is null");
    cullis_view_settings resolved = *settings;
    cullis_result result = cullis_resolve_settings(view, &resolved);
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
    IN_DEFAULT_MODE(cullis_result, cullis_view_add_occluder(view, triangles, transform, two_sided));
    if (!view)
        return CULLIS_ERROR_ARGUMENT;
    cullis_result result = check_affine(transform, &view->hooks);
    if (result == CULLIS_OK)
        result = cullis_check_triangles(triangles, &view->hooks);
    if (result != CULLIS_OK)
        return result;
    affine to_scene = affine_from_matrix(transform);
    bool added =
        cullis_software_add_occluder(&view->finder.software, triangles, &to_scene, two_sided, view->isa, &view->hooks);
    return added ? CULLIS_OK : CULLIS_ERROR_MEMORY;
}

/* A list that `hzb` makes only to fall back on would come and go from frame to frame. */
static uint32_t count_listed(const cullis_frame *frame)
{
    return frame->lists_objects ? frame->counters.kept : 0;
}

cullis_objects cullis_frame_objects(const cullis_frame *frame)
{
    return frame ? (cullis_objects){frame->ids.items, count_listed(frame)} : (cullis_objects){0};
}

uint32_t cullis_frame_lod(const cullis_frame *frame, uint32_t object)
{
    return frame ? frame_lod(frame, object) : 0;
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
