#include "raster/quads.h"

#include "base/bits.h"
#include "base/host.h"
#include "base/maths.h"
#include "raster/triangles.h"

#define NO_EDGE UINT32_MAX

/* Pairs that fold more than this (a cosine) often project concave, and give up too much depth. */
#define FLAT_ENOUGH 0.7

/* Faces around one edge that are looked at, so that a mesh of duplicates stays linear. */
enum { MOST_FACES_AN_EDGE = 8 };

typedef struct face {
    float corners[3][3];
    uint32_t longest; /* edge i runs from corner i to the next */
    bool paired;
} face;

/* Edges are found by their positions, since hosts split vertices along seams. Edge e is edge e % 3 of face e / 3. */
typedef struct pairing {
    face *faces;
    uint32_t face_count;
    uint32_t *first_edge, *next_edge; /* hash chains */
    uint32_t hash_mask;
} pairing;

static vec3 face_normal(const float *a, const float *b, const float *c)
{
    return cross3(sub3(load3(b), load3(a)), sub3(load3(c), load3(a)));
}

double cullis_quad_area(const quad *shape)
{
    const float(*c)[3] = shape->corners;
    return (length3(face_normal(c[0], c[1], c[2])) + length3(face_normal(c[0], c[2], c[3]))) / 2;
}

static const float *corner_of(const pairing *pairs, uint32_t edge, uint32_t step)
{
    return pairs->faces[edge / 3].corners[(edge + step) % 3];
}

static bool same_point(const float *a, const float *b)
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static uint32_t *chain_of(const pairing *pairs, const float *from, const float *to)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* Adding 0 turns -0 into 0. */
        hash ^= (uint64_t)float_bits(from[axis] + 0.0f) << 32 | float_bits(to[axis] + 0.0f);
        hash *= 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return &pairs->first_edge[(uint32_t)(hash * 0x9e3779b97f4a7c15u >> 32) & pairs->hash_mask];
}

static void add_face(pairing *pairs, const cullis_triangles *triangles, size_t triangle)
{
    face *added = &pairs->faces[pairs->face_count];
    *added = (face){0};
    for (size_t i = 0; i < 3; i++)
        triangles_position(triangles, triangles_index(triangles, 3 * triangle + i), added->corners[i]);
    vec3 normal = face_normal(added->corners[0], added->corners[1], added->corners[2]);
    double longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        vec3 corner = load3(added->corners[i]), edge = sub3(load3(added->corners[(i + 1) % 3]), corner);
        if (!(dot3(corner, corner) < WORLD_LIMIT * WORLD_LIMIT) || dot3(normal, normal) == 0)
            return;
        if (dot3(edge, edge) > longest) {
            longest = dot3(edge, edge);
            added->longest = i;
        }
    }
    for (uint32_t edge = 3 * pairs->face_count; edge < 3 * pairs->face_count + 3; edge++) {
        uint32_t *chain = chain_of(pairs, corner_of(pairs, edge, 0), corner_of(pairs, edge, 1));
        pairs->next_edge[edge] = *chain;
        *chain = edge;
    }
    pairs->face_count++;
}

/* `edge` and `twin` run opposite ways along what becomes the diagonal. Without a twin, the face stays a triangle. */
static quad join(const pairing *pairs, uint32_t edge, uint32_t twin)
{
    const float *corners[4] = {corner_of(pairs, edge, 1), corner_of(pairs, edge, 2), corner_of(pairs, edge, 0),
                               twin == NO_EDGE ? corner_of(pairs, edge, 0) : corner_of(pairs, twin, 2)};
    quad joined;
    for (int i = 0; i < 4; i++)
        memcpy(joined.corners[i], corners[i], sizeof joined.corners[i]);
    return joined;
}

/* The cosine of the fold, or 0 if the quad is not convex. */
static double flatness(const quad *shape)
{
    const float(*c)[3] = shape->corners;
    vec3 first = face_normal(c[0], c[1], c[2]), second = face_normal(c[0], c[2], c[3]), both = add3(first, second);
    if (dot3(face_normal(c[0], c[1], c[3]), both) < 0 || dot3(face_normal(c[1], c[2], c[3]), both) < 0)
        return 0;
    return dot3(first, second) / sqrt(dot3(first, first) * dot3(second, second));
}

static bool is_longest(const pairing *pairs, uint32_t edge)
{
    return pairs->faces[edge / 3].longest == edge % 3;
}

/* Pairs a face with its flattest free neighbour, if it has one. */
static bool pair_face(pairing *pairs, uint32_t index, bool longest_only, quad *best)
{
    uint32_t best_twin = NO_EDGE;
    double best_flatness = FLAT_ENOUGH;
    for (uint32_t edge = 3 * index; edge < 3 * index + 3; edge++) {
        if (longest_only && !is_longest(pairs, edge))
            continue;
        const float *from = corner_of(pairs, edge, 0), *to = corner_of(pairs, edge, 1);
        uint32_t twin = *chain_of(pairs, to, from);
        for (int tries = 0; twin != NO_EDGE && tries < MOST_FACES_AN_EDGE; tries++, twin = pairs->next_edge[twin]) {
            if (pairs->faces[twin / 3].paired || (longest_only && !is_longest(pairs, twin)) ||
                !same_point(corner_of(pairs, twin, 0), to) || !same_point(corner_of(pairs, twin, 1), from))
                continue;
            quad joined = join(pairs, edge, twin);
            double cosine = flatness(&joined);
            if (cosine > best_flatness) {
                best_flatness = cosine;
                best_twin = twin;
                *best = joined;
            }
        }
    }
    if (best_twin != NO_EDGE)
        pairs->faces[index].paired = pairs->faces[best_twin / 3].paired = true;
    return best_twin != NO_EDGE;
}

static uint32_t pair_all(pairing *pairs, quad *quads)
{
    uint32_t count = 0;
    /* Faces that share their longest edge go first: most were one quad before the exporter split it. */
    for (uint32_t i = 0; i < pairs->face_count; i++)
        if (!pairs->faces[i].paired)
            count += pair_face(pairs, i, true, &quads[count]);
    for (uint32_t i = 0; i < pairs->face_count; i++)
        if (!pairs->faces[i].paired)
            count += pair_face(pairs, i, false, &quads[count]);
    for (uint32_t i = 0; i < pairs->face_count; i++)
        if (!pairs->faces[i].paired)
            quads[count++] = join(pairs, 3 * i, NO_EDGE);
    return count;
}

bool cullis_pair_triangles(const cullis_triangles *triangles, const cullis_hooks *hooks, quad *quads, uint32_t *count)
{
    size_t edges = (size_t)triangles->triangle_count * 3, chains = 16;
    while (chains < edges)
        chains *= 2;
    pairing pairs = {.faces = cullis_allocate(hooks, triangles->triangle_count, sizeof(face)),
                     .first_edge = cullis_allocate(hooks, chains + edges, sizeof(uint32_t)),
                     .hash_mask = (uint32_t)chains - 1};
    bool allocated = pairs.faces && pairs.first_edge;
    if (allocated) {
        pairs.next_edge = pairs.first_edge + chains;
        memset(pairs.first_edge, 0xff, chains * sizeof(uint32_t));
        for (size_t triangle = 0; triangle < triangles->triangle_count; triangle++)
            add_face(&pairs, triangles, triangle);
        *count = pair_all(&pairs, quads);
    }
    cullis_free(hooks, pairs.faces, triangles->triangle_count, sizeof(face));
    cullis_free(hooks, pairs.first_edge, chains + edges, sizeof(uint32_t));
    return allocated;
}
