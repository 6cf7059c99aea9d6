/* What the manual's listings take the host to have. They are compiled, but not linked. */
#ifndef CULLIS_TESTS_MANUAL_CONTEXT_H
#define CULLIS_TESTS_MANUAL_CONTEXT_H

#include <cullis/cullis.h>
#include <cullis/gl.h>
#include <cullis/vulkan.h>
#include <glad/gl.h>
#include <stdio.h>
#include <string.h>

extern cullis_scene *scene;
extern cullis_view *view;
extern cullis_backend *backend;
extern cullis_camera camera;
extern cullis_drawer drawer;
extern cullis_mesh_id mesh;
extern cullis_phase phase;
extern uint32_t object;
extern VkCommandBuffer commands;

#ifdef PAGE_core
extern cullis_gate *gate;
extern cullis_batch *batch;
extern cullis_candidate *candidates;
extern uint64_t frame, samples_passed;
extern uint32_t count, capacity, buffers[];
extern struct {
    cullis_gate_ticket ticket;
} * query;
bool upload(uint32_t buffer, const uint32_t *ids, uint32_t id_count);
void draw(uint32_t buffer, uint32_t id_count);
#else
extern cullis_frame *frame;
#endif

#ifdef PAGE_backends
extern void *self;
cullis_result create_buffer(void *own, size_t size, cullis_handle *buffer);
void destroy_buffer(void *own, cullis_handle buffer);
cullis_result upload(void *own, void *recorded, cullis_handle buffer, const void *data, size_t size);
cullis_result create_fence(void *own, void *recorded, cullis_handle *fence);
void destroy_fence(void *own, cullis_handle fence);
bool fence_passed(void *own, cullis_handle fence);
void draw(void *own, void *recorded, const cullis_draw_list *list, const uint32_t *ids, uint32_t index_size);
#endif

#ifdef PAGE_blocks
enum { AIR, STONE, GLASS };
extern cullis_chunk_position position;
extern int32_t x, y, z;
extern uint8_t ids[];
extern struct {
    cullis_object_id object;
    uint64_t version;
} * chunk, *job;
#else
extern double x, z;
#endif

/* Getting started, and integrating. */
typedef struct game_entity {
    cullis_object_id id;
    float world_from_mesh[16];
} game_entity;
extern game_entity *entity, *entities[];
extern struct {
    float position[3], normal[3];
} * vertices;
extern uint16_t *indices;
extern uint32_t vertex_count, index_count, width, height;
extern float view_matrix[16], projection_matrix[16];
extern double view_in_doubles[16], projection_in_doubles[16];
extern void *heap;
void *heap_allocate(void *user, size_t size, size_t alignment);
void heap_free(void *user, void *memory, size_t size);
void print_message(void *user, cullis_result result, const char *message);
void draw_entity(const game_entity *drawn);

/* Debugging. */
extern cullis_camera outside;
extern cullis_frame *frozen;
extern cullis_line_drawer lines;
extern double eye_x, eye_y, eye_z;
extern void *renderer;
void add_line(void *user, const float from[3], const float to[3], cullis_colour colour);
void set_camera(const cullis_camera *seen_by);

/* Drawing. */
extern cullis_depth_image depth;
extern cullis_pyramid *pyramid;
extern GLuint depth_texture, samples;
void bind_material(uint32_t bucket);
void draw_object(uint32_t id);
cullis_gl_function glfwGetProcAddress(const char *name);

/* Views and large worlds. */
extern cullis_camera left, right, mirror_camera, cascade, main_camera;
extern cullis_frame *main_frame, *mirror_frame, *shadow_frame;
extern cullis_tracker *tracker;
extern cullis_box extent;
extern float corners[], local[];
void animate(uint32_t id);

/* Vulkan. */
extern VkDevice device;
extern VkPhysicalDeviceProperties properties;
extern VkPhysicalDeviceMemoryProperties memory_properties;
extern VkFence oldest_fence;
extern VkImageView depth_view;
extern VkRenderPass prepass;
extern VkRenderPassBeginInfo clearing, loading;
extern cullis_handle pass;
extern uint32_t location;

#endif
