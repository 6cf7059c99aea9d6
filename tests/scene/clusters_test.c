/* Which clusters a mesh may have. */
#include "cullis/cullis.h"
#include "support/check.h"
#include "support/heap.h"

TEST(clusters_must_make_up_the_range_and_have_sane_bounds)
{
    static const cullis_box unit = {{0, 0, 0}, {1, 1, 1}};
    static const struct {
        cullis_cluster second;
        const char *words;
    } cases[] = {{{.first_index = 3, .index_count = 6}, "gap or an overlap"},
                 {{.first_index = 9, .index_count = 3}, "gap or an overlap"},
                 {{.first_index = 6, .index_count = 3}, "add up"},
                 {{.first_index = 6, .index_count = UINT32_MAX}, "add up"},
                 {{.first_index = 6, .index_count = 5}, "multiple of 3"},
                 {{.first_index = 6, .index_count = 6, .radius = -1}, "radius"},
                 {{.first_index = 6, .index_count = 6, .box = {{1, 0, 0}, {0, 1, 1}}}, "inside out"}};
    test_heap heap = {0};
    cullis_scene *scene = NULL;
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&heap)}, &scene));
    cullis_cluster clusters[2] = {{.index_count = 6}};
    cullis_mesh_desc desc = {.bounds = &unit, .range = {30, 12, 0}, .cluster_count = 2};
    cullis_mesh_id mesh = {0};
    const size_t blocks = heap.live_blocks;

    assert_fails_with(&heap, cullis_scene_add_mesh(scene, &desc, &mesh), ARGUMENT, "clusters is null");
    desc.clusters = clusters;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        clusters[1] = cases[i].second;
        assert_fails_with(&heap, cullis_scene_add_mesh(scene, &desc, &mesh), ARGUMENT, cases[i].words);
    }
    desc.cluster_count = CULLIS_MAX_CLUSTERS + 1;
    assert_fails_with(&heap, cullis_scene_add_mesh(scene, &desc, &mesh), LIMIT, "CULLIS_MAX_CLUSTERS");
    assert_true(mesh.generation == 0 && heap.live_blocks == blocks);

    desc.cluster_count = 2;
    clusters[1] = (cullis_cluster){.first_index = 6, .index_count = 6};
    assert_ok(cullis_scene_add_mesh(scene, &desc, &mesh));
    cullis_scene_destroy(scene);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(clusters_must_make_up_the_range_and_have_sane_bounds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
