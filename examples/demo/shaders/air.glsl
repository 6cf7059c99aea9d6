// The sky, the haze and the film: what the sky's shader and the objects' have in common.
const vec3 SUNLIGHT = vec3(2.5, 2.05, 1.5);
const vec3 HORIZON = vec3(1.05, 1.2, 1.4), ZENITH = vec3(0.12, 0.36, 1.0);

float hash(vec2 cell)
{
    uvec2 bits = uvec2(ivec2(cell) + 32768);
    uint mixed = bits.x * 0x9e3779b1u ^ bits.y * 0x85ebca6bu;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
    return float(mixed >> 16) / 65536.0;
}

float noise(vec2 at)
{
    vec2 cell = floor(at), blend = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), blend.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), blend.x), blend.y);
}

vec3 sky(vec3 direction)
{
    float low = 1.0 - max(direction.y, 0.0);
    return mix(ZENITH, HORIZON, low * low * low * low);
}

// `from_eye` is in units of the distance at which the haze takes over.
vec3 hazed(vec3 light, vec3 from_eye)
{
    float depth = length(from_eye);
    return mix(sky(from_eye / depth * vec3(1, 0.6, 1)), light, exp(-depth * sqrt(depth)));
}

// From light to sRGB, with a soft shoulder.
vec3 developed(vec3 light)
{
    return pow(1.0 - exp(-1.15 * light), vec3(1.0 / 2.0));
}
