/* Sixteen blocks a side, as bit masks, and what a cull needs to know of them. A chunk is one or more sections. */
#ifndef CULLIS_SCENE_SECTION_H
#define CULLIS_SCENE_SECTION_H

#include "base/bits.h"

/* Face 2 * axis is the low one. */
enum { SECTION_SIDE = 16, FACE_COUNT = 6, ALL_FACES = 63, MOST_WALLS = 128 };

/* A bit for each x, by y and then z. */
typedef struct block_mask {
    uint16_t rows[SECTION_SIDE][SECTION_SIDE];
} block_mask;

/* The blocks at one coordinate. A row runs along `across_axis`, and rows follow each other along `upward_axis`. */
typedef struct block_layer {
    uint16_t rows[SECTION_SIDE];
} block_layer;

static inline int across_axis(int axis)
{
    return axis ? 0 : 2;
}

static inline int upward_axis(int axis)
{
    return axis == 1 ? 2 : 1;
}

/* From `min` up to but not including `max`. */
typedef struct block_box {
    uint8_t min[3], max[3];
} block_box;

/* A rectangle that no ray reaches without meeting a solid block. */
typedef struct block_wall {
    unsigned axis : 2, level : 5;
    unsigned seen_from : 2; /* bit 0 for the low side, bit 1 for the high side */
    unsigned left : 4, width : 5, bottom : 4, height : 5;
    unsigned rank : 4; /* it is worth as much as a whole face of a section, halved so many times */
} block_wall;

block_layer cullis_face_layer(const block_mask *mask, int face);

/* Six bits for each face: the faces that it is joined to by blocks that are not `solid`. */
uint64_t cullis_join_faces(const block_mask *solid);

/* Around the `filled` blocks that have a neighbour that is not `solid`. `beyond` gives what is solid past each face. */
block_box cullis_exposed_box(const block_mask *filled, const block_mask *solid, const block_layer beyond[FACE_COUNT]);

/* In order of rank. Returns how many there are. */
uint32_t cullis_find_walls(const block_mask *solid, block_wall walls[MOST_WALLS]);

#endif
