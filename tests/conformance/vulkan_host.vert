layout(location = 0) in vec3 position;
layout(location = 1) in uint object;
layout(location = 0) flat out uint id;

layout(std430, binding = 0) readonly buffer Objects { mat4 transforms[]; };
layout(push_constant) uniform Camera {
    mat4 clip_from_world;
    uint minus_one_to_one;
};

invariant gl_Position;

void main()
{
    vec4 clip = clip_from_world * (transforms[object] * vec4(position, 1));
    id = object;
    gl_Position = vec4(clip.xy, minus_one_to_one != 0u ? 0.5 * (clip.z + clip.w) : clip.z, clip.w);
}
