/* The library computes in IEEE's default mode: rounding to nearest, with denormals and without traps. Its error bounds
 * count on that, and kernels divide by zero in lanes whose results they ignore. So every public function that does
 * arithmetic starts with one of the macros here; tests/view/entry_points.cmake checks that. */
#ifndef CULLIS_BASE_FLOAT_MODE_H
#define CULLIS_BASE_FLOAT_MODE_H

#include "cullis/base.h"

/* What it takes to restore a thread's mode. 0 is the default mode. */
typedef uint64_t float_mode;

/* Returns the mode that the thread had. Writes to no register if that is the default. */
float_mode cullis_enter_default_mode(void);

void cullis_restore_mode(float_mode mode);

/* `call` is the function's own, with its own arguments. In any other mode than the default, this makes it again in the
 * default mode and returns. The result is volatile so that it cannot be worked out after the mode is restored. */
#define IN_DEFAULT_MODE(type, call) AGAIN_IN_DEFAULT_MODE(volatile type result = (call), return result)
#define IN_DEFAULT_MODE_VOID(call) AGAIN_IN_DEFAULT_MODE(call, return )

/* For a function that returns a cullis_result and may start jobs. */
#define IN_DEFAULT_MODE_WITH_JOBS(runner, call)                                                                        \
    AGAIN_IN_DEFAULT_MODE((runner)->callers_mode = callers_mode; volatile cullis_result result = (call);               \
                          (runner)->callers_mode = 0, return result)

#ifdef __clang_analyzer__ /* it would spend its depth on the recursion, and lose track of argument checks */
#define AGAIN_IN_DEFAULT_MODE(work, finish) ((void)0)
#else
#define AGAIN_IN_DEFAULT_MODE(work, finish)                                                                            \
    do {                                                                                                               \
        const float_mode callers_mode = cullis_enter_default_mode();                                                   \
        if (callers_mode) {                                                                                            \
            work;                                                                                                      \
            cullis_restore_mode(callers_mode);                                                                         \
            finish;                                                                                                    \
        }                                                                                                              \
    } while (0)
#endif

typedef struct job_runner {
    cullis_jobs host;
    float_mode callers_mode;
} job_runner;

/* The host's hook gets the caller's mode, since it may run other work while it waits. Each job gets the default. */
void cullis_run_jobs(const job_runner *runner, cullis_job *job, void *context, uint32_t count);

#endif
