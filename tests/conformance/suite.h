/* Groups of cases, and the program that runs them on a host. */
#ifndef CULLIS_TESTS_CONFORMANCE_SUITE_H
#define CULLIS_TESTS_CONFORMANCE_SUITE_H

#include "host.h"
#include "support/check.h"

typedef struct suite {
    const char *name;
    const struct CMUnitTest *cases;
    size_t count;
    bool (*applies)(void); /* null if it always does */
} suite;

/* Those of the host in this run. */
extern host_traits traits;

/* Leaves a case out where the run is not expected to have what it needs. */
#define NEEDS(condition)                                                                                               \
    do {                                                                                                               \
        if (!(condition))                                                                                              \
            skip();                                                                                                    \
    } while (0)

bool has_queries(void);
bool has_compute(void);

/* For `program RUN [PATTERN]`, where a pattern such as "case_1*" picks cases by name. Returns 77 if the host cannot
 * give the run. If CULLIS_TEST_GROUPS is set, only the suites whose names it has, between spaces, are run. */
int run_suites(int argc, char **argv, const suite *const *suites, size_t count);

#endif
