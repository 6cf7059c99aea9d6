/* How the city looks: sky, haze, and sunlight with the shadows of all that stands still. */
#ifndef DEMO_LIGHTING_H
#define DEMO_LIGHTING_H

#include "render/renderer.h"

typedef struct city_lighting {
    render_pass lit, shadow;
    GLuint sky_program, sky_vertex_array, shadow_map, shadow_framebuffer;
    cullis_camera sun; /* that the shadow map was drawn with */
} city_lighting;

/* Destroy it whatever the result. */
bool lighting_create(city_lighting *lighting);
void lighting_destroy(city_lighting *lighting);

/* Redraws the shadow map if the eye has gone far from its middle. May leave another target bound. */
void lighting_follow(city_lighting *lighting, level_renderer *renderer, const double eye[3]);

/* Clears the bound target to the sky, and starts the lit pass. */
cullis_drawer lighting_begin(city_lighting *lighting, level_renderer *renderer, const cullis_camera *camera);

#endif
