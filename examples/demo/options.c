#include "demo/options.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "common/arguments.h"
#include "level/level_options.h"

const char DEMO_USAGE[] = "usage: cullis-demo [city|mall|forest|blocks|FILE] [OPTION...]\n"
                          "Shows a scene in a window. With no display, saves a picture and plays the tour off screen.\n"
                          "\n"
                          "  --cameras FILE    a camera path to take as the tour\n"
                          "  --start N         the frame of the tour to start at (0)\n"
                          "  --size WxH        of the window or the picture (1280x720)\n"
                          "  --method NAME     to start with: frustum, software, queries, hzb or auto (software)\n"
                          "  --clusters        cut meshes into clusters, which hzb culls too\n"
                          "  --keys TEXT       press these keys first; a capital is with Shift\n"
                          "  --click X,Y       then click there, in pixels from the top left; may be repeated\n"
                          "  --off-screen      open no window, even if there is a display\n"
                          "  --picture FILE    open no window, and write this .png or .jpg (cullis-demo.png)\n"
                          "  --frames N        off screen: how many of the tour's frames to play (120)\n" LEVEL_USAGE;

enum { CAMERAS = 256, START, SIZE, METHOD, CLUSTERS, KEYS, CLICK, OFF_SCREEN, PICTURE, FRAMES, HELP };

static const struct option OPTIONS[] = {
    {"cameras", required_argument, NULL, CAMERAS},
    {"start", required_argument, NULL, START},
    {"size", required_argument, NULL, SIZE},
    {"method", required_argument, NULL, METHOD},
    {"clusters", no_argument, NULL, CLUSTERS},
    {"keys", required_argument, NULL, KEYS},
    {"click", required_argument, NULL, CLICK},
    {"off-screen", no_argument, NULL, OFF_SCREEN},
    {"picture", required_argument, NULL, PICTURE},
    {"frames", required_argument, NULL, FRAMES},
    {"help", no_argument, NULL, HELP},
    LEVEL_OPTIONS,
    {NULL, 0, NULL, 0},
};

static bool add_click(const char *text, demo_options *options, problem *why)
{
    const char *comma = strchr(text, ',');
    if (!comma)
        return FAIL(why, "--click: '%s' is not X,Y", text);
    if (options->click_count == MAX_CLICKS)
        return FAIL(why, "--click: at most %d", MAX_CLICKS);
    char x[32];
    snprintf(x, sizeof x, "%.*s", (int)(comma - text), text);
    uint32_t *click = options->clicks[options->click_count++];
    return parse_count("--click", x, 0, CULLIS_MAX_VIEWPORT, &click[0], why) &&
           parse_count("--click", comma + 1, 0, CULLIS_MAX_VIEWPORT, &click[1], why);
}

static bool take_option(int code, char **arguments, demo_options *options, problem *why)
{
    switch (code) {
    case CAMERAS:
        options->cameras = optarg;
        return true;
    case START:
        return parse_count("--start", optarg, 0, PATH_MAX_FRAMES, &options->start, why);
    case SIZE:
        return parse_size(optarg, &options->width, &options->height, why);
    case METHOD:
        return parse_method(optarg, &options->settings.method, why);
    case CLUSTERS:
        options->clusters = true;
        return true;
    case KEYS:
        options->keys = optarg;
        return true;
    case CLICK:
        return add_click(optarg, options, why);
    case OFF_SCREEN:
        options->off_screen = true;
        return true;
    case PICTURE:
        options->picture = optarg;
        options->off_screen = true;
        return true;
    case FRAMES:
        return parse_count("--frames", optarg, 0, PATH_MAX_FRAMES, &options->frames, why);
    case HELP:
        options->help = true;
        return true;
    default:
        return level_options_take(code, arguments, &options->scene, &options->settings, why);
    }
}

bool options_parse(int count, char **arguments, demo_options *options, problem *why)
{
    *options = (demo_options){.scene = level_options_default(),
                              .settings.method = CULLIS_METHOD_SOFTWARE,
                              .keys = "",
                              .picture = "cullis-demo.png",
                              .width = 1280,
                              .height = 720,
                              .frames = 120};
    for (int code; (code = getopt_long(count, arguments, ":", OPTIONS, NULL)) != -1;)
        if (!take_option(code, arguments, options, why))
            return false;
    const char *name = optind < count ? arguments[optind++] : "city";
    if (optind < count)
        return FAIL(why, "'%s': name at most one scene; try --help", arguments[optind]);
    return level_options_finish(name, &options->scene, &options->settings, why);
}
