#include "support/yard.h"

#include <math.h>

#include "support/jobs.h"

test_yard yard;

static yard_object objects[YARD_OBJECTS];

static void forget_mesh(yard_mesh *mesh)
{
    free(mesh->shape);
    free(mesh->occluding);
    cullis_occluder_destroy(mesh->baked);
    *mesh = (yard_mesh){0};
}

static void close_scene(void)
{
    for (int i = 0; i < YARD_MESHES; i++)
        forget_mesh(&yard.meshes[i]);
    for (way method = BY_FRUSTUM; method <= BY_SOFTWARE; method++)
        cullis_view_destroy(yard.views[method]);
    cullis_scene_destroy(yard.scene);
    memset(objects, 0, yard.index_count * sizeof *objects);
    yard.index_count = 0;
    yard.deforming = NULL;
}

void yard_reset(const double *origin)
{
    close_scene();
    cullis_scene_desc desc = {.hooks = heap_hooks(&yard.heap)};
    for (int axis = 0; axis < 3; axis++)
        desc.origin[axis] = yard.origin[axis] = origin ? origin[axis] : 0;
    assert_ok(cullis_scene_create(&desc, &yard.scene));
    for (way method = BY_FRUSTUM; method <= BY_SOFTWARE; method++) {
        assert_ok(cullis_view_create(yard.scene, NULL, &yard.views[method]));
        yard_configure(method, (cullis_view_settings){0});
    }
}

int set_up(void **state UNUSED)
{
    yard = (test_yard){.objects = objects};
    assert_ok(cullis_depth_create(NULL, &yard.depth));
    yard_reset(NULL);
    return 0;
}

int tear_down(void **state UNUSED)
{
    end_trials();
    close_scene();
    cullis_depth_destroy(yard.depth);
    reference_release(&yard.picture);
    assert_int_equal(yard.heap.live_blocks, 0);
    return 0;
}

static test_mesh *copy_mesh(const test_mesh *shape)
{
    test_mesh *copy = malloc(sizeof *copy);
    assert_non_null(copy);
    clear_mesh(copy);
    append_triangles(copy, mesh_triangles(shape));
    copy->two_sided = shape->two_sided;
    return copy;
}

cullis_mesh_id yard_add_mesh(cullis_mesh_desc desc, const test_mesh *shape, const test_mesh *stand_in)
{
    yard_mesh added = {.only_triangles = !desc.bounds};
    if (shape) {
        desc.triangles = mesh_triangles(shape);
        desc.two_sided = shape->two_sided;
        added.shape = copy_mesh(shape);
    }
    if (stand_in)
        desc.occluder = mesh_triangles(stand_in);
    if (stand_in || (shape && desc.opaque)) {
        added.occluding = copy_mesh(stand_in ? stand_in : shape);
        added.occluding->two_sided = desc.two_sided;
        const cullis_occluder_desc baking = {.triangles = mesh_triangles(added.occluding), .two_sided = desc.two_sided};
        assert_ok(cullis_occluder_create(&baking, &added.baked));
    }
    if (desc.bounds)
        added.bounds = *desc.bounds;
    else if (shape)
        added.bounds = mesh_bounds(shape);
    assert_ok(cullis_scene_add_mesh(yard.scene, &desc, &added.id));
    assert_true(added.id.index < YARD_MESHES);
    yard.meshes[added.id.index] = added;
    return added.id;
}

void yard_remove_mesh(cullis_mesh_id mesh)
{
    assert_ok(cullis_scene_remove_mesh(yard.scene, mesh));
    forget_mesh(&yard.meshes[mesh.index]);
}

cullis_mesh_id yard_add_block_mesh(bool two_sided)
{
    static test_mesh block;
    clear_mesh(&block);
    append_box(&block, (cullis_box){{-1, -1, -1}, {1, 1, 1}});
    block.two_sided = two_sided;
    return yard_add_mesh((cullis_mesh_desc){.opaque = true}, &block, NULL);
}

cullis_region_id yard_add_region(int x, int y, int z)
{
    const cullis_region_desc desc = {.origin = {yard.origin[0] + x, yard.origin[1] + y, yard.origin[2] + z}};
    cullis_region_id region;
    assert_ok(cullis_scene_add_region(yard.scene, &desc, &region));
    assert_true(region.index < YARD_REGIONS);
    memcpy(yard.region_offsets[region.index], (const float[]){(float)x, (float)y, (float)z}, sizeof(float[3]));
    return region;
}

void yard_forget_region(cullis_region_id region)
{
    for (yard_object *object = objects; object < objects + yard.index_count; object++)
        object->exists &= memcmp(&object->region, &region, sizeof region) != 0;
}

/* Rounds `transform`, and returns it in the region's coordinates. */
static matrix into_region(matrix *transform, cullis_region_id region)
{
    matrix local = *transform;
    for (int axis = 0; region.generation && axis < 3; axis++) {
        if (yard.region_offsets[region.index][axis] == 0)
            continue;
        transform->m[12 + axis] = roundf(transform->m[12 + axis] * 1024) / 1024;
        local.m[12 + axis] = transform->m[12 + axis] - yard.region_offsets[region.index][axis];
    }
    return local;
}

/* Returns the descriptor for the scene, which lasts until the next call. `desc` is left for note_object. */
static cullis_object_desc localise(cullis_object_desc *desc)
{
    static matrix rounded, local;
    cullis_object_desc told = *desc;
    if (desc->region.generation) {
        rounded = translation(0, 0, 0);
        if (desc->transform)
            memcpy(&rounded, desc->transform, sizeof rounded);
        local = into_region(&rounded, desc->region);
        desc->transform = rounded.m;
        told.transform = local.m;
    }
    return told;
}

static void note_object(cullis_object_id id, const cullis_object_desc *desc)
{
    yard_object *object = &objects[id.index];
    *object = (yard_object){.id = id,
                            .transform = translation(0, 0, 0),
                            .exists = true,
                            .rigid = !desc->bounds && desc->margin == 0,
                            .flags = desc->flags,
                            .region = desc->region};
    if (desc->mesh.generation) {
        object->mesh = &yard.meshes[desc->mesh.index];
        object->bounds = object->mesh->bounds;
    }
    if (desc->bounds)
        object->bounds = *desc->bounds;
    if (desc->transform)
        memcpy(&object->transform, desc->transform, sizeof object->transform);
    for (int axis = 0; axis < 3; axis++) {
        object->bounds.min[axis] -= desc->margin;
        object->bounds.max[axis] += desc->margin;
    }
}

uint32_t yard_add(cullis_object_desc desc)
{
    cullis_object_id id;
    const cullis_object_desc told = localise(&desc);
    assert_ok(cullis_scene_add_object(yard.scene, &told, &id));
    assert_true(id.index <= yard.index_count && id.index < YARD_OBJECTS && !objects[id.index].exists);
    yard.index_count += id.index == yard.index_count;
    note_object(id, &desc);
    return id.index;
}

void yard_change(uint32_t object, cullis_object_desc desc)
{
    const cullis_object_desc told = localise(&desc);
    assert_ok(cullis_scene_change_object(yard.scene, objects[object].id, &told));
    note_object(objects[object].id, &desc);
}

void yard_move(uint32_t object, matrix transform)
{
    const matrix local = into_region(&transform, objects[object].region);
    assert_ok(cullis_scene_move_object(yard.scene, objects[object].id, local.m));
    objects[object].transform = transform;
}

void yard_remove(uint32_t object)
{
    assert_ok(cullis_scene_remove_object(yard.scene, objects[object].id));
    objects[object].exists = false;
}

uint32_t yard_add_solid(const test_mesh *shape)
{
    return yard_add((cullis_object_desc){.mesh = yard_add_mesh((cullis_mesh_desc){.opaque = true}, shape, NULL)});
}

uint32_t yard_add_wall(float left, float right, float bottom, float top, float z)
{
    static test_mesh wall;
    clear_mesh(&wall);
    append_wall(&wall, left, right, bottom, top, z, 1);
    return yard_add_solid(&wall);
}

uint32_t yard_add_cube(float x, float y, float z, float half_size)
{
    const cullis_box bounds = {{-half_size, -half_size, -half_size}, {half_size, half_size, half_size}};
    const matrix transform = translation(x, y, z);
    return yard_add((cullis_object_desc){.bounds = &bounds, .transform = transform.m});
}

static bool is_drawn(const yard_object *object)
{
    return object->exists && !(object->flags & CULLIS_OBJECT_DISABLED);
}

static bool is_finite(const yard_object *object)
{
    double sum = 0;
    for (int i = 0; i < 16; i++)
        sum += (double)object->transform.m[i] + object->bounds.min[i % 3] + object->bounds.max[i % 3];
    return isfinite(sum);
}

/* Null if it hides nothing. */
static const test_mesh *occluder_of(const yard_object *object)
{
    bool occludes = object->exists && object->rigid && !object->flags && is_finite(object);
    return occludes ? object->mesh->occluding : NULL;
}

static cullis_frame *cull_as_committed(cullis_view *view, const cullis_camera *camera, bool *kept)
{
    if (yard.deforming) {
        const cullis_triangles triangles = mesh_triangles(yard.deforming);
        assert_ok(cullis_view_add_occluder(view, &triangles, NULL, yard.deforming->two_sided));
    }
    cullis_frame *frame;
    assert_ok(cullis_view_cull(view, camera, &frame));
    cullis_objects list = cullis_frame_objects(frame);
    uint32_t existing = 0;
    for (uint32_t i = 0; i < yard.index_count; i++) {
        kept[i] = false;
        existing += objects[i].exists;
    }
    for (const uint32_t *id = list.ids; id < list.ids + list.count; id++) {
        assert_true(*id < yard.index_count && is_drawn(&objects[*id]) && !kept[*id]);
        kept[*id] = true;
    }
    assert_int_equal(cullis_frame_get_counters(frame).kept, list.count);
    assert_int_equal(cullis_frame_get_counters(frame).objects, existing);
    return frame;
}

static void cull(cullis_view *view, const camera_plan *plan, bool *kept)
{
    const cullis_camera camera = make_camera(plan);
    cullis_frame_release(cull_as_committed(view, &camera, kept));
}

cullis_frame *yard_cull(cullis_view *view, const cullis_camera *camera, bool *kept)
{
    assert_ok(cullis_scene_commit(yard.scene));
    cullis_frame *frame = cull_as_committed(view, camera, kept);
    add_to_digest(kept, yard.index_count * sizeof *kept);
    return frame;
}

cullis_frame_counters yard_keep(cullis_view *view, const cullis_camera *camera, bool *kept)
{
    cullis_frame *frame = yard_cull(view, camera, kept);
    const cullis_frame_counters counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    return counters;
}

static cullis_method method_of(way method)
{
    return method == BY_FRUSTUM ? CULLIS_METHOD_FRUSTUM : CULLIS_METHOD_SOFTWARE;
}

void yard_configure(way method, cullis_view_settings settings)
{
    settings.method = method_of(method);
    assert_ok(cullis_view_configure(yard.views[method], &settings));
}

static void draw_mesh(const test_mesh *shape, const cullis_occluder *baked, const float *transform)
{
    const cullis_triangles triangles = mesh_triangles(shape);
    assert_ok(baked ? cullis_depth_draw_occluder(yard.depth, baked, transform)
                    : cullis_depth_draw_triangles(yard.depth, &triangles, transform, shape->two_sided));
}

static void ask_depth_buffer(const cullis_camera *camera, bool baked, bool *kept)
{
    assert_ok(cullis_depth_clear(yard.depth, camera));
    if (yard.deforming)
        draw_mesh(yard.deforming, NULL, NULL);
    for (const yard_object *object = objects; object < objects + yard.index_count; object++)
        if (occluder_of(object))
            draw_mesh(occluder_of(object), baked ? object->mesh->baked : NULL, object->transform.m);
    for (uint32_t i = 0; i < yard.index_count; i++)
        kept[i] = is_drawn(&objects[i]) &&
                  cullis_depth_box_is_visible(yard.depth, &objects[i].bounds, objects[i].transform.m);
}

static surface mesh_surface(const test_mesh *shape, const float *transform, uint32_t owner)
{
    return (surface){mesh_triangles(shape), transform, shape->two_sided, owner};
}

static bool object_shows(const yard_object *object)
{
    uint32_t owner = object->id.index + 1;
    if (!is_finite(object))
        return true;
    if (!object->rigid || !object->mesh->only_triangles)
        return reference_shows_box(&yard.picture, &object->bounds, object->transform.m, owner);
    const surface drawn = mesh_surface(object->mesh->shape, object->transform.m, owner);
    return reference_shows(&yard.picture, &drawn);
}

bool yard_shows(uint32_t object)
{
    return is_drawn(&objects[object]) && object_shows(&objects[object]);
}

static void judge(yard_object *object)
{
    static const char *const names[WAY_COUNT] = {"frustum", "software", "the depth buffer", "baked occluders"};
    add_to_digest(object->kept, sizeof object->kept);
    object->shows = yard_shows(object->id.index);
    for (way method = 0; method < WAY_COUNT; method++)
        if (object->shows && !object->kept[method])
            fail_msg("object %u shows, and %s hid it", object->id.index, names[method]);
    if (!is_drawn(object) || object->shows)
        return;

    if (object->kept[BY_FRUSTUM] && reference_clearly_out_of_view(&yard.picture, &object->bounds, object->transform.m))
        fail_msg("object %u is out of view, and frustum kept it", object->id.index);
    float corners[8][3];
    cullis_rect rect;
    const surface box = {box_triangles(&object->bounds, corners), object->transform.m, true, 0};
    if (reference_bounds(&yard.picture, &box, &rect) && reference_clearly_hides(&yard.picture, &rect)) {
        yard.clearly_hidden++;
        yard.found_hidden += !object->kept[BY_SOFTWARE];
    }
}

static bool answers[YARD_OBJECTS];

static cullis_camera camera_in_yard(const camera_plan *plan)
{
    cullis_camera camera = make_camera(plan);
    for (int axis = 0; axis < 3; axis++)
        camera.origin[axis] -= yard.origin[axis];
    return camera;
}

void yard_draw_reference(const camera_plan *plan)
{
    const cullis_camera camera = camera_in_yard(plan);
    reference_clear(&yard.picture, &camera);
    for (uint32_t i = 0; i <= yard.index_count; i++) {
        const test_mesh *shape = i < yard.index_count ? occluder_of(&objects[i]) : yard.deforming;
        if (!shape)
            continue;
        const surface occluder = mesh_surface(shape, i < yard.index_count ? objects[i].transform.m : NULL, i + 1);
        reference_draw(&yard.picture, &occluder);
    }
}

void yard_look(const camera_plan *plan)
{
    assert_ok(cullis_scene_commit(yard.scene));
    const cullis_camera camera = camera_in_yard(plan);
    for (way method = 0; method < WAY_COUNT; method++) {
        if (method <= BY_SOFTWARE)
            cull(yard.views[method], plan, answers);
        else
            ask_depth_buffer(&camera, method == BY_BAKED, answers);
        for (uint32_t i = 0; i < yard.index_count; i++)
            objects[i].kept[method] = answers[i];
    }
    yard_draw_reference(plan);
    for (uint32_t i = 0; i < yard.index_count; i++)
        judge(&objects[i]);
}

void assert_every_path_agrees(const camera_plan *plan)
{
    for (cullis_isa isa = CULLIS_ISA_SCALAR; cullis_isa_name(isa); isa++) {
        for (way method = BY_FRUSTUM; cullis_isa_is_available(isa) && method <= BY_SOFTWARE; method++) {
            const cullis_view_desc desc = {
                .settings.method = method_of(method), .jobs = {run_backward, NULL, isa}, .isa = isa};
            cullis_view *view;
            assert_ok(cullis_view_create(yard.scene, &desc, &view));
            assert_same_objects(view, plan, method);
            cullis_view_destroy(view);
        }
    }
}

void assert_same_objects(cullis_view *view, const camera_plan *plan, way method)
{
    cull(view, plan, answers);
    for (uint32_t i = 0; i < yard.index_count; i++)
        if (answers[i] != objects[i].kept[method])
            fail_msg("one view %s object %u, and the other does not", answers[i] ? "keeps" : "drops", i);
}

uint32_t ways_that_keep(uint32_t object)
{
    uint32_t ways = 0;
    for (way method = 0; method < WAY_COUNT; method++)
        ways |= (uint32_t)objects[object].kept[method] << method;
    return ways;
}
