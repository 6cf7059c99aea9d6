/* The nearest K of N candidates, in order. */
#ifndef CULLIS_CORE_NEAREST_H
#define CULLIS_CORE_NEAREST_H

#include "cullis/batch.h"

/* How many 64-bit words of scratch `count` candidates need. */
size_t cullis_nearest_scratch(uint32_t count);

/* Writes the first `keep` ids. `keep` is at most the count, and the stride is not left at 0. */
void cullis_nearest(cullis_candidates candidates, uint32_t keep, uint64_t *scratch, uint32_t *ids);

#endif
