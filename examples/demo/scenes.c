#include "demo/scenes.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "level/block_mesher.h"
#include "level/clusters.h"
#include "level/load.h"

static const char *const BUILT_IN[] = {"city", "mall", "forest", "blocks"};

/* In metres: a model of any other size is taken to be in other units. */
static const float SMALLEST_LEVEL = 10, LARGEST_LEVEL = 2000, USUAL_LEVEL = 100;

static const float HEADROOM = 1.2f, HIGHEST_ROOF = 60; /* metres above the eye */

static void take_measure(demo_scene *scene)
{
    scene->metre = 1;
    scene->size = INFINITY;
    if (scene->world.blocks || is_built_in(scene->options.name))
        return;
    cullis_box most = level_trimmed_bounds(&scene->world, 0.05f);
    scene->size = fmaxf(glm_vec3_distance(most.min, most.max), 1e-6f);
    if (scene->size < SMALLEST_LEVEL || scene->size > LARGEST_LEVEL)
        scene->metre = scene->size / USUAL_LEVEL;
}

static bool load_level(demo_scene *scene, const scene_request *request, problem *why)
{
    level *world = &scene->world;
    if (!level_load(&scene->options, request->cameras, world, &scene->tour, why))
        return false;
    if (world->blocks)
        level_mesh_blocks(world);
    take_measure(scene);
    scene->door_lifts = allocate_array(world->portal_count, sizeof *scene->door_lifts);
    return apply_streaming(&scene->options, world, why) && (!request->clusters || level_build_clusters(world, why));
}

static cullis_result make_views(demo_scene *scene, const scene_request *request)
{
    const cullis_view_desc desc = {.drawing = CULLIS_DRAWING_INDIRECT, .backend = request->sound_backend};
    culling *culler = &scene->culler;
    cullis_result result = culling_create(culler, &scene->world, request->backend, meter_hooks(request->counts));
    result = result ? result : cullis_view_create(culler->placed.scene, &desc, &scene->baseline_view);
    return result ? result : cullis_view_create(culler->placed.scene, &desc, &scene->outside_view);
}

demo_scene *scene_open(const scene_request *request, problem *why)
{
    size_t name_size = strlen(request->level.name) + 1;
    demo_scene *scene = allocate_array(1, sizeof *scene + name_size);
    scene->options = request->level;
    scene->options.name = memcpy(scene + 1, request->level.name, name_size);
    if (load_level(scene, request, why) && meter_check(request->counts, make_views(scene, request), why))
        scene->renderer = renderer_create(&scene->world, &scene->culler.placed, why);
    if (scene->renderer)
        return scene;
    scene_close(scene);
    return NULL;
}

void scene_close(demo_scene *scene)
{
    if (!scene)
        return;
    renderer_destroy(scene->renderer);
    cullis_view_destroy(scene->outside_view);
    cullis_view_destroy(scene->baseline_view);
    culling_destroy(&scene->culler);
    path_free(&scene->tour);
    level_free(&scene->world);
    free(scene->door_lifts);
    free(scene);
}

const char *scene_after(const char *name, int step)
{
    const int count = COUNT_OF(BUILT_IN);
    for (int i = 0; i < count; i++)
        if (strcmp(name, BUILT_IN[i]) == 0)
            return BUILT_IN[(i + step + count) % count];
    return BUILT_IN[0];
}

const char *scene_title(const demo_scene *scene)
{
    const char *slash = strrchr(scene->options.name, '/');
    return slash ? slash + 1 : scene->options.name;
}

void scene_animate(demo_scene *scene, door_mode doors, float frames)
{
    level *world = &scene->world;
    level_animate(world, scene->time);
    for (uint32_t i = 0; i < world->portal_count; i++) {
        uint32_t door = world->portals[i].door;
        if (!door)
            continue;
        const level_mover *track = &world->movers[door - 1];
        float slid = scene->door_lifts[i] + (doors == DOORS_OPEN ? frames : -frames) * track->step;
        if (doors != DOORS_AUTOMATIC)
            level_place_mover(world, door - 1, glm_clamp(slid, 0, track->length));
        scene->door_lifts[i] = track->covered;
    }
}

float scene_free_distance(const demo_scene *scene, level_ray ray)
{
    ray_hit hit;
    ray.through_cut_outs = true;
    return ray_cast(&scene->world, &scene->culler.placed, ray, &hit, 1) ? hit.distance : ray.reach;
}

double scene_height_under_roof(const demo_scene *scene, const double eye[3])
{
    /* Slanted rays too, since a balcony or an awning is no roof. */
    static const float UPWARDS[][3] = {{0, 1, 0}, {0.5f, 0.707f, 0.5f}, {-0.5f, 0.707f, -0.5f}};
    float rise = HEADROOM * scene->metre;
    for (size_t i = 0; i < COUNT_OF(UPWARDS); i++) {
        level_ray ray = {.origin = {eye[0], eye[1], eye[2]}, .reach = HIGHEST_ROOF * scene->metre};
        memcpy(ray.direction, UPWARDS[i], sizeof ray.direction);
        float distance = scene_free_distance(scene, ray);
        if (distance == ray.reach)
            return INFINITY;
        rise = i == 0 ? fminf(rise, 0.9f * distance) : rise;
    }
    return eye[1] + rise;
}
