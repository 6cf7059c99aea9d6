#include "field.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

#define AREA_EACH 12.0f /* square metres */
#define TURN 6.2831853f

enum { BOULDER_SHARE = 16, BOULDER_TRIANGLES = 200, PEBBLE_TRIANGLES = 32 };

cullis_triangles boulder(uint32_t triangle_count)
{
    const uint32_t side = (uint32_t)sqrt(triangle_count / 2.0), row = side + 1;
    float *positions = allocate_array((size_t)row * row, 3 * sizeof *positions), *position = positions;
    uint32_t *indices = allocate_array((size_t)side * side, 6 * sizeof *indices), *index = indices;
    for (uint32_t y = 0; y <= side; y++)
        for (uint32_t x = 0; x <= side; x++) {
            const float around = TURN * (float)(x % side) / (float)side, down = TURN / 2 * (float)y / (float)side;
            const float radius = sinf(down) * (0.9f + 0.1f * sinf(3 * around + 5 * down));
            *position++ = radius * cosf(around);
            *position++ = cosf(down);
            *position++ = radius * sinf(around);
            const uint32_t here = y * row + x, corners[6] = {0, 1, row + 1, 0, row + 1, row};
            for (int i = 0; x < side && y < side && i < 6; i++)
                *index++ = here + corners[i];
        }
    return (cullis_triangles){positions, row * row, .indices = indices, .triangle_count = 2 * side * side};
}

void boulder_free(cullis_triangles triangles)
{
    free((void *)triangles.positions);
    free((void *)triangles.indices);
}

field field_plan(uint32_t count)
{
    field made = {count, .ids = allocate_array(count, sizeof *made.ids),
                  .places = allocate_array(count, sizeof *made.places)};
    must(cullis_scene_create(NULL, &made.scene));
    for (uint32_t i = 0; i < 2; i++) {
        const cullis_triangles shape = boulder(i ? PEBBLE_TRIANGLES : BOULDER_TRIANGLES);
        const cullis_mesh_desc desc = {shape, .opaque = true, .range = {i * 1000, 3 * shape.triangle_count, 0}};
        must(cullis_scene_add_mesh(made.scene, &desc, &made.meshes[i]));
        boulder_free(shape);
    }
    dice random = {count};
    const float reach = sqrtf((float)count * AREA_EACH) / 2;
    for (uint32_t i = 0; i < count; i++) {
        const float size = i % BOULDER_SHARE ? roll_between(&random, 0.1f, 0.8f) : roll_between(&random, 2, 5);
        const float angle = roll_between(&random, 0, TURN), c = size * cosf(angle), s = size * sinf(angle);
        const float x = roll_between(&random, -reach, reach), z = roll_between(&random, -reach, reach);
        made.places[i] = (placing){{c, 0, s, 0, 0, size, 0, 0, -s, 0, c, 0, x, size / 2, z, 1}};
    }
    return made;
}

cullis_object_desc field_object(const field *self, uint32_t object)
{
    return (cullis_object_desc){self->meshes[object % BOULDER_SHARE != 0], self->places[object].m,
                                .bucket = object % 3};
}

void field_fill(field *self)
{
    for (uint32_t i = 0; i < self->count; i++) {
        const cullis_object_desc desc = field_object(self, i);
        must(cullis_scene_add_object(self->scene, &desc, &self->ids[i]));
    }
    must(cullis_scene_commit(self->scene));
}

void field_free(field *self)
{
    cullis_scene_destroy(self->scene);
    free(self->ids);
    free(self->places);
}

cullis_camera walker(uint32_t frame)
{
    const float angle = TURN * (float)frame / WALK_FRAMES;
    cullis_camera camera = {.width = 1920, .height = 1080, .depth_range = CULLIS_DEPTH_ZERO_TO_ONE};
    cullis_camera_look(&camera, (float[]){9 * cosf(angle), 1.7f, 9 * sinf(angle)},
                       (float[]){-cosf(angle + 0.8f), 0, -sinf(angle + 0.8f)}, (float[]){0, 1, 0});
    cullis_camera_perspective(&camera, 1, 0.1f, INFINITY);
    return camera;
}

static cullis_binding bind_nothing(void *user, uint32_t bucket)
{
    (void)user, (void)bucket;
    return CULLIS_BOUND_32_BIT_INDICES;
}

void play_frame(cullis_view *view, const cullis_camera *camera, bool draws)
{
    const cullis_drawer drawer = {.bind = bind_nothing};
    cullis_frame *frame;
    must(cullis_view_cull(view, camera, &frame));
    if (draws) {
        must(cullis_frame_prepare(frame, NULL));
        must(cullis_frame_draw(frame, CULLIS_EARLY, &drawer));
        must(cullis_frame_test(frame, &(cullis_depth_image){.image = 1}, NULL));
        must(cullis_frame_resolve(frame, NULL));
        must(cullis_frame_draw(frame, CULLIS_LATE, &drawer));
        must(cullis_frame_draw(frame, CULLIS_BLENDED, &drawer));
    }
    cullis_frame_release(frame);
}

static void report_part(const char *name, const char *part, double ms)
{
    char what[64];
    snprintf(what, sizeof what, "%s%s", name, part);
    report_us(what, ms);
}

void time_walk(const char *name, const cullis_scene *scene, cullis_view_desc desc, camera_maker *camera, bool spikes)
{
    cullis_view *view;
    double first = 0, total = 0, worst = 0;
    must(cullis_view_create(scene, &desc, &view));
    for (uint32_t frame = 0; frame <= WALK_FRAMES; frame++) {
        const cullis_camera now = camera(frame);
        const double start = clock_ms();
        play_frame(view, &now, desc.drawing != CULLIS_DRAWING_NONE);
        const double ms = clock_ms() - start;
        first = frame ? first : ms;
        total += frame ? ms : 0;
        worst = frame ? fmax(worst, ms) : 0;
    }
    cullis_view_destroy(view);
    report_part(name, "", total / WALK_FRAMES);
    if (spikes) {
        report_part(name, ": first frame", first);
        report_part(name, ": worst other", worst);
    }
}
