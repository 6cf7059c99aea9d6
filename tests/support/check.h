/* cmocka, with the includes it needs. */
#ifndef CULLIS_TESTS_CHECK_H
#define CULLIS_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* A failed assertion jumps out of the test, which the analyser cannot see through cmocka's declarations. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_false
#undef assert_non_null
#undef assert_null
#undef assert_int_equal
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_false(condition) assert_true(!(condition))
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define fail() abort()
#endif

/* For calls that return a cullis_result. */
#define assert_ok(call) assert_int_equal(call, 0)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
