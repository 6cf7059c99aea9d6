#include "base/isa.h"

#include "base/host.h"

#ifdef CULLIS_HAS_X86
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

enum { EAX, EBX, ECX, EDX };

static void identify(uint32_t leaf, uint32_t registers[4])
{
#ifdef _MSC_VER
    __cpuidex((int *)registers, (int)leaf, 0);
#else
    __cpuid_count(leaf, 0, registers[EAX], registers[EBX], registers[ECX], registers[EDX]);
#endif
}

/* The registers that the operating system saves on a task switch. */
static uint32_t saved_registers(void)
{
#ifdef _MSC_VER
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_all(uint32_t bits, uint32_t wanted)
{
    return (bits & wanted) == wanted;
}

static cullis_isa fastest_isa(void)
{
    const uint32_t sse4_1 = 1u << 19, popcnt_xsave_avx = 1u << 23 | 1u << 27 | 1u << 28;
    const uint32_t bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    const uint32_t avx512_f_dq_bw_vl = 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31;
    const uint32_t ymm_state = 0x06, zmm_state = 0xe6;
    uint32_t top[4], basic[4], extended[4];
    identify(0, top);
    identify(1, basic);
    if (!has_all(basic[ECX], sse4_1))
        return CULLIS_ISA_SCALAR;
    if (top[EAX] < 7 || !has_all(basic[ECX], popcnt_xsave_avx) || !has_all(saved_registers(), ymm_state))
        return CULLIS_ISA_SSE4_1;
    identify(7, extended);
    if (!has_all(extended[EBX], bmi_avx2_bmi2))
        return CULLIS_ISA_SSE4_1;
    if (!has_all(extended[EBX], avx512_f_dq_bw_vl) || !has_all(saved_registers(), zmm_state))
        return CULLIS_ISA_AVX2;
    return CULLIS_ISA_AVX512;
}
#else
static cullis_isa fastest_isa(void)
{
#if defined(CULLIS_HAS_NEON)
    return CULLIS_ISA_NEON;
#elif defined(CULLIS_HAS_SIMD128)
    return CULLIS_ISA_SIMD128; /* an engine without it would not have loaded the module */
#else
    return CULLIS_ISA_SCALAR;
#endif
}
#endif

bool cullis_isa_is_available(cullis_isa isa)
{
#define IS_BUILT(ISA, suffix, wanted) || (wanted) == CULLIS_ISA_##ISA
    return (isa == CULLIS_ISA_AUTO FOR_EACH_ISA(IS_BUILT, isa)) && isa <= fastest_isa();
}

const char *cullis_isa_name(cullis_isa isa)
{
    static const char *const names[] = {"auto", "scalar", "sse4.1", "avx2", "avx512", "neon", "simd128"};
    return (unsigned)isa <= CULLIS_ISA_SIMD128 ? names[isa] : NULL;
}

cullis_result cullis_resolve_isa(cullis_isa *isa, const cullis_hooks *hooks)
{
    if (*isa == CULLIS_ISA_AUTO)
        *isa = fastest_isa();
    else if (!cullis_isa_is_available(*isa))
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "isa is not available on this processor");
    return CULLIS_OK;
}
