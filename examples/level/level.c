#include "level/level.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void level_free(level *world)
{
    free(world->vertices);
    free(world->indices);
    free(world->meshes);
    free(world->objects);
    free(world->movers);
    free(world->clusters);
    free(world->cells);
    free(world->portals);
    free(world->regions);
    free(world->members);
    free(world->blocks);
    *world = (level){0};
}

uint32_t level_add_mesh(level *world, level_alpha alpha, bool two_sided)
{
    world->meshes = grow_array(world->meshes, world->mesh_count, sizeof *world->meshes);
    world->meshes[world->mesh_count] = (level_mesh){
        .first_vertex = world->vertex_count, .first_index = world->index_count, .alpha = alpha, .two_sided = two_sided};
    return world->mesh_count++;
}

uint32_t level_add_vertex(level *world, level_vertex vertex)
{
    level_mesh *mesh = &world->meshes[world->mesh_count - 1];
    for (int axis = 0; axis < 3; axis++) {
        float at = vertex.position[axis];
        mesh->bounds.min[axis] = mesh->vertex_count ? fminf(mesh->bounds.min[axis], at) : at;
        mesh->bounds.max[axis] = mesh->vertex_count ? fmaxf(mesh->bounds.max[axis], at) : at;
    }
    world->vertices = grow_array(world->vertices, world->vertex_count, sizeof vertex);
    world->vertices[world->vertex_count++] = vertex;
    return mesh->vertex_count++;
}

void level_add_triangle(level *world, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        world->indices = grow_array(world->indices, world->index_count, sizeof *world->indices);
        world->indices[world->index_count++] = corners[i];
    }
    world->meshes[world->mesh_count - 1].index_count += 3;
}

uint32_t level_add_object(level *world, uint32_t mesh, const float transform[16], uint32_t tint)
{
    level_object object = {.mesh = mesh, .tint = tint};
    memcpy(object.transform, transform, sizeof object.transform);
    world->objects = grow_array(world->objects, world->object_count, sizeof object);
    world->objects[world->object_count] = object;
    return world->object_count++;
}

void level_add_mover(level *world, level_mover mover)
{
    world->movers = grow_array(world->movers, world->mover_count, sizeof mover);
    world->movers[world->mover_count++] = mover;
}

uint32_t level_add_cell(level *world, cullis_box bounds)
{
    world->cells = grow_array(world->cells, world->cell_count, sizeof bounds);
    world->cells[world->cell_count] = bounds;
    return ++world->cell_count;
}

void level_add_portal(level *world, level_portal portal)
{
    world->portals = grow_array(world->portals, world->portal_count, sizeof portal);
    world->portals[world->portal_count++] = portal;
}

static double covered_by(const level_mover *mover, double frame)
{
    double travel = mover->head_start + mover->step * frame;
    if (mover->pause == 0)
        return fmod(travel, mover->length);
    double round_trip = 2.0 * (mover->length + mover->pause), part = fmod(travel, round_trip);
    return fmax(0, fmin(fmin(part - mover->pause, round_trip - part), mover->length));
}

void level_place_mover(level *world, uint32_t mover, float covered)
{
    level_mover *track = &world->movers[mover];
    track->covered = covered;
    for (int axis = 0; axis < 3; axis++)
        world->objects[track->object].transform[12 + axis] = track->start[axis] + track->direction[axis] * covered;
}

void level_animate(level *world, double frame)
{
    for (uint32_t i = 0; i < world->mover_count; i++)
        level_place_mover(world, i, (float)covered_by(&world->movers[i], frame));
}

bool level_portal_is_open(const level *world, uint32_t portal)
{
    uint32_t door = world->portals[portal].door;
    return !door || world->movers[door - 1].covered > 0;
}

level_winding level_object_winding(const level *world, uint32_t object)
{
    if (world->meshes[world->objects[object].mesh].two_sided)
        return LEVEL_TWO_SIDED;
    /* In double, where the volume of a tiny scale does not round to zero. */
    const float *m = world->objects[object].transform;
    double volume = 0;
    for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++)
        volume += m[i] * ((double)m[4 + j] * m[8 + k] - (double)m[4 + k] * m[8 + j]);
    return volume < 0 ? LEVEL_CLOCKWISE : LEVEL_COUNTER_CLOCKWISE;
}

cullis_box level_object_bounds(const level *world, uint32_t object)
{
    mat4 transform;
    vec3 local[2], placed[2];
    cullis_box bounds;
    memcpy(transform, world->objects[object].transform, sizeof transform);
    memcpy(local, &world->meshes[world->objects[object].mesh].bounds, sizeof local);
    glm_aabb_transform(local, transform, placed);
    memcpy(&bounds, placed, sizeof bounds);
    return bounds;
}

static int by_value(const void *a, const void *b)
{
    float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

cullis_box level_trimmed_bounds(const level *world, float share)
{
    cullis_box trimmed = {{-1, -1, -1}, {1, 1, 1}};
    float *lows = allocate_array(world->object_count, sizeof *lows);
    float *highs = allocate_array(world->object_count, sizeof *highs);
    for (int axis = 0; axis < 3; axis++) {
        size_t count = 0;
        for (uint32_t i = 0; i < world->object_count; i++) {
            cullis_box bounds = level_object_bounds(world, i);
            lows[count] = bounds.min[axis];
            highs[count] = bounds.max[axis];
            count += fabsf(lows[count]) < 1e18f && fabsf(highs[count]) < 1e18f;
        }
        if (!count)
            continue;
        qsort(lows, count, sizeof *lows, by_value);
        qsort(highs, count, sizeof *highs, by_value);
        size_t left_out = (size_t)(share * (float)count);
        trimmed.min[axis] = lows[left_out];
        trimmed.max[axis] = highs[count - 1 - left_out];
    }
    free(lows);
    free(highs);
    return trimmed;
}
