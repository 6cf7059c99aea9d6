#include "view/look_ahead.h"

#include "base/float_mode.h"
#include "core/nearest.h"
#include "view/view.h"

enum {
    GUESS_COUNT = 3,        /* each is half of the host's frames past the last */
    MOST_GUESS_PIXELS = 480 /* a side */
};

#define GUESS_WIDENING 1.05f
#define GUESS_EFFORT 0.75f /* of the view's */

void cullis_note_camera(forecaster *self, const cullis_camera *camera)
{
    cullis_camera plain = {.width = camera->width,
                           .height = camera->height,
                           .depth_range = camera->depth_range,
                           .reversed_z = camera->reversed_z,
                           .faces = camera->faces,
                           .open_near = camera->open_near};
    memcpy(plain.view, camera->view, sizeof plain.view);
    memcpy(plain.projection, camera->projection, sizeof plain.projection);
    memcpy(plain.origin, camera->origin, sizeof plain.origin);
    self->cameras[1] = camera->cut || !self->cameras[0].width ? plain : self->cameras[0];
    self->cameras[0] = plain;
}

/* A view matrix's rows, the columns of their inverse, and where in the world it has its origin. */
typedef struct pose {
    vec3 rows[3], inverse[3], position;
} pose;

static pose pose_of(const cullis_camera *camera)
{
    pose out;
    for (int i = 0; i < 9; i++)
        out.rows[i % 3].v[i / 3] = camera->view[4 * (i / 3) + i % 3];
    invert3(out.rows, out.inverse);
    memcpy(out.position.v, camera->origin, sizeof out.position.v);
    for (int i = 0; i < 3; i++)
        out.position = sub3(out.position, scale3(out.inverse[i], camera->view[12 + i]));
    return out;
}

/* The camera goes on moving and turning as it last did. Being coarse, the guess is quick; being wide, it is forgiving.
 */
static cullis_camera guess_camera(const forecaster *self, uint32_t frames)
{
    const pose now = pose_of(&self->cameras[0]), before = pose_of(&self->cameras[1]);
    vec3 rows[3] = {now.rows[0], now.rows[1], now.rows[2]};
    for (uint32_t frame = 0; frame < frames; frame++) {
        for (int row = 0; row < 3; row++) {
            vec3 turned = {{0}};
            for (int i = 0; i < 3; i++)
                turned = add3(turned, scale3(now.rows[i], dot3(rows[row], before.inverse[i])));
            rows[row] = turned;
        }
    }
    cullis_camera guess = self->cameras[0];
    for (int i = 0; i < 12; i++)
        guess.view[4 * (i / 3) + i % 3] = i < 9 ? (float)rows[i % 3].v[i / 3] : 0;
    for (int axis = 0; axis < 3; axis++)
        guess.origin[axis] = now.position.v[axis] + (now.position.v[axis] - before.position.v[axis]) * frames;
    for (size_t column = 0; column < 4; column++)
        for (size_t row = 0; row < 2; row++)
            guess.projection[4 * column + row] /= GUESS_WIDENING;
    uint32_t shrink = (MAX(guess.width, guess.height) - 1) / MOST_GUESS_PIXELS + 1;
    guess.width = MAX(guess.width / shrink, 1);
    guess.height = MAX(guess.height / shrink, 1);
    guess.margin = 1;
    return guess;
}

static bool reserve(forecaster *self, const scene_world *world, const cullis_hooks *hooks)
{
    uint32_t most = MAX(world->index_count, world->region_count);
    return cullis_finder_reserve(&self->finder, world, hooks) && RESERVE_RAW(hooks, self->found, most + ID_SLACK, 0) &&
           RESERVE(hooks, self->listed, bitset_words(most) + 1) &&
           RESERVE_RAW(hooks, self->objects, world->index_count, 0) &&
           RESERVE(hooks, self->regions, world->region_count) && RESERVE_RAW(hooks, self->candidates, most, 0) &&
           RESERVE_RAW(hooks, self->scratch, cullis_nearest_scratch(most), 0);
}

/* Writes the nearest of the candidates, and marks them as listed. Returns how many. */
static uint32_t list_nearest(forecaster *self, uint32_t count, uint32_t most, uint32_t *ids)
{
    most = MIN(most, count);
    if (most)
        cullis_nearest((cullis_candidates){self->candidates.items, count, sizeof(cullis_candidate)}, most,
                       self->scratch.items, ids);
    for (uint32_t i = 0; i < most; i++)
        bitset_set(self->listed.items, ids[i]);
    return most;
}

/* Leaves the objects in `found`. False if memory ran out. */
static bool find(forecaster *self, const find_request *request, last_stage last, uint32_t *count)
{
    find_result result;
    const view_rules rules = request_rules(request);
    if (!cullis_find(&self->finder, request, last, self->found.items, &result))
        return false;
    *count = cullis_apply_rules(&rules, self->found.items, result.count, NULL);
    return true;
}

static bool forecast_objects(forecaster *self, const cullis_frame *newest, const lens *guesses, cullis_objects *out)
{
    find_request request = cullis_frame_request(newest);
    const scene_world *world = request.world;
    cullis_objects kept = cullis_frame_objects(newest);
    if (!newest->lists_objects && find(self, &request, STAGE_RULES, &kept.count))
        kept.ids = self->found.items;
    memset(self->listed.items, 0, self->listed.capacity * sizeof *self->listed.items);
    for (uint32_t i = 0; i < kept.count; i++)
        bitset_set(self->listed.items, kept.ids[i]);

    cullis_view_settings settings = newest->settings;
    settings.effort *= GUESS_EFFORT;
    settings.statistics = false;
    camera_rig rig = {.eye_count = 1};
    request.settings = &settings;
    request.rig = &rig;
    *out = (cullis_objects){self->objects.items, 0};
    for (int guess = 0; guess < GUESS_COUNT && out->count < kept.count; guess++) {
        uint32_t found, count = 0;
        rig.eyes[0] = guesses[guess];
        if (!find(self, &request, STAGE_OCCLUSION, &found))
            return false;
        for (const uint32_t *id = self->found.items; id < self->found.items + found; id++)
            if (!bitset_get(self->listed.items, *id) && object_is_in_tree(object_at(world, *id)))
                self->candidates.items[count++] =
                    (cullis_candidate){*id, (float)cullis_object_distance(world, *id, rig.eyes)};
        out->count += list_nearest(self, count, kept.count - out->count, self->objects.items + out->count);
    }
    return true;
}

/* Adds those in the camera's frustum to `count` that are listed already, and returns the sum. */
static uint32_t forecast_regions(forecaster *self, const scene_world *world, const lens *camera, uint32_t count)
{
    uint32_t candidates = 0;
    for (uint32_t number = 1; number < world->region_count; number++) {
        const scene_region *region = &world->regions.items[number];
        const vec3 eye = in_region(world, number, camera->eye);
        if (region->generation && region->has_bounds && !bitset_get(self->listed.items, number) &&
            box_touches_frustum(&region->bounds, eye, camera))
            self->candidates.items[candidates++] =
                (cullis_candidate){number, (float)cullis_box_distance(&region->bounds, eye, camera)};
    }
    for (uint32_t i = 0, end = list_nearest(self, candidates, UINT32_MAX, self->found.items); i < end; i++) {
        uint32_t number = self->found.items[i];
        self->regions.items[count++] = (cullis_region_id){number - 1, world->regions.items[number].generation};
    }
    return count;
}

cullis_result cullis_view_look_ahead(cullis_view *view, uint32_t frames, cullis_forecast *forecast)
{
    if (!view)
        return CULLIS_ERROR_ARGUMENT;
    IN_DEFAULT_MODE_WITH_JOBS(&view->jobs, cullis_view_look_ahead(view, frames, forecast));
    const cullis_hooks *hooks = &view->hooks;
    const scene_world *world = view->world;
    forecaster *self = &view->forecaster;
    if (!forecast)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "forecast is null");
    if (frames > CULLIS_MAX_LOOK_AHEAD)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "frames is over CULLIS_MAX_LOOK_AHEAD");
    if (!view->newest)
        return cullis_fail(hooks, CULLIS_ERROR_ORDER, "cullis_view_look_ahead comes after cullis_view_cull");
    if (!reserve(self, world, hooks) ||
        (rules_apply(world, &view->newest->settings) && !RESERVE(hooks, view->rulings, world->index_count)))
        return CULLIS_ERROR_MEMORY;

    lens guesses[GUESS_COUNT];
    for (uint32_t i = 0; i < GUESS_COUNT; i++) {
        const cullis_camera guess = guess_camera(self, (frames * (i + 1) + 1) / 2);
        /* A view that changed its scale can grow without bound. */
        if (cullis_lens_init(&guesses[i], &guess, world->origin, &(cullis_hooks){0}) != CULLIS_OK)
            guesses[i] = view->newest->rig.eyes[0];
    }
    cullis_objects objects;
    if (!forecast_objects(self, view->newest, guesses, &objects))
        return CULLIS_ERROR_MEMORY;
    memset(self->listed.items, 0, bitset_words(world->region_count) * sizeof *self->listed.items);
    uint32_t region_count = forecast_regions(self, world, view->newest->rig.eyes, 0);
    for (int i = 0; i < GUESS_COUNT; i++)
        region_count = forecast_regions(self, world, &guesses[i], region_count);
    *forecast = (cullis_forecast){objects, self->regions.items, region_count};
    return CULLIS_OK;
}

void cullis_forecaster_release(forecaster *self, const cullis_hooks *hooks)
{
    cullis_finder_release(&self->finder, hooks);
    RELEASE(hooks, self->found);
    RELEASE(hooks, self->listed);
    RELEASE(hooks, self->objects);
    RELEASE(hooks, self->regions);
    RELEASE(hooks, self->candidates);
    RELEASE(hooks, self->scratch);
}
