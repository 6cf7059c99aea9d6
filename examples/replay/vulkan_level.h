/* A level on a Vulkan device. The replay waits for each frame, so its buffers can be written between them. */
#ifndef REPLAY_VULKAN_LEVEL_H
#define REPLAY_VULKAN_LEVEL_H

#include <cullis/frame.h>

#include "level/roster.h"
#include "vulkan/painter.h"

#define LEFT_OUT PAINT_COUNT

typedef struct vulkan_level {
    const level *world;
    const level_scene *placed;
    vulkan_painter painter;
    uint32_t revision; /* of `placed`, that the buffers were filled for */
    sorted_object *sorted;
    uint32_t sorted_count;
    host_buffer own_ids; /* 0, 1, 2 and so on for each object, and then those of `sorted` */

    /* Of the pass that is being recorded. */
    VkCommandBuffer commands;
    const paint *paints;
} vulkan_level;

/* Keeps all three pointers. */
void vulkan_level_create(vulkan_level *self, const vulkan_target *target, const level *world,
                         const level_scene *placed);
/* A zeroed level is allowed. */
void vulkan_level_destroy(vulkan_level *self);

/* Takes in what has moved, been loaded or been meshed again. */
void vulkan_level_update(vulkan_level *self);

/* Starts a pass that draws each level_alpha with its paint, and returns the drawer for it. Keeps `paints`. */
cullis_drawer vulkan_level_begin(vulkan_level *self, VkCommandBuffer commands, const paint paints[LEVEL_ALPHA_COUNT],
                                 const cullis_camera *camera);

/* The water and glass of the chunks that a frame kept, which come after its phases. */
void vulkan_level_draw_clear_blocks(vulkan_level *self, const cullis_frame *frame);

/* All that is loaded, without Cullis. A mesh is cut into the draws that `hzb` makes of it, since on lavapipe whether a
 * sliver covers a pixel can depend on what else is in its draw. */
void vulkan_level_draw_all(vulkan_level *self);

#endif
