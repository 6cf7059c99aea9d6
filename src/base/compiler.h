/* Hints that compilers spell differently. None changes what the code means. */
#ifndef CULLIS_BASE_COMPILER_H
#define CULLIS_BASE_COMPILER_H

#ifdef _MSC_VER
#define NEVER_INLINE static __declspec(noinline)
#define PREFETCH(address) ((void)(address))
#define KEEP_IN_MEMORY(array) ((void)(array))
#else
#define NEVER_INLINE static __attribute__((noinline))
#define PREFETCH __builtin_prefetch
/* Loading lanes back from memory is quicker than extracting them, which is what GCC would do. */
#define KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))
#endif

/* Forcing these on the plain C kernels would take minutes to compile under a sanitizer. */
#if defined(CULLIS_WIDE_SCALAR)
#define ALWAYS_INLINE static inline
#define UNROLLED
#elif defined(_MSC_VER)
#define ALWAYS_INLINE static __forceinline
#define UNROLLED
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#endif

/* A loop that is written out in full, so that arrays indexed by it can live in registers. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define REPEAT(index, count) UNROLLED for (int index = 0; index < (count); index++)

#endif
