/* cullis-demo: a generated scene, culled by Cullis. See docs/demo.md; its use of the library is in culling.c. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/arguments.h"
#include "demo/off_screen.h"
#include "demo/window.h"
#include "level/level_options.h"

static const char USAGE[] =
    "usage: cullis-demo [city|mall|forest|blocks] [OPTION...]\n"
    "Shows a scene in a window. With no display, saves a picture and plays the tour off screen.\n"
    "\n"
    "  --size WxH        of the window or the picture (1280x720)\n"
    "  --method NAME     to start with: frustum, software, queries or hzb (software)\n"
    "  --clusters        cut meshes into clusters, which hzb culls too\n"
    "  --off-screen      open no window, even if there is a display\n"
    "  --picture FILE    open no window, and write this .png or .jpg (cullis-demo.png)\n"
    "  --frames N        off screen: how many of the tour's frames to play (120)\n" LEVEL_USAGE "\n";

enum { SIZE = 256, METHOD, CLUSTERS, OFF_SCREEN, PICTURE, FRAMES, HELP };

static const struct option OPTIONS[] = {
    {"size", required_argument, NULL, SIZE},
    {"method", required_argument, NULL, METHOD},
    {"clusters", no_argument, NULL, CLUSTERS},
    {"off-screen", no_argument, NULL, OFF_SCREEN},
    {"picture", required_argument, NULL, PICTURE},
    {"frames", required_argument, NULL, FRAMES},
    {"help", no_argument, NULL, HELP},
    LEVEL_OPTIONS,
    {NULL, 0, NULL, 0},
};

static bool take_option(int code, char **arguments, demo_options *options, problem *why)
{
    switch (code) {
    case SIZE:
        return parse_size(optarg, &options->width, &options->height, why);
    case METHOD:
        return parse_method(optarg, &options->settings.method, why);
    case FRAMES:
        return parse_count("--frames", optarg, 0, PATH_MAX_FRAMES, &options->frames, why);
    case PICTURE:
        options->picture = optarg;
        options->off_screen = true;
        return true;
    case OFF_SCREEN:
        options->off_screen = true;
        return true;
    case CLUSTERS:
        options->clusters = true;
        return true;
    case HELP:
        options->help = true;
        return true;
    default:
        return level_options_take(code, arguments, &options->scene, &options->settings, why);
    }
}

static bool run(int count, char **arguments, problem *why)
{
    demo_options options = {.width = 1280,
                            .height = 720,
                            .scene = level_options_default(),
                            .frames = 120,
                            .settings.method = CULLIS_METHOD_SOFTWARE,
                            .picture = "cullis-demo.png"};
    for (int code; (code = getopt_long(count, arguments, ":", OPTIONS, NULL)) != -1;)
        if (!take_option(code, arguments, &options, why))
            return false;
    const char *name = optind < count && is_built_in(arguments[optind]) ? arguments[optind++] : "city";
    if (optind < count)
        return FAIL(why, "'%s': name at most one of city, mall, forest and blocks; try --help", arguments[optind]);
    if (!level_options_finish(name, &options.scene, &options.settings, why))
        return false;
    if (options.help) {
        printf("%s%sAmong blocks: %s", USAGE, WINDOW_KEYS, BLOCK_KEYS);
        return true;
    }
    if (!options.off_screen) {
        GLFWwindow *window = window_open(&options, why);
        if (window)
            return window_run(window, &options, why);
        fprintf(stderr, "No window (%s), so the tour plays off screen.\n", why->text);
    }
    return off_screen_run(&options, why);
}

int main(int count, char **arguments)
{
    problem why;
    if (run(count, arguments, &why))
        return EXIT_SUCCESS;
    fprintf(stderr, "cullis-demo: %s\n", why.text);
    return EXIT_UNUSABLE;
}
