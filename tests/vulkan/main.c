#include "conformance/suite.h"

extern const suite device_suite, failure_suite, engine_suite;

int main(int argc, char **argv)
{
    static const suite *const suites[] = {&device_suite, &failure_suite, &engine_suite};
    return run_suites(argc, argv, suites, COUNT_OF(suites)); /* NOLINT(bugprone-sizeof-expression) */
}
