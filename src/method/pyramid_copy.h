/* Brings a pyramid's upper levels back to the CPU, to be looked at. It never waits, and one copy is under way at a
 * time. */
#ifndef CULLIS_METHOD_PYRAMID_COPY_H
#define CULLIS_METHOD_PYRAMID_COPY_H

#include "method/pyramid.h"

/* The values that each span 2^level pixels a side. */
typedef struct pyramid_level {
    lens camera;
    bool flipped;
    uint32_t level;
} pyramid_level;

/* Empty when zeroed. */
typedef struct pyramid_copy {
    gpu_storage storage;
    cullis_handle fence; /* of `asked`; 0 if nothing is under way */
    pyramid_level asked, arrived;
    ARRAY(char) bytes; /* of `arrived` */
} pyramid_copy;

cullis_result cullis_pyramid_copy_poll(pyramid_copy *copy, const cullis_pyramid *pyramid);

/* `pyramid` has just been built for that camera. Does nothing while a copy is under way. */
cullis_result cullis_pyramid_copy_ask(pyramid_copy *copy, const cullis_pyramid *pyramid, void *commands,
                                      const pyramid_level *wanted);

/* False unless the last to arrive is of the same size, and has that level. */
bool cullis_pyramid_copy_read(const pyramid_copy *copy, const pyramid_level *wanted, float *distances);

void cullis_pyramid_copy_release(pyramid_copy *copy, const cullis_pyramid *pyramid);

#endif
