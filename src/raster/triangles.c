#include "raster/triangles.h"

#include "base/host.h"
#include "base/maths.h"

static uint32_t highest_index(const cullis_triangles *triangles)
{
    size_t corners = (size_t)triangles->triangle_count * 3;
    if (!triangles->indices)
        return (uint32_t)(corners - 1);
    uint32_t highest = 0;
    for (size_t corner = 0; corner < corners; corner++)
        highest = MAX(highest, triangles_index(triangles, corner));
    return highest;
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
    if (highest_index(triangles) >= triangles->vertex_count)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "triangles.indices reach past triangles.vertex_count");
    return CULLIS_OK;
}

cullis_box cullis_triangles_bounds(const cullis_triangles *triangles)
{
    cullis_box bounds = empty_box();
    for (size_t corner = 0; corner < (size_t)triangles->triangle_count * 3; corner++) {
        float position[3];
        triangles_position(triangles, triangles_index(triangles, corner), position);
        if (!isfinite(position[0] + position[1] + position[2]))
            return (cullis_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
        box_include(&bounds, position, position);
    }
    return bounds;
}
