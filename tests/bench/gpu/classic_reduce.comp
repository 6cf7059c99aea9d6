#version 430 core
/* One level of the classic pyramid: the farthest of each 2x2 texels below it. */
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1) uniform sampler2D source;
layout(binding = 0, r32f) writeonly uniform image2D reduced;
layout(location = 0) uniform ivec3 last_texel; /* of the source, then its level */

float fetch(ivec2 texel)
{
    return texelFetch(source, min(texel, last_texel.xy), last_texel.z).r;
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), below = 2 * texel;
    float depth = max(max(fetch(below), fetch(below + ivec2(1, 0))), max(fetch(below + ivec2(0, 1)), fetch(below + 1)));
    imageStore(reduced, texel, vec4(depth));
}
