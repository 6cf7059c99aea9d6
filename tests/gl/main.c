#include "conformance/suite.h"

extern const suite wait_spy_suite, backend_suite, guest_suite, base_vertex_suite, fault_suite, gl_hzb_suite,
    pyramid_suite;

int main(int argc, char **argv)
{
    static const suite *const suites[] = {&wait_spy_suite, &backend_suite, &guest_suite,  &base_vertex_suite,
                                          &fault_suite,    &gl_hzb_suite,  &pyramid_suite};
    return run_suites(argc, argv, suites, COUNT_OF(suites)); /* NOLINT(bugprone-sizeof-expression) */
}
