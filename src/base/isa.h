/* Kernels are compiled once per instruction set. The build says which, by one of the CULLIS_HAS_ macros. */
#ifndef CULLIS_BASE_ISA_H
#define CULLIS_BASE_ISA_H

#include "cullis/base.h"

/* Replaces CULLIS_ISA_AUTO with the fastest there is, and refuses one that is not available. */
cullis_result cullis_resolve_isa(cullis_isa *isa, const cullis_hooks *hooks);

#if defined(CULLIS_HAS_X86)
#define FOR_EACH_ISA(X, arg) X(SCALAR, scalar, arg) X(SSE4_1, sse4_1, arg) X(AVX2, avx2, arg) X(AVX512, avx512, arg)
#elif defined(CULLIS_HAS_NEON)
#define FOR_EACH_ISA(X, arg) X(SCALAR, scalar, arg) X(NEON, neon, arg)
#elif defined(CULLIS_HAS_SIMD128)
#define FOR_EACH_ISA(X, arg) X(SIMD128, simd128, arg)
#else
#define FOR_EACH_ISA(X, arg) X(SCALAR, scalar, arg)
#endif

#define DECLARE_KERNEL_TABLE(ISA, suffix, type) extern const type cullis_##type##_##suffix;
#define LIST_KERNEL_TABLE(ISA, suffix, type) [CULLIS_ISA_##ISA] = &cullis_##type##_##suffix,

/* Declares each instruction set's table of `type`, and `type`_for(isa) to pick one that is available. */
#define KERNEL_TABLES(type)                                                                                            \
    FOR_EACH_ISA(DECLARE_KERNEL_TABLE, type)                                                                           \
    static inline const type *type##_for(cullis_isa isa)                                                               \
    {                                                                                                                  \
        const type *const tables[] = {FOR_EACH_ISA(LIST_KERNEL_TABLE, type)};                                          \
        return tables[isa];                                                                                            \
    }

#endif
