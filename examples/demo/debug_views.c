#include "demo/debug_views.h"

#include <math.h>
#include <stdio.h>

#include "demo/camera.h"
#include "demo/outside.h"

enum { MAP_SIDE = 620 };

/* What is too small to matter among culled objects, in pixels of a picture 720 high, and of the map. */
static const float SMALLEST_CULLED = 4, SMALLEST_ON_MAP = 6;
static const float HISTOGRAM_RANGES = 2;

static const struct {
    uint32_t which; /* cullis_lines */
    line_style style;
} LINES[] = {
    [LINES_BOXES] = {CULLIS_LINES_OBJECTS, {1, 0.1f}},
    [LINES_OCCLUDERS] = {CULLIS_LINES_OCCLUDERS, {1.5f, 0.25f}},
    [LINES_PROXIES] = {CULLIS_LINES_PROXIES, {1.2f, 0.3f}},
    [LINES_GROUPS] = {CULLIS_LINES_GROUPS, {1.5f, 0.6f}},
    [LINES_CELLS] = {CULLIS_LINES_CELLS | CULLIS_LINES_PORTALS, {2, 0.6f}},
};

bool debug_views_create(debug_views *self)
{
    *self = (debug_views){0};
    images_create(&self->images);
    return fates_create(&self->fates) && lines_create(&self->lines) &&
           target_create(&self->map, MAP_SIDE, MAP_SIDE, GL_RGBA8, 0);
}

void debug_views_destroy(debug_views *self)
{
    fates_destroy(&self->fates);
    lines_destroy(&self->lines);
    images_destroy(&self->images);
    target_destroy(&self->map);
}

static float range_of(const debug_frame *shown)
{
    return shot_range(shown->shot, shown->scene->metre);
}

/* Sizes in pixels are given for a picture 720 high. */
static float pixel_scale(const cullis_camera *camera)
{
    return fmaxf((float)camera->height / 720, 1);
}

/* All of the scene, drawn or not, in the colours of its fates. A second view culls that in turn. */
static cullis_result draw_whole_scene(const debug_frame *shown, const cullis_camera *camera, cullis_method method,
                                      float min_pixels, const cullis_drawer *drawer)
{
    const cullis_view_settings settings = {.method = method, .min_pixels = min_pixels, .ignore_cells = true};
    cullis_view *view = shown->scene->outside_view;
    cullis_frame *frame = NULL;
    cullis_result result = cullis_view_configure(view, &settings);
    result = result ? result : cullis_view_cull(view, camera, &frame);
    result = result ? result : culling_draw(frame, drawer, NULL);
    cullis_frame_release(frame);
    return result;
}

/* The frame's own draws, from any camera. Where what was culled is drawn too, equal depths leave them on top. */
static cullis_result draw_scenery(const debug_views *self, const debug_frame *shown, const cullis_camera *camera,
                                  const cullis_camera *cut, frame_report *report)
{
    level_renderer *renderer = shown->scene->renderer;
    const cullis_camera *drawn_with = cut ? cut : camera;
    const bool by_state = shown->settings->stops[DIAL_VIEW] == VIEW_STATES;
    const float haze = lighting_haze_distance(shown->lighting);
    lighting_draw_sky(shown->lighting, camera);
    cullis_drawer drawer = by_state ? fates_begin(&self->fates, renderer, drawn_with, false, haze)
                                    : lighting_begin(shown->lighting, renderer, drawn_with);
    cullis_result result = culling_draw_again(shown->frame, &drawer);
    report->shows_fates |= by_state;
    if (result == CULLIS_OK && shown->outside && dial_is_on(shown->settings, DIAL_CULLED)) {
        drawer = fates_begin(&self->fates, renderer, drawn_with, true, haze);
        result = draw_whole_scene(shown, camera, cut ? CULLIS_METHOD_FRUSTUM : CULLIS_METHOD_SOFTWARE,
                                  SMALLEST_CULLED * pixel_scale(camera), &drawer);
        report->shows_fates = true;
    }
    if (result != CULLIS_OK || by_state)
        return result;
    drawer = lighting_begin(shown->lighting, renderer, drawn_with);
    result = cullis_frame_draw(shown->frame, CULLIS_BLENDED, &drawer);
    renderer_draw_clear_blocks(renderer, shown->frame);
    return result;
}

/* With no depth test: every fragment that the draws make. */
static cullis_result draw_overdraw(debug_views *self, const debug_frame *shown, const cullis_camera *camera,
                                   frame_report *report)
{
    static const GLfloat BLACK[4] = {0};
    const GLuint *programs = shown->lighting->depth_only.programs;
    const render_pass pass = {{programs[LEVEL_OPAQUE], programs[LEVEL_CUT_OUT], programs[LEVEL_OPAQUE]},
                              {RENDER_ADD, RENDER_ADD, RENDER_ADD}};
    glClearBufferfv(GL_COLOR, 0, BLACK);
    const cullis_drawer drawer = renderer_begin(shown->scene->renderer, &pass, camera);
    glDisable(GL_DEPTH_TEST);
    cullis_result result = culling_draw_again(shown->frame, &drawer);
    result = result ? result : cullis_frame_draw(shown->frame, CULLIS_BLENDED, &drawer);
    renderer_draw_clear_blocks(shown->scene->renderer, shown->frame);
    images_show_heat(&self->images, shown->canvas, report);
    return result;
}

/* `camera` comes as the frame's own, and is left as the one that the canvas was drawn with. */
static cullis_result draw_view(debug_views *self, const debug_frame *shown, cullis_camera *camera, frame_report *report)
{
    const view_mode view = (view_mode)shown->settings->stops[DIAL_VIEW];
    if (view == VIEW_OVERDRAW)
        return draw_overdraw(self, shown, camera, report);
    if (view > VIEW_OVERDRAW) {
        bool has_image;
        cullis_result result =
            images_show_depth(&self->images, shown->frame, shown->settings, shown->canvas, report, &has_image);
        if (result != CULLIS_OK || has_image)
            return result;
    }
    if (!shown->outside)
        return draw_scenery(self, shown, camera, NULL, report);
    const cullis_camera whole = outside_camera(*shown->outside, shown->shot, camera->width, camera->height);
    const bool is_cut = is_above_cut(&whole, report->cut_height, shown->scene->metre);
    *camera = is_cut ? cut_camera(whole, report->cut_height) : whole;
    cullis_result result = draw_scenery(self, shown, &whole, is_cut ? camera : NULL, report);
    const line_style style = {2 * pixel_scale(camera), 0.25f};
    return result ? result : lines_draw_debug(&self->lines, shown->frame, CULLIS_LINES_FRUSTUM, camera, style);
}

static cullis_result draw_map(debug_views *self, const debug_frame *shown, frame_report *report)
{
    static const GLfloat GROUND[4] = {0.09f, 0.11f, 0.14f, 1};
    const cullis_camera camera = map_camera(shown->shot, range_of(shown), report->cut_height, MAP_SIDE);
    target_bind(&self->map);
    renderer_clear();
    glClearBufferfv(GL_COLOR, 0, GROUND);
    const cullis_drawer drawer = fates_begin(&self->fates, shown->scene->renderer, &camera, false, 1e30f);
    cullis_result result = draw_whole_scene(shown, &camera, CULLIS_METHOD_FRUSTUM, SMALLEST_ON_MAP, &drawer);
    report->shows_fates = true;
    return result ? result
                  : lines_draw_debug(&self->lines, shown->frame, CULLIS_LINES_FRUSTUM, &camera, (line_style){3, 1});
}

static cullis_result explain_picked(debug_views *self, const debug_frame *shown, const cullis_camera *camera,
                                    frame_report *report)
{
    const level_scene *placed = &shown->scene->culler.placed;
    if (!level_scene_holds(placed, shown->picked)) {
        snprintf(report->record, sizeof report->record, "The picked object's region is not loaded");
        return CULLIS_OK;
    }
    cullis_explanation why;
    cullis_result result = cullis_frame_explain(shown->frame, placed->ids[shown->picked].index, &why);
    if (result != CULLIS_OK)
        return result;
    cullis_explanation_text(&why, report->record, sizeof report->record);
    lines_draw_box(&self->lines, &why, CULLIS_COLOUR_FRUSTUM, camera, (line_style){5.5f * pixel_scale(camera), 1});
    lines_draw_box(&self->lines, &why, cullis_debug_colour(&why), camera, (line_style){3 * pixel_scale(camera), 1});
    return CULLIS_OK;
}

cullis_result debug_views_draw(debug_views *self, const debug_frame *shown, frame_report *report)
{
    const demo_settings *settings = shown->settings;
    const lines_mode lines = (lines_mode)settings->stops[DIAL_LINES];
    const bool has_map = dial_is_on(settings, DIAL_INSETS), from_above = has_map || shown->outside;
    cullis_camera camera = shot_camera(shown->shot, (uint32_t)shown->canvas->width, (uint32_t)shown->canvas->height);
    cullis_result result = CULLIS_OK;
    report->histogram.range = HISTOGRAM_RANGES * range_of(shown);
    report->shows_fates = lines == LINES_BOXES;
    if (from_above && dial_is_on(settings, DIAL_ROOFS))
        report->cut_height = scene_height_under_roof(shown->scene, shown->shot->eye);
    if (from_above || settings->stops[DIAL_VIEW] == VIEW_STATES)
        result = fates_survey(&self->fates, shown->frame, shown->scene->world.object_count, &report->histogram);
    if (result == CULLIS_OK && replaces_picture(settings, shown->outside))
        result = draw_view(self, shown, &camera, report);

    line_style style = LINES[lines].style;
    style.pixels *= pixel_scale(&camera);
    result = result ? result : lines_draw_debug(&self->lines, shown->frame, LINES[lines].which, &camera, style);
    if (result == CULLIS_OK && shown->picked != LEVEL_NO_OBJECT)
        result = explain_picked(self, shown, &camera, report);
    return result == CULLIS_OK && has_map ? draw_map(self, shown, report) : result;
}
