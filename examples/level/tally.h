/* Counts what a frame really drew, whatever the graphics API. Only the GPU knows that of a conditional span or of a
 * list that it made. */
#ifndef EXAMPLES_LEVEL_TALLY_H
#define EXAMPLES_LEVEL_TALLY_H

#include <cullis/frame.h>

#include "level/level_scene.h"

enum { TALLY_SPANS = 4096 }; /* the most that are asked about at once */

typedef struct tally_source {
    const level *world;
    const level_scene *placed;

    /* Both wait for the GPU. A mark is 0 if the span's condition fails. */
    cullis_result (*mark)(void *self, const cullis_frame *frame, cullis_spans spans, uint32_t marks[TALLY_SPANS]);
    void (*read)(void *self, cullis_handle buffer, size_t offset, size_t size, void *to);
    void *self;
} tally_source;

/* For a frame that has been resolved. `ids` needs room for each of the level's objects, and gets the scene's indices.
 */
cullis_result tally_frame(const tally_source *source, const cullis_frame *frame, uint32_t *ids, uint32_t *count,
                          uint64_t *triangles);

#endif
