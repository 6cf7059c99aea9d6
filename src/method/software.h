/* The `software` method. The viewport is cut into upright strips. Each is one job, which draws its own occluders and
 * tests the objects that reach it; an object is kept if any strip shows it. */
#ifndef CULLIS_METHOD_SOFTWARE_H
#define CULLIS_METHOD_SOFTWARE_H

#include "method/strip.h"

typedef struct software_method {
    canvas_memory memory;
    ARRAY(software_strip) strips;
    ARRAY(uint16_t) shown; /* for each node, the objects that some strip shows. All 0 between frames */
} software_method;

typedef struct software_request {
    const scene_world *world;
    const lens *camera;
    float effort;
    cullis_isa isa;
    const cullis_jobs *jobs;
    const cullis_hooks *hooks;
} software_request;

typedef struct software_result {
    uint32_t kept, occluder_quads;
} software_result;

/* Lists the objects of the world's tree that may be visible. False if memory ran out. */
bool cullis_software_cull(software_method *method, const software_request *request, uint32_t *ids,
                          software_result *result);

void cullis_software_release(software_method *method, const cullis_hooks *hooks);

#endif
