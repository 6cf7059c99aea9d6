#include "pyramid_build.glsl"

layout(binding = DEPTH_BINDING) uniform highp sampler2D depth;

ivec2 image_size()
{
    return textureSize(depth, 0);
}

float nearness_at(ivec2 texel)
{
    return texelFetch(depth, texel, 0).r * floats(1).x + floats(1).y;
}

#include "pyramid_leaves.glsl"
