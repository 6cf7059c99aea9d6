#include "replay/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"
#include "level/level_options.h"
#include "level/path.h"
#include "pool/pool.h"

const char REPLAY_USAGE[] =
    "usage: cullis-replay SCENE [OPTION...]\n"
    "Plays a camera path over SCENE, and prints the figures as JSON.\n"
    "SCENE is city, mall, forest, blocks, a model file or a block world (.blocks.gz).\n"
    "\n"
    "  --cameras FILE    a frame a line: eye.xyz forward.xyz up.xyz fovy near far cut (default: a path of its own)\n"
    "  --far X           replace the path's far plane\n"
    "  --size WxH        the viewport (1920x1080)\n"
    "  --method NAME     auto, frustum, software, queries or hzb (auto)\n"
    "  --effort X        for software, from 1/64 to 64: more takes longer and culls more (the profile's)\n"
    "  --software-first  run software before a method that tests on the GPU\n"
    "  --lagged          for queries: act on earlier frames' results, so objects can appear late\n"
    "  --max-age N       for --lagged: the most frames that a result lasts (8)\n"
    "  --max-move X      for --lagged: how far the eye may move before results are void (1)\n"
    "  --max-turn X      for --lagged: how far the view may turn, in radians (0.2)\n"
    "  --latency N       for queries: hold results back until they are N frames old (1)\n"
    "  --query-cost N    for queries: what one costs, in triangles; more gives fewer (768)\n"
    "  --clusters        for hzb: cut meshes into clusters, and cull those too\n"
    "  --api NAME        draw with gl, gles or vulkan; queries, hzb and --verify draw anyway (gl)\n"
    "  --threads N       threads that cull (1)\n"
    "  --isa NAME        auto, scalar, sse4.1, avx2, avx512 or neon (auto)\n"
    "  --passes N        play the path N times and keep each frame's least time (1)\n"
    "  --frames N        stop after N frames\n"
    "  --verify          compare each frame with an unculled one; exit with 1 if they differ\n"
    "  --pictures NAME   for --verify: write the worst frame to NAME-culled.png and two more (cullis-verify)\n"
    "  --compare         play the path with every method, and say which suits the scene\n"
    "  --explain ID      print what becomes of that object, whenever it changes\n"
    "  --stages          also report each stage's count and time\n"
    "  --out FILE        write what was drawn, a frame a line\n" LEVEL_USAGE;

enum {
    CAMERAS = 256,
    SIZE,
    METHOD,
    EFFORT,
    SOFTWARE_FIRST,
    LAGGED,
    MAX_AGE,
    MAX_MOVE,
    MAX_TURN,
    LATENCY,
    QUERY_COST,
    CLUSTERS,
    API,
    THREADS,
    ISA,
    PASSES,
    FRAMES,
    VERIFY,
    OUT,
    FAR,
    STAGES,
    PICTURES,
    COMPARE,
    EXPLAIN,
    HELP
};

static const struct option OPTIONS[] = {
    {"cameras", required_argument, NULL, CAMERAS},
    {"size", required_argument, NULL, SIZE},
    {"method", required_argument, NULL, METHOD},
    {"effort", required_argument, NULL, EFFORT},
    {"software-first", no_argument, NULL, SOFTWARE_FIRST},
    {"lagged", no_argument, NULL, LAGGED},
    {"max-age", required_argument, NULL, MAX_AGE},
    {"max-move", required_argument, NULL, MAX_MOVE},
    {"max-turn", required_argument, NULL, MAX_TURN},
    {"latency", required_argument, NULL, LATENCY},
    {"query-cost", required_argument, NULL, QUERY_COST},
    {"api", required_argument, NULL, API},
    {"threads", required_argument, NULL, THREADS},
    {"isa", required_argument, NULL, ISA},
    {"passes", required_argument, NULL, PASSES},
    {"frames", required_argument, NULL, FRAMES},
    {"verify", no_argument, NULL, VERIFY},
    {"out", required_argument, NULL, OUT},
    {"far", required_argument, NULL, FAR},
    {"stages", no_argument, NULL, STAGES},
    {"help", no_argument, NULL, HELP},
    {"clusters", no_argument, NULL, CLUSTERS},
    {"pictures", required_argument, NULL, PICTURES},
    {"compare", no_argument, NULL, COMPARE},
    {"explain", required_argument, NULL, EXPLAIN},
    LEVEL_OPTIONS,
    {NULL, 0, NULL, 0},
};

const char *api_name(replay_api api)
{
    return (const char *const[]){[REPLAY_GL] = "gl", [REPLAY_GLES] = "gles", [REPLAY_VULKAN] = "vulkan"}[api];
}

static bool parse_api(const char *text, replay_api *api, problem *why)
{
    for (*api = REPLAY_GL; *api < REPLAY_API_COUNT; (*api)++)
        if (strcmp(text, api_name(*api)) == 0)
            return true;
    return FAIL(why, "--api: '%s' is none of gl, gles and vulkan", text);
}

static bool parse_isa(const char *text, cullis_isa *isa, problem *why)
{
    for (*isa = CULLIS_ISA_AUTO; cullis_isa_name(*isa); (*isa)++)
        if (strcmp(text, cullis_isa_name(*isa)) == 0)
            return cullis_isa_is_available(*isa) || FAIL(why, "--isa: this build or processor has no %s", text);
    return FAIL(why, "--isa: '%s' is none of auto, scalar, sse4.1, avx2, avx512 and neon", text);
}

static bool parse_effort(const char *text, float *effort, problem *why)
{
    char *end;
    *effort = strtof(text, &end);
    return (!*end && *effort >= 1.0f / 64 && *effort <= 64) ||
           FAIL(why, "--effort: '%s' is not a number from 0.015625 to 64", text);
}

static bool parse_limit(const char *option, const char *text, float *limit, problem *why)
{
    char *end;
    *limit = strtof(text, &end);
    return (!*end && *limit > 0) || FAIL(why, "%s: '%s' is not a number above 0", option, text);
}

static bool parse_query_cost(const char *text, float *cost, problem *why)
{
    uint32_t triangles = 0;
    bool parsed = parse_count("--query-cost", text, 1, 1000000000, &triangles, why);
    *cost = (float)triangles;
    return parsed;
}

static bool take_option(int code, char **arguments, replay_options *options, problem *why)
{
    switch (code) {
    case CAMERAS:
        options->cameras = optarg;
        return true;
    case OUT:
        options->out = optarg;
        return true;
    case VERIFY:
        options->verify = true;
        return true;
    case CLUSTERS:
        options->clusters = true;
        return true;
    case STAGES:
        options->settings.statistics = true;
        return true;
    case FAR:
        return parse_limit("--far", optarg, &options->far_plane, why);
    case HELP:
        options->help = true;
        return true;
    case SOFTWARE_FIRST:
        options->settings.software_first = true;
        return true;
    case LAGGED:
        options->settings.queries.lagged = true;
        return true;
    case MAX_AGE:
        return parse_count("--max-age", optarg, 1, CULLIS_MAX_QUERY_AGE, &options->settings.queries.max_age, why);
    case MAX_MOVE:
        return parse_limit("--max-move", optarg, &options->settings.queries.max_move, why);
    case MAX_TURN:
        return parse_limit("--max-turn", optarg, &options->settings.queries.max_turn, why);
    case LATENCY:
        return parse_count("--latency", optarg, 1, 100, &options->latency, why);
    case QUERY_COST:
        return parse_query_cost(optarg, &options->settings.queries.cost, why);
    case API:
        options->draw = true;
        return parse_api(optarg, &options->api, why);
    case SIZE:
        return parse_size(optarg, &options->width, &options->height, why);
    case METHOD:
        return parse_method(optarg, &options->settings.method, why);
    case EFFORT:
        return parse_effort(optarg, &options->settings.effort, why);
    case ISA:
        return parse_isa(optarg, &options->isa, why);
    case THREADS:
        return parse_count("--threads", optarg, 1, POOL_MAX_THREADS, &options->threads, why);
    case PASSES:
        return parse_count("--passes", optarg, 1, 1000, &options->passes, why);
    case FRAMES:
        return parse_count("--frames", optarg, 1, PATH_MAX_FRAMES, &options->frames, why);
    case PICTURES:
        options->pictures = optarg;
        return true;
    case COMPARE:
        options->compare = true;
        return true;
    case EXPLAIN:
        options->explain = true;
        return parse_count("--explain", optarg, 0, CULLIS_MAX_OBJECTS, &options->explained, why);
    default:
        return level_options_take(code, arguments, &options->scene, &options->settings, why);
    }
}

bool options_parse(int count, char **arguments, replay_options *options, problem *why)
{
    *options = (replay_options){.width = 1920,
                                .height = 1080,
                                .threads = 1,
                                .passes = 1,
                                .pictures = "cullis-verify",
                                .frames = PATH_MAX_FRAMES,
                                .scene = level_options_default()};
    for (int code; (code = getopt_long(count, arguments, ":", OPTIONS, NULL)) != -1;)
        if (!take_option(code, arguments, options, why))
            return false;
    cullis_method method = options->settings.method;
    if (options->compare && (method != CULLIS_METHOD_AUTO || options->clusters || options->out || options->explain))
        return FAIL(why, "--compare runs every method, so it takes no --method, --clusters, --out or --explain");
    if (options->clusters && method != CULLIS_METHOD_HZB)
        return FAIL(why, "--clusters needs --method hzb");
    options->draw |= options->verify || method == CULLIS_METHOD_QUERIES || method == CULLIS_METHOD_HZB;
    if (options->help)
        return true;
    if (count - optind != 1)
        return FAIL(why, "name one scene: city, mall, forest, blocks or a file; try --help");
    return level_options_finish(arguments[optind], &options->scene, &options->settings, why);
}
