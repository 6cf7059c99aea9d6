/* Why something could not be done, in words for the user. */
#ifndef EXAMPLES_PROBLEM_H
#define EXAMPLES_PROBLEM_H

#include <stdbool.h>

enum { EXIT_UNUSABLE = 2 };

typedef struct problem {
    char text[1024];
} problem;

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void problem_describe(problem *why, const char *format, ...);

/* Describes the problem and is false. */
#define FAIL(why, ...) (problem_describe(why, __VA_ARGS__), false)

#endif
