#include "cmocka.h"

#include <setjmp.h>

static jmp_buf failure;

void fail_at(const char *file, int line)
{
    print_message("%s:%d: failed\n", file, line);
    longjmp(failure, 1);
}

static int fails(int (*fixture)(void **state), void (*test)(void **state))
{
    void *state = NULL;
    if (setjmp(failure))
        return 1;
    if (test)
        test(&state);
    return fixture && fixture(&state) != 0;
}

int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up_group)(void **state),
              int (*tear_down_group)(void **state))
{
    int failures = fails(set_up_group, NULL);
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        int failed = fails(test->set_up, NULL) || fails(NULL, test->test);
        failed |= fails(test->tear_down, NULL);
        print_message("%s %s\n", failed ? "FAILED" : "passed", test->name);
        failures += failed;
    }
    return failures + fails(tear_down_group, NULL);
}
