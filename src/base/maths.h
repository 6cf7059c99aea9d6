/* Scalar maths. Set-up is done in doubles; only kernels work in floats. */
#ifndef CULLIS_BASE_MATHS_H
#define CULLIS_BASE_MATHS_H

#include <float.h>
#include <math.h>

#include "base/compiler.h"
#include "base/host.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Coordinates up to this size can be squared in floats. Anything beyond it is treated as not finite. */
#define WORLD_LIMIT 1e18

typedef struct vec3 {
    double v[3];
} vec3;

/* A call to one of these would be longer than its body, which a build for size does not see. */
ALWAYS_INLINE vec3 load3(const float v[3])
{
    return (vec3){{v[0], v[1], v[2]}};
}

ALWAYS_INLINE vec3 add3(vec3 a, vec3 b)
{
    return (vec3){{a.v[0] + b.v[0], a.v[1] + b.v[1], a.v[2] + b.v[2]}};
}

ALWAYS_INLINE vec3 sub3(vec3 a, vec3 b)
{
    return (vec3){{a.v[0] - b.v[0], a.v[1] - b.v[1], a.v[2] - b.v[2]}};
}

ALWAYS_INLINE vec3 scale3(vec3 a, double factor)
{
    return (vec3){{a.v[0] * factor, a.v[1] * factor, a.v[2] * factor}};
}

ALWAYS_INLINE double dot3(vec3 a, vec3 b)
{
    return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2];
}

ALWAYS_INLINE vec3 cross3(vec3 a, vec3 b)
{
    return (vec3){
        {a.v[1] * b.v[2] - a.v[2] * b.v[1], a.v[2] * b.v[0] - a.v[0] * b.v[2], a.v[0] * b.v[1] - a.v[1] * b.v[0]}};
}

ALWAYS_INLINE double length3(vec3 a)
{
    return sqrt(dot3(a, a));
}

/* The columns of the inverse of a matrix given by rows. Returns its determinant; if that is 0, so are the columns. */
static inline double invert3(const vec3 rows[3], vec3 columns[3])
{
    double determinant = dot3(rows[0], cross3(rows[1], rows[2])), scale = determinant != 0 ? 1 / determinant : 0;
    for (int i = 0; i < 3; i++)
        columns[i] = scale3(cross3(rows[(i + 1) % 3], rows[(i + 2) % 3]), scale);
    return determinant;
}

/* Where the three axes go, then where the origin goes. */
typedef struct affine {
    float columns[4][3];
} affine;

/* Null gives the identity. */
static inline affine affine_from_matrix(const float *matrix)
{
    affine result = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
    for (int column = 0; matrix && column < 4; column++)
        for (int row = 0; row < 3; row++)
            result.columns[column][row] = matrix[4 * column + row];
    return result;
}

/* Lets through the rounding that inverting a matrix leaves in its last row. That row is then dropped, so it may hold
 * anything else only if another row is not finite, which counts as visible. */
static inline bool matrix_is_affine(const float *matrix)
{
    if (!matrix || fabsf(matrix[3]) + fabsf(matrix[7]) + fabsf(matrix[11]) + fabsf(matrix[15] - 1) <= 1e-6f)
        return true;
    for (int i = 0; i < 16; i++)
        if (i % 4 != 3 && !isfinite(matrix[i]))
            return true;
    return false;
}

static inline cullis_result check_affine(const float *transform, const cullis_hooks *hooks)
{
    if (!matrix_is_affine(transform))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "transform is not affine: is it transposed?");
    return CULLIS_OK;
}

static inline vec3 affine_apply(const affine *transform, vec3 point)
{
    const float(*c)[3] = transform->columns;
    return add3(add3(scale3(load3(c[0]), point.v[0]), scale3(load3(c[1]), point.v[1])),
                add3(scale3(load3(c[2]), point.v[2]), load3(c[3])));
}

static inline double affine_determinant(const affine *transform)
{
    return dot3(cross3(load3(transform->columns[0]), load3(transform->columns[1])), load3(transform->columns[2]));
}

/* About how much it grows areas. It may overflow or vanish for scales beyond 1e9 either way. */
static inline float affine_area_scale(const affine *transform)
{
    float squares[3];
    for (int i = 0; i < 3; i++) {
        const float *column = transform->columns[i];
        squares[i] = column[0] * column[0] + column[1] * column[1] + column[2] * column[2];
    }
    return sqrtf((squares[0] * squares[1] + squares[1] * squares[2] + squares[2] * squares[0]) * (1.0f / 3));
}

/* The half size, along the axes, of a transformed box of that half size. */
static inline vec3 affine_reach(const affine *transform, vec3 half)
{
    vec3 reach = {{0}};
    for (int axis = 0; axis < 3; axis++)
        for (int column = 0; column < 3; column++)
            reach.v[axis] += fabs((double)transform->columns[column][axis]) * half.v[column];
    return reach;
}

/* The bits of `corner` say which of the axes are added, and not taken off. */
static inline vec3 box_corner(vec3 centre, const vec3 axes[3], int corner)
{
    for (int axis = 0; axis < 3; axis++)
        centre = add3(centre, scale3(axes[axis], corner >> axis & 1 ? 1 : -1));
    return centre;
}

static inline cullis_box empty_box(void)
{
    return (cullis_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static inline void box_include(cullis_box *box, const float min[3], const float max[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = MIN(box->min[axis], min[axis]);
        box->max[axis] = MAX(box->max[axis], max[axis]);
    }
}

static inline bool box_is_inverted(const cullis_box *box)
{
    return box->min[0] > box->max[0] || box->min[1] > box->max[1] || box->min[2] > box->max[2];
}

/* Finite, and not inside out. */
static inline bool box_is_sound(const cullis_box *box)
{
    return length3(load3(box->min)) + length3(load3(box->max)) <= WORLD_LIMIT && !box_is_inverted(box);
}

/* In floats, and no smaller than it would be in doubles. */
static inline cullis_box box_around(vec3 centre, vec3 half)
{
    cullis_box box;
    for (int axis = 0; axis < 3; axis++) {
        double reach = half.v[axis] + (fabs(centre.v[axis]) + half.v[axis]) * FLT_EPSILON;
        box.min[axis] = (float)(centre.v[axis] - reach);
        box.max[axis] = (float)(centre.v[axis] + reach);
    }
    return box;
}

static inline vec3 box_centre(const cullis_box *box)
{
    return scale3(add3(load3(box->min), load3(box->max)), 0.5);
}

static inline vec3 box_half_size(const cullis_box *box)
{
    return scale3(sub3(load3(box->max), load3(box->min)), 0.5);
}

/* Half the surface area. */
static inline float box_area(const cullis_box *box)
{
    float x = box->max[0] - box->min[0], y = box->max[1] - box->min[1], z = box->max[2] - box->min[2];
    return x * y + y * z + z * x;
}

#endif
