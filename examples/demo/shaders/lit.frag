uniform sampler2DShadow shadow_map;
uniform mat4 shadow_from_eye;
uniform vec3 towards_sun;
uniform float shadow_offset, metre, haze_distance;
out vec4 pixel;

float sunshine(vec3 normal)
{
    vec3 at = (shadow_from_eye * vec4(from_eye + shadow_offset * normal, 1)).xyz;
    vec2 reach = vec2(0.6, -0.6) / vec2(textureSize(shadow_map, 0));
    float lit = texture(shadow_map, at + vec3(reach.xx, 0)) + texture(shadow_map, at + vec3(reach.xy, 0)) +
                texture(shadow_map, at + vec3(reach.yx, 0)) + texture(shadow_map, at + vec3(reach.yy, 0));
    vec2 outwards = abs(2.0 * at.xy - 1.0);
    return mix(lit / 4.0, 0.6, smoothstep(0.85, 1.0, max(outwards.x, outwards.y)));
}

void main()
{
    vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
    vec3 facing = normalize(cross(dFdx(local), dFdy(local)));
    vec2 at = face_position(facing);
    blur = fwidth(at) + 1e-5;
#ifdef CUT_OUT
    if (is_hole(at, facing))
        discard;
#endif
    material face = painted(at, facing);
    vec3 ray = normalize(from_eye);
    if (is(CLAY)) // a file's rooms have no lamps
        face.glow = 0.9 * abs(dot(ray, normal)) / (1.0 + length(from_eye) / (25.0 * metre));

    // Less of the sky reaches down into the street.
    float openness = mix(0.72, 1.0, smoothstep(0.0, 25.0 * metre, from_eye.y + eye.y));
    vec3 ambient = mix(vec3(0.42, 0.35, 0.29), vec3(0.52, 0.63, 0.88), 0.5 + 0.5 * normal.y) * openness;
    ambient *= 1.0 + 0.16 * normal.x + 0.1 * normal.z; // which tells walls in the shade apart
    float sun = max(dot(normal, towards_sun), 0.0) * sunshine(normal);
    vec3 light = pow(face.colour, vec3(2.2)) * (ambient + sun * SUNLIGHT + face.glow);

    vec3 mirrored = reflect(ray, normal);
    float mirror = face.gloss * (1.0 + 3.0 * pow(1.0 - min(abs(dot(ray, normal)), 1.0), 3.0));
    light += mirror * sky(mirrored) * (0.3 + 0.9 * smoothstep(-0.1, 0.1, mirrored.y));
    pixel = vec4(developed(hazed(light, from_eye / haze_distance)), is(WATER) ? 0.65 : 0.3); // only water and glass blend
}
