/* A backend that goes wrong on request, to show that the picture does not. The table's entries get only the backend's
 * own pointer, so there is one such backend at a time. */
#ifndef DEMO_FAULTS_H
#define DEMO_FAULTS_H

#include <cullis/backend.h>

/* Returns a copy of `sound` with its table wrapped. */
cullis_backend faults_wrap(const cullis_backend *sound);

void faults_set(cullis_backend *faulty, uint32_t delay_frames, bool fail_uploads);

#endif
