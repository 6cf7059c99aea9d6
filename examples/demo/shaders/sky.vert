#version 330 core
uniform mat3 world_from_screen;
out vec3 ray;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = world_from_screen * vec3(corner, 1);
    gl_Position = vec4(corner, 0, 1);
}
