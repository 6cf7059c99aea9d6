#include "base/clock.h"

#ifdef _WIN32
/* MinGW's default C library has no timespec_get. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int64_t cullis_clock_ns(void)
{
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (int64_t)((double)count.QuadPart * 1e9 / (double)frequency.QuadPart);
}
#else
#include <time.h>

int64_t cullis_clock_ns(void)
{
    struct timespec now;
    return timespec_get(&now, TIME_UTC) ? (int64_t)now.tv_sec * 1000000000 + now.tv_nsec : 0;
}
#endif
