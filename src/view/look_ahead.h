/* Culls from where the camera is heading. */
#ifndef CULLIS_VIEW_LOOK_AHEAD_H
#define CULLIS_VIEW_LOOK_AHEAD_H

#include "cullis/batch.h"
#include "method/finder.h"

/* Empty when zeroed. */
typedef struct forecaster {
    cullis_camera cameras[2];               /* the newest and the one before, with no pointers; the same after a cut */
    cpu_finder finder;                      /* its own, so that the view's depth stays for explanations */
    ARRAY(uint32_t) found, listed, objects; /* `listed` is a bit for each object, or each region */
    ARRAY(cullis_region_id) regions;
    ARRAY(cullis_candidate) candidates;
    ARRAY(uint64_t) scratch;
} forecaster;

void cullis_note_camera(forecaster *self, const cullis_camera *camera);

void cullis_forecaster_release(forecaster *self, const cullis_hooks *hooks);

#endif
