/* Stands between a view and a real backend: counts what passes, holds it to the limits that every API guarantees, and
 * can make the GPU seem slow or broken. There is one spy a process. */
#ifndef CULLIS_TESTS_CONFORMANCE_BACKEND_SPY_H
#define CULLIS_TESTS_CONFORMANCE_BACKEND_SPY_H

#include "cullis/backend.h"

typedef struct backend_spy {
    size_t uploaded_bytes;
    uint32_t dispatches, most_groups; /* the most of any one dispatch that the CPU sized */
    uint32_t buffers, fences;         /* that exist */
    bool holds_fences;                /* none passes */
    bool fails_uploads;
    uint32_t fail_in, fail_count; /* counting from 1, which call that can fail does; and how many in a row */
} backend_spy;

extern backend_spy spy;

/* Starts afresh. The backend may be changed through the pointer, and lasts until the next call. */
cullis_backend *spy_on(const cullis_backend *real);

/* For when the real backend has changed its table. Keeps the counts. */
void spy_follow(const cullis_backend *real);

#endif
