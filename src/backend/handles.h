/* For backends whose handles point to records of their own. */
#ifndef CULLIS_BACKEND_HANDLES_H
#define CULLIS_BACKEND_HANDLES_H

#include "cullis/backend.h"

static inline cullis_handle handle_from_pointer(const void *pointer)
{
    return (uintptr_t)pointer;
}

static inline void *pointer_from_handle(cullis_handle handle)
{
    return (void *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
