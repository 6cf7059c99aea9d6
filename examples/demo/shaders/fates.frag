uniform usamplerBuffer fates;
uniform uint colours[6]; // for each fate
uniform float haze_distance;
out vec4 pixel;

void main()
{
    vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
#ifdef CUT_OUT
    vec3 facing = normalize(cross(dFdx(local), dFdy(local)));
    if (is_hole(face_position(facing), facing))
        discard;
#endif
    vec3 paint = vec3(uvec3(colours[texelFetch(fates, int(id)).r]) >> uvec3(16, 8, 0) & 255u) / 255.0;
    // Enough of the light, and of the object's own colour, to tell it from its neighbours.
    float light = 0.74 + 0.3 * dot(normal, vec3(-0.45, 0.78, 0.43)) + 0.14 * (chance(vec2(0)) - 0.5);
    float own = dot(surface == PLAIN ? colour : colour * tint, vec3(0.3, 0.5, 0.2));
    float depth = length(from_eye) / haze_distance;
    pixel = vec4(mix(developed(HORIZON), paint * light * (0.72 + 0.46 * own), exp(-depth * depth)), 1);
}
