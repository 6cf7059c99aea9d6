uniform bool dark_below;
in vec3 ray;
out vec4 pixel;

void main()
{
    vec3 direction = normalize(ray);
    vec2 overhead = 2.2 * direction.xz / (max(direction.y, 0.0) + 0.18) + vec2(3.1, 7.4);
    float cloud = 0.55 * noise(overhead) + 0.27 * noise(2.3 * overhead) + 0.12 * noise(5.1 * overhead) +
                  0.06 * noise(11.7 * overhead);
    float cover = smoothstep(0.42, 0.75, cloud) * smoothstep(0.02, 0.25, direction.y);
    pixel = vec4(developed(mix(sky(direction), vec3(2.0, 1.9, 1.8), cover * cover)), 1);
    if (dark_below)
        pixel.rgb = mix(pixel.rgb, vec3(0.09, 0.11, 0.14), smoothstep(0.0, 0.12, -direction.y));
}
