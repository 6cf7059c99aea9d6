#version 330 core
layout(location = 0) in vec4 corner; // pixels from the top left, then the place in the atlas
layout(location = 1) in uint colour;
uniform vec2 screen;
out vec2 in_atlas;
flat out vec4 ink;

void main()
{
    gl_Position = vec4((2.0 * corner.xy / screen - 1.0) * vec2(1, -1), 0, 1);
    in_atlas = corner.zw;
    ink = vec4(uvec4(colour) >> uvec4(24, 16, 8, 0) & 255u) / 255.0;
}
