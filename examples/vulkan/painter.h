/* Draws objects into a target, each in the colour of its id. This is the part of an engine that owns the meshes, the
 * shaders and the pipelines. */
#ifndef EXAMPLES_VULKAN_PAINTER_H
#define EXAMPLES_VULKAN_PAINTER_H

#include <cullis/camera.h>

#include "vulkan/program.h"
#include "vulkan/target.h"

typedef enum paint {
    PAINT_IDS,     /* writes the id plus 1, and the depth */
    PAINT_NOTHING, /* only tests the depth */
    PAINT_TALLY,   /* adds 1 to byte `id & 3` */
    PAINT_COUNT
} paint;

typedef struct vulkan_painter {
    const vulkan_target *target;
    uint32_t vertex_stride;        /* a vertex starts with its position */
    host_buffer vertices, indices; /* the owner reserves and fills these. An index has 32 bits */
    host_buffer objects;
    float tally_bias_steps, tally_bias_slope;

    vulkan_bindings bindings;
    VkPipeline pipelines[PAINT_COUNT][FACES_COUNT]; /* made when first bound */
    struct {
        float clip_from_eye[16], eye[4], eye_rest[4];
    } camera;
} vulkan_painter;

/* Keeps `target`. */
void painter_create(vulkan_painter *self, const vulkan_target *target, uint32_t vertex_stride, uint32_t object_count);
/* A zeroed painter is allowed. */
void painter_destroy(vulkan_painter *self);

/* No frame in flight may be drawing that object. */
void painter_place(const vulkan_painter *self, uint32_t id, const float transform[16]);

void painter_look(vulkan_painter *self, const cullis_camera *camera);

/* Sets all the state that a draw needs but the ids, which is what a cullis_drawer's `bind` must do. */
void painter_bind(vulkan_painter *self, VkCommandBuffer commands, paint kind, drawn_faces faces);

#endif
