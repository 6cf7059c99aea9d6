/* How a level looks: sky, haze, and sunlight with the shadows of all that stands still. */
#ifndef DEMO_LIGHTING_H
#define DEMO_LIGHTING_H

#include "render/renderer.h"

typedef struct level_lighting {
    render_pass lit, shadow;
    GLuint sky_program, sky_vertex_array, shadow_map, shadow_framebuffer;
    cullis_camera sun; /* that the shadow map was drawn with */
} level_lighting;

/* Destroy it whatever the result. */
bool lighting_create(level_lighting *lighting);
void lighting_destroy(level_lighting *lighting);

/* Redraws the shadow map if the eye has gone far from its middle, or if what stands still has `changed`.
 * May leave another target bound. */
void lighting_follow(level_lighting *lighting, level_renderer *renderer, const double eye[3], bool changed);

/* Clears the bound target to the sky, and starts the lit pass. */
cullis_drawer lighting_begin(level_lighting *lighting, level_renderer *renderer, const cullis_camera *camera);

#endif
