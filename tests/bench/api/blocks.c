/* A block world of so many chunks: rolling ground in one layer of them, with stone below and air above. */
#include <math.h>

#include "field.h"

enum { SIDE = 16, LAYERS = 4, GROUND_LAYER = -1, KINDS = 7, EDITS = 100, AIR = 0, STONE };

static void mesh(cullis_scene *scene, cullis_chunk_position position)
{
    must(cullis_scene_set_chunk_meshed(scene, position, cullis_scene_blocks_version(scene), NULL));
}

static cullis_chunk_position position_of(int32_t chunk, int32_t across)
{
    const int32_t column = chunk / LAYERS;
    return (cullis_chunk_position){column % across - across / 2, chunk % LAYERS - 3, column / across - across / 2};
}

void time_blocks(uint32_t count)
{
    static const cullis_material MATERIALS[] = {[AIR] = {.empty = true}, [STONE] = {.occlusion = 1}};
    static uint8_t ground[KINDS][SIDE][SIDE][SIDE];
    for (int kind = 0; kind < KINDS; kind++)
        for (int y = 0; y < SIDE; y++)
            for (int z = 0; z < SIDE; z++)
                for (int x = 0; x < SIDE; x++)
                    ground[kind][y][z][x] =
                        (float)y < 12 + 4 * sinf((float)(x + 3 * kind) / 4) * cosf((float)(z + kind) / 3);
    cullis_scene *scene;
    must(cullis_scene_create(NULL, &scene));
    must(cullis_scene_use_blocks(scene, &(cullis_blocks_desc){.materials = MATERIALS, .material_count = 2}));
    const int32_t across = (int32_t)sqrt((double)count / LAYERS), chunks = across * across * LAYERS;
    double start = clock_ms();
    for (int32_t i = 0; i < chunks; i++) {
        const cullis_chunk_position position = position_of(i, across);
        const cullis_chunk_blocks blocks = {position.y == GROUND_LAYER ? ground[i % KINDS] : NULL,
                                            .fill = position.y < 0};
        must(cullis_scene_set_chunk(scene, position, &blocks, NULL));
    }
    for (int32_t i = 0; i < chunks; i++)
        mesh(scene, position_of(i, across));
    must(cullis_scene_commit(scene));
    report_us("load a chunk, each", (clock_ms() - start) / chunks);
    time_walk("frustum", scene, (cullis_view_desc){.settings.method = CULLIS_METHOD_FRUSTUM}, walker, false);
    time_walk("software", scene, (cullis_view_desc){.settings.method = CULLIS_METHOD_SOFTWARE}, walker, true);

    dice random = {1};
    start = clock_ms();
    for (int i = 0; i < EDITS; i++) {
        cullis_chunk_position position = position_of((int32_t)roll(&random, (size_t)chunks), across);
        position.y = GROUND_LAYER;
        must(cullis_scene_set_block(scene, position.x * SIDE + i % SIDE, -SIDE / 2 - 1, position.z * SIDE + i / SIDE,
                                    AIR));
        must(cullis_scene_commit(scene));
        mesh(scene, position);
        must(cullis_scene_commit(scene));
    }
    report_us("dig a block, and mesh it", (clock_ms() - start) / EDITS);
    start = clock_ms();
    for (int32_t i = 0; i < chunks; i++)
        must(cullis_scene_remove_chunk(scene, position_of(i, across)));
    must(cullis_scene_commit(scene));
    report_us("remove a chunk, each", (clock_ms() - start) / chunks);
    cullis_scene_destroy(scene);
}
