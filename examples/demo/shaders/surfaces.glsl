// Patterns in place of textures. Colours are sRGB, and `at` is in metres across and up the face.
uniform vec3 eye;
in vec3 from_eye, local;
flat in uint id, surface;
flat in vec3 colour, tint;

struct material {
    vec3 colour;
    float gloss; // how much of the sky it mirrors when seen head on
    float glow;
};

vec2 blur; // metres a pixel, along `at`

// A software driver runs every branch for every pixel, so those that the level does not use are compiled away.
#define is(kind) ((SURFACES_IN_USE >> kind & 1u) != 0u && surface == kind)

// 1 within `reach` of 0, with smooth edges.
float band(float offset, float reach, float pixel)
{
    return clamp((reach - abs(offset)) / pixel + 0.5, 0.0, min(1.0, 2.0 * reach / pixel));
}

float panel(vec2 offset, vec2 reach)
{
    return band(offset.x, reach.x, blur.x) * band(offset.y, reach.y, blur.y);
}

// From the nearest multiple of `pitch`.
vec2 repeated(vec2 at, vec2 pitch)
{
    return at - pitch * round(at / pitch);
}

float joints(vec2 at, vec2 pitch, float width)
{
    vec2 offset = repeated(at, pitch);
    return max(band(offset.x, width, blur.x), band(offset.y, width, blur.y));
}

float chance(vec2 cell)
{
    return hash(cell + vec2(float(id % 251u) * 31.0, float(id % 241u) * 17.0));
}

material windows(vec2 at, vec3 wall)
{
    const vec2 BAY = vec2(2.8, 3.2);
    at.y -= 1.75;
    vec2 offset = repeated(at, BAY);
    float style = chance(vec2(99)), room = chance(round(at / BAY));
    vec2 reach = vec2(0.5 + 0.14 * floor(style * 3.0), 0.9);

    wall *= 1.0 - 0.14 * band(offset.y + 1.45, 0.06, blur.y) - 0.3 * panel(offset + vec2(0, 1.17), vec2(reach.x + 0.2, 0.06));
    float trim = max(panel(offset, reach + 0.09), panel(vec2(offset.x, abs(offset.y) - 1.03), vec2(reach.x + 0.2, 0.08)));
    wall = mix(wall, vec3(0.9, 0.88, 0.83), trim);

    float pane = panel(offset, reach) * (1.0 - band(offset.x, 0.03, blur.x)) * (1.0 - band(offset.y - 0.38, 0.03, blur.y));
    float blind = step(0.6, room) * step(3.0 - 3.6 * room, offset.y);
    vec3 inside = mix(vec3(0.13, 0.16, 0.2), vec3(0.6, 0.56, 0.48), blind) * (1.0 - 0.5 * step(0.72, offset.y));
    return material(mix(wall, inside, pane), pane * (0.05 + 0.12 * room), 0.0);
}

material curtain_wall(vec2 at, vec3 glass)
{
    const vec2 BAY = vec2(1.5, 3.2);
    float frame = max(joints(at, BAY, 0.05), 0.55 * band(repeated(at, BAY).y, 0.4, blur.y));
    glass *= 0.62 + 0.2 * chance(floor(at / BAY));
    return material(mix(glass, 0.3 + 0.5 * glass, frame), 0.25 * glass.b * (1.0 - frame), 0.0);
}

material shop_window(vec2 at)
{
    vec2 bay = repeated(at - vec2(1, 1.95), vec2(2, 9));
    float pane = panel(bay, vec2(0.92, 1.27)) * (1.0 - band(bay.y - 0.75, 0.03, blur.y));
    vec2 shelf = at * vec2(3.3, 2.0);
    float goods = chance(floor(shelf)), stocked = step(fract(shelf.y), goods * 0.8) * step(0.2, fract(shelf.x));
    vec3 inside = mix(vec3(0.2, 0.17, 0.15), vec3(0.62, 0.49, 0.3), smoothstep(1.0, 3.4, at.y));
    inside = mix(inside, 0.42 + 0.2 * cos(40.0 * goods + vec3(0, 1, 2)), stocked * step(at.y, 2.0));
    return material(mix(0.4 * tint, inside, pane), 0.06 * pane, 0.55 * pane);
}

// The mesh is a square with a crossing in its middle.
vec3 road(vec2 at, float grain)
{
    bool runs_across = abs(at.x) > abs(at.y);
    vec2 lane = abs(runs_across ? at.yx : at), pixel = runs_across ? blur.yx : blur;
    float zebra = band(repeated(lane, vec2(1.1)).x, 0.3, pixel.x) * band(lane.y - 9.6, 1.6, pixel.y) * step(lane.x, 6.0);
    float edge = band(lane.x - 4.3, 0.06, pixel.x) * step(13.0, lane.y);
    float stop = band(lane.y - 12.8, 0.2, pixel.y) * step(lane.x, 4.36);
    float middle = band(lane.x - 0.15, 0.06, pixel.x) * step(13.0, lane.y);
    vec3 tarmac = colour * (0.92 + 0.14 * grain - 0.07 * band(abs(lane.x - 2.0) - 0.8, 0.3, 0.6));
    return mix(mix(tarmac, vec3(0.8), max(zebra, max(edge, stop)) * (0.85 + 0.15 * grain)), vec3(0.85, 0.68, 0.22), middle);
}

// A sunset and lines of lettering, at a scale to suit a hoarding or a sign.
vec3 poster(vec2 at)
{
    vec3 paper = mix(tint, vec3(1.0, 0.82, 0.5), smoothstep(6.5, 0.0, at.y) * step(2.0, at.y) * 0.5);
    paper = mix(paper, vec3(1.0, 0.93, 0.7), band(distance(at, vec2(-2.9, 4.2)), 1.4, blur.x));
    vec2 letter = at * vec2(2.6, 1.5);
    float ink = step(0.2, chance(floor(letter))) * panel((fract(letter) - 0.5) / vec2(2.6, 1.5), vec2(0.13, 0.2));
    return mix(paper, vec3(0.97), ink * panel(at - vec2(1.7, 2.67), vec2(2.7, 2.67)) * step(0.6, abs(at.y - 2.33) + 0.27));
}

// How much of a pattern of that size is left, as it shrinks to a pixel.
float detail(float size)
{
    return 1.0 - smoothstep(0.4 * size, 1.2 * size, max(blur.x, blur.y));
}

// Lamps overhead, which light no two sides of a box alike.
material lamplit(vec3 base, vec3 facing, float strength, float gloss)
{
    return material(base * vec3(1.0, 0.96, 0.88), gloss, strength * (0.55 + 0.25 * facing.y + 0.25 * abs(facing.z)));
}

// A skirting, a rail and a frieze, with the light of a lamp every four metres.
material plasterwork(vec2 at, vec3 base, vec3 facing)
{
    base *= mix(vec3(1), vec3(0.62, 0.72, 0.74), band(at.y - 0.5, 0.5, blur.y)) *
            (1.0 - 0.55 * band(at.y, 0.12, blur.y)) * (1.0 - 0.3 * band(at.y - 1.02, 0.03, blur.y));
    base = mix(base, vec3(0.55, 0.4, 0.28) * (1.0 - 0.3 * band(repeated(at, vec2(0.2)).x, 0.03, blur.x)),
               band(at.y - 4.75, 0.35, blur.y));
    float pool = (0.5 + 0.5 * cos(1.571 * at.x)) * smoothstep(0.5, 3.6, at.y);
    return lamplit(base, facing, 0.8 + 0.7 * pool, 0.0);
}

// By the place in the world, so that it runs on from one patch of ground to the next.
vec3 turf(vec2 at)
{
    float grain = noise(at * 0.45), dry = noise(at / 25.0);
    float tufts = (noise(at * 3.1) - 0.5) * detail(0.4) + (hash(floor(at * 22.0)) - 0.5) * 0.6 * detail(0.05);
    vec3 grass = mix(vec3(0.26, 0.4, 0.18), vec3(0.4, 0.44, 0.19), dry) * (0.9 + 0.2 * grain);
    return mix(grass, vec3(0.36, 0.29, 0.2), smoothstep(0.6, 0.95, grain + 0.4 * tufts)) * (1.0 + 0.3 * tufts);
}

// `facing` is the face's normal along the mesh's axes.
vec2 face_position(vec3 facing)
{
    vec3 size = abs(facing);
    return size.y > max(size.x, size.z) ? local.xz : vec2(size.x > size.z ? local.z : local.x, local.y);
}

bool is_hole(vec2 at, vec3 facing)
{
    if (is(BARS))
        return abs(facing.y) > 0.5 || (fract(at.x * 7.0) > 0.28 && at.y < 1.03);
    return is(LEAVES) && noise(at * 5.5) < 0.47;
}

material painted(vec2 at, vec3 facing)
{
    vec3 base = is(PLAIN) ? colour : colour * tint;
    bool upright = abs(facing.y) < 0.5;
    if (is(CLAY)) // a file's textures are not read, so each object gets a tone of its own
        base *= (0.62 + 0.13 * chance(vec2(1))) * mix(vec3(1.04, 1.0, 0.95), vec3(1.1, 0.98, 0.84), chance(vec2(2)));
    float grain = noise(at * (is(LEAVES) ? 7.0 : 0.6));
#ifdef CUT_OUT
    return material(is(LEAVES) ? base * (0.72 + 0.5 * grain) : base, 0.0, is(LEAVES) ? 0.12 : 0.0);
#else
    if (is(WINDOWS) && upright)
        return windows(at, base * (0.95 + 0.08 * grain));
    if (is(CURTAIN_WALL) && upright)
        return curtain_wall(at, base);
    if (is(SHOP_WINDOW))
        return shop_window(at);
    if (is(ASPHALT))
        base = road(at, grain);
    if (is(PAVING))
        base *= (0.93 + 0.06 * grain + 0.06 * hash(floor(at))) * (1.0 - 0.25 * joints(at, vec2(1), 0.015)) +
                0.12 * step(32.7, max(abs(local.x), abs(local.z)));
    if (is(STRIPES))
        base = mix(base, vec3(0.93, 0.9, 0.84), step(0.5, chance(vec2(0))) * band(repeated(local.xz, vec2(0.6)).x, 0.15, blur.x));
    if (is(POSTER))
        base = poster(at);
    if (is(SPECKLED))
        base *= (0.95 + 0.1 * chance(floor(at))) * (1.0 - 0.2 * joints(at, vec2(1), 0.015)) +
                0.16 * (hash(floor(at * 8.0)) - 0.5) * (1.0 - smoothstep(0.05, 0.15, max(blur.x, blur.y)));
    if (is(WATER))
        return material(base, 0.06, 0.0);
    if (is(TURF))
        base = turf(from_eye.xz + eye.xz);
    if (is(BARK))
        base *= 1.0 + 0.7 * (noise(at * vec2(26, 1.7)) - 0.5) * detail(0.06);
    if (is(TILES))
        return lamplit(base * (0.9 + 0.1 * chance(floor(at))) * (1.0 - 0.3 * joints(at, vec2(1), 0.01)), facing,
                       0.6 + 0.6 * exp(-0.5 * dot(at, at)), 0.025);
    if (is(PANELS))
        return lamplit(base * (1.0 - 0.25 * joints(at + 0.667, vec2(1.333), 0.02)), facing,
                       1.6 + 2.5 * exp(-dot(at, at)), 0.0);
    if (is(PLASTERWORK))
        return plasterwork(at, base, facing);
    if (is(SLATS))
        base *= 1.0 - 0.45 * band(repeated(at, vec2(0.1)).y, 0.012, blur.y);
    if (is(LABELLED))
        base = mix(base, vec3(0.95), panel(at - vec2(0, 0.12), vec2(0.08, 0.04)) * step(abs(facing.y), 0.5));
    if (is(LAMPLIT) || is(SLATS) || is(LABELLED))
        return lamplit(base, facing, 1.0, 0.0);
    if (is(LAMP))
        return material(colour, 0.0, 1.2);
    if (is(MIRROR))
        return material(colour, 0.12, 0.0);
    return material(base, is(PAINTWORK) ? 0.03 : 0.0, 0.0);
#endif
}
