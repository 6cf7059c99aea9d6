/* A word that hands something from one thread to another. MSVC has no dependable <stdatomic.h>. */
#ifndef CULLIS_BASE_ATOMIC_H
#define CULLIS_BASE_ATOMIC_H

#ifdef _MSC_VER
#include <intrin.h>
#endif

typedef struct shared_word {
    long value;
} shared_word;

static inline long load_acquire(const shared_word *word)
{
#ifdef _MSC_VER
    return _InterlockedOr((volatile long *)&word->value, 0);
#else
    return __atomic_load_n(&word->value, __ATOMIC_ACQUIRE);
#endif
}

static inline void store_release(shared_word *word, long value)
{
#ifdef _MSC_VER
    _InterlockedExchange(&word->value, value);
#else
    __atomic_store_n(&word->value, value, __ATOMIC_RELEASE);
#endif
}

#endif
