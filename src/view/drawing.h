/* The drawing side of a view. The culling side touches none of this but the shared words. */
#ifndef CULLIS_VIEW_DRAWING_H
#define CULLIS_VIEW_DRAWING_H

#include "cullis/view.h"
#include "view/gpu_lists.h"
#include "view/gpu_timer.h"
#include "view/lists.h"
#include "view/uploads.h"

/* The values of a frame's `held`. */
typedef enum frame_stage { FRAME_FREE, FRAME_CULLED, FRAME_PREPARED, FRAME_TESTED, FRAME_RESOLVED } frame_stage;

/* What cullis_frame_prepare made of a frame. */
typedef struct frame_drawing {
    frame_lists lists;
    uint64_t number;     /* in the order of preparing */
    uint64_t generation; /* of the upload that it draws from; 0 if none */
    upload_slot *slot;   /* whose pool runs its queries */
    ARRAY(uint32_t) first_proxy;
    gpu_frame gpu;
} frame_drawing;

static inline const frame_lists *drawn_lists(const frame_drawing *drawing)
{
    return drawing->gpu.in_use ? &drawing->gpu.lists : &drawing->lists;
}

/* Ready when zeroed. */
typedef struct drawing_side {
    uint64_t prepared_count;
    uint64_t last_culled;         /* the cull's number for the frame last prepared */
    uint32_t cut_count;           /* that the gate has been told of */
    shared_word gets_depth_image; /* the host's last cullis_frame_test had one */
    shared_word gets_pass;        /* likewise */
    query_method queries;
    gpu_side gpu;
    gpu_timer timer;
    view_batches batches;
    upload_ring uploads;
    frame_lists last_whole; /* those of the published upload; kept only if the backend cannot draw directly */

    /* Scratch. */
    list_scratch scratch;
    ARRAY(uint32_t) conditions; /* by entry */
    ARRAY(uint32_t) samples;
    ARRAY(char) staging; /* proxies, then ids, then commands */
} drawing_side;

static inline bool can_draw_directly(const cullis_backend *backend, uint32_t index_count)
{
    const cullis_capabilities *has = &backend->capabilities;
    return has->direct && (!has->direct_limit || index_count <= has->direct_limit);
}

/* Those of the frame last prepared. */
static inline cullis_proxy *staged_proxies(const drawing_side *side)
{
    return (cullis_proxy *)(void *)side->staging.items;
}

/* Refuses a frame that is null, not drawn by its view, or at a stage outside `first` to `last`. */
cullis_result cullis_check_stage(const cullis_frame *frame, frame_stage first, frame_stage last, const char *message);

/* The same for a call that records, and comes at just one stage. */
cullis_result cullis_check_recording(const cullis_frame *frame, frame_stage stage, const void *commands,
                                     const char *message);

/* For a frame whose queries will not be run: all that they would decide is drawn. */
void cullis_abandon_queries(cullis_frame *frame);

/* Ends the wait for a slot's results. Null `samples` are lost ones. */
void cullis_take_results(drawing_side *side, upload_slot *slot, const uint32_t *samples);

/* Frees the drawing side of a view and of its frames. */
void cullis_release_drawing(cullis_view *view);

#endif
