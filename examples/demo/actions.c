#include "demo/actions.h"

#include <math.h>
#include <string.h>

#include "common/arguments.h"
#include "demo/saving.h"
#include "level/block_scene.h"

enum { DEEPEST_PICK = 64 };          /* objects */
static const double TOOL_REACH = 64; /* blocks */

static void thaw(demo *self)
{
    if (!self->frozen)
        return;
    self->frozen = false;
    self->camera.shot = self->frozen_shot;
    self->camera.gait = GAIT_FLY;
}

void action_tour(demo *self, int step)
{
    (void)step;
    thaw(self);
    if (self->camera.gait == GAIT_TOUR)
        self->camera.gait = GAIT_FLY;
    else
        camera_join_tour(&self->camera, self->scene);
    demo_notify(self, "%s", self->camera.gait == GAIT_TOUR ? "On tour" : "Flying");
}

void action_walk(demo *self, int step)
{
    (void)step;
    self->camera.gait = self->camera.gait == GAIT_WALK ? GAIT_FLY : GAIT_WALK;
    demo_notify(self, "%s", self->camera.gait == GAIT_WALK ? "Walking" : "Flying");
}

void action_teleport(demo *self, int step)
{
    (void)step;
    thaw(self);
    camera_teleport(&self->camera, self->scene);
    const double *eye = self->camera.shot.eye;
    demo_notify(self, "Teleported to %.0f, %.0f, %.0f", eye[0], eye[1], eye[2]);
}

static void open_scene(demo *self, const char *name)
{
    problem why;
    if (self->is_recording)
        action_record(self, 1);
    if (demo_open(self, name, &why))
        demo_notify(self, "Scene: %s, %u objects", scene_title(self->scene), self->scene->world.object_count);
    else
        demo_notify(self, "%s", why.text);
}

void action_next_scene(demo *self, int step)
{
    open_scene(self, scene_after(self->scene->options.name, step));
}

static void open_tour(demo *self, const char *file)
{
    camera_path tour = {0};
    problem why;
    if (!path_read(file, &tour, &why)) {
        demo_notify(self, "%s", why.text);
        return;
    }
    path_free(&self->scene->tour);
    self->scene->tour = tour;
    self->scene->time = 0;
    self->frozen = false;
    camera_join_tour(&self->camera, self->scene);
    demo_notify(self, "Tour: %s, %u frames", file, tour.count);
}

void action_open_file(demo *self, const char *file)
{
    const char *extension = strrchr(file, '.');
    (extension && strcmp(extension, ".txt") == 0 ? open_tour : open_scene)(self, file);
}

/* Air takes the place of the block that is aimed at. Anything else is put in front of it. */
static void edit_block(demo *self, block_id id)
{
    level *world = &self->scene->world;
    const camera_shot *shot = &self->camera.shot;
    const level_ray aim = shot_ray(shot, 1, 0, 0);
    block_place hit, before;
    if (!world->blocks || !grid_aim(world->blocks, shot->eye, aim.direction, TOOL_REACH, &hit, &before) ||
        (id != BLOCK_AIR && !grid_holds(world->blocks, before))) {
        demo_notify(self, "No block is in reach");
        return;
    }
    const block_place place = id == BLOCK_AIR ? hit : before;
    if (self->camera.gait == GAIT_TOUR)
        self->camera.gait = GAIT_FLY;
    problem why;
    if (meter_check(&self->counts, block_scene_set_block(&self->scene->culler.placed, world, place, id), &why))
        demo_notify(self, "%s at %d, %d, %d", id == BLOCK_AIR ? "Dug" : "Built", place.at[0], place.at[1], place.at[2]);
    else
        demo_notify(self, "%s", why.text);
}

void action_dig(demo *self, int step)
{
    (void)step;
    edit_block(self, BLOCK_AIR);
}

void action_build(demo *self, int step)
{
    edit_block(self, step > 0 ? BLOCK_BRICK : BLOCK_GLASS);
}

void action_clusters(demo *self, int step)
{
    problem why;
    dial_turn(&self->settings, DIAL_CLUSTERS, step);
    if (demo_reopen(self, &why)) {
        demo_notify(self, "Clusters: %s", dial_text(&self->settings, DIAL_CLUSTERS));
        return;
    }
    dial_turn(&self->settings, DIAL_CLUSTERS, -step);
    demo_notify(self, "%s", why.text);
}

void action_freeze(demo *self, int step)
{
    if (self->frozen) {
        thaw(self);
        demo_notify(self, "Thawed");
        return;
    }
    self->frozen = true;
    self->frozen_shot = self->camera.shot;
    self->camera.gait = GAIT_FLY;
    if (step > 0)
        camera_step_back(&self->camera, shot_range(&self->frozen_shot, self->scene->metre));
    demo_notify(self, "Frozen: fly round to see what was culled, and press F to go back");
}

void action_record(demo *self, int step)
{
    (void)step;
    self->is_recording = !self->is_recording;
    const file_name file = unused_file_name("txt");
    problem why;
    if (self->is_recording)
        demo_notify(self, "Recording the camera; R stops");
    else if (!self->recording.count)
        demo_notify(self, "No frame was recorded");
    else if (path_write(file.text, &self->recording, &why))
        demo_notify(self, "Wrote %s, %u frames, for --cameras", file.text, self->recording.count);
    else
        demo_notify(self, "%s", why.text);
    path_free(&self->recording);
}

void action_screenshot(demo *self, int step)
{
    (void)step;
    self->wants_screenshot = true;
}

void action_finish_frame(demo *self, const target *screen)
{
    if (!self->wants_screenshot)
        return;
    self->wants_screenshot = false;
    if (self->settings.stops[DIAL_PANELS] != PANELS_NONE)
        panel_print(&self->report, &self->history);
    const file_name file = unused_file_name("png");
    problem why;
    if (save_picture(file.text, screen, &why))
        demo_notify(self, "Wrote %s", file.text);
    else
        demo_notify(self, "%s", why.text);
}

void action_method(demo *self, cullis_method method)
{
    if (method > demo_last_method(self)) {
        demo_notify(self, "%s needs compute shaders, which this driver lacks", cullis_method_name(method));
        return;
    }
    self->settings.method = method;
    demo_notify(self, "Method: %s", cullis_method_name(method));
}

/* A ray from above starts where the roofs are cut off. */
static level_ray below(level_ray ray, double height)
{
    double skipped = ray.origin[1] > height && ray.direction[1] < 0 ? (height - ray.origin[1]) / ray.direction[1] : 0;
    for (int axis = 0; axis < 3; axis++)
        ray.origin[axis] += skipped * ray.direction[axis];
    return ray;
}

void action_pick(demo *self, const target *screen, double x, double y)
{
    const level_ray ray = shot_ray(&self->camera.shot, (float)screen->width / (float)screen->height,
                                   (float)(2 * x / screen->width - 1), (float)(1 - 2 * y / screen->height));
    ray_hit hits[DEEPEST_PICK];
    uint32_t count = ray_cast(&self->scene->world, &self->scene->culler.placed,
                              below(ray, self->frozen ? self->report.cut_height : INFINITY), hits, DEEPEST_PICK);
    uint32_t next = 0;
    for (uint32_t i = 0; i < count; i++)
        if (hits[i].object == self->picked)
            next = i + 1;
    self->newly_picked = next < count;
    self->picked = next < count ? hits[next].object : LEVEL_NO_OBJECT;
    if (next < count)
        demo_notify(self, "Picked %u of %u under the pointer; click again for the next", next + 1, count);
    else
        demo_notify(self, "Nothing is picked");
}
