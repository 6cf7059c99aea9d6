/* How a block game uses Cullis, with the drawing left out. A wall of rock hides a row of chunks until it is dug. */
#include <cullis/cullis.h>
#include <stdio.h>
#include <stdlib.h>

enum { AIR, ROCK, GLASS };
enum { CHUNKS = 5 }; /* in a row along x: air, where the player stands, then rock, then three of glass */

static void check(cullis_result result)
{
    if (result == CULLIS_OK)
        return;
    fprintf(stderr, "Cullis: %s\n", cullis_result_text(result));
    exit(EXIT_FAILURE);
}

/* A game notes the version when its mesher copies the blocks, and reports it when that mesh is ready to draw. */
static void mesh_chunk(cullis_scene *scene, int32_t x)
{
    uint64_t version = cullis_scene_blocks_version(scene);
    check(cullis_scene_set_chunk_meshed(scene, (cullis_chunk_position){x, 0, 0}, version, NULL));
}

static void play_frame(cullis_scene *scene, cullis_view *view, const char *title)
{
    cullis_camera camera = {.width = 1280, .height = 720, .depth_range = CULLIS_DEPTH_ZERO_TO_ONE};
    cullis_camera_look(&camera, (float[]){12, 8.5f, 8.5f}, (float[]){1, 0, 0}, (float[]){0, 1, 0});
    cullis_camera_perspective(&camera, 1, 0.1f, 500);

    cullis_frame *frame;
    check(cullis_scene_commit(scene));
    check(cullis_view_cull(view, &camera, &frame));
    cullis_objects chunks = cullis_frame_objects(frame); /* from near to far */
    printf("%s:", title);
    for (uint32_t i = 0; i < chunks.count; i++)
        printf(" %u", (unsigned)chunks.ids[i]); /* a game draws the chunk that has this index */
    printf("\n");
    cullis_frame_release(frame);
}

int main(void)
{
    const cullis_material materials[] = {[AIR] = {.empty = true}, [ROCK] = {.occlusion = 1}, [GLASS] = {0}};
    cullis_scene *scene;
    cullis_view *view;
    check(cullis_scene_create(NULL, &scene));
    check(cullis_scene_use_blocks(scene, &(cullis_blocks_desc){.materials = materials, .material_count = 3}));
    check(cullis_view_create(scene, NULL, &view));

    /* Mixed chunks give `ids` in place of `fill`. The last argument gets the index, which here is x. */
    for (int32_t x = 0; x < CHUNKS; x++) {
        cullis_chunk_blocks blocks = {.fill = x == 0 ? AIR : x == 1 ? ROCK : GLASS};
        check(cullis_scene_set_chunk(scene, (cullis_chunk_position){x, 0, 0}, &blocks, NULL));
    }
    for (int32_t x = 0; x < CHUNKS; x++)
        mesh_chunk(scene, x);
    play_frame(scene, view, "walled in");

    for (int32_t x = 16; x < 32; x++)
        check(cullis_scene_set_block(scene, x, 8, 8, AIR));
    play_frame(scene, view, "dug through"); /* a hole opens at once */

    check(cullis_scene_set_block(scene, 16, 8, 8, ROCK));
    play_frame(scene, view, "plugged"); /* but a new block hides nothing until it is drawn */

    for (int32_t x = 0; x <= 2; x++) /* the chunk that changed, and those that the changed blocks touch */
        mesh_chunk(scene, x);
    play_frame(scene, view, "meshed");

    cullis_view_destroy(view);
    cullis_scene_destroy(scene);
    return EXIT_SUCCESS;
}
