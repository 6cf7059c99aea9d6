#include "replay/follow.h"

#include <stdio.h>

/* Distances, pixels and ages change with every step of the camera, and so do not count. */
static bool same_fate(const cullis_explanation *a, const cullis_explanation *b)
{
    return a->reason == b->reason && a->state == b->state && a->drawn == b->drawn && a->drawn_then == b->drawn_then &&
           a->evidence == b->evidence && a->lod == b->lod && a->cell.index == b->cell.index &&
           a->cell.generation == b->cell.generation;
}

cullis_result follow(follower *self, const level_scene *placed, const cullis_frame *frame, uint32_t index)
{
    const bool loaded = level_scene_holds(placed, self->object);
    cullis_explanation now = {0};
    cullis_result result = loaded ? cullis_frame_explain(frame, placed->ids[self->object].index, &now) : CULLIS_OK;
    if (result != CULLIS_OK || (self->started && loaded == self->was_loaded && same_fate(&now, &self->last)))
        return result;
    *self = (follower){.object = self->object, .started = true, .was_loaded = loaded, .last = now};
    if (!loaded) {
        fprintf(stderr, "frame %u: object %u is not loaded\n", index, self->object);
        return CULLIS_OK;
    }
    /* The same numbers as in --out. */
    now.frame = index;
    now.object = self->object;
    char text[CULLIS_EXPLANATION_SIZE];
    cullis_explanation_text(&now, text, sizeof text);
    fprintf(stderr, "%s\n", text);
    return CULLIS_OK;
}
