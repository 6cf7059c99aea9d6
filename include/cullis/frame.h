/* One culled frame, and the loop that draws it. The loop is the same for every method:
 *
 *     cullis_frame_prepare(frame, commands);             outside a render pass
 *     cullis_frame_draw(frame, CULLIS_EARLY, &drawer);   what is believed visible; fills the depth buffer
 *     cullis_frame_test(frame, &depth, commands);        tests the rest against that depth
 *     cullis_frame_resolve(frame, commands);             outside a render pass
 *     cullis_frame_draw(frame, CULLIS_LATE, &drawer);    what the test uncovered, decided on the GPU
 *     cullis_frame_draw(frame, CULLIS_BLENDED, &drawer);
 *     cullis_frame_release(frame);
 *
 * A host with a draw loop of its own walks cullis_frame_spans in place of cullis_frame_draw. `commands` is the
 * command buffer to record into, for backends that have them; null for GL. No call waits for the GPU.
 *
 * Threads: these calls are the view's drawing side (see view.h), and reach the backend on the caller's thread. */
#ifndef CULLIS_FRAME_H
#define CULLIS_FRAME_H

#include "backend.h"
#include "gate.h"
#include "pyramid.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cullis_frame cullis_frame;

/* How hidden objects are found. Every method gives the same picture. */
typedef enum cullis_method {
    CULLIS_METHOD_AUTO,     /* Cullis chooses each frame, and leaves out occlusion while it does not pay */
    CULLIS_METHOD_FRUSTUM,  /* only what is out of view is dropped */
    CULLIS_METHOD_SOFTWARE, /* occluders are rasterised on the CPU, in cullis_view_cull */
    CULLIS_METHOD_QUERIES,  /* the GPU tests boxes against the frame's depth. Needs a backend and a way of drawing */
    CULLIS_METHOD_HZB       /* compute shaders make the lists, with a depth pyramid. Needs indirect drawing */
} cullis_method;

/* "auto", "frustum", "software", "queries" or "hzb"; null for any other value. Any thread. */
const char *cullis_method_name(cullis_method method);

typedef enum cullis_phase {
    CULLIS_EARLY,
    CULLIS_LATE,
    CULLIS_BLENDED /* far to near, across buckets */
} cullis_phase;

/* Objects, each by the `index` of its cullis_object_id. */
typedef struct cullis_objects {
    const uint32_t *ids;
    uint32_t count;
} cullis_objects;

/* Objects of one bucket that are drawn together.
 *
 * Where the GPU makes the list, as with `hzb`, `list.draws` is null and only `list.buffer` knows what is drawn. The
 * early or late spans then have no `objects`. They share one array of ids, which has an object once for each of its
 * clusters, or just once; the word before the array is how many it holds. Where the list has `first_ids`, as on GL ES
 * 3.1, the array has gaps, and empty draws are not moved to the end. */
typedef struct cullis_span {
    uint32_t bucket;
    uint32_t condition; /* if not 0, draw between cullis_frame_begin_condition and cullis_frame_end_condition */
    cullis_objects objects;
    /* The same objects as one instanced draw a mesh. `first_instance` counts from the start of `objects`, which is
     * at `ids_offset` in `buffer`. None for CULLIS_DRAWING_PER_OBJECT, nor for an object without a mesh `range`. */
    cullis_draw_list list;
} cullis_span;

typedef struct cullis_spans {
    const cullis_span *items;
    uint32_t count;
} cullis_spans;

/* What the host bound for a bucket. */
typedef enum cullis_binding {
    CULLIS_BOUND_32_BIT_INDICES,
    CULLIS_BOUND_16_BIT_INDICES,
    CULLIS_SKIP_BUCKET /* nothing: this pass leaves the bucket out */
} cullis_binding;

typedef struct cullis_drawer {
    /* Required: binds the bucket's shaders, vertex buffers and index buffer. Called when the bucket changes. */
    cullis_binding (*bind)(void *user, uint32_t bucket);
    void *user;
    void *commands;
} cullis_drawer;

/* What `hzb` drew in an earlier frame. It is read back only with `read_back`, `statistics` or a `batch_capacity`. */
typedef struct cullis_gpu_report {
    uint32_t age;         /* in frames; 0 if no report has arrived */
    uint32_t early, late; /* objects and clusters */
} cullis_gpu_report;

#define CULLIS_CHUNK_RINGS 8

/* Filled in only with the `statistics` setting. */
typedef struct cullis_stage_counters {
    /* The objects left after each stage. Then comes `kept`. */
    uint32_t in_frustum;
    uint32_t in_cells;                           /* or a mirror's window, or where a shadow can be seen */
    uint32_t in_range;                           /* by layers, distance and size */
    uint64_t triangles_in_range, triangles_kept; /* of the LODs chosen, as far as meshes have told */

    /* Chunks in the frustum that were not kept, by their distance: under 16 blocks, under 32, under 64 and so on. The
     * last has all the rest. */
    uint32_t culled_chunks[CULLIS_CHUNK_RINGS];
    float culled_chunk_depth; /* the mean of those distances */

    /* CPU time. Those of occluders and objects are summed over the jobs. Counting is in none of them. */
    float cells_ms, occluders_ms, objects_ms, lod_ms;
    float cull_ms; /* all of cullis_view_cull */
    float prepare_ms;

    /* Of the objects in range, those that are not drawn, as far as is known: `queries` counts those that it holds
     * hidden. With `hzb` they are as old as `report`, and include what clusters and `batch_capacity` saved. */
    uint32_t draws_saved;
    uint64_t triangles_saved;

    uint32_t proxy_vertices;
    uint64_t proxy_pixels; /* their area in the viewport, worked out on the CPU */

    /* GPU time in an earlier frame, if the backend has timers. */
    uint32_t gpu_age;     /* in frames; 0 if none has been timed */
    float gpu_prepare_ms; /* the upload, and the early lists of `hzb` */
    float gpu_early_ms;   /* all that the host recorded from then until cullis_frame_test */
    float gpu_test_ms;    /* the proxies, or building the pyramid */
    float gpu_resolve_ms; /* the rest of cullis_frame_resolve: the late lists of `hzb` */
} cullis_stage_counters;

typedef struct cullis_frame_counters {
    uint64_t frame;          /* from 1, in the order of culling */
    cullis_method method;    /* the one that was used: never CULLIS_METHOD_AUTO */
    uint32_t objects;        /* in the scene */
    uint32_t cells;          /* that the camera sees into, the outdoors included */
    uint32_t kept;           /* by the cull */
    uint32_t occluder_quads; /* rasterised by `software` */
    /* The rest are filled in by cullis_frame_prepare. */
    uint32_t unconditional; /* objects that are drawn for certain */
    uint32_t conditional;   /* objects that are drawn only if this frame's test uncovers them */
    uint32_t withheld;      /* objects that lagged queries leave out */
    uint32_t queries, proxies;
    bool direct;   /* the upload failed or the GPU is far behind, so this frame's lists are drawn from the CPU */
    bool degraded; /* that was not possible either: the spans are those of the last whole upload, and may be wrong */
    bool untested; /* the GPU could not run the test, so all that it would have decided is drawn */

    /* Over all of the view's batches, as in cullis_batch_counters. With `hzb`, the first two are as old as `report`,
     * and the rest are not counted. */
    uint32_t sources, dropped;                  /* this frame; only `batch_capacity` drops objects */
    uint32_t frames_near_capacity;              /* the most of any batch */
    uint64_t failed_uploads, stale_completions; /* since the view was made; each batch counts its own */

    cullis_gate_counters gate; /* of `queries`, or of `hzb` with `read_back` */
    cullis_gpu_report report;
    cullis_stage_counters stages;
} cullis_frame_counters;

/* Every object that may be visible, once: any chunks from near to far, then the rest in no promised order. With
 * `queries` that includes all that the GPU has yet to test. With `hzb` the CPU lists none, unless `software_first` or
 * `read_back` is set, `auto` chose it, or the scene has blocks. Lasts until the frame is released. Any thread. */
cullis_objects cullis_frame_objects(const cullis_frame *frame);

/* Which LOD to draw of one of those objects: 0 for its own mesh, 1 for that mesh's `coarser`, and so on. Any thread. */
uint32_t cullis_frame_lod(const cullis_frame *frame, uint32_t object);

cullis_frame_counters cullis_frame_get_counters(const cullis_frame *frame);

/* What `read_back` has told the view of each object so far, for statistics. Null until that setting is used. */
const cullis_gate *cullis_frame_gate(const cullis_frame *frame);

/* Takes in the results that have arrived, sorts the objects into phases and uploads the lists. Once a frame, and
 * frames in the order they were culled; a frame may be left out. If memory runs out it can be called again. A failure
 * of the backend is not an error here or in the calls that follow: the frame goes on as its counters say. */
cullis_result cullis_frame_prepare(cullis_frame *frame, void *commands);

/* Has no side effects, so a prepass, a G-buffer pass and a velocity pass can each repeat it. The early phase needs
 * cullis_frame_prepare first, the others cullis_frame_resolve. Needs instanced or indirect drawing. */
cullis_result cullis_frame_draw(const cullis_frame *frame, cullis_phase phase, const cullis_drawer *drawer);

/* What cullis_frame_draw would draw, in order. Lasts until the frame is released. */
cullis_result cullis_frame_spans(const cullis_frame *frame, cullis_phase phase, cullis_spans *spans);

/* Draws between these two are skipped by the GPU if the span is hidden. Both do nothing for condition 0. They do
 * not nest. */
cullis_result cullis_frame_begin_condition(const cullis_frame *frame, uint32_t condition, void *commands);
cullis_result cullis_frame_end_condition(const cullis_frame *frame, uint32_t condition, void *commands);

/* Call it with the depth buffer and the viewport of the early phase still bound. That depth may also hold anything
 * else that the host has drawn for this camera. `depth` describes that buffer: `hzb` needs its `image`, and
 * `queries` on Vulkan its `pass`. Otherwise it may be null. */
cullis_result cullis_frame_test(cullis_frame *frame, const cullis_depth_image *depth, void *commands);

/* With `hzb` this is where the depth image is read. */
cullis_result cullis_frame_resolve(cullis_frame *frame, void *commands);

/* Call it once all of the frame's draws are recorded; the GPU need not have run them. Null is allowed. Any thread. */
void cullis_frame_release(cullis_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
