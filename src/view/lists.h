/* A frame's spans, with the ids and draw commands that they point into. */
#ifndef CULLIS_VIEW_LISTS_H
#define CULLIS_VIEW_LISTS_H

#include "view/batches.h"

enum { PHASE_COUNT = CULLIS_BLENDED + 1 };

/* The most that a frame of this scene can need. */
typedef struct list_bounds {
    uint32_t ids, spans, draws, proxies, queries;
} list_bounds;

/* Empty when zeroed. */
typedef struct frame_lists {
    ARRAY(uint32_t) ids;
    ARRAY(cullis_draw_command) draws;
    ARRAY(cullis_span) spans;
    uint32_t id_count, draw_count, span_count;
    uint32_t phase_ends[PHASE_COUNT]; /* in the spans */
} frame_lists;

typedef struct list_scratch {
    ARRAY(uint32_t) entries; /* two arrays of them */
    ARRAY(uint32_t) groups;  /* by mesh or by condition; all 0 between uses */
} list_scratch;

list_bounds cullis_list_bounds(const cullis_frame *frame);

bool cullis_lists_reserve(frame_lists *lists, const cullis_hooks *hooks, const list_bounds *bounds);

bool cullis_list_scratch_reserve(list_scratch *scratch, const cullis_frame *frame, const list_bounds *bounds);

/* Sorts what the batches kept into phases. The spans name no buffer yet. */
void cullis_lists_build(frame_lists *lists, const cullis_frame *frame, const view_batches *batches,
                        const query_plan *plan, list_scratch *scratch);

/* Tells the spans where the ids were uploaded, and the commands after them if `indirect`. */
void cullis_lists_place(frame_lists *lists, cullis_handle buffer, size_t offset, bool indirect);

void cullis_lists_drop_conditions(frame_lists *lists);

/* `to` must have room. `from` may have been reserved since it was built. */
void cullis_lists_copy(frame_lists *to, const frame_lists *from);

void cullis_lists_release(frame_lists *lists, const cullis_hooks *hooks);

#endif
