/* A view's settings, and which method a frame gets. */
#ifndef CULLIS_VIEW_CHOICE_H
#define CULLIS_VIEW_CHOICE_H

#include "method/finder.h"

/* Ready when zeroed. */
typedef struct method_chooser {
    uint32_t misses; /* frames in a row in which occlusion did not pay */
    uint32_t rest;   /* frames until it is tried again */
} method_chooser;

/* Checks the settings against what the view has, and fills in their defaults. */
cullis_result cullis_resolve_settings(const cullis_view *view, cullis_view_settings *settings);

/* The view's settings, with the method that this camera gets. */
cullis_view_settings cullis_choose_settings(const cullis_view *view, const camera_rig *rig, bool cut);

/* Learns from a frame that has been culled. `found` counts what its walk of the tree kept. */
void cullis_review_choice(cullis_view *view, const cullis_frame *frame, uint32_t found);

#endif
