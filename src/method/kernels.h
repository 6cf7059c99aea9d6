/* The parts of the CPU methods that are compiled once per instruction set. */
#ifndef CULLIS_METHOD_KERNELS_H
#define CULLIS_METHOD_KERNELS_H

#include "base/isa.h"
#include "base/lens.h"
#include "scene/world.h"

/* A list of ids needs this much room after its end, since kernels store whole nodes. */
enum { ID_SLACK = NODE_WIDTH };

/* Each writes object indices and returns how many. */
typedef struct method_kernels {
    /* Those in the tree whose boxes touch the frustum. */
    uint32_t (*cull_frustum)(const scene_world *world, const lens *camera, uint32_t *ids);
    uint32_t (*list_children)(const scene_world *world, const chosen_children *chosen, uint32_t count, uint32_t *ids);
} method_kernels;

KERNEL_TABLES(method_kernels)

#endif
