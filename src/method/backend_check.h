/* Whether a host's backend has the entries that its capabilities promise. */
#ifndef CULLIS_METHOD_BACKEND_CHECK_H
#define CULLIS_METHOD_BACKEND_CHECK_H

#include "cullis/backend.h"

cullis_result cullis_check_backend(const cullis_backend *backend, const cullis_hooks *hooks);

#endif
