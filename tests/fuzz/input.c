#define _POSIX_C_SOURCE 200809L
#include "fuzz/input.h"

#include <float.h>
#include <math.h>

#include "cullis/cullis.h"

enum { MOST_BYTES = 24 << 20, RARELY = 32 };

fuzz_input input;

static char *lent[4];

void begin_input(const uint8_t *bytes, size_t size)
{
    /* Outside a test, cmocka would end the program without saying why. */
    setenv("CMOCKA_TEST_ABORT", "1", 0);
    input = (fuzz_input){.bytes = bytes, .left = size, .heap.most_bytes = MOST_BYTES};
}

bool next_step(void)
{
    input.spoilt = false;
    input.messages = input.heap.messages;
    input.failures = input.heap.failures;
    heap_fail_nth(&input.heap, 0);
    if (take_chance(8)) {
        heap_fail_nth(&input.heap, 1 + take_below(1u << take_below(7)));
        input.heap.stays_full = take_chance(4);
    }
    return input.left;
}

bool succeeded(cullis_result result)
{
    if (result != CULLIS_OK)
        assert_true(input.heap.messages > input.messages && input.heap.last_result == result);
    assert_true(result != CULLIS_ERROR_MEMORY || input.heap.failures > input.failures);
    input.messages = input.heap.messages;
    return result == CULLIS_OK;
}

bool gave(cullis_result result, cullis_result expected)
{
    if (result != expected && result != CULLIS_ERROR_MEMORY)
        assert_string_equal(result ? input.heap.last_message : "success", cullis_result_text(expected));
    return succeeded(result);
}

bool accepted(cullis_result result)
{
    return gave(result, input.spoilt || input.all_spoilt ? result : CULLIS_OK);
}

uint32_t take_below(uint32_t limit)
{
    if (!input.left)
        return 0;
    input.left--;
    return *input.bytes++ % limit;
}

bool take_chance(uint32_t count)
{
    return take_below(count) == count / 2;
}

uint32_t take_word(void)
{
    uint32_t word = 0;
    for (int i = 0; i < 4; i++)
        word = word << 8 | take_below(256);
    return word;
}

float take_real(float reach)
{
    return reach * (float)((int)(take_below(256) ^ 128) - 128) / 128;
}

static float take_wild_real(void)
{
    static const float WILD[] = {NAN,  INFINITY, FLT_MAX, 1e30f,  2e19f,  1e18f,   4e17f,  1e12f,
                                 3e9f, 1.7e7f,   1e-7f,   1e-12f, 1e-20f, FLT_MIN, 1e-45f, 0};
    uint32_t which = take_below(3 * COUNT_OF(WILD));
    if (which < 2 * COUNT_OF(WILD))
        return which % 2 ? -WILD[which / 2] : WILD[which / 2];
    float any;
    uint32_t bits = take_word();
    memcpy(&any, &bits, sizeof any);
    return any;
}

void spoil_reals(float *values, size_t count)
{
    if (!count || !take_chance(RARELY))
        return;
    input.spoilt = true;
    do {
        float wild = take_wild_real();
        size_t first = take_word() % count;
        if (take_chance(3))
            for (size_t i = 0; i < count; i++)
                values[i] *= count == 16 && i % 4 == 3 ? 1 : wild; /* a matrix stays affine */
        else
            values[first] = wild;
    } while (take_chance(3));
}

uint32_t spoil_word(uint32_t tame)
{
    if (!take_chance(4 * RARELY))
        return tame;
    input.spoilt = true;
    uint32_t bits = take_below(33);
    return (uint32_t)((uint64_t)1 << bits) + take_below(3) - 1;
}

float take_setting(float most)
{
    if (!take_chance(8))
        return 0;
    float value = most * (float)(1 + take_below(64)) / 64;
    spoil_reals(&value, 1);
    return value;
}

bool all_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

cullis_box take_box(float reach)
{
    float sides[6];
    for (int axis = 0; axis < 3; axis++) {
        sides[axis] = take_real(reach) / 2 - reach / 2;
        sides[3 + axis] = sides[axis] + fabsf(take_real(2 * reach));
    }
    spoil_reals(sides, 6);
    return (cullis_box){{sides[0], sides[1], sides[2]}, {sides[3], sides[4], sides[5]}};
}

matrix take_transform(void)
{
    matrix place = translation(take_real(16), take_real(8), take_real(32) - 16);
    uint32_t kind = take_below(4);
    for (int i = 0; i < 12; i++)
        if (i % 4 != 3 && (kind == 3 || (kind == 2 && i % 5 == 0)))
            place.m[i] = take_real(4);
    spoil_reals(place.m, 16);
    return place;
}

cullis_polygon take_polygon(float *corners)
{
    uint32_t count = 3 + take_below(CULLIS_MAX_CORNERS - 2), axis = take_below(3);
    const float centre[3] = {take_real(16), take_real(8), take_real(16)}, radius = 0.5f + fabsf(take_real(8));
    for (uint32_t i = 0; i < count; i++) {
        float *corner = memcpy(corners + 3 * i, centre, sizeof centre);
        corner[(axis + 1) % 3] += radius * cosf(6.2831853f * (float)i / (float)count);
        corner[(axis + 2) % 3] += radius * sinf(6.2831853f * (float)i / (float)count);
    }
    spoil_reals(corners, 3 * count);
    uint32_t claimed = spoil_word(count);
    return (cullis_polygon){corners, claimed > CULLIS_MAX_CORNERS || claimed < count ? claimed : count};
}

static void take_plan(camera_plan *plan)
{
    uint32_t width = 1 + take_below(take_chance(8) ? 256 : 48);
    *plan = plain_camera(width, 1 + take_below(32));
    plan->half_size[1] = 0.75;
    plan->conventions = take_below(CONVENTION_COUNT);
    for (int axis = 0; axis < 3; axis++)
        plan->eye[axis] = take_real(axis == 1 ? 8 : 16);
    turn_camera(plan, take_real(take_chance(4) ? 180 : 16));
    if (!take_chance(4))
        return;
    plan->faces = (cullis_faces)take_below(3);
    plan->mirrored = take_chance(4);
    plan->orthographic = take_chance(3);
    plan->far_plane = !plan->orthographic && take_chance(2) ? INFINITY : 10.0 + take_below(256);
    for (int axis = 0; axis < 2; axis++) {
        plan->middle[axis] = take_real(1);
        plan->half_size[axis] = (1 + take_below(64)) / (plan->orthographic ? 2.0 : 32.0);
        plan->tilt[axis] = take_chance(4) ? take_real(0.25f) : 0;
    }
    plan->sample_count = take_chance(2) ? take_below(5) : 0;
    for (uint32_t i = 0; i < 2 * plan->sample_count; i++)
        plan->samples[i / 2][i % 2] = fabsf(take_real(1));
}

void take_camera(held_camera *held)
{
    take_plan(&held->plan);
    cullis_camera *camera = &held->camera;
    *camera = make_camera(&held->plan);
    camera->cut = take_chance(8);
    if (!take_chance(2))
        return;
    spoil_reals(camera->view, 16);
    spoil_reals(camera->projection, 16);
    float origin[3] = {0};
    spoil_reals(origin, 3);
    for (int axis = 0; axis < 3; axis++)
        camera->origin[axis] = origin[axis];
    camera->width = spoil_word(camera->width);
    camera->height = spoil_word(camera->height);
    camera->sample_count = spoil_word(camera->sample_count);
    camera->margin = take_setting(CULLIS_MAX_MARGIN);
    camera->depth_bias = take_setting(1);
    camera->open_near = held->plan.orthographic && take_chance(2);
    if (take_chance(8))
        camera->window = take_polygon(held->window);
}

void take_mesh(test_mesh *mesh)
{
    clear_mesh(mesh);
    uint32_t dice = take_word(), kind = take_below(8);
    if (kind == 0) {
        random_mesh(&dice, mesh);
    } else if (kind < 3) {
        append_box(mesh, take_box(8));
    } else if (kind < 6) {
        float reach = 1 + fabsf(take_real(32));
        append_wall(mesh, -reach, reach, -reach, reach, 0, 1 + take_below(kind == 5 ? 12 : 2));
    } else {
        mesh->vertex_count = 3 + take_below(10);
        mesh->triangle_count = 1 + take_below(20);
        for (uint32_t i = 0; i < 3 * mesh->vertex_count; i++)
            mesh->positions[i / 3][i % 3] = take_real(16);
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
            mesh->indices[i / 3][i % 3] = take_below(mesh->vertex_count);
    }
    spoil_reals((float *)mesh->positions, 3 * mesh->vertex_count);
    mesh->two_sided = take_chance(2);
}

static char *lend(size_t size)
{
    free(lent[0]);
    memmove(lent, lent + 1, sizeof lent - sizeof *lent);
    char *block = lent[COUNT_OF(lent) - 1] = malloc(1 + size);
    assert_non_null(block);
    return block + 1; /* so that it is not aligned */
}

cullis_triangles lend_triangles(const test_mesh *mesh)
{
    const uint32_t corner_count = 3 * mesh->triangle_count, index_size = 2 * take_below(3);
    const uint32_t stride = 12 + take_below(4) * 3, vertex_count = index_size ? mesh->vertex_count : corner_count;
    char *positions = lend(vertex_count ? (vertex_count - 1) * stride + 12 : 0);
    char *indices = lend(corner_count * index_size);
    for (uint32_t i = 0; i < vertex_count; i++)
        memcpy(positions + i * stride, mesh->positions[index_size ? i : mesh->indices[i / 3][i % 3]], 12);
    for (uint32_t i = 0; index_size && i < corner_count; i++) {
        const uint32_t wide = mesh->indices[i / 3][i % 3];
        const uint16_t narrow = (uint16_t)wide;
        memcpy(indices + i * index_size, index_size == 2 ? (const void *)&narrow : &wide, index_size);
    }
    uint32_t claimed = spoil_word(vertex_count);
    return (cullis_triangles){positions,  claimed < vertex_count ? claimed : vertex_count,
                              stride,     index_size ? indices : NULL,
                              index_size, mesh->triangle_count,
                              false};
}

void end_input(void)
{
    assert_int_equal(input.heap.live_blocks, 0);
}
