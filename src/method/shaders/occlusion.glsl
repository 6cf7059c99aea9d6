#define CULLIS_PYRAMID_LAYOUT binding = 3
#include "../../../include/cullis/pyramid.glsl"

/* Before the pyramid is built, or if it could not be, nothing is hidden. */
bool is_hidden(mat4x3 transform, vec3 low, vec3 high, bool only_triangles)
{
    return HAS_PYRAMID && !cullis_box_is_visible_from_eye(transform, low, high, only_triangles);
}
