#include "base/polygon.h"

cullis_result cullis_check_polygon(const cullis_polygon *polygon, const cullis_hooks *hooks)
{
    if (!polygon->corners || polygon->corner_count < 3)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "corners: a polygon needs three or more");
    if (polygon->corner_count > CULLIS_MAX_CORNERS)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "corner_count is over CULLIS_MAX_CORNERS");
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        if (!(length3(polygon_corner(polygon, i)) <= WORLD_LIMIT))
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "corners is not finite");
    if (length3(cullis_polygon_slab(polygon).normal) == 0)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "corners encloses no area: are they in order?");
    return CULLIS_OK;
}

polygon_slab cullis_polygon_slab(const cullis_polygon *polygon)
{
    const vec3 first = polygon_corner(polygon, 0);
    vec3 area = {{0}};
    for (uint32_t i = 2; i < polygon->corner_count; i++)
        area = add3(area, cross3(sub3(polygon_corner(polygon, i - 1), first), sub3(polygon_corner(polygon, i), first)));
    polygon_slab slab = {scale3(area, 1 / (length3(area) + DBL_MIN)), INFINITY, -INFINITY};
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        double offset = dot3(slab.normal, polygon_corner(polygon, i));
        slab.low = MIN(slab.low, offset);
        slab.high = MAX(slab.high, offset);
    }
    return slab;
}
