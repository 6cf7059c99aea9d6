#include "support/bad_input.h"

#include <math.h>

#include "support/cameras.h"
#include "support/check.h"

const float transposed_matrix[16] = {1, 0, 0, 3, 0, 1, 0, 4, 0, 0, 1, 5, 0, 0, 0, 1};

#define assert_refused_after(change, result, words)                                                                    \
    do {                                                                                                               \
        bad = good;                                                                                                    \
        (change);                                                                                                      \
        assert_fails_with(heap, call(&bad), result, words);                                                            \
    } while (0)

void assert_bad_cameras_refused(test_heap *heap, cullis_result (*call)(const cullis_camera *camera))
{
    camera_plan plan = plain_camera(64, 48);
    plan.sample_count = 2;
    const cullis_camera good = make_camera(&plan);
    static const float many_samples[2 * (CULLIS_MAX_SAMPLES + 1)];
    cullis_camera bad;
    assert_fails_with(heap, call(NULL), ARGUMENT, "camera");
    assert_refused_after(bad = (cullis_camera){0}, ARGUMENT, "camera.");
    assert_refused_after(bad.width = 0, ARGUMENT, "camera.width");
    assert_refused_after(bad.height = 0, ARGUMENT, "camera.height");
    assert_refused_after(bad.width = CULLIS_MAX_VIEWPORT + 1, LIMIT, "camera.width");
    assert_refused_after(bad.height = UINT32_MAX, LIMIT, "camera.height");
    assert_refused_after(bad.depth_range = (cullis_depth_range)0, ARGUMENT, "depth_range");
    assert_refused_after(bad.depth_range = (cullis_depth_range)3, ARGUMENT, "depth_range");
    assert_refused_after(bad.faces = (cullis_faces)3, ARGUMENT, "camera.faces");
    assert_refused_after(bad.reversed_z = true, ARGUMENT, "reversed_z");
    assert_refused_after(bad.origin[1] = NAN, ARGUMENT, "camera.origin");
    assert_refused_after(bad.origin[2] = 1e30, LIMIT, "camera.origin");
    for (int i = 0; i < 16; i++) {
        assert_refused_after(bad.view[i] = i % 2 ? NAN : INFINITY, ARGUMENT, "camera.view");
        assert_refused_after(bad.projection[i] = i % 2 ? -INFINITY : NAN, ARGUMENT, "camera.projection");
    }
    assert_refused_after(memcpy(bad.view, transposed_matrix, sizeof bad.view), ARGUMENT, "transposed");
    assert_refused_after(memset(bad.view, 0, sizeof bad.view), ARGUMENT, "camera.view");
    assert_refused_after(memset(bad.projection, 0, sizeof bad.projection), ARGUMENT, "camera.projection");
    assert_refused_after(bad.view[5] = 0, ARGUMENT, "singular");
    assert_refused_after(bad.projection[0] = 0, ARGUMENT, "singular");
    assert_refused_after(bad.projection[14] = 0, ARGUMENT, "near plane");
    assert_refused_after(bad.sample_positions = NULL, ARGUMENT, "sample_positions");
    assert_refused_after(bad.sample_positions = ((const float[]){0, 0, 1, 1.01f}), ARGUMENT, "sample_positions");
    assert_refused_after(bad.sample_positions = ((const float[]){-0.25f, 0, 0, 0}), ARGUMENT, "sample_positions");
    assert_refused_after(bad.sample_positions = ((const float[]){0, NAN, 0, 0}), ARGUMENT, "sample_positions");
    assert_refused_after((bad.sample_positions = many_samples, bad.sample_count = CULLIS_MAX_SAMPLES + 1), LIMIT,
                         "sample_count");

    plan.orthographic = true;
    bad = make_camera(&plan);
    bad.projection[10] = 0;
    assert_fails_with(heap, call(&bad), ARGUMENT, "singular");
}

void assert_bad_triangles_refused(test_heap *heap, cullis_result (*call)(const cullis_triangles *triangles))
{
    static const float positions[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    static const uint32_t indices[6] = {0, 1, 2, 2, 1, 3};
    static const uint16_t short_indices[3] = {0, 1, UINT16_MAX};
    const cullis_triangles good = {.positions = positions, .vertex_count = 3, .indices = indices, .triangle_count = 1};
    cullis_triangles bad;
    assert_refused_after(bad.positions = NULL, ARGUMENT, "positions");
    assert_refused_after(bad.stride = 8, ARGUMENT, "stride");
    assert_refused_after(bad.index_size = 1, ARGUMENT, "index_size");
    assert_refused_after(bad.vertex_count = 0, ARGUMENT, "vertex_count");
    assert_refused_after(bad.triangle_count = 2, ARGUMENT, "vertex_count");
    assert_refused_after((bad.indices = short_indices, bad.index_size = 2), ARGUMENT, "vertex_count");
    assert_refused_after((bad.indices = NULL, bad.triangle_count = 2), ARGUMENT, "vertex_count");
    assert_refused_after(bad.triangle_count = CULLIS_MAX_TRIANGLES + 1, LIMIT, "triangle_count");
}
