#include "support/meshes.h"

#include "support/trials.h"
#include "support/vectors.h"

cullis_triangles box_triangles(const cullis_box *box, float corners[8][3])
{
    static const uint32_t indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] = corner >> axis & 1 ? box->max[axis] : box->min[axis];
    return (cullis_triangles){.positions = corners, .vertex_count = 8, .indices = indices, .triangle_count = 12};
}

cullis_triangles mesh_triangles(const test_mesh *mesh)
{
    return (cullis_triangles){.positions = mesh->positions,
                              .vertex_count = mesh->vertex_count,
                              .indices = mesh->indices,
                              .triangle_count = mesh->triangle_count};
}

cullis_box mesh_bounds(const test_mesh *mesh)
{
    cullis_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            float at = mesh->positions[mesh->indices[i / 3][i % 3]][axis];
            box.min[axis] = fminf(box.min[axis], at);
            box.max[axis] = fmaxf(box.max[axis], at);
        }
    return box;
}

void clear_mesh(test_mesh *mesh)
{
    mesh->vertex_count = mesh->triangle_count = 0;
    mesh->two_sided = false;
}

static float *new_vertex(test_mesh *mesh)
{
    assert_true(mesh->vertex_count < MOST_VERTICES);
    return mesh->positions[mesh->vertex_count++];
}

static void new_triangle(test_mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    assert_true(mesh->triangle_count < MOST_TRIANGLES);
    memcpy(mesh->indices[mesh->triangle_count++], (const uint32_t[]){a, b, c}, sizeof *mesh->indices);
}

void append_triangles(test_mesh *mesh, cullis_triangles triangles)
{
    const uint32_t *index = triangles.indices, first = mesh->vertex_count;
    for (uint32_t i = 0; i < triangles.vertex_count; i++)
        memcpy(new_vertex(mesh), (const float *)triangles.positions + 3 * i, sizeof *mesh->positions);
    for (uint32_t i = 0; i < triangles.triangle_count; i++, index += 3)
        new_triangle(mesh, first + index[0], first + index[1], first + index[2]);
}

void append_box(test_mesh *mesh, cullis_box box)
{
    float corners[8][3];
    append_triangles(mesh, box_triangles(&box, corners));
}

void append_wall(test_mesh *mesh, float left, float right, float bottom, float top, float z, uint32_t cells_a_side)
{
    for (uint32_t row = 0; row <= cells_a_side; row++)
        for (uint32_t column = 0; column <= cells_a_side; column++) {
            uint32_t here = mesh->vertex_count, below = here - cells_a_side - 1;
            float *position = new_vertex(mesh);
            position[0] = (float)(left + ((double)right - left) * column / cells_a_side);
            position[1] = (float)(bottom + ((double)top - bottom) * row / cells_a_side);
            position[2] = z;
            if (row && column) {
                new_triangle(mesh, below - 1, below, here);
                new_triangle(mesh, below - 1, here, here - 1);
            }
        }
}

static void shake(uint32_t *dice, test_mesh *mesh, double reach)
{
    for (uint32_t i = 0; i < 3 * mesh->vertex_count; i++)
        mesh->positions[i / 3][i % 3] += (float)random_real(dice, -reach, reach);
}

/* Few vertices, so that many triangles share an edge, repeat each other or have no area. */
static void append_tangle(uint32_t *dice, test_mesh *mesh)
{
    for (uint32_t count = 3 + random_below(dice, 8); count--;)
        for (float *at = new_vertex(mesh), *end = at + 3; at < end; at++)
            *at = (float)random_below(dice, 5) / 2 - 1;
    for (uint32_t count = 1 + random_below(dice, 24); count--;) {
        uint32_t a = random_below(dice, mesh->vertex_count), b = random_below(dice, mesh->vertex_count);
        new_triangle(mesh, a, b, random_below(dice, mesh->vertex_count));
    }
}

/* Leaves holes, turns faces over and parts the halves of quads. */
static void damage(uint32_t *dice, test_mesh *mesh)
{
    for (uint32_t count = 1 + mesh->triangle_count / 8; count--;) {
        uint32_t *own = mesh->indices[random_below(dice, mesh->triangle_count)];
        uint32_t *other = mesh->indices[random_below(dice, mesh->triangle_count)];
        const uint32_t old[3] = {own[0], own[1], own[2]}, turn = random_below(dice, 2);
        memmove(own, other, sizeof old);
        for (uint32_t i = 0; i < 3; i++)
            other[i] = old[turn ? 2 - i : (i + 1) % 3];
        if (one_in(dice, 3))
            own[0] = own[1];
    }
}

void random_mesh(uint32_t *dice, test_mesh *mesh)
{
    clear_mesh(mesh);
    uint32_t kind = random_below(dice, 5), cells = 1 + random_below(dice, one_in(dice, 4) ? 32 : 4);
    if (kind == 0)
        append_tangle(dice, mesh);
    else if (kind <= 2)
        append_wall(mesh, -1, 1, -1, 1, 0, cells);
    else
        for (uint32_t count = kind == 3 ? 1 : cells; count--;)
            append_box(mesh, random_box(dice));
    if (one_in(dice, 2))
        shake(dice, mesh, random_scale(dice, -8, 1) / cells);
    if (one_in(dice, 4))
        damage(dice, mesh);
    float offset = one_in(dice, 6) ? (float)random_scale(dice, 0, 14) : 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i][0] += offset;
    mesh->two_sided = one_in(dice, 3);
}

typedef enum triangle_kind { SMALL, LARGE, HUGE_SIZED, SLIVER, DEEP, ON_SAMPLES, TRIANGLE_KINDS } triangle_kind;

/* As x, y and distance. */
static void random_corners(uint32_t *dice, const camera_plan *plan, double corners[3][3])
{
    const double size[2] = {plan->width, plan->height};
    triangle_kind kind = (triangle_kind)random_below(dice, TRIANGLE_KINDS);
    double middle[3], distance = random_distance(dice, plan, 0, 0.9), slant = random_scale(dice, -12, 0);
    double reach = random_scale(dice, kind == SMALL ? -7 : -1, kind == SMALL ? -1 : kind == HUGE_SIZED ? 20 : 2);
    random_vector(dice, 1, middle);
    for (int i = 0; i < 3; i++) {
        random_vector(dice, reach, corners[i]);
        for (int axis = 0; axis < 2; axis++) {
            corners[i][axis] += middle[axis];
            if (kind == ON_SAMPLES)
                corners[i][axis] = floor(corners[i][axis] * size[axis]) / size[axis];
        }
        corners[i][2] = distance * (1 + slant * corners[i][2] / reach);
        if (kind == DEEP || (kind != SMALL && one_in(dice, 8)))
            corners[i][2] = random_distance(dice, plan, -0.5, 1.2);
    }
    if (kind != SLIVER)
        return;
    double along = random_real(dice, 0, 1), width = one_in(dice, 4) ? 0 : random_scale(dice, -14, 1);
    for (int axis = 0; axis < 2; axis++)
        corners[2][axis] = corners[0][axis] + along * (corners[1][axis] - corners[0][axis]) + width / size[axis];
}

void random_triangles(uint32_t *dice, const camera_plan *plan, uint32_t count, test_mesh *mesh)
{
    clear_mesh(mesh);
    while (mesh->triangle_count < count) {
        double corners[3][3];
        random_corners(dice, plan, corners);
        uint32_t first = mesh->vertex_count;
        for (int i = 0; i < 3; i++)
            camera_point(plan, corners[i][0], corners[i][1], corners[i][2], new_vertex(mesh));
        /* Sharing an edge with the last makes a quad: convex, concave or folded over. */
        if (first && one_in(dice, 3)) {
            const uint32_t *last = mesh->indices[mesh->triangle_count - 1];
            new_triangle(mesh, last[0], last[2], first);
        } else {
            new_triangle(mesh, first, first + 1, first + 2);
        }
    }
    mesh->two_sided = one_in(dice, 2);
}

cullis_box random_box(uint32_t *dice)
{
    cullis_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = (float)random_real(dice, -1, 0);
        box.max[axis] = one_in(dice, 8) ? box.min[axis] : (float)random_real(dice, 0, 1);
    }
    return box;
}

matrix random_placement(uint32_t *dice, const camera_plan *plan, const cullis_box *box, double distance, double size)
{
    double forward[3] = {0, 0, -1}, up[3] = {0, 1, 0}, axes[3][3], at[3], middle[3];
    if (one_in(dice, 3)) {
        memcpy(forward, plan->forward, sizeof forward);
        memcpy(up, plan->up, sizeof up);
    } else if (!one_in(dice, 4)) {
        random_vector(dice, 1, forward);
        random_vector(dice, 1, up);
    }
    make_axes(forward, up, axes);
    matrix out = {{[15] = 1}};
    bool even = one_in(dice, 2);
    double shear = one_in(dice, 8) ? random_real(dice, -2, 2) : 0;
    for (int column = 0; column < 3; column++) {
        double scale = size * picture_reach(plan, distance) * (even ? 1 : random_scale(dice, -3, 2));
        if ((column == 2) != one_in(dice, 8))
            scale = -scale;
        for (int row = 0; row < 3; row++)
            out.m[4 * column + row] = (float)(scale * (axes[column][row] + (column == 1 ? shear * axes[0][row] : 0)));
        middle[column] = ((double)box->min[column] + box->max[column]) / 2;
    }
    float place[3];
    random_vector(dice, 1.2, at);
    camera_point(plan, at[0], at[1], distance, place);
    for (int row = 0; row < 3; row++)
        out.m[12 + row] = (float)(place[row] - transformed(out.m, row, middle));
    return out;
}
