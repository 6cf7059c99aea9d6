#include "method/storage.h"

#include "base/maths.h"

enum { GRAIN = 256 }; /* bytes, so that an array of vectors fits whole */

cullis_result cullis_storage_reserve(gpu_storage *storage, const cullis_backend *backend, size_t size)
{
    if (storage->buffer && size <= storage->size)
        return CULLIS_OK;
    /* With some to spare from the start, since a buffer that grows loses what it held. */
    size = (MAX(size + size / 32, storage->size + storage->size / 2) / GRAIN + 1) * GRAIN;
    size = MIN(size, backend->capabilities.max_storage);
    cullis_handle buffer = 0;
    cullis_result result = backend->calls->create_storage(backend->self, size, storage->readable, &buffer);
    if (result != CULLIS_OK)
        return result;
    cullis_storage_release(storage, backend);
    storage->buffer = buffer;
    storage->size = size;
    return CULLIS_OK;
}

void cullis_storage_release(gpu_storage *storage, const cullis_backend *backend)
{
    if (storage->buffer)
        backend->calls->destroy_buffer(backend->self, storage->buffer);
    storage->buffer = storage->size = 0;
}
