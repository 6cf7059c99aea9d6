#include "raster/triangles.h"

#include "base/compiler.h"
#include "base/host.h"
#include "base/maths.h"

static bool indices_in_range(const cullis_triangles *triangles)
{
    size_t corners = (size_t)triangles->triangle_count * 3;
    if (!triangles->indices)
        return corners <= triangles->vertex_count;
    uint32_t beyond = 0; /* with no early exit, so that compilers vectorise it */
    for (size_t corner = 0; corner < corners; corner++)
        beyond |= 0u - (triangles_index(triangles, corner) >= triangles->vertex_count);
    return !beyond;
}

cullis_result cullis_check_triangles(const cullis_triangles *triangles, const cullis_hooks *hooks)
{
    if (!triangles)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "triangles is null");
    if (!triangles->triangle_count)
        return CULLIS_OK;
    if (triangles->triangle_count > CULLIS_MAX_TRIANGLES)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "triangles.triangle_count is over CULLIS_MAX_TRIANGLES");
    if (!triangles->positions)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "triangles.positions is null");
    if (triangles->stride && triangles->stride < 3 * sizeof(float))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "triangles.stride is under 12 bytes");
    if (triangles->index_size && triangles->index_size != 2 && triangles->index_size != 4)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "triangles.index_size must be 2 or 4");
    if (!indices_in_range(triangles))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "triangles.indices reach past triangles.vertex_count");
    return CULLIS_OK;
}

cullis_box cullis_triangles_bounds(const cullis_triangles *triangles)
{
    float min[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, max[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX}, not_finite = 0;
    for (size_t corner = 0; corner < (size_t)triangles->triangle_count * 3; corner++) {
        float position[3];
        triangles_position(triangles, triangles_index(triangles, corner), position);
        not_finite += 0 * (position[0] + position[1] + position[2]);
        REPEAT (axis, 3) {
            min[axis] = MIN(min[axis], position[axis]);
            max[axis] = MAX(max[axis], position[axis]);
        }
    }
    if (not_finite != 0)
        return (cullis_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    return (cullis_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}
