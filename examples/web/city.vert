#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 paint; // sRGB, and whether the object's tint applies
layout(location = 15) in uint object_id; // supplied by Cullis

uniform highp sampler2D objects; // four texels each: the transform's rows, then the tint
uniform mat4 clip_from_eye;
uniform vec3 eye;

invariant gl_Position;
out vec3 from_eye;
flat out vec3 colour;

vec4 part(int i)
{
    int texel = 4 * int(object_id) + i, width = textureSize(objects, 0).x;
    return texelFetch(objects, ivec2(texel % width, texel / width), 0);
}

void main()
{
    from_eye = vec4(position, 1) * mat3x4(part(0), part(1), part(2)) - eye;
    colour = vec3(paint.rgb) / 255.0 * (paint.a == 0u ? vec3(1) : part(3).rgb);
    gl_Position = clip_from_eye * vec4(from_eye, 1);
}
