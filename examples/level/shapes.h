/* Simple solids, from which meshes are put together. */
#ifndef EXAMPLES_SHAPES_H
#define EXAMPLES_SHAPES_H

#include "level/level.h"

typedef enum shape_kind {
    SHAPE_NONE,
    SHAPE_BOX,
    SHAPE_COLUMN, /* upright, with six sides */
    SHAPE_WHEEL,  /* about z, with eight sides */
    SHAPE_BALL,   /* with twenty faces */
    SHAPE_SHEET   /* one face, from the bottom at the front (+z) to the top at the back */
} shape_kind;

typedef struct shape {
    shape_kind kind;
    float foot[3]; /* the middle of its underside */
    float size[3];
    uint32_t colour; /* 0xRRGGBB */
    level_surface surface;
    float taper[2]; /* the share of its size in x and in z that it has lost at the top */
} shape;

/* Adds it to the mesh that was started last. */
void shape_add(level *world, const shape *solid);

typedef struct mesh_recipe {
    level_alpha alpha;
    bool two_sided;
    shape shapes[12];
} mesh_recipe;

/* Adds a mesh for each, in order. */
void shapes_add_meshes(level *world, const mesh_recipe *recipes, size_t count);

#endif
