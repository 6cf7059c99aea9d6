/* What the shaders that build the pyramid share. The header does not fit in one dispatch's constants, so each of two
 * dispatches brings a part, from constants[2] on. */
#include "platform.glsl"
#define CULLIS_PYRAMID_ACCESS restrict
#include "../../../include/cullis/pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

#define VIEWPORT_SIZE ivec2(constants[0].xy)

vec4 floats(int constant)
{
    return uintBitsToFloat(constants[constant]);
}

mat4 header_matrix()
{
    return mat4(floats(2), floats(3), floats(4), floats(5));
}

ivec2 last_node(int level)
{
    return (VIEWPORT_SIZE - 1) >> level;
}

void store_node(int level, ivec2 node, vec4 quarters)
{
    if (all(lessThanEqual(node, last_node(level))))
        cullis_pyramid.nodes[cullis_node_index(VIEWPORT_SIZE, level, node)] = quarters;
}

float least(vec4 values)
{
    return min(min(values.x, values.y), min(values.z, values.w));
}
