/* gpu_bench: times the methods that cull on the GPU beside the usual ones. See docs/benchmarks.md. */
#include <cullis/gl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"
#include "common/memory.h"
#include "gl/headless.h"
#include "level/city.h"
#include "level/clusters.h"
#include "level/model.h"
#include "replay/gl_images.h"
#include "timing.h"

static const char USAGE[] =
    "usage: gpu_bench [MODEL] [OPTION...]\n"
    "Draws a camera path over MODEL, or over the built-in city, with each contender in turn.\n"
    "\n"
    "  --cameras FILE  the path, as for cullis-replay (default: one of its own)\n"
    "  --size WxH      the viewport (1920x1080)\n"
    "  --frames N      stop after N frames\n"
    "  --passes N      play the path N times with each, and keep the fastest (3)\n"
    "  --only NAME     run this contender; may be repeated. They are none, frustum, stop-and-wait, queries,\n"
    "                  classic-pyramid, hzb and hzb-clusters\n"
    "  --blocks N      the city is N by N blocks (12)\n"
    "  --verify        also count wrong pixels, in a pass of their own; exit with 1 if Cullis has any\n";

static const contender *const CONTENDERS[] = {&NO_CULLING,      &FRUSTUM, &STOP_AND_WAIT, &QUERIES,
                                              &CLASSIC_PYRAMID, &HZB,     &HZB_CLUSTERS};
enum { CONTENDER_COUNT = sizeof CONTENDERS / sizeof(const contender *), EXIT_WRONG_PIXELS = 1 };

typedef struct bench_options {
    const char *model, *cameras;
    uint32_t width, height, frames, passes, blocks;
    uint32_t only; /* a bit for each contender; 0 for all that the context can run */
    bool verify, help;
} bench_options;

static bool choose(const char *name, uint32_t *only, problem *why)
{
    for (uint32_t i = 0; i < CONTENDER_COUNT; i++)
        if (strcmp(name, CONTENDERS[i]->name) == 0)
            return *only |= 1u << i;
    return FAIL(why, "--only: '%s' is not a contender; try --help", name);
}

static bool parse(int count, char **arguments, bench_options *options, problem *why)
{
    static const struct option known[] = {{"cameras", required_argument, NULL, 'c'},
                                          {"size", required_argument, NULL, 's'},
                                          {"frames", required_argument, NULL, 'f'},
                                          {"passes", required_argument, NULL, 'p'},
                                          {"only", required_argument, NULL, 'o'},
                                          {"blocks", required_argument, NULL, 'b'},
                                          {"verify", no_argument, NULL, 'v'},
                                          {"help", no_argument, NULL, 'h'},
                                          {NULL, 0, NULL, 0}};
    bool parsed = true;
    for (int code; parsed && (code = getopt_long(count, arguments, ":", known, NULL)) != -1;) {
        if (code == 'c')
            options->cameras = optarg;
        else if (code == 's')
            parsed = parse_size(optarg, &options->width, &options->height, why);
        else if (code == 'f')
            parsed = parse_count("--frames", optarg, 1, PATH_MAX_FRAMES, &options->frames, why);
        else if (code == 'p')
            parsed = parse_count("--passes", optarg, 1, 1000, &options->passes, why);
        else if (code == 'o')
            parsed = choose(optarg, &options->only, why);
        else if (code == 'b')
            parsed = parse_count("--blocks", optarg, CITY_MIN_BLOCKS, CITY_MAX_BLOCKS, &options->blocks, why);
        else if (code == 'v')
            options->verify = true;
        else if (code == 'h')
            options->help = true;
        else
            parsed = refuse_option(code, arguments, why);
    }
    options->model = optind < count && strcmp(arguments[optind], "city") != 0 ? arguments[optind] : NULL;
    return parsed && (count - optind <= 1 || FAIL(why, "name one model at most; try --help"));
}

static void print_message(void *user, cullis_result result, const char *message)
{
    (void)user;
    fprintf(stderr, "gpu_bench: %s: %s\n", cullis_result_text(result), message);
}

/* A scene copies what it needs, so the one that is made before the clusters are has none. */
static bool load(const bench_options *options, bench *on, camera_path *path, problem *why)
{
    const cullis_hooks hooks = {.log = print_message};
    if ((options->cameras && !path_read(options->cameras, path, why)) ||
        (options->model && !model_load(options->model, &on->world, why)))
        return false;
    if (!options->model)
        city_build(options->blocks, CITY_DEFAULT_SEED, &on->world);
    if (!options->cameras && options->model)
        path_explore(&on->world, path);
    else if (!options->cameras)
        city_tour(path);
    path->count = path->count < options->frames ? path->count : options->frames;

    bool placed = level_scene_create(&on->world, hooks, &on->whole) == CULLIS_OK;
    if (!level_build_clusters(&on->world, why))
        return false;
    return (placed && level_scene_create(&on->world, hooks, &on->clustered) == CULLIS_OK) ||
           FAIL(why, "the level could not be made into a scene");
}

/* It draws as the replay does. */
static bool open_gl(const bench_options *options, bench *on, headless *gl, problem *why)
{
    const char *reason = headless_open(gl);
    if (reason)
        return FAIL(why, "%s", reason);
    const cullis_gl_desc desc = {.get_proc_address = headless_get_proc_address, .hooks = {.log = print_message}};
    GLuint program = renderer_program(ID_FRAGMENT);
    on->pass = (render_pass){{program, program, program}, {RENDER_SOLID, RENDER_NOTHING, RENDER_NOTHING}};
    if (!program || cullis_gl_create(&desc, &on->backend) != CULLIS_OK ||
        !target_create(&on->canvas, options->width, options->height, GL_RGBA8, 0))
        return FAIL(why, "this driver cannot draw the level at %ux%u", options->width, options->height);
    on->renderer = renderer_create(&on->world, &on->whole, why);
    return on->renderer;
}

static bool runs(const bench_options *options, const bench *on, uint32_t index)
{
    if (options->only)
        return options->only >> index & 1;
    return !CONTENDERS[index]->needs_compute || on->backend->capabilities.max_storage;
}

/* Contenders take turns pass by pass, so that a machine that warms up or gets busy slows them alike. */
static bool race(const bench_options *options, bench *on, const camera_path *path, pass_figures best[], problem *why)
{
    for (uint32_t pass = 0; pass < options->passes + options->verify; pass++)
        for (uint32_t i = 0; i < CONTENDER_COUNT; i++) {
            bool verifying = pass == options->passes;
            pass_figures figures;
            if (!runs(options, on, i))
                continue;
            if (CONTENDERS[i]->needs_compute && !on->backend->capabilities.max_storage)
                return FAIL(why, "%s needs GL 4.3", CONTENDERS[i]->name);
            fprintf(stderr, "pass %u: %s\n", pass + 1, CONTENDERS[i]->name);
            if (!play_pass(on, CONTENDERS[i], path, verifying, &figures))
                return FAIL(why, "%s failed on this driver", CONTENDERS[i]->name);
            if (verifying)
                best[i].wrong_pixels = figures.wrong_pixels;
            else if (pass == 0 || figures.frame_ms < best[i].frame_ms)
                best[i] = figures;
        }
    return true;
}

/* Returns the exit status. The usual methods are allowed their wrong pixels. */
static int report(const bench_options *options, const bench *on, uint32_t frames, const pass_figures best[])
{
    int status = EXIT_SUCCESS;
    printf("%s, %s\n%u objects, %u frames at %ux%u\n", (const char *)glGetString(GL_RENDERER),
           (const char *)glGetString(GL_VERSION), on->world.object_count, frames, options->width, options->height);
    printf("%-16s %9s %9s %9s %10s %8s%s\n", "contender", "frame ms", "CPU ms", "GPU ms", "triangles", "queries",
           options->verify ? "  wrong pixels" : "");
    for (uint32_t i = 0; i < CONTENDER_COUNT; i++) {
        if (!runs(options, on, i))
            continue;
        printf("%-16s %9.3f %9.3f %9.3f %10.0f %8.1f", CONTENDERS[i]->name, best[i].frame_ms, best[i].cpu_ms,
               best[i].gpu_ms, best[i].triangles, best[i].queries);
        if (options->verify)
            printf(" %13llu", (unsigned long long)best[i].wrong_pixels);
        putchar('\n');
        if (best[i].wrong_pixels && CONTENDERS[i]->method)
            status = EXIT_WRONG_PIXELS;
    }
    return status;
}

int main(int count, char **arguments)
{
    bench_options options = {
        .width = 1920, .height = 1080, .frames = PATH_MAX_FRAMES, .passes = 3, .blocks = CITY_DEFAULT_BLOCKS};
    pass_figures best[CONTENDER_COUNT] = {{0}};
    camera_path path = {0};
    headless gl = {0};
    bench on = {0};
    problem why;
    int status = EXIT_SUCCESS;

    bool parsed = parse(count, arguments, &options, &why);
    if (parsed && options.help) {
        fputs(USAGE, stdout);
    } else if (parsed && load(&options, &on, &path, &why) && open_gl(&options, &on, &gl, &why) &&
               race(&options, &on, &path, best, &why)) {
        status = report(&options, &on, path.count, best);
    } else {
        fprintf(stderr, "gpu_bench: %s\n", why.text);
        status = EXIT_UNUSABLE;
    }
    renderer_destroy(on.renderer);
    target_destroy(&on.canvas);
    cullis_gl_destroy(on.backend);
    headless_close(&gl);
    level_scene_destroy(&on.whole);
    level_scene_destroy(&on.clustered);
    level_free(&on.world);
    path_free(&path);
    return status;
}
