/* Whether a host's backend has the entries that its capabilities promise, and gets what they ask for. */
#ifndef CULLIS_METHOD_BACKEND_CHECK_H
#define CULLIS_METHOD_BACKEND_CHECK_H

#include "base/host.h"
#include "cullis/backend.h"

cullis_result cullis_check_backend(const cullis_backend *backend, const cullis_hooks *hooks);

/* A null `backend` is allowed. */
static inline cullis_result check_commands(const cullis_backend *backend, const void *commands,
                                           const cullis_hooks *hooks)
{
    if (backend && backend->capabilities.needs_commands && !commands)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT,
                           "commands is null: this backend records into a command buffer");
    return CULLIS_OK;
}

#endif
