/* Meshes and transforms for the culling tests: plain ones, and random ones that are as awkward as can be. */
#ifndef CULLIS_TESTS_MESHES_H
#define CULLIS_TESTS_MESHES_H

#include "support/cameras.h"

enum { MOST_TRIANGLES = 2048, MOST_VERTICES = 1280 };

/* Empty when zeroed. */
typedef struct test_mesh {
    float positions[MOST_VERTICES][3];
    uint32_t indices[MOST_TRIANGLES][3];
    uint32_t vertex_count, triangle_count;
    bool two_sided;
} test_mesh;

typedef struct matrix {
    float m[16];
} matrix;

/* The 12 triangles of a box, facing out. They borrow `corners`. */
cullis_triangles box_triangles(const cullis_box *box, float corners[8][3]);

cullis_triangles mesh_triangles(const test_mesh *mesh);

cullis_box mesh_bounds(const test_mesh *mesh);

void clear_mesh(test_mesh *mesh);

void append_triangles(test_mesh *mesh, cullis_triangles triangles);

void append_box(test_mesh *mesh, cullis_box box);

/* A rectangle at `z` that faces +z, cut into cells. */
void append_wall(test_mesh *mesh, float left, float right, float bottom, float top, float z, uint32_t cells_a_side);

/* About two units across: closed, open, folded, non-manifold or degenerate. */
void random_mesh(uint32_t *dice, test_mesh *mesh);

/* Triangles in the camera's world: small, huge, thin, cut by the near plane, far off screen, or with their edges
 * through samples. */
void random_triangles(uint32_t *dice, const camera_plan *plan, uint32_t count, test_mesh *mesh);

/* About two units across; some are flat, or a point. */
cullis_box random_box(uint32_t *dice);

/* Puts `box` somewhere about the picture at `distance`, turned, stretched and perhaps mirrored. `size` is 1 for about
 * the whole picture. */
matrix random_placement(uint32_t *dice, const camera_plan *plan, const cullis_box *box, double distance, double size);

static inline matrix translation(float x, float y, float z)
{
    return (matrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}};
}

#endif
