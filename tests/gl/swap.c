#include "swap.h"

#include "conformance/studio.h"

static const char *swapped_name;
static GLADapiproc swapped_function;

static GLADapiproc load(const char *name)
{
    return strcmp(name, swapped_name) == 0 ? swapped_function : headless_get_proc_address(name);
}

void swap_call(const char *name, GLADapiproc function)
{
    swapped_name = name;
    swapped_function = function;
    gl_host.loader = load;
    studio_renew_backend();
}
