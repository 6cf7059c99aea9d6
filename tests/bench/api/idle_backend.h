/* A backend with no GPU behind it, so that only the library is timed. Uploads are copied, shaders do nothing, and a
 * query is seen if its first proxy is near the eye. */
#ifndef CULLIS_BENCH_API_IDLE_BACKEND_H
#define CULLIS_BENCH_API_IDLE_BACKEND_H

#include <cullis/backend.h>

extern const cullis_backend IDLE_BACKEND;

#endif
