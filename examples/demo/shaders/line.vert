#version 330 core
// Two triangles a line, since core GL has no wide lines.
uniform samplerBuffer lines;
uniform mat4 clip_from_eye;
uniform vec2 reach; // half the width, in clip space
flat out vec3 ink;

// A little towards the eye, so that a line on a surface is not lost in it.
vec4 projected(vec3 from_eye)
{
    return clip_from_eye * vec4(0.998 * from_eye, 1);
}

void main()
{
    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6], texel = gl_VertexID / 6 * 2;
    vec4 first = texelFetch(lines, texel);
    vec4 from = projected(first.xyz), to = projected(texelFetch(lines, texel + 1).xyz);

    // What is behind the eye is cut off.
    float least = 1e-3 * max(from.w, to.w);
    if (from.w < least)
        from = mix(from, to, (least - from.w) / (to.w - from.w));
    if (to.w < least)
        to = mix(to, from, (least - to.w) / (from.w - to.w));

    vec2 along = normalize((to.xy / to.w - from.xy / from.w) / reach + 1e-6);
    vec4 end = corner < 2 ? from : to;
    end.xy += vec2(-along.y, along.x) * reach * end.w * (corner % 2 == 0 ? 1.0 : -1.0);
    gl_Position = least > 0.0 ? end : vec4(2, 2, 2, 1);
    ink = vec3(uvec3(first.w) >> uvec3(16, 8, 0) & 255u) / 255.0;
}
