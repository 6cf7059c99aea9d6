/* Holds back the results of a backend's queries, as a GPU that runs some frames behind would. The table's entries get
 * only the backend's own pointer, so it serves one backend at a time. */
#ifndef EXAMPLES_GL_LATE_RESULTS_H
#define EXAMPLES_GL_LATE_RESULTS_H

#include <cullis/backend.h>

/* Results come no sooner than `frames` after they are asked for. The first call must come before the backend has views.
 */
void delay_results(cullis_backend *backend, uint32_t frames);

#endif
