/* A square field of boulders and pebbles, as dense at every size, and a camera that walks a circle in its middle. */
#ifndef CULLIS_BENCH_API_FIELD_H
#define CULLIS_BENCH_API_FIELD_H

#include "bench.h"

enum { WALK_FRAMES = 120 };

typedef struct placing {
    float m[16];
} placing;

typedef struct field {
    uint32_t count;
    cullis_scene *scene;
    cullis_mesh_id meshes[2];
    cullis_object_id *ids;
    placing *places;
} field;

/* With its meshes, but no objects yet. */
field field_plan(uint32_t count);
cullis_object_desc field_object(const field *self, uint32_t object);
/* Adds them all, and commits. */
void field_fill(field *self);
void field_free(field *self);

/* A lumpy ball of about so many triangles, a unit in radius. The caller frees both of its arrays. */
cullis_triangles boulder(uint32_t triangle_count);
void boulder_free(cullis_triangles triangles);

cullis_camera walker(uint32_t frame);

/* Runs the whole frame loop, or only the cull for a view that does not draw. */
void play_frame(cullis_view *view, const cullis_camera *camera, bool draws);

typedef cullis_camera camera_maker(uint32_t frame);

/* Walks with a new view. Reports the mean frame, and with `spikes` the first and the worst of the rest. */
void time_walk(const char *name, const cullis_scene *scene, cullis_view_desc desc, camera_maker *camera, bool spikes);

#endif
