#include "level/ray.h"

#include <cglm/cglm.h>
#include <string.h>

/* Whether the segment from `start` to `start + span` comes within a box, given by its centre and half its size. */
static bool meets_box(const vec3 start, const vec3 span, const vec3 centre, const vec3 half)
{
    float enters = 0, leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        float gap = centre[axis] - start[axis];
        if (span[axis] == 0) {
            if (!(fabsf(gap) <= half[axis]))
                return false;
            continue;
        }
        float middle = gap / span[axis], reach = half[axis] / fabsf(span[axis]);
        enters = glm_max(enters, middle - reach);
        leaves = glm_min(leaves, middle + reach);
    }
    return enters <= leaves;
}

static bool meets_bounds(const level_object *object, const cullis_box *bounds, const vec3 start, const vec3 span)
{
    const float *m = object->transform;
    vec3 centre = {m[12], m[13], m[14]}, half = {0};
    for (int column = 0; column < 3; column++) {
        float middle = (bounds->min[column] + bounds->max[column]) / 2, reach = bounds->max[column] - middle;
        for (int row = 0; row < 3; row++) {
            centre[row] += m[4 * column + row] * middle;
            half[row] += fabsf(m[4 * column + row]) * reach;
        }
    }
    return meets_box(start, span, centre, half);
}

/* The share of the segment that comes before the object's first triangle; over 1 if there is none. */
static float first_triangle(const level *world, const level_object *object, uint32_t index_count, vec3 start, vec3 span)
{
    const level_mesh *mesh = &world->meshes[object->mesh];
    mat4 transform, inverse;
    vec3 local_start, local_span;
    memcpy(transform, object->transform, sizeof transform);
    glm_mat4_inv(transform, inverse);
    glm_mat4_mulv3(inverse, start, 1, local_start);
    glm_mat4_mulv3(inverse, span, 0, local_span);
    float first = INFINITY;
    for (uint32_t i = 0; i < index_count; i += 3) {
        level_vertex *vertices = world->vertices + mesh->first_vertex;
        const uint32_t *corners = world->indices + mesh->first_index + i;
        float share;
        if (glm_ray_triangle(local_start, local_span, vertices[corners[0]].position, vertices[corners[1]].position,
                             vertices[corners[2]].position, &share))
            first = fminf(first, share);
    }
    return first;
}

uint32_t ray_cast(const level *world, const level_scene *placed, level_ray ray, ray_hit *hits, uint32_t room)
{
    vec3 start = {(float)ray.origin[0], (float)ray.origin[1], (float)ray.origin[2]}, span;
    glm_vec3_scale(ray.direction, ray.reach, span);
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->object_count; i++) {
        const level_object *object = &world->objects[i];
        const level_mesh *mesh = &world->meshes[object->mesh];
        if ((ray.through_cut_outs && mesh->alpha == LEVEL_CUT_OUT) ||
            !meets_bounds(object, &mesh->bounds, start, span) || !level_scene_holds(placed, i))
            continue;
        uint32_t index_count = mesh->index_count + (ray.meets_clear_blocks ? mesh->clear_index_count : 0);
        const ray_hit hit = {i, ray.reach * first_triangle(world, object, index_count, start, span)};
        if (hit.distance > ray.reach || (count == room && hit.distance >= hits[room - 1].distance))
            continue;
        uint32_t place = count < room ? count++ : room - 1;
        for (; place > 0 && hits[place - 1].distance > hit.distance; place--)
            hits[place] = hits[place - 1];
        hits[place] = hit;
    }
    return count;
}
