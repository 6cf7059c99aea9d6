/* The C library's clock, for statistics. */
#ifndef CULLIS_BASE_CLOCK_H
#define CULLIS_BASE_CLOCK_H

#include <stdbool.h>
#include <time.h>

/* One that is not running costs nothing, and reads 0. */
typedef struct stopwatch {
    struct timespec last;
    bool running;
} stopwatch;

/* Milliseconds since the last lap. */
static inline float lap(stopwatch *watch)
{
    const struct timespec before = watch->last;
    if (!watch->running || !timespec_get(&watch->last, TIME_UTC))
        return 0;
    double ms =
        difftime(watch->last.tv_sec, before.tv_sec) * 1e3 + (double)(watch->last.tv_nsec - before.tv_nsec) / 1e6;
    return ms > 0 ? (float)ms : 0; /* the clock can be set back */
}

static inline stopwatch start_stopwatch(bool running)
{
    stopwatch watch = {.running = running};
    lap(&watch);
    return watch;
}

#endif
