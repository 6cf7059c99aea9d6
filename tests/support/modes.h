/* The floating-point modes that a host may call in. */
#ifndef CULLIS_TESTS_MODES_H
#define CULLIS_TESTS_MODES_H

#include <stdint.h>

typedef enum mode_choice {
    USUAL_TRAPS = 1, /* invalid, division by zero and overflow */
    OTHER_TRAPS = 2, /* inexact among them, so that nearly any arithmetic traps */
    FLUSHED = 4,     /* denormal operands and results are zero */
    ROUNDED_UP = 8
} mode_choice;

/* Leaves out what the processor lacks. 0 is the default mode. */
void set_mode(uint32_t choices);

/* The bits of the control registers, without the status flags. */
uint64_t mode_bits(void);

#endif
