#include "pyramid_build.glsl"

layout(binding = DEPTH_BINDING) uniform highp sampler2DMS depth;

ivec2 image_size()
{
    return textureSize(depth);
}

/* A pixel is as far as its farthest sample. */
float nearness_at(ivec2 texel)
{
    float nearness = 1.0;
    for (int i = 0; i < int(constants[1].z); i++)
        nearness = min(nearness, texelFetch(depth, texel, i).r * floats(1).x + floats(1).y);
    return nearness;
}

#include "pyramid_leaves.glsl"
