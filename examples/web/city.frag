#version 300 es
precision highp float;

uniform bool dithered; // glass leaves out every other pixel, so that the order of drawing does not matter
uniform vec3 sky;

in vec3 from_eye;
flat in vec3 colour;
out vec4 pixel;

void main()
{
    vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
    if (dithered && (int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 2 == 0)
        discard;
    float light = 0.68 + 0.32 * dot(normal, vec3(0.48, 0.64, 0.6));
    pixel = vec4(mix(sky, colour * light, exp(-length(from_eye) / 900.0)), 1);
}
