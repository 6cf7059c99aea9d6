#include "demo/drawing.h"

#include <math.h>

#include "common/clock.h"

/* The baseline is drawn only so often that it takes this share of the time. */
static const double BASELINE_SHARE = 0.05;

bool drawing_create(demo_drawing *self, problem *why)
{
    *self = (demo_drawing){0};
    return (lighting_create(&self->lighting) && debug_views_create(&self->debug)) ||
           FAIL(why, "the demo's shaders and targets could not be made");
}

void drawing_destroy(demo_drawing *self)
{
    target_destroy(&self->canvas);
    lighting_destroy(&self->lighting);
    debug_views_destroy(&self->debug);
}

bool drawing_change_scene(demo_drawing *self, const demo_scene *scene, problem *why)
{
    self->revision = scene->culler.placed.revision;
    self->was_loading = false;
    self->baseline_due_ms = self->baseline_ms = 0;
    self->frames = 0;
    return lighting_change_level(&self->lighting, &scene->world, scene->metre, scene->size) ||
           FAIL(why, "the scene's shaders could not be built");
}

static bool fit_canvas(demo_drawing *self, const target *screen, float resolution, problem *why)
{
    /* A canvas that is too large for the driver gets the screen's own size. */
    GLint most = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &most);
    if (resolution * fmaxf((float)screen->width, (float)screen->height) > fminf((float)most, CULLIS_MAX_VIEWPORT))
        resolution = 1;
    const GLsizei width = (GLsizei)ceilf(resolution * (float)screen->width);
    const GLsizei height = (GLsizei)ceilf(resolution * (float)screen->height);
    if (self->canvas.width == width && self->canvas.height == height)
        return true;
    target_destroy(&self->canvas);
    return target_create(&self->canvas, (uint32_t)width, (uint32_t)height, GL_RGBA8, 0) ||
           FAIL(why, "this driver cannot draw off screen at %dx%d", width, height);
}

static void follow_scene(demo_drawing *self, const demo_scene *scene, const double eye[3])
{
    renderer_update(scene->renderer);
    bool loading = scene->culler.placed.revision != self->revision;
    self->revision = scene->culler.placed.revision;
    lighting_follow(&self->lighting, scene->renderer, eye, self->was_loading && !loading);
    self->was_loading = loading;
}

/* A debug view is drawn afterwards, so that all it needs of this is the depth for the GPU's tests. */
static cullis_result run_frame_loop(demo_drawing *self, const drawing_request *request, const cullis_camera *camera,
                                    cullis_frame *frame)
{
    level_renderer *renderer = request->scene->renderer;
    const cullis_depth_image depth = target_depth(&self->canvas);
    cullis_drawer drawer;
    target_bind(&self->canvas);
    if (!replaces_picture(request->settings, request->outside)) {
        lighting_draw_sky(&self->lighting, camera);
        drawer = lighting_begin(&self->lighting, renderer, camera);
    } else {
        renderer_clear();
        drawer = renderer_begin(renderer, &self->lighting.depth_only, camera);
    }
    cullis_result result = culling_draw(frame, &drawer, &depth);
    renderer_draw_clear_blocks(renderer, frame);
    return result;
}

/* It is the demo that waits for the GPU here, to time it. Cullis never does. */
static cullis_result time_frame_loop(demo_drawing *self, const drawing_request *request, const cullis_camera *camera,
                                     cullis_frame *frame, frame_figures *figures)
{
    glFinish();
    double start = clock_ms();
    cullis_result result = run_frame_loop(self, request, camera, frame);
    glFinish();
    figures->counters = cullis_frame_get_counters(frame);
    figures->frame_ms = clock_ms() - start + figures->counters.stages.cull_ms;
    return result;
}

/* It is counted in every frame, and drawn now and then. Not in a scene's first, in which shaders may be compiled. */
static cullis_result measure_baseline(demo_drawing *self, const drawing_request *request, const cullis_camera *camera,
                                      frame_figures *figures)
{
    static const cullis_view_settings SETTINGS = {
        .method = CULLIS_METHOD_FRUSTUM, .ignore_cells = true, .statistics = true};
    cullis_view *view = request->scene->baseline_view;
    cullis_frame *frame = NULL;
    cullis_result result = cullis_view_configure(view, &SETTINGS);
    result = result ? result : cullis_view_cull(view, camera, &frame);
    if (result != CULLIS_OK)
        return result;
    figures->counters = cullis_frame_get_counters(frame);
    if (!dial_is_on(request->settings, DIAL_BASELINE)) {
        self->baseline_ms = self->baseline_due_ms = 0;
    } else if (self->frames > 0 && clock_ms() >= self->baseline_due_ms) {
        result = time_frame_loop(self, request, camera, frame, figures);
        self->baseline_ms = figures->frame_ms;
        self->baseline_due_ms = clock_ms() + figures->frame_ms / BASELINE_SHARE;
    }
    figures->frame_ms = self->baseline_ms;
    cullis_frame_release(frame);
    return result;
}

static cullis_result draw_canvas(demo_drawing *self, const drawing_request *request, frame_report *report)
{
    demo_scene *scene = request->scene;
    const cullis_view_settings settings = settings_for_view(request->settings);
    const cullis_camera camera =
        shot_camera(&request->shot, (uint32_t)self->canvas.width, (uint32_t)self->canvas.height);
    cullis_frame *frame = NULL;
    cullis_result result = culling_cull(&scene->culler, &scene->world, &settings, &camera, &frame);
    if (result != CULLIS_OK)
        return result;
    follow_scene(self, scene, request->shot.eye);
    self->lighting.from_outside = request->outside != NULL;
    if (settings.statistics) {
        result = measure_baseline(self, request, &camera, &report->baseline);
        result = result ? result : time_frame_loop(self, request, &camera, frame, &report->own);
    } else {
        result = run_frame_loop(self, request, &camera, frame);
        report->own.counters = cullis_frame_get_counters(frame);
    }
    const debug_frame shown = {.frame = frame,
                               .scene = scene,
                               .settings = request->settings,
                               .shot = &request->shot,
                               .outside = request->outside,
                               .picked = request->picked,
                               .canvas = &self->canvas,
                               .lighting = &self->lighting};
    result = result ? result : debug_views_draw(&self->debug, &shown, report);
    if (result == CULLIS_OK && request->census)
        result = census_take(request->census, frame);
    cullis_frame_release(frame);
    self->frames++;
    return result;
}

bool drawing_draw(demo_drawing *self, const drawing_request *request, const target *screen, frame_report *report,
                  problem *why)
{
    *report = (frame_report){.cut_height = INFINITY};
    if (!fit_canvas(self, screen, dial_value(request->settings, DIAL_RESOLUTION), why) ||
        !meter_check(request->counts, draw_canvas(self, request, report), why))
        return false;
    target_bind(screen);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->canvas.framebuffer);
    glBlitFramebuffer(0, 0, self->canvas.width, self->canvas.height, 0, 0, screen->width, screen->height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    target_bind(screen);
    return true;
}
