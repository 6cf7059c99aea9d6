/* cullis-demo: a generated scene, culled by Cullis. See docs/demo.md; its use of the library is in culling.c. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"
#include "demo/off_screen.h"
#include "demo/window.h"
#include "level/city.h"

static const char USAGE[] =
    "usage: cullis-demo [city|mall|forest|blocks] [OPTION...]\n"
    "Shows a scene in a window. With no display, saves a picture and plays the tour off screen.\n"
    "\n"
    "  --size WxH      of the window or the picture (1280x720)\n"
    "  --method NAME   to start with: frustum, software, queries or hzb (software)\n"
    "  --clusters      cut meshes into clusters, which hzb culls too\n"
    "  --profile NAME  street, aerial, forest or indoor (the scene's own)\n"
    "  --no-portals    start with the mall's cells and portals ignored\n"
    "  --stream        load and unload the city round the camera, as the forest is anyway\n"
    "  --fly           in the city, play a flight over the roofs in place of the tour\n"
    "  --blocks N      the city or the forest is N by N blocks; blocks is 2N by 2N chunks (12)\n"
    "  --seed N        which scene of its kind (1)\n"
    "  --off-screen    open no window, even if there is a display\n"
    "  --picture FILE  open no window, and write this .png or .jpg (cullis-demo.png)\n"
    "  --frames N      off screen: how many of the tour's frames to play (120)\n"
    "\n";

enum {
    SIZE = 256,
    METHOD,
    CLUSTERS,
    PROFILE,
    NO_PORTALS,
    STREAM,
    FLY,
    BLOCKS,
    SEED,
    OFF_SCREEN,
    PICTURE,
    FRAMES,
    HELP
};

static const struct option OPTIONS[] = {
    {"size", required_argument, NULL, SIZE},
    {"method", required_argument, NULL, METHOD},
    {"clusters", no_argument, NULL, CLUSTERS},
    {"profile", required_argument, NULL, PROFILE},
    {"no-portals", no_argument, NULL, NO_PORTALS},
    {"stream", no_argument, NULL, STREAM},
    {"fly", no_argument, NULL, FLY},
    {"blocks", required_argument, NULL, BLOCKS},
    {"seed", required_argument, NULL, SEED},
    {"off-screen", no_argument, NULL, OFF_SCREEN},
    {"picture", required_argument, NULL, PICTURE},
    {"frames", required_argument, NULL, FRAMES},
    {"help", no_argument, NULL, HELP},
    {NULL, 0, NULL, 0},
};

static bool take_option(int code, char **arguments, demo_options *options, problem *why)
{
    switch (code) {
    case SIZE:
        return parse_size(optarg, &options->width, &options->height, why);
    case METHOD:
        return parse_method(optarg, &options->settings.method, why);
    case BLOCKS:
        return parse_count("--blocks", optarg, CITY_MIN_BLOCKS, CITY_MAX_BLOCKS, &options->scene.blocks, why);
    case SEED:
        return parse_count("--seed", optarg, 0, UINT32_MAX, &options->scene.seed, why);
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
    case FLY:
        options->scene.fly = true;
        return true;
    case STREAM:
        options->scene.stream = true;
        return true;
    case NO_PORTALS:
        options->settings.ignore_cells = true;
        return true;
    case PROFILE:
        options->has_profile = true;
        return parse_profile(optarg, &options->settings.profile, why);
    case HELP:
        options->help = true;
        return true;
    default:
        return refuse_option(code, arguments, why);
    }
}

static bool run(int count, char **arguments, problem *why)
{
    demo_options options = {.width = 1280,
                            .height = 720,
                            .scene = {"city", .blocks = CITY_DEFAULT_BLOCKS, .seed = CITY_DEFAULT_SEED},
                            .frames = 120,
                            .settings.method = CULLIS_METHOD_SOFTWARE,
                            .picture = "cullis-demo.png"};
    for (int code; (code = getopt_long(count, arguments, ":", OPTIONS, NULL)) != -1;)
        if (!take_option(code, arguments, &options, why))
            return false;
    if (optind < count && is_built_in(arguments[optind]))
        options.scene.name = arguments[optind++];
    if (optind < count)
        return FAIL(why, "'%s': name at most one of city, mall, forest and blocks; try --help", arguments[optind]);
    if (options.scene.fly && strcmp(options.scene.name, "city") != 0)
        return FAIL(why, "--fly is for the city");
    if (!options.has_profile)
        options.settings.profile = built_in_profile(options.scene.name);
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
