/* The conformance suite. Linked with a host, it tests that host's backend: see docs/backends.md. */
#include "suite.h"

extern const suite table_suite, drawing_suite, picture_suite, late_result_suite, hard_suite, hzb_suite, hzb_hard_suite,
    hzb_rule_suite, hzb_million_suite, view_suite, diagnostics_suite, debug_suite;

int main(int argc, char **argv)
{
    static const suite *const suites[] = {&table_suite,       &drawing_suite, &picture_suite,     &late_result_suite,
                                          &hard_suite,        &hzb_suite,     &hzb_hard_suite,    &hzb_rule_suite,
                                          &hzb_million_suite, &view_suite,    &diagnostics_suite, &debug_suite};
    return run_suites(argc, argv, suites, COUNT_OF(suites)); /* NOLINT(bugprone-sizeof-expression) */
}
