#include "method/pyramid.h"

#include <string.h>

#include "base/float_mode.h"
#include "method/backend_check.h"

enum {
    LEAF_LEVEL = 1,
    BASE_LEVEL = 2, /* the first dispatch makes this one and the leaves */
    TOP_LEVEL = 9,
    LEVELS_A_DISPATCH = 4,
    GROUP_SIDE_BITS = 3, /* a work group makes 8 by 8 nodes */
    DISPATCHES = 1 + (TOP_LEVEL - BASE_LEVEL + LEVELS_A_DISPATCH - 1) / LEVELS_A_DISPATCH,
    NODE_BYTES = 16,
    HEADER_BYTES = 176
};

/* Of the depth range: eight steps of a 24-bit buffer, for all the rounding between a vertex and a stored depth. */
#define DEPTH_SLACK 0x1p-21

/* The constants of shaders/pyramid_build.glsl. */
typedef struct build_constants {
    uint32_t size[2];
    uint32_t where[2]; /* the viewport's corner, or the first level to make */
    float scale, bias; /* nearness from depth */
    uint32_t sample_count, unused;
    float matrix[4][4]; /* by columns */
    float eye[3], rounding;
    float depth_slack, sample_reach, margin, most_nearness;
} build_constants;

static cullis_result check_viewport(const cullis_depth_image *depth, const cullis_hooks *hooks)
{
    if (depth->x > UINT16_MAX || depth->y > UINT16_MAX)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "depth.x and depth.y must be below 65536");
    float low = depth->min_depth, high = depth->max_depth;
    if (!(low >= 0 && low <= 1 && high >= 0 && high <= 1) || (low == high && low != 0))
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "depth.min_depth and depth.max_depth must differ, in 0 to 1");
    return CULLIS_OK;
}

cullis_result cullis_check_depth_image(const cullis_depth_image *depth, const cullis_hooks *hooks)
{
    if (!depth || !depth->image)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, depth ? "depth.image is 0" : "depth is null");
    if (depth->sample_count > CULLIS_MAX_SAMPLES)
        return cullis_fail(hooks, CULLIS_ERROR_LIMIT, "depth.sample_count is over CULLIS_MAX_SAMPLES");
    if (depth->bits != 0 && depth->bits != 16 && depth->bits != 24 && depth->bits != 32)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "depth.bits must be 16, 24 or 32");
    return check_viewport(depth, hooks);
}

cullis_result cullis_check_depth_pass(const cullis_depth_image *depth, const cullis_hooks *hooks)
{
    if (!depth || !depth->pass)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "depth.pass is missing: this backend's queries need it");
    return check_viewport(depth, hooks);
}

/* By rows: pixel x, pixel y and nearness, each times w, and then w. */
static void find_screen_from_eye(const lens *camera, bool flipped, double rows[4][4])
{
    for (int i = 0; i < 4; i++) {
        double w = camera->clip[3][i], z = camera->clip[2][i];
        double depth = camera->depth_range == CULLIS_DEPTH_MINUS_ONE_TO_ONE ? 0.5 * (z + w) : z;
        rows[0][i] = 0.5 * camera->width * (w + camera->clip[0][i]);
        rows[1][i] = 0.5 * camera->height * (flipped ? w - camera->clip[1][i] : w + camera->clip[1][i]);
        rows[2][i] = camera->reversed_z ? depth : w - depth;
        rows[3][i] = w;
    }
}

static double cofactor(double rows[4][4], int row, int column)
{
    vec3 minor[3];
    for (int i = 0; i < 9; i++)
        minor[i / 3].v[i % 3] = rows[i / 3 + (i / 3 >= row)][i % 3 + (i % 3 >= column)];
    return ((row + column) % 2 ? -1 : 1) * dot3(minor[0], cross3(minor[1], minor[2]));
}

void cullis_eye_from_screen(const lens *camera, bool flipped, double rows[4][4])
{
    double forward[4][4], determinant = 0;
    find_screen_from_eye(camera, flipped, forward);
    for (int i = 0; i < 4; i++)
        determinant += forward[3][i] * cofactor(forward, 3, i);
    for (int i = 0; i < 16; i++)
        rows[i / 4][i % 4] = cofactor(forward, i % 4, i / 4) / determinant;
}

static void store_matrices(const lens *camera, bool flipped, float forward[4][4], float inverse[4][4])
{
    double rows[2][4][4];
    find_screen_from_eye(camera, flipped, rows[0]);
    cullis_eye_from_screen(camera, flipped, rows[1]);
    for (int i = 0; i < 16; i++) {
        forward[i / 4][i % 4] = (float)rows[0][i % 4][i / 4];
        inverse[i / 4][i % 4] = (float)rows[1][i % 4][i / 4];
    }
}

static build_constants describe_image(const lens *camera, vec3 drawn_eye, const cullis_depth_image *depth)
{
    const cullis_viewport viewport = depth_viewport(depth, camera);
    double low = viewport.min_depth, high = viewport.max_depth;
    double far_depth = camera->reversed_z ? low : high, scale = 1 / (camera->reversed_z ? high - low : low - high);
    return (build_constants){
        .size = {camera->width, camera->height},
        .where = {depth->x, depth->y},
        .scale = (float)scale,
        .bias = (float)(-far_depth * scale),
        .sample_count = MAX(depth->sample_count, 1),
        .eye = {(float)drawn_eye.v[0], (float)drawn_eye.v[1], (float)drawn_eye.v[2]},
        .rounding = host_rounding(drawn_eye),
        .depth_slack = (float)((DEPTH_SLACK + camera->depth_bias + (depth->bits == 16 ? 0x1p-16 : 0)) * fabs(scale)),
        .sample_reach = depth->sample_count > 1 ? 0.5f : 0,
        .margin = camera->margin,
        .most_nearness = camera->open_near ? 1e30f : 1.001f,
    };
}

static uint32_t nodes_across(uint32_t pixels, uint32_t level)
{
    return ((pixels - 1) >> level) + 1;
}

/* As cullis_node_index of pyramid.glsl. */
size_t cullis_pyramid_node_offset(const lens *camera, uint32_t level, uint32_t column, uint32_t row)
{
    const size_t side = (size_t)1 << (TOP_LEVEL - level), columns = nodes_across(camera->width, TOP_LEVEL);
    const size_t above = columns * nodes_across(camera->height, TOP_LEVEL) * ((side * side - 1) / 3);
    return HEADER_BYTES + (above + row * columns * side + column) * NODE_BYTES;
}

size_t cullis_pyramid_bytes(const lens *camera, uint32_t level)
{
    return cullis_pyramid_node_offset(camera, level, 0, nodes_across(camera->height, level));
}

static cullis_result reserve_nodes(cullis_pyramid *pyramid, const lens *camera)
{
    size_t size = cullis_pyramid_bytes(camera, LEAF_LEVEL);
    if (size > pyramid->backend->capabilities.max_storage)
        return cullis_fail(&pyramid->hooks, CULLIS_ERROR_LIMIT, "camera: the viewport's pyramid fits in no buffer");
    return cullis_storage_reserve(&pyramid->nodes, pyramid->backend, size);
}

cullis_result cullis_pyramid_build_for_lens(cullis_pyramid *pyramid, void *commands, const lens *camera, vec3 drawn_eye,
                                            const cullis_depth_image *depth)
{
    const cullis_backend *backend = pyramid->backend;
    build_constants base = describe_image(camera, drawn_eye, depth), upper = base;
    store_matrices(camera, depth->flipped, base.matrix, upper.matrix);
    cullis_result result = reserve_nodes(pyramid, camera);

    cullis_dispatch dispatches[DISPATCHES];
    const char *base_shader = base.sample_count > 1 ? "pyramid_base_samples" : "pyramid_base";
    for (uint32_t i = 0; i < DISPATCHES && result == CULLIS_OK; i++) {
        uint32_t level = upper.where[0] = i ? BASE_LEVEL + 1 + (i - 1) * LEVELS_A_DISPATCH : BASE_LEVEL;
        dispatches[i] = (cullis_dispatch){.buffers = {pyramid->nodes.buffer},
                                          .depth = i ? 0 : depth->image,
                                          .depth_samples = base.sample_count,
                                          .groups = {nodes_across(camera->width, level + GROUP_SIDE_BITS),
                                                     nodes_across(camera->height, level + GROUP_SIDE_BITS)}};
        memcpy(dispatches[i].constants, i ? &upper : &base, sizeof base);
        result = backend->calls->load_shader(backend->self, i ? "pyramid_levels" : base_shader, &dispatches[i].shader);
    }
    return result != CULLIS_OK ? result : backend->calls->compute(backend->self, commands, dispatches, DISPATCHES);
}

cullis_result cullis_pyramid_create(const cullis_pyramid_desc *desc, cullis_pyramid **pyramid)
{
    if (!desc)
        return CULLIS_ERROR_ARGUMENT;
    cullis_result result = cullis_check_hooks(&desc->hooks);
    if (result != CULLIS_OK)
        return result;
    if (!pyramid || !desc->backend)
        return cullis_fail(&desc->hooks, CULLIS_ERROR_ARGUMENT, pyramid ? "backend is null" : "pyramid is null");
    if (!desc->backend->capabilities.max_storage)
        return cullis_fail(&desc->hooks, CULLIS_ERROR_UNSUPPORTED, "backend has no compute shaders");
    if (cullis_check_backend(desc->backend, &desc->hooks) != CULLIS_OK)
        return CULLIS_ERROR_ARGUMENT;
    cullis_pyramid *created = cullis_allocate(&desc->hooks, 1, sizeof *created);
    if (!created)
        return CULLIS_ERROR_MEMORY;
    *created = (cullis_pyramid){.backend = desc->backend, .hooks = desc->hooks};
    *pyramid = created;
    return CULLIS_OK;
}

void cullis_pyramid_destroy(cullis_pyramid *pyramid)
{
    if (!pyramid)
        return;
    const cullis_hooks hooks = pyramid->hooks;
    cullis_storage_release(&pyramid->nodes, pyramid->backend);
    cullis_free(&hooks, pyramid, 1, sizeof *pyramid);
}

cullis_result cullis_pyramid_build(cullis_pyramid *pyramid, void *commands, const cullis_camera *camera,
                                   const cullis_depth_image *depth, cullis_handle *buffer)
{
    IN_DEFAULT_MODE(cullis_result, cullis_pyramid_build(pyramid, commands, camera, depth, buffer));
    if (!pyramid)
        return CULLIS_ERROR_ARGUMENT;
    if (!buffer)
        return cullis_fail(&pyramid->hooks, CULLIS_ERROR_ARGUMENT, "buffer is null");
    lens optics;
    cullis_result result = cullis_lens_init(&optics, camera, camera ? camera->origin : NULL, &pyramid->hooks);
    if (result == CULLIS_OK)
        result = cullis_check_depth_image(depth, &pyramid->hooks);
    if (result == CULLIS_OK)
        result = check_commands(pyramid->backend, commands, &pyramid->hooks);
    if (result == CULLIS_OK)
        result = cullis_pyramid_build_for_lens(pyramid, commands, &optics, optics.eye, depth);
    if (result == CULLIS_OK)
        *buffer = pyramid->nodes.buffer;
    return result;
}
