layout(location = 0) in vec3 corner;
layout(location = 1) in uint object; // from the binding that Cullis fills
layout(location = 0) out vec3 shade;
layout(location = 1) out vec3 in_shadow_map;

// Each frame in flight has the eye's matrix, the sun's, and then the objects'.
layout(std430, binding = 0) readonly buffer Matrices { mat4 matrices[]; };
layout(push_constant) uniform Pass { uint first_matrix, viewer; };

invariant gl_Position; // the colour pass must meet the prepass's depths exactly

void main()
{
    mat4 world_from_mesh = matrices[first_matrix + 2 + object];
    vec4 point = world_from_mesh * vec4(corner, 1);
    shade = fract(world_from_mesh[3].xyz * 0.37) * 0.5 + 0.3 + 0.2 * corner;
    in_shadow_map = (matrices[first_matrix + 1] * point).xyz * vec3(0.5, -0.5, 1) + vec3(0.5, 0.5, 0);
    gl_Position = matrices[first_matrix + viewer] * point;
}
