// Unused, but the passes without colour share the vertex shader, and its outputs must be met.
layout(location = 0) in vec3 shade;
layout(location = 1) in vec3 in_shadow_map;

void main()
{
}
