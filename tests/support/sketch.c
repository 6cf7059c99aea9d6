#include "support/sketch.h"

#include <math.h>

#include "support/check.h"

typedef struct sketcher {
    cullis_colour colour;
    sketch drawn;
} sketcher;

static void add_line(void *user, const float from[3], const float to[3], cullis_colour colour)
{
    sketcher *self = user;
    self->drawn.count += colour == self->colour;
    self->drawn.others += colour != self->colour;
    cullis_box *bounds = &self->drawn.bounds;
    for (int axis = 0; axis < 3; axis++) {
        assert_true(isfinite(from[axis]) && isfinite(to[axis]));
        if (colour != self->colour)
            continue;
        bounds->min[axis] = fminf(bounds->min[axis], fminf(from[axis], to[axis]));
        bounds->max[axis] = fmaxf(bounds->max[axis], fmaxf(from[axis], to[axis]));
    }
}

sketch sketch_of(const cullis_frame *frame, uint32_t lines, cullis_colour colour, const double *origin)
{
    sketcher self = {colour, {.bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}}};
    cullis_line_drawer drawer = {.line = add_line, .user = &self};
    if (origin)
        memcpy(drawer.origin, origin, sizeof drawer.origin);
    assert_ok(cullis_debug_lines(frame, lines, &drawer));
    return self.drawn;
}

void assert_bounds(sketch drawn, cullis_box expected)
{
    const cullis_box *box = &drawn.bounds;
    for (int axis = 0; axis < 3; axis++)
        if (!(fabsf(box->min[axis] - expected.min[axis]) < 0.01f && fabsf(box->max[axis] - expected.max[axis]) < 0.01f))
            fail_msg("along axis %d the lines span %g to %g, not %g to %g", axis, box->min[axis], box->max[axis],
                     expected.min[axis], expected.max[axis]);
}
