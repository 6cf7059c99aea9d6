#include "base/float_mode.h"

#if defined(__x86_64__) || defined(__i386__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || defined(_M_IX86)
#include <xmmintrin.h>

enum { SSE_DEFAULT = 0x1f80, SSE_FLAGS = 0x3f };

/* Some C libraries compute or round by the x87's mode, and 32-bit functions return floats through it. */
#ifdef __GNUC__
enum { X87_MASKS = 0x003f, X87_TRAPS_AND_ROUNDING = 0x0c3f };

static uint16_t x87_control(void)
{
    uint16_t control;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    return control;
}

static uint32_t x87_oddities(void)
{
    return (x87_control() ^ X87_MASKS) & X87_TRAPS_AND_ROUNDING;
}

static void toggle_x87(uint32_t bits)
{
    if (!bits)
        return;
    const uint16_t control = (uint16_t)(x87_control() ^ bits);
    uint16_t flags;
    __asm__ volatile("fnstsw %0" : "=m"(flags));
    if (flags & ~control & X87_MASKS) /* here a flag that is set traps once it is unmasked */
        __asm__ volatile("fnclex");
    __asm__ volatile("fldcw %0" : : "m"(control) : "memory");
}
#else
#define x87_oddities() 0u
#define toggle_x87(bits) ((void)(bits))
#endif

float_mode cullis_enter_default_mode(void)
{
    const uint32_t sse = (_mm_getcsr() ^ SSE_DEFAULT) & ~(uint32_t)SSE_FLAGS, x87 = x87_oddities();
    const float_mode mode = (float_mode)x87 << 32 | sse;
    if (mode)
        cullis_restore_mode(mode); /* a mode is the bits that differ from the default, so this goes both ways */
    return mode;
}

void cullis_restore_mode(float_mode mode)
{
    _mm_setcsr(_mm_getcsr() ^ (uint32_t)mode);
    toggle_x87((uint32_t)(mode >> 32));
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#ifdef _MSC_VER
#include <intrin.h>
enum { FPCR = 0x5a20 };
#define read_fpcr(value) ((value) = (float_mode)_ReadStatusReg(FPCR))
#define write_fpcr(value) _WriteStatusReg(FPCR, (__int64)(value))
#else
#define read_fpcr(value) __asm__ volatile("mrs %0, fpcr" : "=r"(value))
#define write_fpcr(value) __asm__ volatile("msr fpcr, %0" : : "r"(value) : "memory")
#endif

float_mode cullis_enter_default_mode(void)
{
    float_mode mode;
    read_fpcr(mode);
    if (mode)
        write_fpcr((float_mode)0);
    return mode;
}

void cullis_restore_mode(float_mode mode)
{
    write_fpcr(mode);
}

#else
/* WebAssembly has no other mode. On any other processor the host must keep to the default. */
float_mode cullis_enter_default_mode(void)
{
    return 0;
}

void cullis_restore_mode(float_mode mode)
{
    (void)mode;
}
#endif

typedef struct own_job {
    cullis_job *job;
    void *context;
} own_job;

static void run_job(void *context, uint32_t index)
{
    IN_DEFAULT_MODE_VOID(run_job(context, index));
    const own_job *own = context;
    own->job(own->context, index);
}

void cullis_run_jobs(const job_runner *runner, cullis_job *job, void *context, uint32_t count)
{
    cullis_restore_mode(runner->callers_mode);
    runner->host.run(runner->host.user, run_job, &(own_job){job, context}, count);
    cullis_enter_default_mode();
}
