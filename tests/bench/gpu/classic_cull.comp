#version 430 core
/* Switches each object's draw command on or off, by the rectangle and the nearest depth of its box in the world. */
layout(local_size_x = 64) in;
layout(binding = 1) uniform sampler2D pyramid;
layout(std430, binding = 0) readonly buffer Boxes { float boxes[]; }; /* by object */
layout(std430, binding = 1) buffer Draws { uint draws[]; };           /* early, then late */
layout(std430, binding = 2) buffer History { uint was_visible[]; };
uniform mat4 clip_from_eye;
uniform vec3 eye;
uniform vec2 size;
uniform uint count;
uniform bool late;

bool is_hidden(vec3 low, vec3 high)
{
    ivec2 first = ivec2(clamp(low.xy * size, vec2(0.0), size - 1.0)) >> 1;
    ivec2 last = ivec2(clamp(high.xy * size, vec2(0.0), size - 1.0)) >> 1;
    int level = max(findMSB(max(last.x - first.x, last.y - first.y)), 0);
    if (any(greaterThan((last >> level) - (first >> level), ivec2(1))))
        level++;
    first >>= level;
    last >>= level;
    float farthest = max(max(texelFetch(pyramid, first, level).r, texelFetch(pyramid, last, level).r),
                         max(texelFetch(pyramid, ivec2(first.x, last.y), level).r,
                             texelFetch(pyramid, ivec2(last.x, first.y), level).r));
    return low.z > farthest + 1.0 / 2097152.0;
}

bool is_visible(uint object)
{
    uint at = 6u * object;
    vec3 least = vec3(boxes[at], boxes[at + 1u], boxes[at + 2u]) - eye;
    vec3 most = vec3(boxes[at + 3u], boxes[at + 4u], boxes[at + 5u]) - eye;
    vec3 low = vec3(1e30), high = -low, above = high, below = high;
    bool behind = false;
    for (int i = 0; i < 8; i++) {
        vec4 clip = clip_from_eye * vec4(mix(least, most, bvec3(i & 1, i & 2, i & 4)), 1.0);
        above = max(above, clip.w + clip.xyz);
        below = max(below, clip.w - clip.xyz);
        behind = behind || clip.w <= 0.0;
        low = min(low, 0.5 + 0.5 * clip.xyz / clip.w);
        high = max(high, 0.5 + 0.5 * clip.xyz / clip.w);
    }
    if (any(lessThan(min(above, below), vec3(0.0))))
        return false;
    return !late || behind || !is_hidden(low, high);
}

void main()
{
    uint slot = gl_GlobalInvocationID.x, early = 5u * slot;
    if (slot >= count)
        return;
    bool visible = (late || was_visible[slot] != 0u) && is_visible(draws[early + 4u]);
    if (late) {
        draws[5u * count + early + 1u] = uint(visible && draws[early + 1u] == 0u);
        was_visible[slot] = uint(visible);
    } else {
        draws[early + 1u] = uint(visible);
    }
}
