#include "support/terrain.h"

#include "support/fake_backend.h"
#include "support/vectors.h"

test_terrain terrain;

/* A meshed block has a bit for each face that is drawn, the low one of each axis first. */
enum { OPAQUE = 64 };

static uint8_t blocks[TERRAIN_BLOCKS], meshes[TERRAIN_BLOCKS], coming_meshes[TERRAIN_BLOCKS];

#define FOR_EACH_BLOCK(at, low, high)                                                                                  \
    for (int32_t at[3] = {0, (low)[1], 0}; (at)[1] < (high)[1]; (at)[1]++)                                             \
        for ((at)[2] = (low)[2]; (at)[2] < (high)[2]; (at)[2]++)                                                       \
            for ((at)[0] = (low)[0]; (at)[0] < (high)[0]; (at)[0]++)

static void close_scene(void)
{
    for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++)
        cullis_view_destroy(terrain.views[stage]);
    cullis_scene_destroy(terrain.scene);
    assert_int_equal(terrain.heap.live_blocks, 0);
    terrain = (test_terrain){0};
}

int set_up(void **state UNUSED)
{
    terrain = (test_terrain){0};
    return 0;
}

int tear_down(void **state UNUSED)
{
    end_trials();
    close_scene();
    return 0;
}

static size_t index_of(const int32_t at[3])
{
    return ((size_t)at[1] * (size_t)terrain.size[2] + (size_t)at[2]) * (size_t)terrain.size[0] + (size_t)at[0];
}

static void open_scene(void)
{
    static const cullis_material materials[] = {
        [AIR] = {.empty = true}, [STONE] = {.occlusion = 1}, [ICE] = {.occlusion = 0.8f}, [BANNER] = {.margin = 3}};
    const terrain_plan *plan = &terrain.plan;
    cullis_scene_desc scene = {.hooks = heap_hooks(&terrain.heap)};
    cullis_blocks_desc world = {materials, BANNER + (uint32_t)plan->banners, .threshold = plan->threshold};
    cullis_region_desc region = {0};
    for (int axis = 0; axis < 3; axis++) {
        scene.origin[axis] = plan->origin[axis];
        world.chunk_size[axis] = (uint32_t)plan->chunk_size[axis];
        region.origin[axis] = terrain.corner[axis];
    }
    assert_ok(cullis_scene_create(&scene, &terrain.scene));
    assert_ok(cullis_scene_use_blocks(terrain.scene, &world));
    assert_ok(cullis_scene_add_region(terrain.scene, &region, &terrain.region));
    for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++)
        assert_ok(cullis_view_create(terrain.scene, NULL, &terrain.views[stage]));
    terrain_configure((cullis_view_settings){0});
}

void terrain_begin(terrain_plan plan)
{
    close_scene();
    const int32_t *counts = plan.chunk_counts, *first = plan.first_chunk, *size = plan.chunk_size;
    for (int axis = 0; axis < 3; axis++) {
        plan.chunk_size[axis] = size[axis] ? size[axis] : 16;
        terrain.size[axis] = counts[axis] * size[axis];
        terrain.corner[axis] = first[axis] * size[axis];
    }
    terrain.plan = plan;
    size_t block_count = index_of((const int32_t[]){0, terrain.size[1], 0});
    assert_true(block_count <= TERRAIN_BLOCKS && counts[0] * counts[1] * counts[2] <= TERRAIN_CHUNKS);
    memset(blocks, AIR, block_count);
    memset(meshes, 0, block_count);
    FOR_EACH_BLOCK (at, (const int32_t[3]){0}, counts)
        terrain.chunks[terrain.chunk_count++] =
            (terrain_chunk){.position = {first[0] + at[0], first[1] + at[1], first[2] + at[2]},
                            .first = {at[0] * size[0], at[1] * size[1], at[2] * size[2]}};
    open_scene();
}

static bool is_inside(const int32_t at[3])
{
    return at[0] >= 0 && at[1] >= 0 && at[2] >= 0 && at[0] < terrain.size[0] && at[1] < terrain.size[1] &&
           at[2] < terrain.size[2];
}

terrain_chunk *chunk_at(int32_t x, int32_t y, int32_t z)
{
    const int32_t *counts = terrain.plan.chunk_counts, *size = terrain.plan.chunk_size;
    if (!is_inside((const int32_t[]){x, y, z}))
        return NULL;
    return &terrain.chunks[(y / size[1] * counts[2] + z / size[2]) * counts[0] + x / size[0]];
}

block_id block_at(int32_t x, int32_t y, int32_t z)
{
    const int32_t at[3] = {x, y, z};
    return is_inside(at) ? blocks[index_of(at)] : AIR;
}

void terrain_fill(const int32_t low[3], const int32_t high[3], block_id id)
{
    const int32_t *corner = terrain.corner;
    FOR_EACH_BLOCK (at, low, high) {
        if (!is_inside(at))
            continue;
        blocks[index_of(at)] = (uint8_t)id;
        if (chunk_at(at[0], at[1], at[2])->loaded)
            assert_ok(
                cullis_scene_set_block(terrain.scene, corner[0] + at[0], corner[1] + at[1], corner[2] + at[2], id));
    }
}

static void raise_hills(uint32_t *dice)
{
    enum { KNOTS = 8, SPACING = 20 };
    int32_t heights[KNOTS][KNOTS], sea = (int32_t)random_below(dice, (uint32_t)terrain.size[1] / 2);
    for (int i = 0; i < KNOTS * KNOTS; i++)
        heights[i / KNOTS][i % KNOTS] = (int32_t)(terrain.size[1] * random_real(dice, 0.25, 0.95));
    FOR_EACH_BLOCK (at, (const int32_t[3]){0}, terrain.size) {
        int32_t sum = 0;
        for (int i = 0; i < 4; i++) {
            int32_t x = at[0] / SPACING + i % 2, z = at[2] / SPACING + i / 2;
            sum += heights[x % KNOTS][z % KNOTS] * (SPACING - abs(at[0] - x * SPACING)) *
                   (SPACING - abs(at[2] - z * SPACING));
        }
        blocks[index_of(at)] = at[1] * SPACING * SPACING < sum ? STONE : at[1] < sea ? WATER : AIR;
    }
}

void terrain_generate(uint32_t *dice)
{
    raise_hills(dice);
    for (uint32_t feature = random_below(dice, 24); feature--;) {
        bool cave = !one_in(dice, 3);
        block_id id = cave && !one_in(dice, 4) ? AIR : (block_id)random_below(dice, BANNER);
        int32_t low[3], high[3];
        for (int axis = 0; axis < 3; axis++)
            low[axis] = (int32_t)random_below(dice, (uint32_t)terrain.size[axis]);
        for (int stretch = 0; stretch < (cave ? 6 : 1); stretch++) {
            uint32_t along = random_below(dice, 3);
            for (uint32_t axis = 0; axis < 3; axis++)
                high[axis] = low[axis] + 1 + (int32_t)random_below(dice, (axis == along) == cave ? 24 : 3);
            terrain_fill(low, high, id);
            low[along] = high[along] - 1;
        }
    }
}

static void end_of(const terrain_chunk *chunk, int32_t end[3])
{
    for (int axis = 0; axis < 3; axis++)
        end[axis] = chunk->first[axis] + terrain.plan.chunk_size[axis];
}

void load_chunk(terrain_chunk *chunk, uint32_t *dice)
{
    uint32_t layout = dice ? random_below(dice, 4) : 3, size = dice ? 1u << random_below(dice, 3) : 1;
    cullis_chunk_blocks given = {.id_size = dice ? size : 0, .fill = blocks[index_of(chunk->first)]};
    size_t strides[3], count = layout == 1 ? 2 : 1;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t axis = layout == 3 ? i * 2 % 3 : (layout + i) % 3;
        strides[axis] = count;
        count *= (size_t)terrain.plan.chunk_size[axis] + (layout == 2);
    }
    if (layout < 3)
        memcpy(given.strides, strides, sizeof strides);
    char *ids = malloc(count * size);
    assert_non_null(ids);
    memset(ids, 0xff, count * size); /* the gaps hold no material */
    int32_t end[3];
    end_of(chunk, end);
    FOR_EACH_BLOCK (at, chunk->first, end) {
        size_t place = 0;
        for (int axis = 0; axis < 3; axis++)
            place += (size_t)(at[axis] - chunk->first[axis]) * strides[axis];
        const uint8_t id = blocks[index_of(at)];
        if (size == 1)
            ((uint8_t *)ids)[place] = id;
        else if (size == 2)
            ((uint16_t *)(void *)ids)[place] = id;
        else
            ((uint32_t *)(void *)ids)[place] = id;
        given.ids = id != given.fill ? ids : given.ids;
    }
    cullis_result result = cullis_scene_set_chunk(terrain.scene, chunk->position, &given, &chunk->object);
    free(ids);
    assert_ok(result);
    assert_true(chunk->object.index < TERRAIN_OBJECTS);
    chunk->loaded = true;
}

void unload_chunk(terrain_chunk *chunk)
{
    assert_ok(cullis_scene_remove_chunk(terrain.scene, chunk->position));
    chunk->loaded = chunk->meshing = chunk->left_out = false;
    int32_t end[3];
    end_of(chunk, end);
    FOR_EACH_BLOCK (at, chunk->first, end)
        meshes[index_of(at)] = 0;
}

void start_mesh(terrain_chunk *chunk)
{
    int32_t end[3];
    end_of(chunk, end);
    FOR_EACH_BLOCK (at, chunk->first, end) {
        block_id id = blocks[index_of(at)];
        uint8_t mesh = id == STONE ? OPAQUE : 0;
        for (int face = 0; id != AIR && face < 6; face++) {
            int32_t beside[3] = {at[0], at[1], at[2]};
            beside[face / 2] += face % 2 ? 1 : -1;
            if (is_inside(beside) && blocks[index_of(beside)] != STONE &&
                chunk_at(beside[0], beside[1], beside[2])->loaded)
                mesh |= (uint8_t)(1 << face);
        }
        coming_meshes[index_of(at)] = mesh;
    }
    chunk->meshing = true;
    chunk->meshing_version = cullis_scene_blocks_version(terrain.scene);
}

void finish_mesh(terrain_chunk *chunk, const cullis_object_desc *drawn_as)
{
    assert_ok(cullis_scene_set_chunk_meshed(terrain.scene, chunk->position, chunk->meshing_version, drawn_as));
    int32_t end[3];
    end_of(chunk, end);
    FOR_EACH_BLOCK (at, chunk->first, end)
        meshes[index_of(at)] = coming_meshes[index_of(at)];
    chunk->meshing = false;
}

void mesh_chunk(terrain_chunk *chunk)
{
    start_mesh(chunk);
    finish_mesh(chunk, NULL);
}

void terrain_mesh_all(void)
{
    for (terrain_chunk *chunk = terrain.chunks; chunk < terrain.chunks + terrain.chunk_count; chunk++)
        if (chunk->loaded)
            mesh_chunk(chunk);
}

void terrain_load_all(void)
{
    for (terrain_chunk *chunk = terrain.chunks; chunk < terrain.chunks + terrain.chunk_count; chunk++)
        if (!chunk->loaded)
            load_chunk(chunk, NULL);
    terrain_mesh_all();
}

uint32_t terrain_add_mob(cullis_box bounds)
{
    cullis_object_id id;
    const cullis_object_desc desc = {.bounds = &bounds, .region = terrain.region};
    assert_ok(cullis_scene_add_object(terrain.scene, &desc, &id));
    assert_true(terrain.mob_count < TERRAIN_MOBS && id.index < TERRAIN_OBJECTS);
    terrain.mobs[terrain.mob_count] = bounds;
    return terrain.mob_objects[terrain.mob_count++] = id.index;
}

void terrain_configure(cullis_view_settings settings)
{
    terrain.settings = settings;
    for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++) {
        settings.method = stage == PROPAGATED ? CULLIS_METHOD_FRUSTUM : CULLIS_METHOD_SOFTWARE;
        assert_ok(cullis_view_configure(terrain.views[stage], &settings));
    }
}

cullis_camera terrain_camera(const camera_plan *plan)
{
    cullis_camera camera = make_camera(plan);
    for (int axis = 0; axis < 3; axis++)
        camera.origin[axis] += terrain.corner[axis];
    return camera;
}

cullis_frame *terrain_cull(cullis_view *view, const camera_plan *plan, bool kept[TERRAIN_OBJECTS])
{
    const cullis_camera camera = terrain_camera(plan);
    cullis_frame *frame;
    assert_ok(cullis_view_cull(view, &camera, &frame));
    memset(kept, 0, TERRAIN_OBJECTS * sizeof *kept);
    const cullis_objects list = cullis_frame_objects(frame);
    for (const uint32_t *id = list.ids; id < list.ids + list.count; id++) {
        assert_true(*id < TERRAIN_OBJECTS && !kept[*id]);
        kept[*id] = true;
    }
    return frame;
}

typedef struct ray {
    double start[3], step[3];
    double from, to; /* in steps */
} ray;

/* Keeps the part where a value that is `first` at the start and `next` a step later is not negative. */
static void clip_ray(ray *line, double first, double next)
{
    if (next > first)
        line->from = fmax(line->from, first / (first - next));
    else if (next < first)
        line->to = fmin(line->to, first / (first - next));
    else if (first < 0)
        line->to = -INFINITY;
}

static ray within_box(ray line, const cullis_box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        double low = line.start[axis] - box->min[axis], high = box->max[axis] - line.start[axis];
        clip_ray(&line, low, low + line.step[axis]);
        clip_ray(&line, high, high - line.step[axis]);
    }
    return line;
}

/* From the near plane to the far one. */
static ray pixel_ray(const camera_plan *plan, const cullis_camera *camera, uint32_t x, uint32_t y)
{
    camera_plan centred = *plan;
    memset(centred.eye, 0, sizeof centred.eye);
    double points[2][3], depths[2], ws[2];
    for (int i = 0; i < 2; i++) {
        float offset[3];
        camera_point(&centred, (2.0 * x + 1) / plan->width - 1, (2.0 * y + 1) / plan->height - 1, 64 * i, offset);
        double viewed[3];
        for (int axis = 0; axis < 3; axis++)
            points[i][axis] = plan->eye[axis] + offset[axis];
        for (int axis = 0; axis < 3; axis++)
            viewed[axis] = transformed(camera->view, axis, points[i]);
        depths[i] = transformed(camera->projection, 2, viewed);
        ws[i] = transformed(camera->projection, 3, viewed);
    }
    ray line = {.from = plan->orthographic ? -INFINITY : 0, .to = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        line.start[axis] = plan->origin[axis] + points[0][axis];
        line.step[axis] = points[1][axis] - points[0][axis];
    }
    double least = camera->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE ? -1 : 0;
    clip_ray(&line, depths[0] - least * ws[0], depths[1] - least * ws[1]);
    clip_ray(&line, ws[0] - depths[0], ws[1] - depths[1]);
    return line;
}

/* Notes the face if it is drawn, and returns whether it stops the ray. */
static bool meets_face(const int32_t at[3], int face)
{
    if (!is_inside(at) || !(meshes[index_of(at)] >> face & 1))
        return false;
    const terrain_chunk *chunk = chunk_at(at[0], at[1], at[2]);
    terrain.seen[chunk->object.index] |= !chunk->left_out;
    return !chunk->left_out && meshes[index_of(at)] & OPAQUE;
}

/* Amanatides and Woo, A Fast Voxel Traversal Algorithm for Ray Tracing. Returns where the ray ends. */
static double walk(const ray *whole, cullis_faces faces)
{
    const int32_t *size = terrain.size;
    const ray line = within_box(*whole, &(cullis_box){{-1, -1, -1}, {(float)size[0], (float)size[1], (float)size[2]}});
    if (!(line.from < line.to))
        return whole->to;
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)floor(line.start[axis] + line.from * line.step[axis]);
    for (;;) {
        double reached = INFINITY;
        int across = 0;
        for (int axis = 0; axis < 3; axis++) {
            double step = line.step[axis];
            double leaves = step != 0 ? (at[axis] + (step > 0) - line.start[axis]) / step : INFINITY;
            across = leaves < reached ? axis : across;
            reached = leaves < reached ? leaves : reached;
        }
        if (reached >= line.to)
            return whole->to;
        bool rising = line.step[across] > 0,
             stopped = faces != CULLIS_FACES_FRONT && meets_face(at, 2 * across + rising);
        at[across] += rising ? 1 : -1;
        if (stopped || (faces != CULLIS_FACES_BACK && meets_face(at, 2 * across + !rising)))
            return reached;
    }
}

static void find_seen(const camera_plan *plan)
{
    const cullis_camera camera = make_camera(plan);
    memset(terrain.seen, 0, sizeof terrain.seen);
    for (uint32_t pixel = 0; pixel < plan->width * plan->height; pixel++) {
        ray line = pixel_ray(plan, &camera, pixel % plan->width, pixel / plan->width);
        line.to = walk(&line, plan->faces);
        for (uint32_t mob = 0; mob < terrain.mob_count; mob++) {
            const ray inside = within_box(line, &terrain.mobs[mob]);
            terrain.seen[terrain.mob_objects[mob]] |= inside.from > line.from && inside.from < inside.to;
        }
    }
}

/* Blocks are culled on the CPU, before a method that tests on the GPU gets them. */
static void check_gpu_methods(const camera_plan *plan)
{
    static fake_backend gpu;
    static bool kept[TERRAIN_OBJECTS];
    fake_init(&gpu);
    gpu.backend.capabilities.max_storage = 1 << 27;
    cullis_view_desc desc = {.settings = terrain.settings, .drawing = CULLIS_DRAWING_INDIRECT, .backend = &gpu.backend};
    for (desc.settings.method = CULLIS_METHOD_QUERIES; desc.settings.method <= CULLIS_METHOD_HZB;
         desc.settings.method++) {
        cullis_view *view;
        assert_ok(cullis_view_create(terrain.scene, &desc, &view));
        terrain_cull(view, plan, kept);
        cullis_view_destroy(view);
        for (uint32_t object = 0; object < TERRAIN_OBJECTS; object++)
            if (terrain.seen[object] && !kept[object])
                fail_msg("object %u shows, and method %d would not test it", object, desc.settings.method);
    }
}

void terrain_look(const camera_plan *plan)
{
    assert_ok(cullis_scene_commit(terrain.scene));
    find_seen(plan);
    for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++) {
        cullis_frame_release(terrain_cull(terrain.views[stage], plan, terrain.kept[stage]));
        add_to_digest(terrain.kept[stage], sizeof terrain.kept[stage]);
        for (uint32_t object = 0; object < TERRAIN_OBJECTS; object++)
            if (terrain.seen[object] && !terrain.kept[stage][object])
                fail_msg("object %u shows, and %s hid it", object, stage == PROPAGATED ? "frustum" : "software");
    }
    const size_t allocations = terrain.heap.allocations;
    check_gpu_methods(plan);
    terrain.heap.allocations = allocations; /* those views were new, so theirs are not a warm frame's */
}
