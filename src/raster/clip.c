#include "raster/clip.h"

enum { CLIP_PLANES = 7, MOST_CORNERS = 4 + CLIP_PLANES };

typedef struct polygon {
    vec3 corners[MOST_CORNERS]; /* in lens space */
    uint32_t count;
} polygon;

/* Sutherland and Hodgman, 1974. Keeps normal . corner + offset >= 0. */
static void clip_polygon(polygon *shape, vec3 normal, double offset)
{
    double distances[MOST_CORNERS];
    bool inside = true;
    for (uint32_t i = 0; i < shape->count; i++) {
        distances[i] = dot3(normal, shape->corners[i]) + offset;
        inside &= distances[i] >= 0;
    }
    if (inside)
        return;
    vec3 kept[2 * MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0, last = shape->count - 1; i < shape->count; last = i++) {
        if ((distances[last] >= 0) != (distances[i] >= 0)) {
            /* From the inner end, so that both faces along an edge cut it at the same point. */
            uint32_t in = distances[i] >= 0 ? i : last, out = i + last - in;
            kept[count++] = add3(shape->corners[in], scale3(sub3(shape->corners[out], shape->corners[in]),
                                                            distances[in] / (distances[in] - distances[out])));
        }
        if (distances[i] >= 0)
            kept[count++] = shape->corners[i];
    }
    /* Only a sliver that rounding has made concave can gain more than one corner. */
    shape->count = count <= shape->count + 1 ? count : 0;
    memcpy(shape->corners, kept, shape->count * sizeof *kept);
}

static void clip_to_plane(polygon *shape, const double plane[4])
{
    clip_polygon(shape, (vec3){{plane[0], plane[1], plane[2]}}, plane[3]);
}

static void clip_to_guard_band(const canvas *target, polygon *shape)
{
    const lens *camera = target->camera;
    if (!camera->open_near)
        clip_to_plane(shape, camera->near_plane);
    if (camera->has_window)
        clip_to_plane(shape, camera->window_plane);
    /* An oblique near plane leaves corners that are too close to divide by. */
    if (camera->orthographic)
        clip_polygon(shape, (vec3){{0, 0, -1}}, 1);
    else
        clip_polygon(shape, (vec3){{0, 0, 1}}, -camera->near_min);
    for (int side = 0; side < 4; side++) {
        double reach = target->half_size[side / 2] + GUARD_BAND;
        vec3 normal = {{0, 0, camera->orthographic ? 0 : reach}};
        normal.v[side / 2] = side % 2 ? 1 : -1;
        clip_polygon(shape, normal, camera->orthographic ? reach : 0);
    }
}

static void queue_polygon(canvas *target, polygon *shape)
{
    clip_to_guard_band(target, shape);
    const lens *camera = target->camera;
    float screen[MOST_CORNERS][3];
    for (uint32_t i = 0; i < shape->count; i++) {
        const double *corner = shape->corners[i].v;
        double scale = camera->orthographic ? 1 : 1 / corner[2];
        screen[i][0] = (float)(corner[0] * scale + target->offset[0]);
        screen[i][1] = (float)(corner[1] * scale + target->offset[1]);
        screen[i][2] = (float)((camera->orthographic ? 1 - corner[2] : camera->near_min * scale) * OCCLUDER_SETBACK);
        if (!(fabsf(screen[i][0]) + fabsf(screen[i][1]) + fabsf(screen[i][2]) < 4 * CULLIS_MAX_VIEWPORT))
            return; /* even doubles were not enough */
    }
    quad_queue *queue = &target->queue;
    for (uint32_t second = 1; second + 1 < shape->count; second += 2, queue->count++) {
        const uint32_t fan[4] = {0, second, second + 1, MIN(second + 2, shape->count - 1)};
        for (int corner = 0; corner < 4; corner++) {
            queue->x[corner][queue->count] = screen[fan[corner]][0];
            queue->y[corner][queue->count] = screen[fan[corner]][1];
            queue->nearness[corner][queue->count] = screen[fan[corner]][2];
        }
    }
}

/* Has the sign of the triangle's area on screen, even where it passes behind the eye. */
static double winding(const lens *camera, vec3 a, vec3 b, vec3 c)
{
    vec3 normal = cross3(sub3(b, a), sub3(c, a));
    return camera->orthographic ? normal.v[2] : dot3(normal, a);
}

static bool is_drawn(const placement *placed, double area)
{
    return placed->front != 0 ? area * placed->front > 0 : fabs(area) > 0;
}

/* Whether the corners are, to the last bit, those of a flat convex quad, as most walls and floors are. */
static bool is_flat_and_convex(const vec3 corners[4])
{
    vec3 sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = sub3(corners[(i + 1) % 4], corners[i]);
    vec3 normal = cross3(sides[0], sides[1]);
    bool convex = dot3(normal, sides[2]) == 0;
    for (int i = 1; convex && i < 4; i++)
        convex = dot3(cross3(sides[i], sides[(i + 1) % 4]), normal) > 0;
    return convex;
}

void cullis_queue_clipped_quad(canvas *target, const placement *placed, const quad_cluster *cluster, uint32_t index)
{
    const lens *camera = target->camera;
    const float *coordinate = cluster_coordinates(cluster) + index;
    vec3 local[4], corners[4];
    for (int corner = 0; corner < 4; corner++) {
        for (int axis = 0; axis < 3; axis++, coordinate += cluster->row_length)
            local[corner].v[axis] = (double)*coordinate + cluster->pivot[axis];
        corners[corner] = to_lens_space(camera, sub3(affine_apply(placed->transform, local[corner]), camera->eye));
    }
    polygon shape;
    for (uint32_t second = 1; second < 3; second++) {
        if (!is_drawn(placed, winding(camera, corners[0], corners[second], corners[second + 1])))
            continue;
        bool whole = second == 1 && is_flat_and_convex(local);
        shape.corners[0] = corners[0];
        shape.count = whole ? 4 : 3;
        memcpy(&shape.corners[1], &corners[second], (shape.count - 1) * sizeof *corners);
        queue_polygon(target, &shape);
        if (whole)
            return;
    }
}
