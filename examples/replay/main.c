/* cullis-replay: plays a camera path over a scene without a window. See docs/replay.md. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "level/block_mesher.h"
#include "level/clusters.h"
#include "level/load.h"
#include "replay/replay.h"

enum { EXIT_WRONG_PIXELS = 1 };

static bool load(const replay_options *options, level *world, camera_path *path, problem *why)
{
    if (!level_load(&options->scene, options->cameras, world, path, why))
        return false;
    for (uint32_t i = 0; options->far_plane > 0 && i < path->count; i++)
        path->shots[i].far_plane = options->far_plane;
    if (world->blocks && options->draw)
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

int main(int count, char **arguments)
{
    replay_options options;
    level world = {0};
    camera_path path = {0};
    replay_figures figures = {0};
    problem why;
    int status = EXIT_SUCCESS;

    bool parsed = options_parse(count, arguments, &options, &why);
    if (parsed && options.help) {
        fputs(REPLAY_USAGE, stdout);
    } else if (parsed && load(&options, &world, &path, &why) && play(&options, &world, &path, &figures, &why)) {
        figures_print(&figures, &options);
        status = figures_wrong_pixels(&figures) ? EXIT_WRONG_PIXELS : EXIT_SUCCESS;
    } else {
        fprintf(stderr, "cullis-replay: %s\n", why.text);
        status = EXIT_UNUSABLE;
    }
    free(figures.frames);
    path_free(&path);
    level_free(&world);
    return status;
}
