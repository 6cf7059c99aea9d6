/* How a level looks: sky, haze, and sunlight with the shadows of all that stands still. */
#ifndef DEMO_LIGHTING_H
#define DEMO_LIGHTING_H

#include "render/renderer.h"

#define ALL_SURFACES UINT32_MAX

typedef struct level_lighting {
    render_pass lit, depth_only;
    GLuint sky_program, sky_vertex_array, shadow_map, shadow_framebuffer;
    float metre, shadow_reach; /* in the level's units */
    bool from_outside;         /* less haze, and a dark ground for lines to show on */
    cullis_camera sun;         /* that the shadow map was drawn with */
} level_lighting;

/* Builds a program of `body` for opaque objects and one for cut-outs, which has CUT_OUT defined. Each has air.glsl and
 * surfaces.glsl in front. `in_use` has a bit for each level_surface. Destroy the pass whatever the result. */
bool surface_pass_create(render_pass *pass, const char *body, uint32_t in_use);
void surface_pass_destroy(render_pass *pass);

/* Destroy it whatever the result. */
bool lighting_create(level_lighting *lighting);
void lighting_destroy(level_lighting *lighting);

/* Needed before a level is drawn. `size` is that of its diagonal. False if its shaders cannot be built. */
bool lighting_change_level(level_lighting *lighting, const level *world, float metre, float size);

float lighting_haze_distance(const level_lighting *lighting);

/* Redraws the shadow map if the eye has gone far from its middle, or if what stands still has `changed`.
 * May leave another target bound. */
void lighting_follow(level_lighting *lighting, level_renderer *renderer, const double eye[3], bool changed);

/* Clears the bound target to the sky. */
void lighting_draw_sky(const level_lighting *lighting, const cullis_camera *camera);

/* Starts the lit pass. */
cullis_drawer lighting_begin(level_lighting *lighting, level_renderer *renderer, const cullis_camera *camera);

#endif
