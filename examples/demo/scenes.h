/* A level with all that the demo keeps for it: its tour, its Cullis scene and views, and its meshes on the GPU. */
#ifndef DEMO_SCENES_H
#define DEMO_SCENES_H

#include "common/meter.h"
#include "demo/culling.h"
#include "level/built_in.h"
#include "level/ray.h"
#include "render/renderer.h"

typedef enum door_mode { DOORS_AUTOMATIC, DOORS_OPEN, DOORS_SHUT } door_mode;

typedef struct scene_request {
    level_options level;
    const char *cameras; /* may be null */
    bool clusters;
    const cullis_backend *backend;       /* for the view that is on show */
    const cullis_backend *sound_backend; /* for the other two */
    meter *counts;
} scene_request;

typedef struct demo_scene {
    level_options options; /* with a name of its own */
    level world;
    camera_path tour;
    float metre; /* in the level's units; a guess, for a file */
    float size;  /* of a file's diagonal, less any stray objects; INFINITY for the rest */
    culling culler;
    cullis_view *baseline_view; /* with the frustum alone, for comparison */
    cullis_view *outside_view;  /* for looking at a frame from elsewhere */
    level_renderer *renderer;
    float *door_lifts; /* for each portal, in the last frame */
    double time;       /* in frames of the tour; it drives the traffic */
} demo_scene;

/* Needs a current context. Null on failure. */
demo_scene *scene_open(const scene_request *request, problem *why);
/* Null is allowed. */
void scene_close(demo_scene *scene);

/* The built-in scene that comes `step` places after the one of that name. */
const char *scene_after(const char *name, int step);

/* The name without its folders. */
const char *scene_title(const demo_scene *scene);

/* Puts the movers where `time` has them. Doors that are held slide for `frames` towards where they should be. */
void scene_animate(demo_scene *scene, door_mode doors, float frames);

/* How far the ray goes before it meets something that is not cut out: at most its reach. */
float scene_free_distance(const demo_scene *scene, level_ray ray);

/* If the eye is under a roof, a height between the two. Otherwise INFINITY. */
double scene_height_under_roof(const demo_scene *scene, const double eye[3]);

#endif
