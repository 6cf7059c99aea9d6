/* Coverage is by homogeneous edge functions (Olano and Greer, 1997), which need no clipping. */
#include "support/reference.h"

#include "support/check.h"
#include "support/meshes.h"
#include "support/vectors.h"

#define TOLERANCE 0.125 /* pixels */
#define TIE (1 + 1e-9)
enum { CLEAR_MARGIN = 9 }; /* pixels */

/* X / W and Y / W are pixels from the viewport's corner. The next two are negative where a plane clips. */
enum { X, Y, W, PAST_NEAR, BEFORE_FAR, DISTANCE, VALUES };

typedef struct vertex {
    double v[VALUES];
} vertex;

typedef struct polygon {
    vertex corners[24];
    int count;
} polygon;

typedef struct face {
    vertex corners[3];
    double edges[3][3]; /* each gives the weight of a corner from (x, y, 1) */
    double thickness;   /* on screen, in pixels */
    bool front;
    uint32_t first[2], end[2]; /* the pixels that it can come near */
} face;

static double determinant_sign(const float *m)
{
    if (!m)
        return 1;
    double normal[3];
    cross((const double[]){m[0], m[1], m[2]}, (const double[]){m[4], m[5], m[6]}, normal);
    return dot(normal, (const double[]){m[8], m[9], m[10]}) < 0 ? -1 : 1;
}

static vertex from_clip_space(const cullis_camera *camera, const double clip[4])
{
    double z = camera->depth_range == CULLIS_DEPTH_ZERO_TO_ONE ? clip[2] : (clip[2] + clip[3]) / 2, w = clip[3];
    return (vertex){{(clip[0] + w) / 2 * camera->width, (clip[1] + w) / 2 * camera->height, w,
                     camera->reversed_z ? w - z : z, camera->reversed_z ? z : w - z}};
}

static bool is_orthographic(const cullis_camera *camera)
{
    return camera->projection[11] == 0;
}

/* In view space, which is taken to be neither scaled nor sheared. It points ahead. */
static void near_plane_normal(const cullis_camera *camera, double normal[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const float *column = &camera->projection[4 * axis];
        normal[axis] = from_clip_space(camera, (const double[]){0, 0, column[2], column[3]}).v[PAST_NEAR];
    }
}

static void to_view_space(const cullis_camera *camera, const float *transform, const float position[3], double out[3])
{
    double world[3];
    for (int row = 0; row < 3; row++)
        world[row] =
            transformed(transform, row, (const double[]){position[0], position[1], position[2]}) - camera->origin[row];
    for (int row = 0; row < 3; row++)
        out[row] = transformed(camera->view, row, world);
}

static vertex project(const cullis_camera *camera, const double point[3])
{
    double clip[4], normal[3];
    for (int row = 0; row < 4; row++)
        clip[row] = transformed(camera->projection, row, point);
    vertex out = from_clip_space(camera, clip);
    near_plane_normal(camera, normal);
    out.v[DISTANCE] = is_orthographic(camera) ? out.v[PAST_NEAR] / sqrt(dot(normal, normal)) : out.v[W];
    return out;
}

/* Keeps the part where sign * (value - limit * W) >= 0. */
static void clip(polygon *shape, int value, double limit, double sign)
{
    vertex kept[COUNT_OF(shape->corners)];
    int count = 0;
    for (int i = 0; i < shape->count && count + 2 <= (int)COUNT_OF(kept); i++) {
        const vertex *from = &shape->corners[i], *to = &shape->corners[(i + 1) % shape->count];
        double start = sign * (from->v[value] - limit * from->v[W]), end = sign * (to->v[value] - limit * to->v[W]);
        if (start >= 0)
            kept[count++] = *from;
        if ((start >= 0) == (end >= 0))
            continue;
        for (int k = 0; k < VALUES; k++)
            kept[count].v[k] = (start * to->v[k] - end * from->v[k]) / (start - end);
        count++;
    }
    memcpy(shape->corners, kept, (size_t)count * sizeof *kept);
    shape->count = count;
}

/* The part of a face that is past the near plane and within a rectangle of the screen. */
static void clip_face(const face *triangle, double left, double right, double bottom, double top, polygon *shape)
{
    memcpy(shape->corners, triangle->corners, sizeof triangle->corners);
    shape->count = 3;
    clip(shape, PAST_NEAR, 0, 1);
    clip(shape, X, left, 1);
    clip(shape, X, right, -1);
    clip(shape, Y, bottom, 1);
    clip(shape, Y, top, -1);
}

/* Of pixels in X and Y, and of the distance. */
typedef struct extent {
    double low[3], high[2];
} extent;

static const extent no_extent = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static void extend(extent *bounds, const polygon *shape)
{
    for (const vertex *corner = shape->corners; corner < shape->corners + shape->count; corner++) {
        for (int axis = 0; axis < 2; axis++) {
            bounds->low[axis] = fmin(bounds->low[axis], corner->v[axis] / corner->v[W]);
            bounds->high[axis] = fmax(bounds->high[axis], corner->v[axis] / corner->v[W]);
        }
        bounds->low[2] = fmin(bounds->low[2], corner->v[DISTANCE]);
    }
}

static uint32_t clamp_pixel(double at, uint32_t size)
{
    return (uint32_t)fmin(fmax(at, 0), size);
}

static bool faces_the_eye(const cullis_camera *camera, const float *transform, double points[3][3])
{
    double sides[2][3], normal[3], ahead[3];
    for (int i = 0; i < 6; i++)
        sides[i / 3][i % 3] = points[1 + i / 3][i % 3] - points[0][i % 3];
    cross(sides[0], sides[1], normal);
    near_plane_normal(camera, ahead);
    double along_ray = is_orthographic(camera) ? normal[2] * ahead[2] : dot(normal, points[0]);
    return along_ray * determinant_sign(transform) * determinant_sign(camera->view) < 0;
}

/* False if the triangle is not finite. */
static bool make_face(const cullis_camera *camera, const surface *shape, uint32_t index, face *out)
{
    const uint32_t *indices = (const uint32_t *)shape->triangles.indices + 3 * (size_t)index;
    double points[3][3];
    for (int i = 0; i < 3; i++) {
        to_view_space(camera, shape->transform, (const float *)shape->triangles.positions + 3 * (size_t)indices[i],
                      points[i]);
        if (!isfinite(dot(points[i], points[i])))
            return false;
        out->corners[i] = project(camera, points[i]);
    }
    out->front = faces_the_eye(camera, shape->transform, points);

    for (int i = 0; i < 3; i++)
        cross(out->corners[(i + 1) % 3].v, out->corners[(i + 2) % 3].v, out->edges[i]);
    double volume = dot(out->edges[0], out->corners[0].v), steepest = 1e-300;
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3 && volume < 0; k++)
            out->edges[i][k] = -out->edges[i][k];
        steepest = fmax(steepest, (fabs(out->edges[i][X]) + fabs(out->edges[i][Y])) * fabs(out->corners[i].v[W]));
    }
    out->thickness = fabs(volume) / steepest;

    polygon on_screen;
    extent bounds = no_extent;
    clip_face(out, -1, camera->width + 1, -1, camera->height + 1, &on_screen);
    extend(&bounds, &on_screen);
    for (int axis = 0; axis < 2; axis++) {
        out->first[axis] = clamp_pixel(bounds.low[axis] - 2 * TOLERANCE, axis ? camera->height : camera->width);
        out->end[axis] = clamp_pixel(bounds.high[axis] + 1 + 2 * TOLERANCE, axis ? camera->height : camera->width);
    }
    return true;
}

static bool is_drawn(const cullis_camera *camera, const surface *shape, const face *triangle)
{
    return shape->two_sided || camera->faces == CULLIS_FACES_BOTH ||
           triangle->front == (camera->faces == CULLIS_FACES_FRONT);
}

/* Where the ray through a point of the screen meets a face's plane, and how many pixels inside its edges that is. */
static double cast_ray(const face *triangle, const double at[2], vertex *hit)
{
    double weights[3], inset = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double *edge = triangle->edges[i];
        weights[i] = edge[X] * at[X] + edge[Y] * at[Y] + edge[W];
        double pixels = weights[i] / (fabs(edge[X]) + fabs(edge[Y]) + 1e-300);
        inset = pixels < inset ? pixels : inset;
    }
    double scale = 1 / (weights[0] + weights[1] + weights[2]);
    for (int k = PAST_NEAR; k < VALUES; k++)
        hit->v[k] = scale * (weights[0] * triangle->corners[0].v[k] + weights[1] * triangle->corners[1].v[k] +
                             weights[2] * triangle->corners[2].v[k]);
    return inset;
}

/* Whether the ray meets the face past the near plane. Doubles cannot tell for the very thinnest. */
static bool is_hit(const face *triangle, double inset, const vertex *hit)
{
    return inset >= 0 && hit->v[PAST_NEAR] >= 0 && triangle->thickness > 1e-5;
}

static reference_sample *pixel_samples(const reference *picture, uint32_t x, uint32_t y)
{
    return &picture->samples[((size_t)y * picture->camera.width + x) * picture->camera.sample_count];
}

/* Steps through the samples of a rectangle of pixels. */
typedef struct sample_walk {
    const uint32_t *first, *end;
    uint32_t x, y, index;
    reference_sample *sample;
    double at[2];
} sample_walk;

static bool next_sample(const reference *picture, sample_walk *walk)
{
    if (!walk->sample) {
        walk->x = walk->first[X];
        walk->y = walk->first[Y];
    } else if (++walk->index == picture->camera.sample_count) {
        walk->index = 0;
        if (++walk->x == walk->end[X]) {
            walk->x = walk->first[X];
            walk->y++;
        }
    }
    if (walk->x >= walk->end[X] || walk->y >= walk->end[Y])
        return false;
    walk->sample = pixel_samples(picture, walk->x, walk->y) + walk->index;
    walk->at[X] = walk->x + (double)picture->sample_positions[walk->index][X];
    walk->at[Y] = walk->y + (double)picture->sample_positions[walk->index][Y];
    return true;
}

void reference_clear(reference *picture, const cullis_camera *camera)
{
    reference_release(picture);
    *picture = (reference){.camera = *camera, .sample_positions = {{0.5f, 0.5f}}};
    if (camera->sample_count)
        memcpy(picture->sample_positions, camera->sample_positions, camera->sample_count * sizeof(float[2]));
    else
        picture->camera.sample_count = 1;
    size_t count = (size_t)camera->width * camera->height * picture->camera.sample_count;
    picture->samples = malloc(count * sizeof *picture->samples);
    assert_non_null(picture->samples);
    for (size_t i = 0; i < count; i++)
        picture->samples[i] = (reference_sample){INFINITY, INFINITY, INFINITY, INFINITY, 0};
}

void reference_release(reference *picture)
{
    free(picture->samples);
    picture->samples = NULL;
}

static void note_occluder(reference_sample *sample, double distance, double least, uint32_t owner)
{
    if (least < sample->least)
        sample->least = least;
    double farther = distance < sample->nearest ? sample->nearest : distance;
    if (owner != sample->owner && farther < sample->nearest_of_others)
        sample->nearest_of_others = farther;
    if (distance < sample->nearest) {
        sample->nearest = distance;
        sample->owner = owner;
    }
}

/* For a face that covers all of the tolerance around a point. Along a line on screen its distance only rises or only
 * falls, so the least is at a corner. */
static double least_around(const face *triangle, const double at[2])
{
    double weighted[3] = {0}, total[3] = {0}, least = INFINITY;
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++) {
            weighted[k] += triangle->edges[i][k] * triangle->corners[i].v[DISTANCE];
            total[k] += triangle->edges[i][k];
        }
    for (int i = 0; i < 4; i++) {
        const double corner[3] = {at[X] + (i & 1 ? TOLERANCE : -TOLERANCE), at[Y] + (i & 2 ? TOLERANCE : -TOLERANCE),
                                  1};
        double distance = dot(weighted, corner) / dot(total, corner);
        least = distance < least ? distance : least;
    }
    return least;
}

static void draw_face(reference *picture, const face *triangle, bool drawn, uint32_t owner)
{
    bool cut = false;
    for (int i = 0; i < 3; i++)
        cut |= triangle->corners[i].v[PAST_NEAR] < 0;
    for (sample_walk walk = {.first = triangle->first, .end = triangle->end}; next_sample(picture, &walk);) {
        vertex hit;
        double inset = cast_ray(triangle, walk.at, &hit);
        if (inset < -TOLERANCE)
            continue;
        bool reached = is_hit(triangle, inset, &hit);
        if (drawn && reached && hit.v[BEFORE_FAR] >= 0 && hit.v[DISTANCE] < walk.sample->drawn)
            walk.sample->drawn = hit.v[DISTANCE];
        if (inset > TOLERANCE && (reached || !cut) && hit.v[BEFORE_FAR] >= 0) {
            note_occluder(walk.sample, hit.v[DISTANCE], least_around(triangle, walk.at), owner);
            continue;
        }
        polygon close;
        extent bounds = no_extent;
        clip_face(triangle, walk.at[X] - TOLERANCE, walk.at[X] + TOLERANCE, walk.at[Y] - TOLERANCE,
                  walk.at[Y] + TOLERANCE, &close);
        extend(&bounds, &close);
        note_occluder(walk.sample, bounds.low[2], bounds.low[2], owner);
    }
}

void reference_draw(reference *picture, const surface *occluder)
{
    for (uint32_t i = 0; i < occluder->triangles.triangle_count; i++) {
        face triangle;
        if (!make_face(&picture->camera, occluder, i, &triangle))
            continue;
        /* Rounding can turn over a face that is all edge. */
        bool drawn = is_drawn(&picture->camera, occluder, &triangle);
        if (drawn || triangle.thickness < TOLERANCE)
            draw_face(picture, &triangle, drawn, occluder->owner);
    }
}

bool reference_shows(const reference *picture, const surface *shape)
{
    for (uint32_t i = 0; i < shape->triangles.triangle_count; i++) {
        face triangle;
        if (!make_face(&picture->camera, shape, i, &triangle) || !is_drawn(&picture->camera, shape, &triangle))
            continue;
        for (sample_walk walk = {.first = triangle.first, .end = triangle.end}; next_sample(picture, &walk);) {
            const reference_sample *sample = walk.sample;
            double nearest =
                shape->owner && shape->owner == sample->owner ? sample->nearest_of_others : sample->nearest;
            vertex hit;
            if (is_hit(&triangle, cast_ray(&triangle, walk.at, &hit), &hit) && hit.v[BEFORE_FAR] >= 0 &&
                hit.v[DISTANCE] <= nearest * TIE)
                return true;
        }
    }
    return false;
}

/* A ray that leaves a closed shape without having entered it began inside. A few rays are enough. */
static bool holds_near_plane(const reference *picture, const surface *box)
{
    enum { RAYS = 4 };
    bool leaves[RAYS * RAYS] = {false}, enters[RAYS * RAYS] = {false};
    for (uint32_t i = 0; i < box->triangles.triangle_count; i++) {
        face triangle;
        if (!make_face(&picture->camera, box, i, &triangle))
            return false;
        for (uint32_t ray = 0; ray < RAYS * RAYS; ray++) {
            uint32_t x = ray % RAYS * (picture->camera.width - 1) / (RAYS - 1);
            uint32_t y = ray / RAYS * (picture->camera.height - 1) / (RAYS - 1);
            const float *sample = picture->sample_positions[0];
            vertex hit;
            double inset = cast_ray(&triangle, (const double[]){x + (double)sample[X], y + (double)sample[Y]}, &hit);
            /* Some rays miss an oblique near plane altogether, but then they hit nothing past it. */
            leaves[ray] |= !triangle.front && inset > TOLERANCE && is_hit(&triangle, inset, &hit);
            enters[ray] |= triangle.front && inset > -TOLERANCE && !(hit.v[PAST_NEAR] < 0);
        }
    }
    for (uint32_t ray = 0; ray < RAYS * RAYS; ray++)
        if (leaves[ray] && !enters[ray])
            return true;
    return false;
}

bool reference_shows_box(const reference *picture, const cullis_box *box, const float *transform, uint32_t owner)
{
    float corners[8][3];
    const surface faces = {box_triangles(box, corners), transform, true, owner};
    return reference_shows(picture, &faces) || holds_near_plane(picture, &faces);
}

bool reference_rules_out(const reference *picture, const cullis_box *box, const float *transform)
{
    const cullis_camera *camera = &picture->camera;
    float corners[8][3];
    polygon projected = {.count = 8};
    uint32_t outside_all = ~0u, outside_any = 0, first[2], end[2];
    box_triangles(box, corners);
    for (int i = 0; i < 8; i++) {
        double point[3];
        to_view_space(camera, transform, corners[i], point);
        projected.corners[i] = project(camera, point);
        const double *v = projected.corners[i].v;
        const uint32_t outside = (uint32_t)(!(v[PAST_NEAR] >= 0 && v[W] > 0)) | (uint32_t)(v[PAST_NEAR] < 0) << 1 |
                                 (uint32_t)(v[X] < 0) << 2 | (uint32_t)(v[Y] < 0) << 3 |
                                 (uint32_t)(v[X] > camera->width * v[W]) << 4 |
                                 (uint32_t)(v[Y] > camera->height * v[W]) << 5;
        outside_all &= outside;
        outside_any |= outside;
    }
    if (outside_all & ~1u || outside_any & 1)
        return outside_all & ~1u;
    extent bounds = no_extent;
    extend(&bounds, &projected);
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = clamp_pixel(bounds.low[axis] - 1, axis ? camera->height : camera->width);
        end[axis] = clamp_pixel(bounds.high[axis] + 2, axis ? camera->height : camera->width);
    }
    for (sample_walk walk = {.first = first, .end = end}; next_sample(picture, &walk);)
        if (!(walk.sample->nearest * TIE * TIE < bounds.low[2]))
            return false;
    return true;
}

double reference_least_distance(const reference *picture, uint32_t x, uint32_t y)
{
    double farthest = -INFINITY;
    for (uint32_t i = 0; i < picture->camera.sample_count; i++)
        farthest = fmax(farthest, pixel_samples(picture, x, y)[i].least / TIE);
    return farthest;
}

double reference_distance(const reference *picture, uint32_t x, uint32_t y)
{
    double farthest = -INFINITY;
    for (uint32_t i = 0; i < picture->camera.sample_count; i++)
        farthest = fmax(farthest, pixel_samples(picture, x, y)[i].drawn);
    return farthest;
}

bool reference_bounds(const reference *picture, const surface *shape, cullis_rect *rect)
{
    const uint32_t size[2] = {picture->camera.width, picture->camera.height};
    extent bounds = no_extent;
    for (uint32_t i = 0; i < shape->triangles.triangle_count; i++) {
        face triangle;
        polygon inside;
        if (!make_face(&picture->camera, shape, i, &triangle))
            continue;
        clip_face(&triangle, 0, size[X], 0, size[Y], &inside);
        clip(&inside, BEFORE_FAR, 0, 1);
        extend(&bounds, &inside);
    }
    for (int axis = 0; axis < 2; axis++) {
        rect->min[axis] = nextafterf((float)(2 * bounds.low[axis] / size[axis] - 1), -INFINITY);
        rect->max[axis] = nextafterf((float)(2 * bounds.high[axis] / size[axis] - 1), INFINITY);
    }
    rect->distance = nextafterf((float)bounds.low[2], -INFINITY);
    return bounds.low[2] < INFINITY;
}

bool reference_clearly_hides(const reference *picture, const cullis_rect *rect)
{
    const uint32_t size[2] = {picture->camera.width, picture->camera.height};
    uint32_t first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = clamp_pixel((rect->min[axis] + 1.0) / 2 * size[axis] - CLEAR_MARGIN, size[axis]);
        end[axis] = clamp_pixel((rect->max[axis] + 1.0) / 2 * size[axis] + CLEAR_MARGIN, size[axis]);
    }
    for (sample_walk walk = {.first = first, .end = end}; next_sample(picture, &walk);)
        if (!(walk.sample->drawn < 0.7 * rect->distance))
            return false;
    return true;
}

bool reference_clearly_out_of_view(const reference *picture, const cullis_box *box, const float *transform)
{
    const cullis_camera *camera = &picture->camera;
    float corners[8][3];
    cullis_box around = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    double eye_to_corner[3], margin = 0;
    box_triangles(box, corners);
    for (int i = 0; i < 24; i++) {
        const float *corner = corners[i / 3];
        double at = transformed(transform, i % 3, (const double[]){corner[0], corner[1], corner[2]});
        around.min[i % 3] = fminf(around.min[i % 3], (float)at);
        around.max[i % 3] = fmaxf(around.max[i % 3], (float)at);
        to_view_space(camera, transform, corner, eye_to_corner);
        margin = fmax(margin, 1e-3 * sqrt(dot(eye_to_corner, eye_to_corner)) + 1e-5 * fabs(at));
    }
    for (int axis = 0; axis < 3; axis++) {
        around.min[axis] -= (float)margin;
        around.max[axis] += (float)margin;
    }
    box_triangles(&around, corners);
    uint32_t outside_all = ~0u;
    for (int i = 0; i < 8; i++) {
        to_view_space(camera, NULL, corners[i], eye_to_corner);
        const vertex corner = project(camera, eye_to_corner);
        const double *v = corner.v, slack = fabs(v[W]);
        const double sides[6] = {v[X] + slack,
                                 v[Y] + slack,
                                 camera->width * v[W] - v[X] + slack,
                                 camera->height * v[W] - v[Y] + slack,
                                 v[PAST_NEAR] + 1e-3 * slack,
                                 v[BEFORE_FAR] + 1e-5 * slack};
        for (int side = 0; side < 6; side++)
            outside_all &= ~((uint32_t) !(sides[side] < 0) << side);
    }
    return outside_all & 63;
}
