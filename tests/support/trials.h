/* Seeded random trials. CULLIS_TEST_LENGTH multiplies how many are run, CULLIS_TEST_FIRST_SEED leaves out the first
 * few, and CULLIS_TEST_SEED runs one alone.
 *
 * A seed gives the same bits on every processor, so trials use no libm function that may round differently, and never
 * draw two numbers in one expression. */
#ifndef CULLIS_TESTS_TRIALS_H
#define CULLIS_TESTS_TRIALS_H

#include <stdbool.h>

#include "support/check.h"

/* Runs its body `count` times at the default length, each with fresh dice. */
#define FOR_EACH_TRIAL(dice, count) for (uint32_t dice[1] = {0}; next_trial(dice, count);)

bool next_trial(uint32_t *dice, uint32_t count);

/* For a tear-down: prints the seed of a trial that did not finish. */
void end_trials(void);

/* Fails unless `part` is at least `share` of `whole`. A shortened run passes, since one trial can sway it. */
void assert_share(const char *what, uint32_t part, uint32_t whole, double share);

double random_real(uint32_t *dice, double low, double high);

/* From 2^low to 2^high, about as often in each doubling. */
double random_scale(uint32_t *dice, int low, int high);

void random_vector(uint32_t *dice, double reach, double vector[3]);

static inline bool one_in(uint32_t *dice, uint32_t count)
{
    return random_below(dice, count) == 0;
}

/* Answers go into a digest, so that builds for different processors can be compared. */
void add_to_digest(const void *data, size_t size);

/* A group's tear-down. */
int print_digest(void **state);

#endif
