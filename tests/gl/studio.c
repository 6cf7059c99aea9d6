#include "studio.h"

#include <stdio.h>

#include "support/trials.h"
#include "support/vectors.h"
#include "test_clusters.h"

enum { SKIPPED = 77 };
enum { UNMIRRORED, MIRRORED, TWO_SIDED }; /* the buckets */

struct studio studio;

static void use_target(uint32_t width, uint32_t height)
{
    target *canvas = &studio.stage->target;
    if (canvas->width == (GLsizei)width && canvas->height == (GLsizei)height && canvas->samples == studio.samples)
        return;
    target_destroy(canvas);
    assert_true(target_create(canvas, width, height, GL_RGBA8, studio.samples));
}

void studio_aim(const camera_plan *plan)
{
    cullis_camera *camera = &studio.stage->camera;
    *camera = make_camera(plan);
    camera->sample_count = 0;
    camera->sample_positions = NULL;
    for (int axis = 0; axis < 3; axis++)
        camera->origin[axis] += studio.shift[axis];
    /* With a corner, there is a margin on the far sides too. */
    use_target(plan->width + 2 * studio.image.x, plan->height + 2 * studio.image.y);
}

cullis_view *studio_new_view(void)
{
    const cullis_view_desc desc = {
        .settings = {.method = CULLIS_METHOD_HZB}, .drawing = CULLIS_DRAWING_INDIRECT, .backend = studio.backend};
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

void studio_reset(void)
{
    strike();
    assert_int_equal(spy.buffers + spy.fences, 0);
    studio.backend = spy_on(studio.stage->backend);
    assert_ok(cullis_scene_create(&(cullis_scene_desc){.hooks = heap_hooks(&studio.stage->heap)}, &studio.scene));
    studio.view = studio_new_view();
    studio.mesh_count = studio.vertex_count = studio.index_count = 0;
    memset(studio.objects, 0, sizeof studio.objects);
}

int studio_main(int argc, char **argv, const struct CMUnitTest *tests, size_t count)
{
    headless gl;
    bool too_old = !headless_open(&gl) && !GLAD_GL_VERSION_4_5;
    headless_close(&gl);
    if (too_old)
        puts("skipped: these tests need GL 4.5");
    return too_old ? SKIPPED : stage_main(argc, argv, tests, count);
}

int studio_begin(void **state)
{
    stage_begin(state);
    memset(&studio, 0, sizeof studio);
    spy = (backend_spy){0};
    studio.stage = *state;
    glBindBuffer(GL_ARRAY_BUFFER, studio.stage->vertices);
    glBufferData(GL_ARRAY_BUFFER, MOST_MESHES * sizeof(float[MOST_VERTICES][3]), NULL, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, MOST_MESHES * sizeof(uint32_t[MOST_TRIANGLES][3]), NULL, GL_STATIC_DRAW);
    studio_reset();
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    studio_aim(&plan);
    return 0;
}

int studio_end(void **state)
{
    end_trials();
    strike();
    glDepthRange(0, 1);
    glFrontFace(GL_CCW);
    glDisable(GL_DEPTH_CLAMP);
    stage_end(state);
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
    added->range = (cullis_index_range){studio.index_count, 3 * mesh->triangle_count, (int32_t)studio.vertex_count};
    added->two_sided = mesh->two_sided;
    added->coarser = distance > 0 ? &studio.meshes[coarser] : NULL;
    glBindBuffer(GL_ARRAY_BUFFER, studio.stage->vertices);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(studio.vertex_count * sizeof *mesh->positions),
                    (GLsizeiptr)(mesh->vertex_count * sizeof *mesh->positions), mesh->positions);
    glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(studio.index_count * sizeof(uint32_t)),
                    (GLsizeiptr)(mesh->triangle_count * sizeof *mesh->indices), mesh->indices);
    studio.vertex_count += mesh->vertex_count;
    studio.index_count += added->range.index_count;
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

/* Of three rows of a matrix's first three columns. */
static double volume(const float m[16], int last_row)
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
    glBufferSubData(GL_TEXTURE_BUFFER, (GLintptr)(object * sizeof transform), sizeof transform, transform.m);
    for (int axis = 0; axis < 3; axis++)
        transform.m[12 + axis] += studio.shift[axis];
    desc.mesh = studio.meshes[mesh].id;
    desc.transform = transform.m;
    desc.bucket = studio.meshes[mesh].two_sided ? TWO_SIDED : volume(transform.m, 2) < 0 ? MIRRORED : UNMIRRORED;
    *changed = (studio_object){changed->id, mesh, desc.bucket, desc.flags, 0};
    assert_ok(cullis_scene_change_object(studio.scene, changed->id, &desc));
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

static cullis_binding bind_bucket(void *user, uint32_t bucket)
{
    (void)user;
    const cullis_camera *camera = &studio.stage->camera;
    float clip[16];
    stage_clip_from_world(studio.stage, clip);
    bool perspective = camera->projection[11] != 0;
    bool clockwise = perspective ? volume(clip, 3) > 0 : (volume(clip, 2) > 0) != camera->reversed_z;
    glFrontFace(clockwise != (bucket == MIRRORED) ? GL_CW : GL_CCW);
    glCullFace(camera->faces == CULLIS_FACES_BACK ? GL_FRONT : GL_BACK);
    (bucket == TWO_SIDED || camera->faces == CULLIS_FACES_BOTH ? glDisable : glEnable)(GL_CULL_FACE);
    (bucket == TWO_SIDED && studio.pull > 0 ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, (camera->reversed_z ? 0x1p24f : -0x1p24f) * studio.pull);
    return CULLIS_BOUND_32_BIT_INDICES;
}

static void read_from(cullis_handle buffer, size_t offset, size_t size, void *data)
{
    glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)buffer);
    glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
}

uint32_t read_pieces(const cullis_frame *frame, cullis_phase phase, piece pieces[MOST_PIECES], uint32_t count)
{
    static cullis_draw_command gpu_draws[MOST_PIECES];
    static uint32_t gpu_ids[MOST_PIECES];
    cullis_spans spans;
    assert_ok(cullis_frame_spans(frame, phase, &spans));
    uint32_t id_count = 0, first = count;
    for (const cullis_span *span = spans.spans; span && span < spans.spans + spans.count; span++) {
        const cullis_draw_list *list = &span->list;
        uint32_t in_use = list->draw_count;
        assert_true(list->draw_count <= MOST_PIECES);
        if (!list->draws && list->draw_count)
            read_from(list->buffer, list->draws_offset, list->draw_count * sizeof *gpu_draws, gpu_draws);
        if (list->count_offset) {
            read_from(list->buffer, list->count_offset, sizeof in_use, &in_use);
            read_from(list->buffer, list->ids_offset - sizeof id_count, sizeof id_count, &id_count);
            assert_true(in_use <= list->draw_count && id_count <= MOST_PIECES);
            read_from(list->buffer, list->ids_offset, id_count * sizeof *gpu_ids, gpu_ids);
        }
        const uint32_t *ids = list->count_offset ? gpu_ids : span->objects.ids;
        for (uint32_t i = 0; i < list->draw_count; i++) {
            const cullis_draw_command *draw = list->draws ? &list->draws[i] : &gpu_draws[i];
            assert_true(!list->count_offset || (i < in_use) == (draw->instance_count > 0));
            assert_true(count + draw->instance_count <= MOST_PIECES);
            for (uint32_t at = draw->first_instance; at < draw->first_instance + draw->instance_count; at++)
                pieces[count++] = (piece){ids[at], draw->first_index, draw->index_count, phase};
        }
    }
    assert_true(!id_count || id_count == count - first);
    return count;
}

static int by_object_and_index(const void *a, const void *b)
{
    const piece *left = a, *right = b;
    if (left->object != right->object)
        return left->object < right->object ? -1 : 1;
    return (left->first_index > right->first_index) - (left->first_index < right->first_index);
}

static cullis_index_range range_of(const studio_object *object)
{
    const studio_mesh *mesh = &studio.meshes[object->mesh];
    for (uint32_t lod = 0; lod < object->lod; lod++) {
        assert_non_null(mesh->coarser);
        mesh = mesh->coarser;
    }
    return mesh->range;
}

static void check_pieces(uint32_t triangles_drawn)
{
    static piece sorted[MOST_PIECES];
    uint32_t indices = 0;
    memcpy(sorted, studio.pieces, studio.piece_count * sizeof *sorted);
    qsort(sorted, studio.piece_count, sizeof *sorted, by_object_and_index);
    for (const piece *one = sorted; one < sorted + studio.piece_count; one++) {
        indices += one->index_count;
        assert_true(one->object < MAX_OBJECTS);
        studio_object *object = &studio.objects[one->object];
        if (one == sorted || one[-1].object != one->object) /* coarser meshes come earlier in the buffer */
            for (object->lod = 0; one->first_index < range_of(object).first_index;)
                object->lod++;
        const cullis_index_range range = range_of(object);
        assert_true(object->id.generation && !(object->flags & CULLIS_OBJECT_DISABLED));
        assert_int_equal(one->phase == CULLIS_BLENDED, (object->flags & CULLIS_OBJECT_BLENDED) != 0);
        assert_true(one->first_index >= range.first_index);
        assert_true(one->first_index + one->index_count <= range.first_index + range.index_count);
        if (one > sorted && one[-1].object == one->object)
            assert_true(one[-1].first_index + one[-1].index_count <= one->first_index);
    }
    assert_int_equal(3 * triangles_drawn, indices);
}

static void clear(void)
{
    const cullis_camera *camera = &studio.stage->camera;
    const cullis_depth_image *image = &studio.image;
    stage_clear(studio.stage);
    glViewport((GLint)image->x, (GLint)image->y, (GLsizei)camera->width, (GLsizei)camera->height);
    glDepthRange(image->min_depth, image->max_depth > 0 ? image->max_depth : 1);
    if (image->flipped)
        glClipControl(GL_UPPER_LEFT,
                      camera->depth_range == CULLIS_DEPTH_ZERO_TO_ONE ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

static void meddle(bool before)
{
    if (studio.meddle)
        studio.meddle(before);
}

cullis_frame *studio_cull(void)
{
    cullis_frame *frame = NULL;
    assert_ok(cullis_scene_commit(studio.scene));
    assert_ok(cullis_view_cull(studio.view, &studio.stage->camera, &frame));
    return frame;
}

/* Nothing is read until all is drawn, since waiting for the GPU would make up for a missing barrier. */
void studio_draw(cullis_frame *frame)
{
    const cullis_drawer drawer = {.bind = bind_bucket};
    cullis_depth_image depth = studio.image;
    depth.image = studio.stage->target.depth;
    depth.sample_count = studio.stage->target.samples;
    clear();
    glBeginQuery(GL_PRIMITIVES_SUBMITTED_ARB, studio.stage->statistics[0]);
    meddle(true);
    assert_ok(cullis_frame_prepare(frame, NULL));
    meddle(false);
    assert_ok(cullis_frame_draw(frame, CULLIS_EARLY, &drawer));
    meddle(true);
    assert_ok(cullis_frame_test(frame, &depth, NULL));
    assert_ok(cullis_frame_resolve(frame, NULL));
    meddle(false);
    assert_ok(cullis_frame_draw(frame, CULLIS_LATE, &drawer));
    assert_ok(cullis_frame_draw(frame, CULLIS_BLENDED, &drawer));
    glEndQuery(GL_PRIMITIVES_SUBMITTED_ARB);

    GLuint triangles = 0;
    glGetQueryObjectuiv(studio.stage->statistics[0], GL_QUERY_RESULT, &triangles);
    studio.piece_count = 0;
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++)
        studio.piece_count = read_pieces(frame, phase, studio.pieces, studio.piece_count);
    studio.counters = cullis_frame_get_counters(frame);
    studio.gate = cullis_frame_gate(frame);
    glFinish();
    if (!studio.counters.degraded && !studio.counters.queries)
        check_pieces(triangles);
    if (studio.inspect)
        studio.inspect(frame);
    cullis_frame_release(frame);
}

void studio_redraw(const cullis_frame *frame)
{
    clear();
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++)
        assert_ok(cullis_frame_draw(frame, phase, &(cullis_drawer){.bind = bind_bucket}));
}

/* The depth test is strict, so a tie does not count. */
uint32_t studio_missing_samples(void)
{
    GLuint samples = 0;
    glDepthMask(GL_FALSE);
    glBeginQuery(GL_SAMPLES_PASSED, studio.stage->statistics[1]);
    for (uint32_t i = 0; i < MAX_OBJECTS; i++) {
        const studio_object *object = &studio.objects[i];
        if (!object->id.generation || object->flags & CULLIS_OBJECT_DISABLED)
            continue;
        const cullis_index_range range = range_of(object);
        bind_bucket(NULL, object->bucket);
        glVertexAttribI1ui(ID_ATTRIBUTE, i);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        const void *offset = (const void *)(range.first_index * sizeof(uint32_t));
        glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)range.index_count, GL_UNSIGNED_INT, offset, range.base_vertex);
    }
    glEndQuery(GL_SAMPLES_PASSED);
    glDepthMask(GL_TRUE);
    glGetQueryObjectuiv(studio.stage->statistics[1], GL_QUERY_RESULT, &samples);
    return samples;
}

void studio_play(uint32_t frames)
{
    while (frames--) {
        studio_draw(studio_cull());
        assert_false(studio.counters.degraded || studio.counters.untested);
        assert_int_equal(studio_missing_samples(), 0);
    }
}

uint32_t studio_triangles_of(uint32_t object)
{
    uint32_t indices = 0;
    for (uint32_t i = 0; i < studio.piece_count; i++)
        indices += studio.pieces[i].object == object ? studio.pieces[i].index_count : 0;
    return indices / 3;
}

uint32_t studio_pieces_in(cullis_phase phase)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < studio.piece_count; i++)
        count += studio.pieces[i].phase == phase;
    return count;
}
