/* cullis-replay: plays a camera path over a scene without a window. See docs/replay.md. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "level/block_mesher.h"
#include "level/clusters.h"
#include "level/load.h"
#include "replay/compare.h"
#include "replay/replay.h"

enum { EXIT_WRONG_PIXELS = 1 };

static bool load(const replay_options *options, level *world, camera_path *path, problem *why)
{
    if (!level_load(&options->scene, options->cameras, world, path, why))
        return false;
    if (options->explain && options->explained >= world->object_count)
        return FAIL(why, "--explain: the scene has no object %u; its %u are numbered from 0", options->explained,
                    world->object_count);
    for (uint32_t i = 0; options->far_plane > 0 && i < path->count; i++)
        path->shots[i].far_plane = options->far_plane;
    if (world->blocks && (options->draw || options->compare))
        level_mesh_blocks(world);
    return apply_streaming(&options->scene, world, why) && (!options->clusters || level_build_clusters(world, why));
}

static bool play(const replay_options *options, level *world, const camera_path *path, replay_figures *figures,
                 problem *why)
{
    if (!options->out)
        return replay_run(options, world, path, NULL, figures, why);
    FILE *out = fopen(options->out, "w");
    if (!out)
        return FAIL(why, "%s: %s", options->out, strerror(errno));
    bool played = replay_run(options, world, path, out, figures, why);
    bool written = !ferror(out);
    written &= fclose(out) == 0;
    return played && (written || FAIL(why, "%s: could not be written in full", options->out));
}

static bool play_and_print(const replay_options *options, level *world, const camera_path *path, uint64_t *wrong_pixels,
                           problem *why)
{
    replay_figures figures = {0};
    bool played = play(options, world, path, &figures, why);
    if (played) {
        figures_print_table(&figures, options);
        figures_print_json(&figures, options);
        putchar('\n');
        *wrong_pixels = figures_over_path(&figures).wrong_pixels;
    }
    free(figures.frames);
    return played;
}

int main(int count, char **arguments)
{
    replay_options options;
    level world = {0};
    camera_path path = {0};
    problem why;
    uint64_t wrong_pixels = 0;

    bool done = options_parse(count, arguments, &options, &why);
    if (done && options.help)
        fputs(REPLAY_USAGE, stdout);
    else if (done)
        done = load(&options, &world, &path, &why) &&
               (options.compare ? compare_methods : play_and_print)(&options, &world, &path, &wrong_pixels, &why);
    if (!done)
        fprintf(stderr, "cullis-replay: %s\n", why.text);
    path_free(&path);
    level_free(&world);
    return !done ? EXIT_UNUSABLE : wrong_pixels ? EXIT_WRONG_PIXELS : EXIT_SUCCESS;
}
