/* How a Vulkan engine uses Cullis. A wall hides a row of crates until the camera steps to one side. The files beside
 * this one stand in for the engine. Usage: cullis-vulkan-example [--validate] */
#include <cullis/cullis.h>
#include <cullis/vulkan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vulkan/painter.h"

enum { WIDTH = 320, HEIGHT = 180, CRATES = 8, EXIT_NO_DEVICE = 77 };

static const float CORNERS[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                    {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
static const uint32_t INDICES[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

typedef struct engine {
    vulkan_device gpu;
    vulkan_target target;
    vulkan_painter painter;
    VkCommandBuffer commands;
    cullis_backend *backend;
    cullis_scene *scene;
} engine;

static void check(cullis_result result)
{
    if (result == CULLIS_OK)
        return;
    fprintf(stderr, "Cullis: %s\n", cullis_result_text(result));
    exit(EXIT_FAILURE);
}

static void load_level(engine *game)
{
    vulkan_painter *painter = &game->painter;
    painter_create(painter, &game->target, sizeof *CORNERS, 1 + CRATES);
    host_buffer_reserve(&painter->vertices, &game->gpu, sizeof CORNERS);
    host_buffer_reserve(&painter->indices, &game->gpu, sizeof INDICES);
    memcpy(painter->vertices.bytes, CORNERS, sizeof CORNERS);
    memcpy(painter->indices.bytes, INDICES, sizeof INDICES);

    const cullis_mesh_desc cube = {
        .triangles = {.positions = CORNERS, .vertex_count = 8, .indices = INDICES, .triangle_count = 12},
        .range = {.index_count = 36}};
    cullis_mesh_id mesh;
    check(cullis_scene_create(NULL, &game->scene));
    check(cullis_scene_add_mesh(game->scene, &cube, &mesh));
    for (int i = 0; i <= CRATES; i++) {
        const float wall[16] = {8, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0.2f, 0, 0, 0, -10, 1};
        const float crate[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3 * (float)i - 13.5f, 0, -40, 1};
        const cullis_object_desc desc = {.mesh = mesh, .transform = i ? crate : wall};
        cullis_object_id object;
        check(cullis_scene_add_object(game->scene, &desc, &object));
        painter_place(painter, object.index, desc.transform);
    }
    check(cullis_scene_commit(game->scene));
}

static cullis_binding bind_bucket(void *user, uint32_t bucket)
{
    engine *game = user;
    (void)bucket;
    painter_bind(&game->painter, game->commands, PAINT_IDS, FACES_COUNTER_CLOCKWISE);
    return CULLIS_BOUND_32_BIT_INDICES;
}

static cullis_frame_counters draw_frame(engine *game, cullis_view *view, float x)
{
    cullis_camera camera = {
        .width = WIDTH, .height = HEIGHT, .depth_range = CULLIS_DEPTH_ZERO_TO_ONE, .reversed_z = true};
    cullis_camera_look(&camera, (float[]){x, 0, 0}, (float[]){0, 0, -1}, (float[]){0, 1, 0});
    cullis_camera_perspective(&camera, 1.2f, 0.1f, 500);
    painter_look(&game->painter, &camera);
    cullis_frame *frame;
    check(cullis_view_cull(view, &camera, &frame)); /* on any thread */

    VkCommandBuffer commands = game->commands = vulkan_begin_frame(&game->gpu);
    check(cullis_vulkan_begin_frame(game->backend));
    const cullis_drawer drawer = {.bind = bind_bucket, .user = game, .commands = commands};
    const cullis_depth_image depth = vulkan_target_depth(&game->target);
    check(cullis_frame_prepare(frame, commands));

    vulkan_target_begin(&game->target, commands, true);
    check(cullis_frame_draw(frame, CULLIS_EARLY, &drawer));
    check(cullis_frame_test(frame, &depth, commands));
    vulkan_target_end(&game->target, commands); /* leaves the depth for shaders to read */

    check(cullis_frame_resolve(frame, commands));

    vulkan_target_begin(&game->target, commands, false);
    check(cullis_frame_draw(frame, CULLIS_LATE, &drawer));
    check(cullis_frame_draw(frame, CULLIS_BLENDED, &drawer));
    vulkan_target_end(&game->target, commands);

    cullis_frame_counters counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    vulkan_submit_frame(&game->gpu);
    return counters;
}

static int count_crates_in_picture(engine *game)
{
    const uint32_t *pixels = vulkan_target_read(&game->target, VK_IMAGE_ASPECT_COLOR_BIT);
    bool seen[2 + CRATES] = {false}; /* the sky and the wall come first */
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += pixels[i] >= 2 && !seen[pixels[i]];
        seen[pixels[i]] = true;
    }
    return count;
}

static void play(engine *game, cullis_method method, const char *name)
{
    const cullis_view_desc desc = {.settings = {.method = method, .statistics = true},
                                   .drawing = CULLIS_DRAWING_INDIRECT,
                                   .backend = game->backend};
    cullis_view *view;
    if (cullis_view_create(game->scene, &desc, &view) != CULLIS_OK) {
        printf("%s: this device cannot\n", name);
        return;
    }
    uint32_t saved = 0;
    for (int i = 0; i < 10; i++)
        saved = draw_frame(game, view, 0).stages.draws_saved;
    printf("%s: %u crates culled and %d seen", name, saved, count_crates_in_picture(game));
    draw_frame(game, view, 20);
    printf(", then %d seen\n", count_crates_in_picture(game));
    cullis_view_destroy(view); /* safe with frames in flight */
}

int main(int argc, char **argv)
{
    engine game = {0};
    bool validate = argc > 1 && strcmp(argv[1], "--validate") == 0;
    const char *reason = vulkan_open(&game.gpu, (vulkan_wishes){.frames_in_flight = 2, .validate = validate});
    if (reason) {
        fprintf(stderr, "cannot use Vulkan: %s\n", reason);
        vulkan_close(&game.gpu);
        return EXIT_NO_DEVICE;
    }
    const cullis_vulkan_desc desc = vulkan_backend_desc(&game.gpu);
    check(cullis_vulkan_create(&desc, &game.backend));
    const vulkan_target_desc window = {WIDTH, HEIGHT, .viewport.flipped = true, .reversed_z = true};
    if (!vulkan_target_create(&game.target, &game.gpu, game.backend, window))
        return EXIT_FAILURE;
    load_level(&game);

    play(&game, CULLIS_METHOD_QUERIES, "queries");
    play(&game, CULLIS_METHOD_HZB, "hzb");

    vulkan_wait(&game.gpu);
    cullis_scene_destroy(game.scene);
    painter_destroy(&game.painter);
    vulkan_target_destroy(&game.target);
    cullis_vulkan_destroy(game.backend);
    vulkan_close(&game.gpu);
    return game.gpu.complaints ? EXIT_FAILURE : EXIT_SUCCESS;
}
