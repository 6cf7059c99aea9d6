/* The little linear algebra that the tests need, kept apart from the library's so that they share no mistake. */
#ifndef CULLIS_TESTS_VECTORS_H
#define CULLIS_TESTS_VECTORS_H

#include <math.h>

static inline double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void cross(const double a[3], const double b[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

/* Three unit vectors at right angles: right, up and forward, in right-handed coordinates. */
static inline void make_axes(const double forward[3], const double up[3], double axes[3][3])
{
    cross(forward, up, axes[0]);
    cross(axes[0], forward, axes[1]);
    for (int i = 0; i < 3; i++)
        axes[2][i] = forward[i];
    for (int axis = 0; axis < 3; axis++) {
        double length = sqrt(dot(axes[axis], axes[axis]));
        for (int i = 0; i < 3; i++)
            axes[axis][i] /= length;
    }
}

/* One coordinate of a transformed point. A null matrix is the identity. */
static inline double transformed(const float *m, int row, const double point[3])
{
    if (!m)
        return point[row];
    return m[row] * point[0] + m[4 + row] * point[1] + m[8 + row] * point[2] + m[12 + row];
}

#endif
