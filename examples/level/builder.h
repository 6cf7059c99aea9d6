/* What the generated levels place their objects with. Metres, y up. */
#ifndef EXAMPLES_BUILDER_H
#define EXAMPLES_BUILDER_H

#include "common/memory.h"
#include "common/random.h"
#include "level/level.h"

#define UNTINTED 0xffffff

typedef struct builder {
    level *world;
    dice random;
} builder;

/* A place and a heading. Turns are whole quarters, so that neighbours meet exactly. */
typedef struct spot {
    float x, y, z;
    int turns;
} spot;

#define PICK(site, palette) (palette)[roll(&(site)->random, COUNT_OF(palette))]

static inline bool one_in(builder *site, uint32_t count)
{
    return roll(&site->random, count) == 0;
}

static inline spot turned(spot from, int turns)
{
    from.turns += turns;
    return from;
}

/* Moves along the spot's own axes. */
spot moved(spot from, float x, float y, float z);

/* These return the object's number. `angle` turns it further, in radians. */
uint32_t place(builder *site, uint32_t mesh, spot at, uint32_t tint);
uint32_t place_scaled(builder *site, uint32_t mesh, spot at, uint32_t tint, float angle, float width, float height);
/* At any angle, and a little larger or smaller. */
uint32_t scatter(builder *site, uint32_t mesh, spot at, uint32_t tint, float variation);

/* Places an object on a track that starts at `at` and runs along its x, unless `track` has a direction. */
void place_mover(builder *site, uint32_t mesh, spot at, uint32_t tint, level_mover track);

#endif
