#include "method/software.h"

#include "method/kernels.h"

/* The share of the viewport that a cluster's mean quad must cover, at effort 1. */
#define LEAST_QUAD_SHARE (1.0 / 20000)

enum { FIRST_WAITING_ROOM = 8192, MOST_STRIPS = 16 };

typedef struct strip_jobs {
    software_method *method;
    const software_request *request;
    uint32_t sample;
    float least_area;
} strip_jobs;

static void run_strip(void *context, uint32_t index)
{
    const strip_jobs *jobs = context;
    const software_request *request = jobs->request;
    const method_kernels *kernels = method_kernels_for(request->isa);
    software_strip *strip = &jobs->method->strips.items[index];
    cullis_begin_canvas(&strip->target, &jobs->method->memory, request->camera, jobs->sample, index,
                        strip->first_column, strip->end_column);
    strip->shown_count = 0;
    kernels->draw_occluders(strip, request->world, jobs->least_area);
    kernels->test_objects(strip, request->world);
}

bool cullis_software_cull(software_method *method, const software_request *request, uint32_t *ids,
                          software_result *result)
{
    const lens *camera = request->camera;
    const cullis_hooks *hooks = request->hooks;
    if (!RESERVE(hooks, method->strips, 1) || !cullis_reserve_canvases(&method->memory, camera, 1, hooks))
        return false;
    software_strip *strip = method->strips.items;
    if (!RESERVE(hooks, strip->waiting, FIRST_WAITING_ROOM) ||
        !RESERVE(hooks, strip->shown, request->world->tree.nodes.capacity))
        return false;
    strip->first_column = 0;
    strip->end_column = columns_across(camera);
    double pixels_a_unit = camera->focal / (camera->orthographic ? 1 : camera->near_min);
    double least_pixels = (double)camera->width * camera->height * LEAST_QUAD_SHARE / request->effort;
    strip_jobs jobs = {method, request, 0, (float)(least_pixels / (pixels_a_unit * pixels_a_unit))};
    run_strip(&jobs, 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < strip->shown_count; i++)
        FOR_EACH_BIT (lane, strip->shown.items[i].lanes)
            ids[count++] = request->world->tree.nodes.items[strip->shown.items[i].node].child[lane];
    *result = (software_result){count, strip->target.quads_drawn};
    return true;
}

void cullis_software_release(software_method *method, const cullis_hooks *hooks)
{
    for (size_t i = 0; i < method->strips.capacity; i++) {
        RELEASE(hooks, method->strips.items[i].waiting);
        RELEASE(hooks, method->strips.items[i].shown);
    }
    RELEASE(hooks, method->strips);
    RELEASE(hooks, method->shown);
    cullis_release_canvases(&method->memory, hooks);
}
