/* The parts of the CPU methods that are compiled once per instruction set. */
#ifndef CULLIS_METHOD_KERNELS_H
#define CULLIS_METHOD_KERNELS_H

#include "base/isa.h"
#include "base/lens.h"
#include "method/strip.h"

/* A list of ids needs this much room after its end, since kernels store whole nodes. */
enum { ID_SLACK = NODE_WIDTH };

/* Lists the objects of the tree whose boxes touch the frustum, and returns how many. */
typedef uint32_t frustum_kernel(const scene_world *world, const lens *camera, uint32_t *ids);

typedef struct method_kernels {
    frustum_kernel *cull_frustum;
    /* `least_area` is that of a cluster's mean quad, in the scene's units, if it stood at nearness 1. */
    void (*draw_occluders)(software_strip *strip, const scene_world *world, float least_area);
    void (*test_objects)(software_strip *strip, const scene_world *world);
} method_kernels;

KERNEL_TABLES(method_kernels)

#endif
