#include "view/choice.h"

#include "view/view.h"

enum {
    MOST_MISSES = 4,
    REST_FRAMES = 15,
    OCCLUSION_COST = 4096, /* in triangles: less than it costs to clear a depth buffer and draw a wall into it */
    DRAW_COST = 64         /* of an object, in triangles */
};

/* A query cost of 0 leaves it to the method. */
static const struct {
    float effort, query_cost;
} PROFILES[] = {[CULLIS_PROFILE_STREET] = {1, 0},
                [CULLIS_PROFILE_AERIAL] = {0.125f, 4096},
                [CULLIS_PROFILE_FOREST] = {0.25f, 2048},
                [CULLIS_PROFILE_INDOOR] = {0.5f, 512}};

const char *cullis_method_name(cullis_method method)
{
    static const char *const names[] = {"auto", "frustum", "software", "queries", "hzb"};
    return (unsigned)method <= CULLIS_METHOD_HZB ? names[method] : NULL;
}

static void fill_in_defaults(cullis_view_settings *settings)
{
    settings->effort = settings->effort > 0 ? settings->effort : PROFILES[settings->profile].effort;
    if (settings->queries.cost == 0)
        settings->queries.cost = PROFILES[settings->profile].query_cost;
    settings->layers = settings->layers ? settings->layers : UINT32_MAX;
    settings->distance_scale = settings->distance_scale > 0 ? settings->distance_scale : 1;
    settings->hysteresis = settings->hysteresis > 0 ? settings->hysteresis : 0.05f;
}

cullis_result cullis_resolve_settings(const cullis_view *view, cullis_view_settings *settings)
{
    const cullis_hooks *hooks = &view->hooks;
    if (!cullis_method_name(settings->method))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.method is not a cullis_method");
    if (settings->effort != 0 && !(settings->effort >= 1.0f / 64 && settings->effort <= 64))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.effort must be from 1/64 to 64");
    if ((unsigned)settings->profile > CULLIS_PROFILE_INDOOR)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.profile is not a cullis_profile");
    if (!(settings->distance_scale >= 0 && settings->distance_scale <= FLT_MAX))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.distance_scale must be finite and not negative");
    if (!(settings->min_pixels >= 0 && settings->min_pixels <= FLT_MAX))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.min_pixels must be finite and not negative");
    if (!(settings->hysteresis >= 0 && settings->hysteresis <= 1))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.hysteresis must be from 0 to 1");
    bool hzb = settings->method == CULLIS_METHOD_HZB;
    if (hzb && view->backend && !view->backend->capabilities.max_storage)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "settings.method: the backend has no compute shaders");
    if (hzb && view->backend && !view->backend->capabilities.indirect)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "settings.method: the backend has no indirect drawing");
    if (hzb && view->drawing != CULLIS_DRAWING_INDIRECT)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.method: hzb needs CULLIS_DRAWING_INDIRECT");
    bool queries = settings->method == CULLIS_METHOD_QUERIES;
    if (queries && (view->drawing == CULLIS_DRAWING_NONE || !view->backend))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "settings.method: queries needs backend and drawing");
    cullis_result result = cullis_resolve_query_settings(&settings->queries, queries ? view->backend : NULL, hooks);
    if (result == CULLIS_OK)
        fill_in_defaults(settings);
    return result;
}

/* `software` comes first, since it costs the GPU nothing and spares the host the hidden draws too. */
static cullis_method best_method(const cullis_view *view, bool cut)
{
    if (view->world->occluder_count || view->world->blocks.loaded_count || view->finder.software.passing_count)
        return view->chooser.rest && !cut ? CULLIS_METHOD_FRUSTUM : CULLIS_METHOD_SOFTWARE;
    if (!view->backend || view->drawing == CULLIS_DRAWING_NONE)
        return CULLIS_METHOD_FRUSTUM;
    const cullis_capabilities *has = &view->backend->capabilities;
    if (view->drawing == CULLIS_DRAWING_INDIRECT && has->max_storage && load_acquire(&view->side.gets_depth_image))
        return CULLIS_METHOD_HZB;
    bool can_ask = has->queries && (!has->needs_pass || load_acquire(&view->side.gets_pass));
    return can_ask && (has->conditions || view->settings.queries.lagged) ? CULLIS_METHOD_QUERIES
                                                                         : CULLIS_METHOD_FRUSTUM;
}

cullis_view_settings cullis_choose_settings(const cullis_view *view, const camera_rig *rig, bool cut)
{
    cullis_view_settings settings = view->settings;
    if (settings.method == CULLIS_METHOD_AUTO)
        settings.method = best_method(view, cut);
    /* The GPU's tests see one depth buffer. */
    if (rig->eye_count > 1 && settings.method != CULLIS_METHOD_FRUSTUM)
        settings.method = CULLIS_METHOD_SOFTWARE;
    return settings;
}

/* It must have hidden a tenth of the candidates, and enough to repay its own time if they are of the scene's mean size.
 */
static bool occlusion_paid(const cullis_frame *frame, uint32_t found)
{
    const scene_world *world = frame->view->world;
    const uint64_t mean_cost = DRAW_COST + world->triangle_count / MAX(world->object_count, 1);
    const uint32_t repaying = world->unmeasured_count ? 1 : (uint32_t)((OCCLUSION_COST - 1) / mean_cost + 1);
    const find_request request = cullis_frame_request(frame);
    return cullis_has_candidates(&frame->view->finder, &request, found + MAX((found + 8) / 9, repaying));
}

void cullis_review_choice(cullis_view *view, const cullis_frame *frame, uint32_t found)
{
    method_chooser *chooser = &view->chooser;
    if (view->settings.method != CULLIS_METHOD_AUTO) {
        *chooser = (method_chooser){0};
    } else if (frame->settings.method == CULLIS_METHOD_SOFTWARE) {
        chooser->misses = occlusion_paid(frame, found) ? 0 : MIN(chooser->misses + 1, MOST_MISSES);
        chooser->rest = chooser->misses == MOST_MISSES ? REST_FRAMES : 0;
    } else if (chooser->rest) {
        chooser->rest--;
    }
}
