/* cullis-replay: plays a camera path over a scene without a window. See docs/replay.md. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "level/city.h"
#include "level/clusters.h"
#include "level/model.h"
#include "replay/replay.h"

enum { EXIT_WRONG_PIXELS = 1 };

static bool is_city(const replay_options *options)
{
    return strcmp(options->scene, "city") == 0;
}

static bool load_level(const replay_options *options, level *world, problem *why)
{
    static const char *const RESERVED_NAMES[] = {"mall", "forest", "blocks"};
    for (size_t i = 0; i < COUNT_OF(RESERVED_NAMES); i++)
        if (strcmp(options->scene, RESERVED_NAMES[i]) == 0)
            return FAIL(why, "the scene '%s' is not available in this version; try 'city'", options->scene);
    const char *extension = strstr(options->scene, ".blocks.gz");
    if (extension && strcmp(extension, ".blocks.gz") == 0)
        return FAIL(why, "%s: block worlds are not available in this version", options->scene);
    if (!is_city(options))
        return model_load(options->scene, world, why);
    city_build(options->blocks, options->seed, world);
    return true;
}

static bool load(const replay_options *options, level *world, camera_path *path, problem *why)
{
    if ((options->cameras && !path_read(options->cameras, path, why)) || !load_level(options, world, why) ||
        (options->clusters && !level_build_clusters(world, why)))
        return false;
    if (options->cameras)
        return true;
    if (is_city(options))
        city_tour(path);
    else
        path_explore(world, path);
    return true;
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
