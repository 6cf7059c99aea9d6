layout(location = 0) in vec3 position;
layout(location = 1) in uint object; // from the binding that Cullis fills
layout(location = 0) flat out uint id;

layout(std430, binding = 0) readonly buffer Objects { mat3x4 rows[]; };
layout(push_constant) uniform Camera {
    mat4 clip_from_eye;
    vec3 eye;
    vec3 eye_rest; // with that, a double in two floats
};

invariant gl_Position;

void main()
{
    mat4x3 transform = transpose(rows[object]);
    id = object;
    gl_Position = clip_from_eye * vec4(mat3(transform) * position + ((transform[3] - eye) - eye_rest), 1);
}
