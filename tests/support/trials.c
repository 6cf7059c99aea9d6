#include "support/trials.h"

#include <math.h>

/* An unoptimised build is many times slower. */
#ifdef NDEBUG
#define DEFAULT_LENGTH 1.0
#else
#define DEFAULT_LENGTH 0.15
#endif

enum { FEWEST_TO_TELL = 200 };

static uint32_t running_seed; /* seeds count from 1 */
static uint64_t digest = 0xcbf29ce484222325u;

static double setting(const char *name, double otherwise)
{
    const char *text = getenv(name);
    return text ? strtod(text, NULL) : otherwise;
}

static uint32_t chosen_seed(void)
{
    return (uint32_t)setting("CULLIS_TEST_SEED", 0);
}

static double length(void)
{
    return chosen_seed() ? 0 : setting("CULLIS_TEST_LENGTH", DEFAULT_LENGTH);
}

bool next_trial(uint32_t *dice, uint32_t count)
{
    if (!running_seed)
        running_seed = chosen_seed() ? chosen_seed() : (uint32_t)setting("CULLIS_TEST_FIRST_SEED", 1);
    else
        running_seed = running_seed < count * length() ? running_seed + 1 : 0;
    /* Neighbouring seeds would otherwise start alike. */
    uint32_t mixed = running_seed * 0x9e3779b1u;
    *dice = (mixed ^ mixed >> 15) * 0x85ebca6bu;
    return running_seed != 0;
}

void end_trials(void)
{
    if (running_seed)
        print_error("to repeat the failure, set CULLIS_TEST_SEED=%u\n", running_seed);
    running_seed = 0;
}

void assert_share(const char *what, uint32_t part, uint32_t whole, double share)
{
    print_message("%s: %u of %u\n", what, part, whole);
    if (length() >= 1)
        assert_true(whole >= FEWEST_TO_TELL && part >= share * whole);
}

double random_real(uint32_t *dice, double low, double high)
{
    return low + (high - low) * random_below(dice, 1u << 26) / (1u << 26);
}

double random_scale(uint32_t *dice, int low, int high)
{
    int exponent = low + (int)random_below(dice, (uint32_t)(high - low));
    return ldexp(random_real(dice, 1, 2), exponent);
}

void random_vector(uint32_t *dice, double reach, double vector[3])
{
    for (int axis = 0; axis < 3; axis++)
        vector[axis] = random_real(dice, -reach, reach);
}

void add_to_digest(const void *data, size_t size)
{
    for (const unsigned char *byte = data; size--; byte++)
        digest = (digest ^ *byte) * 0x100000001b3u;
}

int print_digest(void **state UNUSED)
{
    print_message("digest %016llx\n", (unsigned long long)digest);
    return 0;
}
