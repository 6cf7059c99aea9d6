#include "level/shapes.h"

#include <cglm/cglm.h>

#include "common/memory.h"

/* Takes a point of the unit shape: x and z from -1/2 to 1/2, y from 0 to 1. */
static uint32_t add_point(level *world, const shape *solid, float x, float y, float z)
{
    level_vertex vertex = {
        .position = {solid->foot[0] + solid->size[0] * x * (1 - solid->taper[0] * y),
                     solid->foot[1] + solid->size[1] * y,
                     solid->foot[2] + solid->size[2] * z * (1 - solid->taper[1] * y)},
        .colour = {(uint8_t)(solid->colour >> 16), (uint8_t)(solid->colour >> 8), (uint8_t)solid->colour},
        .surface = (uint8_t)solid->surface};
    return level_add_vertex(world, vertex);
}

static void add_quad(level *world, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    level_add_triangle(world, a, b, c);
    level_add_triangle(world, a, c, d);
}

/* Joins and caps two rings of points, the second of which runs counter-clockwise when seen from beyond it. */
static void close_prism(level *world, uint32_t first, uint32_t sides)
{
    uint32_t second = first + sides;
    for (uint32_t i = 0; i < sides; i++)
        add_quad(world, first + i, first + (i + 1) % sides, second + (i + 1) % sides, second + i);
    for (uint32_t i = 1; i + 1 < sides; i++) {
        level_add_triangle(world, first, first + i + 1, first + i);
        level_add_triangle(world, second, second + i, second + i + 1);
    }
}

static void add_prism(level *world, const shape *solid, uint32_t first, uint32_t sides)
{
    for (int end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < sides; i++) {
            float angle = 2 * GLM_PIf * ((float)i + 0.5f) / (float)sides, u = sinf(angle) / 2, v = cosf(angle) / 2;
            if (solid->kind == SHAPE_BOX)
                add_point(world, solid, copysignf(0.5f, u), (float)end, copysignf(0.5f, v));
            else if (solid->kind == SHAPE_COLUMN)
                add_point(world, solid, u, (float)end, v);
            else
                add_point(world, solid, v, u + 0.5f, (float)end - 0.5f);
        }
    }
    close_prism(world, first, sides);
}

/* An icosahedron: two staggered rings of five, and two poles. */
static void add_ball(level *world, const shape *solid, uint32_t first)
{
    const float ring = 1 / sqrtf(5);
    for (int i = 0; i < 10; i++) {
        float angle = GLM_PIf * (float)i / 5;
        add_point(world, solid, ring * sinf(angle), 0.5f + (i % 2 ? ring : -ring) / 2, ring * cosf(angle));
    }
    uint32_t bottom = add_point(world, solid, 0, 0, 0), top = add_point(world, solid, 0, 1, 0);
    for (uint32_t i = 0; i < 10; i += 2) {
        uint32_t low = first + i, high = low + 1, next_low = first + (i + 2) % 10, next_high = next_low + 1;
        level_add_triangle(world, bottom, next_low, low);
        add_quad(world, high, low, next_low, next_high);
        level_add_triangle(world, high, next_high, top);
    }
}

static void add_sheet(level *world, const shape *solid, uint32_t first)
{
    add_point(world, solid, -0.5f, 0, 0.5f);
    add_point(world, solid, 0.5f, 0, 0.5f);
    add_point(world, solid, 0.5f, 1, -0.5f);
    add_point(world, solid, -0.5f, 1, -0.5f);
    add_quad(world, first, first + 1, first + 2, first + 3);
}

void shape_add(level *world, const shape *solid)
{
    static const uint32_t SIDES[] = {[SHAPE_BOX] = 4, [SHAPE_COLUMN] = 6, [SHAPE_WHEEL] = 8};
    uint32_t first = world->meshes[world->mesh_count - 1].vertex_count;
    if (solid->kind == SHAPE_BALL)
        add_ball(world, solid, first);
    else if (solid->kind == SHAPE_SHEET)
        add_sheet(world, solid, first);
    else if (solid->kind != SHAPE_NONE)
        add_prism(world, solid, first, SIDES[solid->kind]);
}

void shapes_add_meshes(level *world, const mesh_recipe *recipes, size_t count)
{
    for (const mesh_recipe *mesh = recipes; mesh < recipes + count; mesh++) {
        level_add_mesh(world, mesh->alpha, mesh->two_sided);
        for (size_t i = 0; i < COUNT_OF(mesh->shapes); i++)
            shape_add(world, &mesh->shapes[i]);
    }
}
