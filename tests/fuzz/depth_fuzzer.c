/* The occluder baker and the depth buffer. Every instruction set must give the same answers, and under a tame
 * camera they must hide nothing that the reference shows. */
#include <math.h>

#include "fuzz/input.h"
#include "support/reference.h"

enum { BUFFERS = 2, MOST_ASKED = 40, MOST_PIXELS = 256 * 32, MOST_STEPS = 48 };

static struct {
    cullis_depth *buffers[BUFFERS];
    bool cleared, judged;
    size_t pixels;
    reference picture;
    test_mesh mesh, baked_mesh;
    cullis_occluder *baked;
} host;

static cullis_isa take_isa(void)
{
    cullis_isa isa = (cullis_isa)take_below(CULLIS_ISA_NEON + 1);
    return cullis_isa_is_available(isa) ? isa : CULLIS_ISA_AUTO;
}

static void clear(void)
{
    held_camera held;
    take_camera(&held);
    if (!accepted(cullis_depth_clear(host.buffers[0], &held.camera)))
        return;
    assert_ok(cullis_depth_clear(host.buffers[1], &held.camera));
    host.cleared = true;
    host.pixels = (size_t)held.camera.width * held.camera.height;
    host.judged = !input.spoilt && !held.camera.window.corners && !held.camera.open_near;
    if (host.judged)
        reference_clear(&host.picture, &held.camera);
}

static double largest_finite(const float *values, size_t count)
{
    double largest = 1;
    for (size_t i = 0; i < count; i++)
        largest = isfinite(values[i]) ? fmax(largest, fabsf(values[i])) : largest;
    return largest;
}

/* Farther out, the reference's doubles cannot tell what is near the eye. */
static bool can_judge(const void *points, size_t count, const matrix *place)
{
    return host.judged && largest_finite(points, 3 * count) * largest_finite(place->m, 16) < 1e9;
}

static void note_drawn(const test_mesh *mesh, const matrix *place)
{
    host.judged = can_judge(mesh->positions, mesh->vertex_count, place);
    if (host.judged)
        reference_draw(&host.picture, &(surface){mesh_triangles(mesh), place->m, mesh->two_sided, 0});
}

static void draw_triangles(void)
{
    take_mesh(&host.mesh);
    const cullis_triangles triangles = lend_triangles(&host.mesh);
    const matrix place = take_transform();
    if (!accepted(cullis_depth_draw_triangles(host.buffers[0], &triangles, place.m, host.mesh.two_sided)))
        return;
    assert_ok(cullis_depth_draw_triangles(host.buffers[1], &triangles, place.m, host.mesh.two_sided));
    note_drawn(&host.mesh, &place);
}

static void draw_baked(void)
{
    if (!host.baked || take_chance(2)) {
        cullis_occluder_destroy(host.baked);
        host.baked = NULL;
        take_mesh(&host.baked_mesh);
        const cullis_occluder_desc desc = {lend_triangles(&host.baked_mesh), host.baked_mesh.two_sided,
                                           heap_hooks(&input.heap)};
        if (!accepted(cullis_occluder_create(&desc, &host.baked)))
            return;
    }
    const matrix place = take_transform();
    if (!accepted(cullis_depth_draw_occluder(host.buffers[0], host.baked, place.m)))
        return;
    assert_ok(cullis_depth_draw_occluder(host.buffers[1], host.baked, place.m));
    note_drawn(&host.baked_mesh, &place);
}

static void test_boxes(void)
{
    cullis_box boxes[MOST_ASKED];
    bool visible[BUFFERS][MOST_ASKED];
    const matrix place = take_transform();
    const cullis_boxes asked = {boxes, take_below(take_chance(8) ? MOST_ASKED : 4), 0, place.m};
    for (uint32_t i = 0; i < asked.count; i++)
        boxes[i] = take_box(4);
    if (!accepted(cullis_depth_test_boxes(host.buffers[0], &asked, visible[0])))
        return;
    assert_ok(cullis_depth_test_boxes(host.buffers[1], &asked, visible[1]));
    for (uint32_t i = 0; i < asked.count; i++) {
        assert_int_equal(visible[0][i], visible[1][i]);
        if (visible[0][i] && cullis_depth_box_is_visible(host.buffers[0], &boxes[i], place.m))
            continue;
        assert_true(all_finite(place.m, 16) && all_finite(boxes[i].min, 3) && all_finite(boxes[i].max, 3));
        assert_false(can_judge(&boxes[i], 2, &place) && reference_shows_box(&host.picture, &boxes[i], place.m, 0));
    }
}

static void test_triangles(void)
{
    static bool visible[BUFFERS][MOST_TRIANGLES];
    take_mesh(&host.mesh);
    host.mesh.triangle_count %= MOST_ASKED;
    const cullis_triangles triangles = lend_triangles(&host.mesh);
    const matrix place = take_transform();
    if (!accepted(cullis_depth_test_triangles(host.buffers[0], &triangles, place.m, visible[0])))
        return;
    assert_ok(cullis_depth_test_triangles(host.buffers[1], &triangles, place.m, visible[1]));
    for (uint32_t i = 0; i < triangles.triangle_count; i++) {
        assert_int_equal(visible[0][i], visible[1][i]);
        if (visible[0][i])
            continue;
        surface one = {mesh_triangles(&host.mesh), place.m, true, 0};
        one.triangles.indices = host.mesh.indices[i];
        one.triangles.triangle_count = 1;
        for (int corner = 0; corner < 3; corner++)
            assert_true(all_finite(place.m, 16) && all_finite(host.mesh.positions[host.mesh.indices[i][corner]], 3));
        assert_false(can_judge(host.mesh.positions, host.mesh.vertex_count, &place) &&
                     reference_shows(&host.picture, &one));
    }
}

static void test_rect(void)
{
    float v[5] = {take_real(2), take_real(2), take_real(2), take_real(2), take_real(128)};
    spoil_reals(v, COUNT_OF(v));
    const cullis_rect rect = {{v[0], v[1]}, {v[2], v[3]}, v[4]};
    bool visible = cullis_depth_rect_is_visible(host.buffers[0], &rect);
    assert_int_equal(visible, cullis_depth_rect_is_visible(host.buffers[1], &rect));
    assert_true(visible || (all_finite(v, COUNT_OF(v)) && v[0] <= v[2] && v[1] <= v[3]));
}

static void read_distances(void)
{
    static float distances[BUFFERS][MOST_PIXELS];
    if (host.pixels > MOST_PIXELS)
        return;
    for (int i = 0; i < BUFFERS; i++)
        assert_ok(cullis_depth_read(host.buffers[i], distances[i]));
    for (size_t i = 0; i < host.pixels; i++)
        assert_true(distances[0][i] == distances[1][i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static void (*const STEPS[])(void) = {clear,      draw_triangles, draw_triangles, draw_baked, draw_baked,
                                          test_boxes, test_boxes,     test_triangles, test_rect,  read_distances};
    begin_input(bytes, size);
    host.cleared = false;
    host.baked = NULL;
    assert_ok(cullis_depth_create(&(cullis_depth_desc){.hooks = heap_hooks(&input.heap)}, &host.buffers[0]));
    assert_ok(cullis_depth_create(&(cullis_depth_desc){.isa = take_isa()}, &host.buffers[1]));
    for (int step = 0; step < MOST_STEPS && next_step(); step++)
        STEPS[host.cleared ? take_below(COUNT_OF(STEPS)) : 0]();
    cullis_occluder_destroy(host.baked);
    for (int i = 0; i < BUFFERS; i++)
        cullis_depth_destroy(host.buffers[i]);
    reference_release(&host.picture);
    end_input();
    return 0;
}
