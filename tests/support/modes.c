#include "support/modes.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#include <xmmintrin.h>

static uint16_t x87_control(void)
{
    uint16_t control;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    return control;
}

void set_mode(uint32_t choices)
{
    const uint32_t masks = (choices & USUAL_TRAPS ? 0 : 0x0du) | (choices & OTHER_TRAPS ? 0 : 0x32u);
    const uint32_t rounding = choices & ROUNDED_UP ? 2 : 0;
    const uint16_t control = (uint16_t)((x87_control() & ~0x0c3fu) | masks | rounding << 10);
    __asm__ volatile("fnclex\n\tfldcw %0" : : "m"(control));
    _mm_setcsr(masks << 7 | rounding << 13 | (choices & FLUSHED ? 0x8040 : 0));
}

uint64_t mode_bits(void)
{
    return (uint64_t)x87_control() << 32 | (_mm_getcsr() & ~0x3fu);
}

#elif defined(__GNUC__) && defined(__aarch64__)
void set_mode(uint32_t choices)
{
    const uint64_t bits = (choices & USUAL_TRAPS ? 0x0700u : 0) | (choices & OTHER_TRAPS ? 0x9800u : 0) |
                          (choices & FLUSHED ? 1u << 24 : 0) | (choices & ROUNDED_UP ? 1u << 22 : 0);
    __asm__ volatile("msr fpcr, %0" : : "r"(bits));
}

uint64_t mode_bits(void)
{
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}

#else
void set_mode(uint32_t choices)
{
    (void)choices;
}

uint64_t mode_bits(void)
{
    return 0;
}
#endif
