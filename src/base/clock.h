/* The system's clock, for statistics. */
#ifndef CULLIS_BASE_CLOCK_H
#define CULLIS_BASE_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

int64_t cullis_clock_ns(void);

/* One that is not running costs nothing, and reads 0. */
typedef struct stopwatch {
    int64_t last;
    bool running;
} stopwatch;

/* Milliseconds since the last lap. */
static inline float lap(stopwatch *watch)
{
    if (!watch->running)
        return 0;
    const int64_t before = watch->last;
    watch->last = cullis_clock_ns();
    return watch->last > before ? (float)(watch->last - before) / 1e6f : 0; /* the clock can be set back */
}

static inline stopwatch start_stopwatch(bool running)
{
    stopwatch watch = {.running = running};
    lap(&watch);
    return watch;
}

#endif
