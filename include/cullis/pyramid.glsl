/* Tests boxes against the buffer that cullis_pyramid_build gives. For GLSL 4.30, GLSL ES 3.10 and Vulkan.
 *
 *     #define CULLIS_PYRAMID_LAYOUT binding = 2
 *     ... this file ...
 *     if (cullis_box_is_visible(transform, low, high)) ...
 *
 * "Nearness" is depth turned so that it is 0 at the far plane and 1 at the near one, and "the screen" is the space of
 * pixel x, pixel y and nearness, in which a box's faces are still planes. The pyramid is a quadtree (Greene, Kass and
 * Miller, 1993): a node of level L spans 2^L pixels a side, and holds the least nearness of each of its quarters.
 * Those of a leaf are single pixels. */
#ifndef CULLIS_PYRAMID_GLSL
#define CULLIS_PYRAMID_GLSL

#ifndef CULLIS_PYRAMID_LAYOUT
#define CULLIS_PYRAMID_LAYOUT binding = 0
#endif
#ifndef CULLIS_PYRAMID_ACCESS
#define CULLIS_PYRAMID_ACCESS readonly
#endif
/* A test that has visited this many nodes answers "visible". */
#ifndef CULLIS_PYRAMID_STEPS
#define CULLIS_PYRAMID_STEPS 256
#endif

layout(std430, CULLIS_PYRAMID_LAYOUT) CULLIS_PYRAMID_ACCESS buffer CullisPyramid {
    mat4 screen_from_eye;
    vec3 eye;           /* from the camera's origin */
    float rounding;     /* how far the host's vertex shader may misplace a point, for being far from that origin */
    vec2 size;
    float depth_slack;  /* the same for a depth, and the camera's depth bias */
    float sample_reach; /* from a pixel's centre to its samples */
    mat4 eye_from_screen;
    float margin;        /* the camera's */
    float most_nearness; /* what is nearer is clipped */
    vec4 nodes[];        /* level by level from the top, in rows as long as a whole number of top nodes */
} cullis_pyramid;

const int CULLIS_LEAF_LEVEL = 1, CULLIS_TOP_LEVEL = 9;

int cullis_node_index(ivec2 size, int level, ivec2 node)
{
    ivec2 tops = ((size - 1) >> CULLIS_TOP_LEVEL) + 1;
    int depth = CULLIS_TOP_LEVEL - level, above = 0x55555555 & ((1 << 2 * depth) - 1);
    return tops.x * tops.y * above + node.y * (tops.x << depth) + node.x;
}

/* A box on the screen. */
struct CullisShape {
    vec3 low, high;
    /* Each face bounds the nearness of what is inside: from above by xyz . (x, y, 1) if w is 1, and from below by
     * the negative of that if w is 0. */
    vec4 faces[6];
};

/* Finds the bounds. False if the box is behind the eye. */
bool cullis_project(vec3 centre, mat3 axes, vec3 half_size, float error, inout CullisShape shape)
{
    mat4 to_screen = cullis_pyramid.screen_from_eye;
    vec4 middle = to_screen * vec4(centre, 1.0);
    vec4 u = to_screen * vec4(axes[0] * half_size.x, 0.0), v = to_screen * vec4(axes[1] * half_size.y, 0.0);
    vec4 w = to_screen * vec4(axes[2] * half_size.z, 0.0);
    vec4 doubt = error * (abs(to_screen[0]) + abs(to_screen[1]) + abs(to_screen[2]));
    float spread = abs(u.w) + abs(v.w) + abs(w.w) + doubt.w, least_w = middle.w - spread;
    shape.low = vec3(-1e30);
    shape.high = vec3(1e30);
    /* A corner behind the eye projects to the wrong side of the screen, which leaves only the faces to go by. */
    if (least_w > doubt.w) {
        vec3 low = shape.high, high = shape.low;
        for (int i = 0; i < 8; i++) {
            vec4 corner = middle + ((i & 1) == 0 ? u : -u) + ((i & 2) == 0 ? v : -v) + ((i & 4) == 0 ? w : -w);
            low = min(low, corner.xyz / corner.w);
            high = max(high, corner.xyz / corner.w);
        }
        shape.low = low - (doubt.xyz + abs(low) * doubt.w) / least_w;
        shape.high = high + (doubt.xyz + abs(high) * doubt.w) / least_w;
    }
    return middle.w + spread >= 0.0;
}

/* Solves plane . (x, y, nearness, 1) >= 0 for the nearness. A face that is seen edge on is tilted outward a little. */
vec4 cullis_face(vec4 plane)
{
    float tiny = dot(abs(plane.xyw), vec3(cullis_pyramid.size, 1.0)) / 1048576.0 + 1e-30;
    float rate = abs(plane.z) < tiny ? tiny : plane.z;
    return vec4(vec3(plane.xy, plane.w + tiny) / abs(rate), rate < 0.0 ? 1.0 : 0.0);
}

vec3 cullis_rescale(vec3 direction)
{
    vec3 size = abs(direction);
    return direction / max(max(size.x, size.y), max(size.z, 1e-30));
}

/* Each pair is measured along its normal as that came out, so it holds the box however flat or sheared that is. */
void cullis_find_faces(vec3 centre, mat3 axes, vec3 half_size, float error, inout CullisShape shape)
{
    mat4 to_eye = cullis_pyramid.eye_from_screen;
    vec4 one = vec4(0.0, 0.0, 0.0, 1.0) * to_eye;
    for (int i = 0; i < 3; i++) {
        vec3 normal = cullis_rescale(cross(cullis_rescale(axes[(i + 1) % 3]), cullis_rescale(axes[(i + 2) % 3])));
        float middle = dot(normal, centre), reach = dot(abs(normal * axes), half_size) + dot(abs(normal), vec3(error));
        vec4 along = vec4(normal, 0.0) * to_eye;
        shape.faces[2 * i] = cullis_face(along - (middle - reach) * one);
        shape.faces[2 * i + 1] = cullis_face((middle + reach) * one - along);
    }
}

/* A bit for each quarter of a node in which the shape may come before what is drawn. Samples lie `inset` or more
 * inside their pixels. */
uint cullis_open_quarters(CullisShape shape, float inset, int level, ivec2 node)
{
    vec2 size = cullis_pyramid.size;
    float side = float(1 << (level - 1));
    vec4 start = (vec4(node.xxyy) * 2.0 + vec4(0.0, 1.0, 0.0, 1.0)) * side; /* two columns, then two rows */
    vec4 from = max(start + inset, shape.low.xxyy), to = min(start + (side - inset), shape.high.xxyy);
    vec4 reached = step(from, to) * step(start + 1.0, size.xxyy);

    vec4 farthest = cullis_pyramid.nodes[cullis_node_index(ivec2(size), level, node)] - cullis_pyramid.depth_slack;
    vec4 nearest = vec4(shape.high.z);
    for (int i = 0; i < 6; i++) {
        vec4 face = shape.faces[i], most = max(face.xxyy * from, face.xxyy * to);
        vec4 bound = most.xyxy + (most.zzww + face.z);
        nearest = face.w > 0.0 ? min(nearest, bound) : nearest;
        farthest = face.w > 0.0 ? farthest : max(farthest, -bound);
    }
    vec4 open = reached.xyxy * reached.zzww * (1.0 - vec4(lessThan(nearest, farthest)));
    return uint(dot(open, vec4(1.0, 2.0, 4.0, 8.0)));
}

/* Goes depth first into the quarters that are open, from the few nodes that cover the pixels `first` to `last`. */
bool cullis_descend(CullisShape shape, float inset, ivec2 first, ivec2 last)
{
    int top = clamp(findMSB(max(last.x - first.x, last.y - first.y)) + 1, CULLIS_LEAF_LEVEL, CULLIS_TOP_LEVEL);
    first >>= top;
    last >>= top;
    ivec2 root = first, node = first;
    int level = top;
    uint waiting = 0u; /* four bits a level, from the leaves up */
    for (int steps = 0; steps < CULLIS_PYRAMID_STEPS; steps++) {
        uint open = cullis_open_quarters(shape, inset, level, node);
        if (level == CULLIS_LEAF_LEVEL && open != 0u)
            break;
        waiting |= open << 4 * max(level - 1 - CULLIS_LEAF_LEVEL, 0);
        if (waiting != 0u) {
            int bit = findLSB(waiting), next = CULLIS_LEAF_LEVEL + (bit >> 2);
            waiting &= waiting - 1u;
            node = (node >> (next + 1 - level)) * 2 + ivec2(bit & 1, (bit >> 1) & 1);
            level = next;
        } else {
            if (root == last)
                return false;
            node = root = root.x < last.x ? ivec2(root.x + 1, root.y) : ivec2(first.x, root.y + 1);
            level = top;
        }
    }
    return true;
}

/* The test itself, for a host that works relative to the eye. `transform` leads from the box's space to the camera's
 * world less `cullis_pyramid.eye`. Unless `only_triangles`, the box may hold lines and points a pixel wide. */
bool cullis_box_is_visible_from_eye(mat4x3 transform, vec3 low, vec3 high, bool only_triangles)
{
    mat3 axes = mat3(transform[0], transform[1], transform[2]);
    vec3 middle = 0.5 * (low + high), half_size = high - middle, centre = transform * vec4(middle, 1.0);
    vec3 extent = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (abs(middle) + abs(half_size)) + abs(transform[3]);
    float magnitude = extent.x + extent.y + extent.z, error = magnitude / 2097152.0 + cullis_pyramid.rounding;
    /* By its bits, since a compiler may take it that there is no NaN. */
    if ((floatBitsToUint(magnitude) & 0x7fffffffu) > floatBitsToUint(1e18) || any(lessThan(high, low)))
        return true;

    CullisShape shape;
    if (!cullis_project(centre, axes, half_size, error, shape))
        return false;
    /* What is thin counts for the whole of each pixel, so that it does not come and go as it passes between samples.
     * The sixteenth is for the rasteriser, which snaps vertices to a grid. */
    vec2 span = shape.high.xy - shape.low.xy, size = cullis_pyramid.size;
    float reach = !only_triangles ? 1.0 : min(span.x, span.y) < 2.0 ? 0.5 : cullis_pyramid.sample_reach;
    float inset = 0.5 - reach - 1.0 / 16.0 - cullis_pyramid.margin;
    shape.low.xy = max(shape.low.xy, vec2(inset));
    shape.high = min(shape.high, vec3(size - inset, cullis_pyramid.most_nearness));
    vec2 first = max(ceil(shape.low.xy + inset - 1.0), vec2(0.0)), last = min(floor(shape.high.xy - inset), size - 1.0);
    if (any(greaterThan(first, last)))
        return false;
    cullis_find_faces(centre, axes, half_size, error, shape);
    return cullis_descend(shape, inset, ivec2(first), ivec2(last));
}

/* False only if all of the box is hidden or off the screen. `transform` is affine, and leads from the box's space to
 * the one that the camera's `view` starts from. A box that is inside out or not finite is visible. */
bool cullis_box_is_visible(mat4 transform, vec3 low, vec3 high)
{
    mat4x3 from_eye = mat4x3(transform);
    from_eye[3] -= cullis_pyramid.eye;
    return cullis_box_is_visible_from_eye(from_eye, low, high, false);
}

#endif
