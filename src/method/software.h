/* The `software` method. The viewport is cut into upright strips. Each is one job, which draws its own occluders and
 * tests the objects that reach it; an object is kept if any strip shows it. */
#ifndef CULLIS_METHOD_SOFTWARE_H
#define CULLIS_METHOD_SOFTWARE_H

#include "base/float_mode.h"
#include "method/leaf_set.h"
#include "method/strip.h"

/* Triangles that occlude in the next cull only. */
typedef struct passing_cluster {
    packed_cluster quads;
    affine transform;
    bool mirrored, two_sided;
} passing_cluster;

/* Empty when zeroed. */
typedef struct software_method {
    canvas_memory memory;
    ARRAY(software_strip) strips;
    uint32_t strip_count; /* in the last cull */

    ARRAY(passing_cluster) passing;
    size_t passing_count;
    size_t passed_count;             /* of the last cull, until they are overwritten */
    const occluder_watcher *watcher; /* may be null */

    ARRAY(uint32_t) shown_sections; /* those of the strips, united */
} software_method;

typedef struct software_request {
    const sieve *filter;
    float effort;
    cullis_isa isa;
    const job_runner *jobs;
    const cullis_hooks *hooks;
    bool timed;
    block_sight *blocks; /* may be null. Those that are hidden are taken out of its `shown` */
} software_request;

typedef struct software_result {
    uint32_t occluder_quads;
    float occluders_ms, objects_ms; /* summed over the jobs */
} software_result;

/* `triangles` must have been checked. False, with nothing added, if memory ran out. */
bool cullis_software_add_occluder(software_method *method, const cullis_triangles *triangles, const affine *transform,
                                  bool two_sided, cullis_isa isa, const cullis_hooks *hooks);

/* Adds the leaves that may be visible to `shown`, and adds to `result`. False if memory ran
 * out. */
bool cullis_software_cull(software_method *method, const software_request *request, leaf_set *shown,
                          software_result *result);

/* How far the farthest occluder is in some pixels, at the last cull's last sample. */
float cullis_software_farthest(const software_method *method, const uint32_t min[2], const uint32_t max[2]);

void cullis_software_release(software_method *method, const cullis_hooks *hooks);

#endif
