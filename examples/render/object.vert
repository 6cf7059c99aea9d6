#version 330 core
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in uvec4 vertex_paint; // sRGB and the surface
layout(location = 15) in uint object_id;    // supplied by Cullis

uniform samplerBuffer objects; // four texels each: the transform's rows, then the tint and whether it moves
uniform mat4 clip_from_eye;
uniform vec3 eye, eye_rest;    // a double in two floats
uniform bool skip_movers;

invariant gl_Position;
out vec3 from_eye;
out vec3 local; // along the mesh's axes, in metres
flat out uint id, surface;
flat out vec3 colour, tint;

void main()
{
    int texel = 4 * int(object_id);
    mat4x3 transform = transpose(mat3x4(texelFetch(objects, texel), texelFetch(objects, texel + 1),
                                        texelFetch(objects, texel + 2)));
    vec4 extra = texelFetch(objects, texel + 3);

    from_eye = mat3(transform) * vertex_position + ((transform[3] - eye) - eye_rest);
    local = vertex_position * vec3(length(transform[0]), length(transform[1]), length(transform[2]));
    id = object_id;
    surface = vertex_paint.a;
    colour = vec3(vertex_paint.rgb) / 255.0;
    tint = extra.rgb;
    gl_Position = skip_movers && extra.a > 0.0 ? vec4(2, 2, 2, 1) : clip_from_eye * vec4(from_eye, 1);
}
