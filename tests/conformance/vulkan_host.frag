layout(location = 0) flat in uint id;
layout(location = 0) out vec4 colour;

void main()
{
    colour = vec4(uvec4(id, id >> 8, id * 97u, 255u) & 255u) / 255.0;
}
