/* What the explanations and the debug views share. */
#ifndef CULLIS_VIEW_EXPLAIN_H
#define CULLIS_VIEW_EXPLAIN_H

#include "cullis/explain.h"
#include "view/view.h"

/* Where an object is found. These take a search for one object, and a pass over each list for all of them. */
enum {
    MARK_IN_FRUSTUM = 1,
    MARK_IN_CELLS = 2,
    MARK_LISTED = 4,       /* in the frame's objects */
    MARK_IN_SPAN = 8,      /* that has `objects` */
    MARK_CONDITIONAL = 16, /* so is that span */
};

static inline bool is_listed_on_gpu(const cullis_frame *frame)
{
    return load_acquire(&frame->held) >= FRAME_PREPARED && frame->drawing.gpu.in_use;
}

/* Those that the frame is drawn from. None before it is prepared. */
cullis_spans cullis_drawn_spans(const cullis_frame *frame);

static inline uint8_t span_marks(const cullis_span *span)
{
    return span->condition ? MARK_IN_SPAN | MARK_CONDITIONAL : MARK_IN_SPAN;
}

/* Refuses a frame whose cull cannot be gone through again. */
cullis_result cullis_check_newest(const cullis_frame *frame);

/* For an object that exists. It leaves out the evidence that takes a search or a report of its own. */
cullis_explanation cullis_explain_marked(const cullis_frame *frame, uint32_t object, uint32_t marks);

#endif
