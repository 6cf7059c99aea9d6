/* A GPU buffer that only shaders write, and that grows. */
#ifndef CULLIS_METHOD_STORAGE_H
#define CULLIS_METHOD_STORAGE_H

#include "cullis/backend.h"

/* Empty when zeroed. */
typedef struct gpu_storage {
    cullis_handle buffer;
    size_t size;
    bool readable; /* by the CPU; set it before the first use */
} gpu_storage;

/* What it held is lost if it has to grow, and kept if that fails. `size` is not over the backend's `max_storage`. */
cullis_result cullis_storage_reserve(gpu_storage *storage, const cullis_backend *backend, size_t size);

void cullis_storage_release(gpu_storage *storage, const cullis_backend *backend);

#endif
