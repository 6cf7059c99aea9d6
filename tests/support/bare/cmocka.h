/* As much of cmocka's interface as the suites without graphics use, for a cross-compiler that has no cmocka to link. */
#ifndef CULLIS_TESTS_BARE_CMOCKA_H
#define CULLIS_TESTS_BARE_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test)(void **state);
    int (*set_up)(void **state), (*tear_down)(void **state);
};

/* Returns how many failed. The group's set-up and tear-down may be null. */
int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up_group)(void **state),
              int (*tear_down_group)(void **state));

_Noreturn void fail_at(const char *file, int line);

#define cmocka_unit_test_setup_teardown(test, set_up, tear_down) ((struct CMUnitTest){#test, test, set_up, tear_down})
#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)
#define cmocka_run_group_tests(tests, set_up, tear_down)                                                               \
    run_tests(tests, sizeof(tests) / sizeof *(tests), set_up, tear_down)

#define print_message(...) ((void)printf(__VA_ARGS__))
#define print_error print_message
#define fail() fail_at(__FILE__, __LINE__)
#define fail_msg(...) (print_message(__VA_ARGS__), print_message("\n"), fail())

static inline int is_in_range(uintmax_t value, uintmax_t low, uintmax_t high)
{
    return value >= low && value <= high;
}

#define assert_true(condition) ((condition) ? (void)0 : fail())
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_in_range(value, low, high) assert_true(is_in_range(value, low, high))
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)

#endif
