/* The table through which a view reaches a graphics API. Only authors of backends need to read this.
 *
 * A backend carries out and decides nothing. No entry may wait for the GPU. `self` is the backend's own pointer,
 * and `commands` is whatever the host gave the frame call. */
#ifndef CULLIS_BACKEND_H
#define CULLIS_BACKEND_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A buffer, an image, a fence, a shader, or a pool of queries or timers. 0 is none. That of a buffer or an image is the
 * API's own, such as a GL name. */
typedef uint64_t cullis_handle;

typedef struct cullis_capabilities {
    bool queries;    /* occlusion queries */
    bool conditions; /* draws that are conditional on a query. Without it, those two entries may be null */
    bool indirect;   /* indexed draws whose arguments are in a buffer */
    bool direct;     /* draws whose ids are in no buffer */
    /* The most bytes of a buffer that a shader can reach. 0 if there are no compute shaders: then the entries from
     * `create_storage` on may be null. */
    size_t max_storage;
    bool timers;              /* without it, those entries may be null */
    bool needs_commands;      /* `commands` must not be null */
    bool needs_pass;          /* queries cannot be run without a cullis_depth_image's `pass` */
    uint32_t direct_limit;    /* if not 0, `direct` holds only for ids below it */
    bool zero_first_instance; /* it must be 0 in the draws that the GPU writes, which therefore have `first_ids` */
} cullis_capabilities;

/* Laid out as GL, Vulkan and Direct3D 12 read an indexed indirect draw. */
typedef struct cullis_draw_command {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t first_instance;
} cullis_draw_command;

typedef struct cullis_draw_list {
    const cullis_draw_command *draws; /* null if the GPU writes them */
    uint32_t draw_count;
    bool indirect;        /* `draws` is also in the buffer, at `draws_offset` */
    cullis_handle buffer; /* 0 if nothing was uploaded: the ids are only on the CPU */
    size_t ids_offset, draws_offset;
    /* If not 0, where in the buffer a uint32_t says how many of the draws are in use. The rest draw nothing, so an
     * API without an indirect count can run them all. */
    size_t count_offset;
    /* Only with `zero_first_instance`. If not null, each draw's ids start here, and not at its `first_instance`. */
    const uint32_t *first_ids;
} cullis_draw_list;

#define CULLIS_PROXY_VERTICES 8 /* as a fan around its corner */

/* Three faces of a box: the parallelograms that each pair of `edges` spans from `corner`. */
typedef struct cullis_proxy {
    float corner[3], edges[3][3];
} cullis_proxy;

typedef struct cullis_viewport {
    uint32_t x, y, width, height;
    bool flipped; /* clip-space y falls from row to row */
    float min_depth, max_depth;
} cullis_viewport;

/* Proxies to draw, both sides, with colour, depth and stencil writes off. A sample passes if it is no farther than
 * the depth buffer. */
typedef struct cullis_proxy_pass {
    float clip_from_proxy[16];
    bool reversed_z;
    cullis_handle buffer; /* holds an array of cullis_proxy at `proxies_offset` */
    size_t proxies_offset;
    cullis_handle pool;
    uint32_t query_count;
    const uint32_t *first_proxy; /* query i draws proxies from first_proxy[i] up to first_proxy[i + 1] */

    /* What the host draws into, for an API whose pipelines must know. Only with `needs_pass`. */
    cullis_handle host_pass;
    cullis_viewport viewport;
    bool minus_one_to_one; /* the matrix's range of depth; otherwise it is 0 to 1 */
} cullis_proxy_pass;

/* The limits are those that GL ES 3.1 and Vulkan guarantee. */
#define CULLIS_DISPATCH_BUFFERS 4
#define CULLIS_DISPATCH_CONSTANTS 32

#define CULLIS_MAX_DISPATCHES 32 /* in one call */

/* One run of a compute shader. src/method/shaders/platform.glsl says where the shader expects each input. */
typedef struct cullis_dispatch {
    cullis_handle shader;
    cullis_handle buffers[CULLIS_DISPATCH_BUFFERS]; /* bound whole; 0 where the shader has none */
    cullis_handle uniforms;                         /* a buffer whose first `uniforms_size` bytes are a uniform block */
    uint32_t uniforms_size;
    cullis_handle depth;    /* an image, read texel by texel. Only the first dispatch of a call has one */
    uint32_t depth_samples; /* 1 unless it is multisampled */
    uint32_t constants[CULLIS_DISPATCH_CONSTANTS];
    uint32_t groups[2];
    cullis_handle indirect; /* if not 0, the group counts are three words at `indirect_offset` in this buffer */
    size_t indirect_offset;
} cullis_dispatch;

typedef struct cullis_backend_calls {
    /* A buffer serves as instanced vertex data, as draw commands, and as a shader's storage or uniforms. It is
     * written only while the GPU is not using it, always from offset 0, and outside a render pass. Destroying must be
     * safe while it is in use. */
    cullis_result (*create_buffer)(void *self, size_t size, cullis_handle *buffer);
    void (*destroy_buffer)(void *self, cullis_handle buffer);
    cullis_result (*upload)(void *self, void *commands, cullis_handle buffer, const void *data, size_t size);

    /* A fence is passed once the GPU has run all that was recorded before it. */
    cullis_result (*create_fence)(void *self, void *commands, cullis_handle *fence);
    void (*destroy_fence)(void *self, cullis_handle fence);
    bool (*fence_passed)(void *self, cullis_handle fence);

    /* A pool's first `count` queries are reset, run and resolved, in that order. Only running is in a render pass.
     * The two around it may be null where the API needs neither. Destroying must be safe while the pool is in use. */
    cullis_result (*create_queries)(void *self, uint32_t capacity, cullis_handle *pool);
    void (*destroy_queries)(void *self, cullis_handle pool);
    void (*reset_queries)(void *self, void *commands, cullis_handle pool, uint32_t count);
    cullis_result (*run_queries)(void *self, void *commands, const cullis_proxy_pass *pass);
    void (*resolve_queries)(void *self, void *commands, cullis_handle pool, uint32_t count);
    /* False until all `count` results are in. Then writes 0 for each query that no sample passed, and more than 0
     * for the rest and for any that is lost. */
    bool (*poll_queries)(void *self, cullis_handle pool, uint32_t count, uint32_t *samples);

    /* Draws between these are dropped if no sample passed. It is the GPU that waits for the answer. */
    void (*begin_condition)(void *self, void *commands, cullis_handle pool, uint32_t query);
    void (*end_condition)(void *self, void *commands);

    /* Draws triangles with what the host has bound, giving instance i of a draw the id ids[first_instance + i]. */
    void (*draw)(void *self, void *commands, const cullis_draw_list *list, const uint32_t *ids, uint32_t index_size);

    /* A buffer that only the GPU writes, and that `destroy_buffer` ends. A `readable` one is only for `copy` to
     * write and `read` to read. */
    cullis_result (*create_storage)(void *self, size_t size, bool readable, cullis_handle *buffer);
    /* `name` is that of a file in src/method/shaders, less ".comp". The shader lasts as long as the backend, and is
     * built only the first time that it is asked for. */
    cullis_result (*load_shader)(void *self, const char *name, cullis_handle *shader);
    /* Records all of the dispatches, or on failure none, outside a render pass. Each comes after all earlier use of
     * its buffers, and whatever is recorded later sees what it wrote. */
    cullis_result (*compute)(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count);
    /* Both take the first `size` bytes. A buffer is read only once a fence that follows the copy has passed. */
    void (*copy)(void *self, void *commands, cullis_handle from, cullis_handle to, size_t size);
    cullis_result (*read)(void *self, cullis_handle buffer, void *data, size_t size);

    /* A pool's first `count` timers are reset outside a render pass, and then all written in order, anywhere. Resetting
     * may be null. A timer holds when the GPU finished all that was recorded before it. Destroying must be safe while
     * the pool is in use. */
    cullis_result (*create_timers)(void *self, uint32_t capacity, cullis_handle *pool);
    void (*destroy_timers)(void *self, cullis_handle pool);
    void (*reset_timers)(void *self, void *commands, cullis_handle pool, uint32_t count);
    void (*write_timer)(void *self, void *commands, cullis_handle pool, uint32_t timer);
    /* False until all `count` have been written since the reset. Then gives them, from any starting point. */
    bool (*poll_timers)(void *self, cullis_handle pool, uint32_t count, uint64_t *nanoseconds);
} cullis_backend_calls;

typedef struct cullis_backend {
    const cullis_backend_calls *calls;
    void *self;
    cullis_capabilities capabilities;
} cullis_backend;

#ifdef __cplusplus
}
#endif

#endif
