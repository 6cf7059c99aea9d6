#version 330 core
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in uvec4 vertex_paint; // sRGB and the surface
layout(location = 15) in uint object_id;    // supplied by Cullis

uniform sampler2D objects;     // four texels each: the transform's rows, then the tint and whether it moves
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
    ivec2 at = ivec2(4u * (object_id % 512u), object_id / 512u);
    mat4x3 transform = transpose(mat3x4(texelFetch(objects, at, 0), texelFetch(objects, at + ivec2(1, 0), 0),
                                        texelFetch(objects, at + ivec2(2, 0), 0)));
    vec4 extra = texelFetch(objects, at + ivec2(3, 0), 0);

    from_eye = mat3(transform) * vertex_position + ((transform[3] - eye) - eye_rest);
    local = vertex_position * vec3(length(transform[0]), length(transform[1]), length(transform[2]));
    id = object_id;
    surface = vertex_paint.a;
    colour = vec3(vertex_paint.rgb) / 255.0;
    tint = extra.rgb;
    gl_Position = skip_movers && extra.a > 0.0 ? vec4(2, 2, 2, 1) : clip_from_eye * vec4(from_eye, 1);
}
