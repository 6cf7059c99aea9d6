#include "studio.h"

#include "support/trials.h"
#include "support/vectors.h"
#include "test_clusters.h"

struct studio studio;

static void use_target(uint32_t width, uint32_t height)
{
    uint32_t samples = studio.samples && traits.multisampling ? studio.samples : 1;
    if (studio.target.width == width && studio.target.height == height && studio.target.samples == samples)
        return;
    studio.target.depth = host_use_target(width, height, samples, studio.target.sample_positions);
    studio.target.width = width;
    studio.target.height = height;
    studio.target.samples = samples;
}

cullis_camera studio_make_camera(const camera_plan *plan)
{
    camera_plan possible = *plan;
    if (!(plan->conventions & MINUS_ONE_TO_ONE ? traits.minus_one_to_one : traits.zero_to_one))
        possible.conventions ^= MINUS_ONE_TO_ONE;
    cullis_camera camera = make_camera(&possible);
    camera.sample_count = 0;
    camera.sample_positions = NULL;
    for (int axis = 0; axis < 3; axis++)
        camera.origin[axis] += studio.shift[axis];
    return camera;
}

void studio_aim(const camera_plan *plan)
{
    studio.camera = studio_make_camera(plan);
    studio.image.flipped = studio.image.flipped && traits.flipping;
    /* With a corner, there is a margin on the far sides too. */
    use_target(plan->width + 2 * studio.image.x, plan->height + 2 * studio.image.y);
}

cullis_depth_image studio_depth_image(void)
{
    cullis_depth_image depth = studio.image;
    depth.image = studio.target.depth.image;
    depth.pass = studio.target.depth.pass;
    depth.sample_count = studio.target.samples;
    return depth;
}

bool studio_can_use(cullis_method method)
{
    return method == CULLIS_METHOD_HZB ? has_compute() : method != CULLIS_METHOD_QUERIES || has_queries();
}

cullis_view *studio_new_view(void)
{
    bool hzb = has_compute() && studio.drawing == CULLIS_DRAWING_INDIRECT;
    cullis_view_desc desc = {.settings = studio.settings, .drawing = studio.drawing, .backend = studio.backend};
    if (!desc.settings.method)
        desc.settings.method = hzb ? CULLIS_METHOD_HZB : CULLIS_METHOD_FRUSTUM;
    cullis_view *view = NULL;
    assert_ok(cullis_view_create(studio.scene, &desc, &view));
    return view;
}

static void strike(void)
{
    cullis_view_destroy(studio.view);
    cullis_scene_destroy(studio.scene);
    studio.view = NULL;
    studio.scene = NULL;
}

static cullis_index_range store_mesh(const test_mesh *mesh)
{
    static uint16_t narrow[3 * MOST_TRIANGLES];
    const cullis_index_range range = {studio.index_count, 3 * mesh->triangle_count, (int32_t)studio.vertex_count};
    for (uint32_t i = 0; studio.index_size == 2 && i < range.index_count; i++)
        narrow[i] = (uint16_t)mesh->indices[i / 3][i % 3];
    host_write(HOST_POSITION_ARRAY, studio.vertex_count * sizeof *mesh->positions, mesh->positions,
               mesh->vertex_count * sizeof *mesh->positions);
    host_write(HOST_INDEX_ARRAY, (size_t)studio.index_count * studio.index_size,
               studio.index_size == 2 ? (const void *)narrow : mesh->indices,
               (size_t)range.index_count * studio.index_size);
    studio.vertex_count += mesh->vertex_count;
    studio.index_count += range.index_count;
    return range;
}

/* Returns it as the scene has it. */
static matrix store_transform(uint32_t object, matrix transform)
{
    host_write(HOST_TRANSFORM_ARRAY, object * sizeof transform, transform.m, sizeof transform);
    for (int axis = 0; axis < 3; axis++)
        transform.m[12 + axis] += studio.shift[axis];
    return transform;
}

void studio_reset(void)
{
    static test_mesh marker;
    strike();
    assert_int_equal(spy.buffers + spy.fences, 0);
    studio.backend = spy_on(studio.real_backend);
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&studio.heap)}, &studio.scene));
    studio.view = studio_new_view();
    studio.mesh_count = studio.vertex_count = studio.index_count = 0;
    memset(studio.objects, 0, sizeof studio.objects);
    clear_mesh(&marker);
    append_wall(&marker, -1, 1, -1, 1, 0, 1);
    store_mesh(&marker);
    store_transform(MARKER, translation(0, 0, 0));
}

static void destroy_backend(void)
{
    strike();
    host_wait();
    if (studio.real_backend)
        host_destroy_backend(studio.real_backend);
    studio.real_backend = NULL;
}

void studio_renew_backend(void)
{
    destroy_backend();
    studio.real_backend = host_create_backend(heap_hooks(&studio.heap));
    studio_reset();
}

int studio_begin(void **state UNUSED)
{
    memset(&studio, 0, sizeof studio);
    spy = (backend_spy){0};
    studio.drawing = CULLIS_DRAWING_INDIRECT;
    studio.index_size = 4;
    studio_renew_backend();
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    studio_aim(&plan);
    return 0;
}

int studio_end(void **state UNUSED)
{
    end_trials();
    destroy_backend();
    assert_int_equal(host_take_complaints(), 0);
    assert_int_equal(studio.heap.live_blocks, 0);
    assert_int_equal(spy.buffers + spy.fences, 0);
    return 0;
}

void studio_configure(cullis_view_settings settings)
{
    settings.method = settings.method ? settings.method : CULLIS_METHOD_HZB;
    assert_ok(cullis_view_configure(studio.view, &settings));
}

uint32_t studio_add_finer_mesh(const test_mesh *mesh, uint32_t cluster_size, uint32_t coarser, float distance)
{
    static cullis_cluster clusters[MOST_TRIANGLES];
    assert_true(studio.mesh_count < MOST_MESHES);
    studio_mesh *added = &studio.meshes[studio.mesh_count];
    added->range = store_mesh(mesh);
    added->two_sided = mesh->two_sided;
    added->coarser = distance > 0 ? &studio.meshes[coarser] : NULL;
    const cullis_mesh_desc desc = {.triangles = mesh_triangles(mesh),
                                   .opaque = true,
                                   .two_sided = mesh->two_sided,
                                   .range = added->range,
                                   .clusters = clusters,
                                   .coarser = added->coarser ? added->coarser->id : (cullis_mesh_id){0},
                                   .coarser_distance = distance,
                                   .cluster_count = cut_into_clusters(mesh, cluster_size, clusters)};
    for (uint32_t i = 0; studio.only_spheres && i < desc.cluster_count; i++)
        clusters[i].box = (cullis_box){{0}, {0}};
    assert_ok(cullis_scene_add_mesh(studio.scene, &desc, &added->id));
    return studio.mesh_count++;
}

uint32_t studio_add_mesh(const test_mesh *mesh, uint32_t cluster_size)
{
    return studio_add_finer_mesh(mesh, cluster_size, 0, 0);
}

uint32_t studio_add_box_mesh(cullis_box box, uint32_t cluster_size)
{
    static test_mesh mesh;
    clear_mesh(&mesh);
    append_box(&mesh, box);
    return studio_add_mesh(&mesh, cluster_size);
}

double volume_of_rows(const float m[16], int last_row)
{
    double rows[3][3], normal[3];
    for (int i = 0; i < 9; i++)
        rows[i / 3][i % 3] = m[4 * (i % 3) + (i / 3 == 2 ? last_row : i / 3)];
    cross(rows[0], rows[1], normal);
    return dot(normal, rows[2]);
}

void studio_change(uint32_t object, uint32_t mesh, matrix transform, cullis_object_desc desc)
{
    studio_object *changed = &studio.objects[object];
    transform = store_transform(object, transform);
    desc.mesh = studio.meshes[mesh].id;
    desc.transform = transform.m;
    desc.bucket *= BUCKET_KINDS;
    desc.bucket += studio.meshes[mesh].two_sided        ? TWO_SIDED
                   : volume_of_rows(transform.m, 2) < 0 ? MIRRORED
                                                        : UNMIRRORED;
    *changed = (studio_object){changed->id, mesh, desc.bucket, desc.flags, 0};
    assert_ok(cullis_scene_change_object(studio.scene, changed->id, &desc));
}

void studio_move(uint32_t object, matrix transform)
{
    transform = store_transform(object, transform);
    assert_ok(cullis_scene_move_object(studio.scene, studio.objects[object].id, transform.m));
}

uint32_t studio_add_as(uint32_t mesh, matrix transform, cullis_object_desc desc)
{
    cullis_object_id id;
    assert_ok(cullis_scene_add_object(studio.scene, &(cullis_object_desc){.mesh = studio.meshes[mesh].id}, &id));
    assert_true(id.index < MAX_OBJECTS);
    studio.objects[id.index].id = id;
    studio_change(id.index, mesh, transform, desc);
    return id.index;
}

uint32_t studio_add(uint32_t mesh, matrix transform)
{
    return studio_add_as(mesh, transform, (cullis_object_desc){0});
}

uint32_t studio_add_wall(float left, float right, float bottom, float top, float z)
{
    static test_mesh mesh;
    clear_mesh(&mesh);
    append_wall(&mesh, left, right, bottom, top, 0, 1);
    return studio_add(studio_add_mesh(&mesh, 0), translation(0, 0, z));
}

void studio_remove(uint32_t object)
{
    assert_ok(cullis_scene_remove_object(studio.scene, studio.objects[object].id));
    studio.objects[object] = (studio_object){0};
}

cullis_index_range studio_range_of(uint32_t object)
{
    const studio_mesh *mesh = &studio.meshes[studio.objects[object].mesh];
    for (uint32_t lod = 0; lod < studio.objects[object].lod; lod++) {
        assert_non_null(mesh->coarser);
        mesh = mesh->coarser;
    }
    return mesh->range;
}
