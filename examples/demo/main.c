/* cullis-demo: a city street, culled by Cullis. See docs/demo.md; its use of the library is in culling.c. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/arguments.h"
#include "demo/off_screen.h"
#include "demo/window.h"
#include "level/city.h"

static const char USAGE[] =
    "usage: cullis-demo [OPTION...]\n"
    "Shows a city in a window. With no display, saves a picture and plays the tour off screen.\n"
    "\n"
    "  --size WxH      of the window or the picture (1280x720)\n"
    "  --method NAME   to start with: frustum, software, queries or hzb (software)\n"
    "  --clusters      cut meshes into clusters, which hzb culls too\n"
    "  --blocks N      the city is N by N blocks (12)\n"
    "  --seed N        which city (1)\n"
    "  --off-screen    open no window, even if there is a display\n"
    "  --picture FILE  open no window, and write this .png or .jpg (cullis-demo.png)\n"
    "  --frames N      off screen: how many of the tour's 360 frames to play (120)\n"
    "\n";

enum { SIZE = 256, METHOD, CLUSTERS, BLOCKS, SEED, OFF_SCREEN, PICTURE, FRAMES, HELP };

static const struct option OPTIONS[] = {
    {"size", required_argument, NULL, SIZE},
    {"method", required_argument, NULL, METHOD},
    {"clusters", no_argument, NULL, CLUSTERS},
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
        return parse_method(optarg, &options->method, why);
    case BLOCKS:
        return parse_count("--blocks", optarg, CITY_MIN_BLOCKS, CITY_MAX_BLOCKS, &options->blocks, why);
    case SEED:
        return parse_count("--seed", optarg, 0, UINT32_MAX, &options->seed, why);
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
        return refuse_option(code, arguments, why);
    }
}

static bool run(int count, char **arguments, problem *why)
{
    demo_options options = {.width = 1280,
                            .height = 720,
                            .blocks = CITY_DEFAULT_BLOCKS,
                            .seed = CITY_DEFAULT_SEED,
                            .frames = 120,
                            .method = CULLIS_METHOD_SOFTWARE,
                            .picture = "cullis-demo.png"};
    for (int code; (code = getopt_long(count, arguments, ":", OPTIONS, NULL)) != -1;)
        if (!take_option(code, arguments, &options, why))
            return false;
    if (optind < count)
        return FAIL(why, "'%s' is not an option; try --help", arguments[optind]);
    if (options.help) {
        printf("%s%s", USAGE, WINDOW_KEYS);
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
