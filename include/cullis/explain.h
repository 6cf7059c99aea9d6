/* Why an object was drawn or not. Nothing is recorded for this: the tests are made again when it is asked for. */
#ifndef CULLIS_EXPLAIN_H
#define CULLIS_EXPLAIN_H

#include "cells.h"
#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_EXPLANATION_SIZE 512 /* bytes that hold any explanation's text */

/* The first stage that dropped an object. */
typedef enum cullis_reason {
    CULLIS_KEPT,
    CULLIS_DROPPED_DISABLED,
    CULLIS_DROPPED_FRUSTUM,
    CULLIS_DROPPED_CELLS, /* or by a mirror's window, or its shadow cannot be seen, or it is a chunk that is walled off
                           */
    CULLIS_DROPPED_LAYERS,
    CULLIS_DROPPED_DISTANCE,
    CULLIS_DROPPED_SIZE,
    CULLIS_DROPPED_OCCLUDED,
    CULLIS_DROPPED_CAPACITY
} cullis_reason;

/* The depth that an object was tested against. */
typedef enum cullis_evidence {
    CULLIS_EVIDENCE_NONE,
    CULLIS_EVIDENCE_SOFTWARE,
    CULLIS_EVIDENCE_QUERY, /* the host's depth buffer, after the early phase */
    CULLIS_EVIDENCE_PYRAMID
} cullis_evidence;

/* What is known of its occlusion. */
typedef enum cullis_state {
    CULLIS_STATE_UNTESTED, /* it was dropped before that, or the method has no such test */
    CULLIS_STATE_VISIBLE,
    CULLIS_STATE_OCCLUDED,
    CULLIS_STATE_FALLBACK_VISIBLE, /* nothing: it is new, changed, not finite, or not worth a query */
    CULLIS_STATE_PENDING           /* nothing yet, but the GPU has been asked */
} cullis_state;

typedef enum cullis_drawn {
    CULLIS_NOT_DRAWN,
    CULLIS_DRAWN,
    CULLIS_DRAWN_IF_UNCOVERED /* this frame's test on the GPU decides */
} cullis_drawn;

typedef struct cullis_explanation {
    uint64_t frame;
    uint32_t object;
    cullis_method method;
    cullis_region_id region;
    cullis_cell_id cell; /* that holds its centre */

    bool in_frustum, in_cells;
    float distance; /* that its limit and its LODs go by */
    uint32_t lod;
    cullis_reason reason;

    /* The box that stands for it: `centre`, in the world, plus or minus each axis. All 0 if it is not finite. */
    double centre[3];
    float axes[3][3];
    /* The pixels that the box may touch, from `min` up to but not including `max`, the way that clip space grows. Of
     * two eyes, these and `nearest` are the other eye's. */
    uint32_t min[2], max[2];
    float nearest; /* along the view axis */

    cullis_evidence evidence;
    uint32_t evidence_age;   /* in frames */
    float farthest_occluder; /* in those pixels, along the view axis; INFINITY if one has none. Not for a query */
    uint32_t pyramid_level;  /* its values that touch those pixels were read; each spans 2^level pixels a side */
    uint32_t samples; /* that passed its query, which other objects may share. A backend may count only up to 1 */

    cullis_state state;
    cullis_drawn drawn;
    cullis_drawn drawn_then; /* only with a pyramid: whether any of it was, in the frame that that is from */
} cullis_explanation;

/* `frame` must be its view's newest, with no commit since. Before cullis_frame_prepare it says nothing of the GPU.
 *
 * With `hzb`, asking has the GPU report on that object for the next 16 frames, and never waits. So the state is pending
 * until a report has come, and again once the object changes or there is a cut: ask in each frame. Up to 16 objects
 * are watched at a time, and more are fallback visible. A drop by `batch_capacity` is `evidence_age` frames old too.
 *
 * Threads: belongs to both sides of the view. */
cullis_result cullis_frame_explain(const cullis_frame *frame, uint32_t object, cullis_explanation *explanation);

typedef void cullis_explanation_visitor(void *user, const cullis_explanation *explanation);

/* Explains every object of the scene in the order of their indices, far faster than one by one; for maps, histograms
 * and picking. It leaves out `farthest_occluder`, `pyramid_level` and `drawn_then`. With `hzb` it knows states only
 * with `read_back`. `visit` must not call Cullis on this view. It allocates. `frame` and threads are as above. */
cullis_result cullis_frame_explain_all(const cullis_frame *frame, cullis_explanation_visitor *visit, void *user);

/* Writes one line with no line end, as snprintf does: it returns the whole length, even if `size` cut it short. Any
 * thread. */
size_t cullis_explanation_text(const cullis_explanation *explanation, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
