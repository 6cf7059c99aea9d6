#include "demo/demo.h"

#include <cullis/gl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "demo/faults.h"
#include "level/streaming.h"

static const float NOTICE_SECONDS = 2, NOTICE_SECONDS_A_LETTER = 0.06f, SETTLING_SECONDS = 100;

static demo_scene *open_scene(demo *self, level_options wanted, const char *cameras, problem *why)
{
    const scene_request request = {.level = wanted,
                                   .cameras = cameras,
                                   .clusters = dial_is_on(&self->settings, DIAL_CLUSTERS),
                                   .backend = &self->faulty_backend,
                                   .sound_backend = self->backend,
                                   .counts = &self->counts};
    return scene_open(&request, why);
}

static bool take_scene(demo *self, demo_scene *scene, problem *why)
{
    scene_close(self->scene);
    self->scene = scene;
    self->history = (figure_history){0};
    const double *eye = self->frozen ? self->frozen_shot.eye : self->camera.shot.eye;
    return drawing_change_scene(&self->drawing, scene, why) &&
           meter_check(&self->counts, stream_settle(&scene->culler.placed, &scene->world, eye), why);
}

static bool start_scene(demo *self, demo_scene *scene, uint32_t tour_frame, problem *why)
{
    scene->time = tour_frame;
    camera_join_tour(&self->camera, scene);
    self->frozen = false;
    self->picked = LEVEL_NO_OBJECT;
    return take_scene(self, scene, why);
}

bool demo_create(demo *self, const demo_options *options, GLADloadfunc loader, problem *why)
{
    *self = (demo){.options = options, .settings.method = options->settings.method};
    self->settings.stops[DIAL_PROFILE] = (int)options->settings.profile;
    dial_set(&self->settings, DIAL_PORTALS, options->settings.ignore_cells ? 0.0f : 1.0f);
    dial_set(&self->settings, DIAL_CLUSTERS, options->clusters);

    const cullis_gl_desc gl = {.get_proc_address = loader, .hooks = meter_hooks(&self->counts)};
    if (!meter_check(&self->counts, cullis_gl_create(&gl, &self->backend), why) || !drawing_create(&self->drawing, why))
        return false;
    self->faulty_backend = faults_wrap(self->backend);
    self->overlay = overlay_create(why);
    demo_scene *scene = self->overlay ? open_scene(self, options->scene, options->cameras, why) : NULL;
    return scene && start_scene(self, scene, options->start, why);
}

void demo_destroy(demo *self)
{
    scene_close(self->scene);
    overlay_destroy(self->overlay);
    drawing_destroy(&self->drawing);
    cullis_gl_destroy(self->backend);
    path_free(&self->recording);
}

cullis_method demo_last_method(const demo *self)
{
    return self->backend->capabilities.max_storage ? CULLIS_METHOD_HZB : CULLIS_METHOD_QUERIES;
}

bool demo_open(demo *self, const char *name, problem *why)
{
    const level_options *first = &self->options->scene;
    const demo_settings before = self->settings;
    self->settings.stops[DIAL_PROFILE] = (int)built_in_profile(name);
    dial_set(&self->settings, DIAL_CLUSTERS, false); /* not every level can have them */
    demo_scene *scene =
        open_scene(self, (level_options){.name = name, .blocks = first->blocks, .seed = first->seed}, NULL, why);
    if (!scene)
        self->settings = before;
    return scene && start_scene(self, scene, 0, why);
}

bool demo_reopen(demo *self, problem *why)
{
    demo_scene *old = self->scene, *scene = open_scene(self, old->options, NULL, why);
    if (!scene)
        return false;
    const camera_path own_tour = scene->tour;
    scene->tour = old->tour;
    old->tour = own_tour;
    scene->time = old->time;
    return take_scene(self, scene, why);
}

static void move_things(demo *self, float seconds, camera_input input)
{
    scene_animate(self->scene, (door_mode)self->settings.stops[DIAL_DOORS], seconds * PATH_FRAMES_PER_SECOND);
    camera_advance(&self->camera, self->scene, seconds, input);
    self->notice_seconds -= seconds;
}

void demo_advance(demo *self, float seconds, camera_input input)
{
    if (dial_is_on(&self->settings, DIAL_TRAFFIC))
        self->scene->time += seconds * PATH_FRAMES_PER_SECOND;
    move_things(self, seconds, input);
}

void demo_settle(demo *self)
{
    move_things(self, SETTLING_SECONDS, (camera_input){0});
}

bool demo_draw(demo *self, const target *screen, draw_census *census, problem *why)
{
    const demo_settings *settings = &self->settings;
    const drawing_request request = {.scene = self->scene,
                                     .settings = settings,
                                     .shot = self->frozen ? self->frozen_shot : self->camera.shot,
                                     .outside = self->frozen ? &self->camera.shot : NULL,
                                     .picked = self->picked,
                                     .census = census,
                                     .counts = &self->counts};
    faults_set(&self->faulty_backend, (uint32_t)dial_value(settings, DIAL_DELAY),
               dial_is_on(settings, DIAL_FAIL_UPLOADS));
    if (!drawing_draw(&self->drawing, &request, screen, &self->report, why))
        return false;
    history_add(&self->history, &self->report);
    if (self->newly_picked)
        puts(self->report.record);
    if (self->is_recording && self->recording.count < PATH_MAX_FRAMES) {
        path_add(&self->recording, request.shot);
        self->recording.shots[0].cut = true;
    }
    self->newly_picked = self->camera.shot.cut = self->frozen_shot.cut = false;
    return true;
}

void demo_notify(demo *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(self->notice.text, sizeof self->notice.text, format, values);
    va_end(values);
    self->notice_seconds = NOTICE_SECONDS + NOTICE_SECONDS_A_LETTER * (float)strlen(self->notice.text);
    puts(self->notice.text);
}
