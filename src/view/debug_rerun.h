/* Runs a frame's `software` stage again, to watch the occluders that it draws. */
#ifndef CULLIS_VIEW_DEBUG_RERUN_H
#define CULLIS_VIEW_DEBUG_RERUN_H

#include "view/view.h"

/* `finder` is zeroed, so the view's own depth stays as it is. Release it whatever the result. False if memory ran out.
 */
bool cullis_rerun_software(const cullis_frame *frame, const occluder_watcher *watcher, cpu_finder *finder);

#endif
