#version 330 core
uniform sampler2D atlas;
in vec2 in_atlas;
flat in vec4 ink;
out vec4 pixel;

void main()
{
    // Blending is in sRGB, which would make light letters too thin.
    float cover = pow(texture(atlas, in_atlas).r, 0.75);
    pixel = vec4(ink.rgb, in_atlas.x < 0.0 ? ink.a : ink.a * cover);
}
