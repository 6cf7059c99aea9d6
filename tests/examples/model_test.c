#define _POSIX_C_SOURCE 200809L
#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "level/level_scene.h"
#include "level/model.h"
#include "scratch.h"

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/lsan_interface.h>
#define WITH_LEAKS_ALLOWED(work) (__lsan_disable(), (work), __lsan_enable())
#endif
#endif
#ifndef WITH_LEAKS_ALLOWED
#define WITH_LEAKS_ALLOWED(work) (work)
#endif

#define TRIANGLE "{'attributes': {'POSITION': 0}}"
#define PAINTED(material) "{'attributes': {'POSITION': 0}, 'material': " #material "}"

/* Loads a glTF file whose accessor 0 is one triangle. `members` is JSON with ' for ". */
static level load_gltf(const char *members)
{
    static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};
    char json[4096];
    snprintf(json, sizeof json,
             "{'asset': {'version': '2.0'}, 'scene': 0, 'buffers': [{'uri': 'corners.bin', 'byteLength': 36}],"
             "'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}], %s}",
             members);
    for (char *quote; (quote = strchr(json, '\'')) != NULL;)
        *quote = '"';
    write_bytes("corners.bin", CORNERS, sizeof CORNERS);
    write_text("model.gltf", json);
    level world = {0};
    problem why;
    if (!model_load("model.gltf", &world, &why))
        fail_msg("%s", why.text);
    return world;
}

static const level_mesh *mesh_of(const level *world, uint32_t object)
{
    assert_true(object < world->object_count);
    return &world->meshes[world->objects[object].mesh];
}

static void objects_follow_the_nodes_and_share_meshes(void **state)
{
    (void)state;
    level world = load_gltf("'scenes': [{'nodes': [0, 3, 4]}],"
                            "'meshes': [{'primitives': [" TRIANGLE "]}, {'primitives': [" TRIANGLE "," TRIANGLE "]}],"
                            "'nodes': [{'mesh': 1, 'translation': [10, 0, 0], 'scale': [2, 2, 2], 'children': [1]},"
                            "          {'rotation': [0, 1, 0, 0], 'children': [2]},"
                            "          {'mesh': 0, 'translation': [1, 3, 0]},"
                            "          {'mesh': 0, 'translation': [30, 0, 0], 'extras': {'occluder': true}},"
                            "          {'mesh': 0, 'translation': [30, 0, 0]}]");
    const float x[] = {10, 10, 8, 30, 30};
    assert_int_equal(world.object_count, COUNT_OF(x));
    for (size_t i = 0; i < COUNT_OF(x); i++)
        assert_float_equal(world.objects[i].transform[12], x[i], 1e-5);
    assert_int_equal(world.mesh_count, 3);
    assert_true(mesh_of(&world, 0) != mesh_of(&world, 1) && mesh_of(&world, 2) == mesh_of(&world, 4));
    cullis_box nested = level_object_bounds(&world, 2);
    assert_true(nested.min[0] == 6 && nested.max[0] == 8 && nested.min[1] == 6 && nested.max[1] == 10);
    level_free(&world);
}

static void materials_and_mirroring_choose_the_bucket(void **state)
{
    (void)state;
    level world = load_gltf(
        "'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0}, {'mesh': 0, 'scale': [-1e-20, 1e-20, 1e-20]}],"
        "'extensionsUsed': ['KHR_materials_transmission'],"
        "'materials': [{'alphaMode': 'BLEND'}, {'alphaMode': 'MASK', 'doubleSided': true},"
        "              {'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 0.5]}},"
        "              {'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}}],"
        "'meshes': [{'primitives': [" PAINTED(0) "," PAINTED(1) "," PAINTED(2) "," PAINTED(3) "," TRIANGLE "]}]");
    const level_alpha alphas[] = {LEVEL_BLENDED, LEVEL_CUT_OUT, LEVEL_OPAQUE, LEVEL_BLENDED, LEVEL_OPAQUE};
    level_scene placed;
    assert_int_equal(world.object_count, 10);
    assert_ok(level_scene_create(&world, (cullis_hooks){0}, &placed));
    assert_int_equal(placed.bucket_count, 5);
    for (uint32_t i = 0; i < 10; i++) {
        level_bucket bucket = placed.buckets[placed.bucket_of_object[i]];
        assert_int_equal(placed.ids[i].index, i);
        assert_int_equal(bucket.alpha, alphas[i % 5]);
        assert_int_equal(bucket.winding, i % 5 == 1 ? LEVEL_TWO_SIDED
                                         : i < 5    ? LEVEL_COUNTER_CLOCKWISE
                                                    : LEVEL_CLOCKWISE);
    }
    assert_memory_equal(world.vertices[mesh_of(&world, 2)->first_vertex].colour, "\xff\0\0", 3);
    level_scene_destroy(&placed);
    level_free(&world);
}

static void points_and_lines_keep_their_numbers(void **state)
{
    (void)state;
    level world = load_gltf(
        "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': ["
        "{'attributes': {'POSITION': 0}, 'mode': 0}, {'attributes': {'POSITION': 0}, 'mode': 3}," TRIANGLE "]}]");
    assert_int_equal(world.object_count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(mesh_of(&world, i)->index_count, i == 2 ? 3 : 0);
        assert_true(mesh_of(&world, i)->bounds.max[1] == 2);
    }
    level_scene placed;
    assert_ok(level_scene_create(&world, (cullis_hooks){0}, &placed));
    level_scene_destroy(&placed);
    level_free(&world);
}

static void other_formats_have_polygons_and_opacity(void **state)
{
    (void)state;
    write_text("room.mtl", "newmtl brick\nKd 1 0 0\nnewmtl glass\nd 0.4\nnewmtl fence\nmap_d holes.png\n");
    write_text("room.obj", "mtllib room.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                           "o wall\nusemtl brick\nf 1 2 3 4\n"
                           "o pane\nusemtl glass\nf 1 2 3\n"
                           "o gate\nusemtl fence\nf 1 2 3\n");
    level world = {0};
    problem why;
    assert_true(model_load("room.obj", &world, &why));
    assert_int_equal(world.object_count, 3);
    assert_int_equal(mesh_of(&world, 0)->index_count, 6);
    assert_int_equal(mesh_of(&world, 0)->alpha, LEVEL_OPAQUE);
    assert_int_equal(mesh_of(&world, 1)->alpha, LEVEL_BLENDED);
    assert_int_equal(mesh_of(&world, 2)->alpha, LEVEL_CUT_OUT);
    level_free(&world);
}

/* assimp's name for each, and an ending. The FBX is text, since assimp 5.2 cannot read the binary that it writes. */
static const char *const FORMATS[][2] = {{"obj", "obj"}, {"gltf2", "gltf"}, {"glb2", "glb"}, {"fbxa", "fbx"}};

/* It has nested nodes, two materials, lines and points, and no normals. */
static void export_house(size_t format, const char *name, char file[64])
{
    level world = load_gltf(
        "'scenes': [{'nodes': [0]}], 'materials': [{'name': 'brick'}, {'name': 'glass', 'alphaMode': 'BLEND',"
        "                                           'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.5]}}],"
        "'meshes': [{'primitives': [" PAINTED(0) "]}, {'primitives': [" PAINTED(
            1) "]},"
               "           {'primitives': [{'attributes': {'POSITION': 0}, 'mode': 3}]},"
               "           {'primitives': [{'attributes': {'POSITION': 0}, 'mode': 0}]}],"
               "'nodes': [{'name': 'house', 'children': [1, 4, 5]},"
               "          {'name': 'floor', 'translation': [10, 0, 0], 'scale': [2, 2, 2], 'children': [2, 3]},"
               "          {'name': 'wall', 'mesh': 0}, {'name': 'pane', 'mesh': 1, 'translation': [5, 0, 0]},"
               "          {'name': 'wire', 'mesh': 2, 'translation': [30, 0, 0]},"
               "          {'name': 'dots', 'mesh': 3, 'translation': [40, 0, 0]}]");
    level_free(&world);
    const struct aiScene *scene = aiImportFile("model.gltf", 0);
    snprintf(file, 64, "%s.%s", name, FORMATS[format][1]);
    assert_true(scene && aiExportScene(scene, FORMATS[format][0], file, 0) == aiReturn_SUCCESS);
    aiReleaseImport(scene);
}

static void assert_is_house(const level *world)
{
    assert_int_equal(world->object_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        const cullis_box bounds = level_object_bounds(world, i);
        assert_float_equal(bounds.min[0], (10 * (float)(i + 1)), 1e-4);
        assert_float_equal(bounds.max[1], (i < 2 ? 4 : 2), 1e-4);
        assert_int_equal(mesh_of(world, i)->index_count, i < 2 ? 3 : 0);
        assert_int_equal(mesh_of(world, i)->alpha, i == 1 ? LEVEL_BLENDED : LEVEL_OPAQUE);
    }
}

static void every_format_gives_the_same_house_under_any_name(void **state)
{
    (void)state;
    for (size_t format = 0; format < COUNT_OF(FORMATS); format++) {
        char file[64];
        level world = {0};
        problem why;
        export_house(format, "ma maison d'\xc3\xa9t\xc3\xa9", file);
        if (!model_load(file, &world, &why))
            fail_msg("%s", why.text);
        assert_is_house(&world);
        level_free(&world);
    }
}

static void a_gltf_file_names_its_buffer_by_uri(void **state)
{
    (void)state;
    char file[64];
    export_house(1, "%C3%A9t%C3%A9%201", file);
    assert_ok(rename("%C3%A9t%C3%A9%201.bin", "\xc3\xa9t\xc3\xa9 1.bin"));
    level world = {0};
    problem why;
    assert_true(model_load(file, &world, &why));
    assert_is_house(&world);
    level_free(&world);
}

/* An OBJ file has no end to miss, so it gives what is left of it. */
static void a_truncated_model_is_refused(void **state)
{
    (void)state;
    for (size_t format = 1; format < COUNT_OF(FORMATS); format++) {
        char file[64];
        struct stat facts;
        export_house(format, "cut", file);
        assert_ok(stat(file, &facts));
        for (off_t length = facts.st_size - 4; length >= 0; length -= 1 + facts.st_size / 40) {
            level world = {0};
            problem why;
            assert_ok(truncate(file, length));
            bool loaded;
            WITH_LEAKS_ALLOWED(loaded = model_load(file, &world, &why)); /* by assimp's FBX parser */
            assert_false(loaded);
            assert_mentions(why.text, file);
            assert_null(strstr(why.text, "reader"));
        }
    }
}

static void an_unusable_file_is_named(void **state)
{
    (void)state;
    write_text("noise.glb", "This is no model, though its name says so.");
    write_text("empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{}]}");
    write_text("wild.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 9\n");
    write_text("wild.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                           "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
                           "0 0 0\n1 0 0\n1 1 0\n4 0 1 2 900000000\n");
    static const char *const FILES[] = {"missing.glb", "noise.glb", "empty.gltf", "wild.obj", "wild.ply"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        level world = {0};
        problem why;
        assert_false(model_load(FILES[i], &world, &why));
        assert_mentions(why.text, FILES[i]);
        assert_true(world.object_count == 0 && !world.meshes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_follow_the_nodes_and_share_meshes),
        cmocka_unit_test(materials_and_mirroring_choose_the_bucket),
        cmocka_unit_test(points_and_lines_keep_their_numbers),
        cmocka_unit_test(other_formats_have_polygons_and_opacity),
        cmocka_unit_test(every_format_gives_the_same_house_under_any_name),
        cmocka_unit_test(a_gltf_file_names_its_buffer_by_uri),
        cmocka_unit_test(a_truncated_model_is_refused),
        cmocka_unit_test(an_unusable_file_is_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
