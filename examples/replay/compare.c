#include "replay/compare.h"

#include <stdlib.h>

#include "common/memory.h"
#include "level/clusters.h"
#include "replay/replay.h"

/* A method must beat one that asks less of the host by this much. */
#define WORTHWHILE_TIME 0.95
/* With no frame times to go by, `software` must drop at least this share of what is in the frustum. */
#define WORTHWHILE_SHARE 0.2

/* From the least demanding to the most. Clusters change the level, so they come last. */
enum { FRUSTUM, SOFTWARE, AUTO, QUERIES, HZB, CLUSTERS, ENTRANT_COUNT };

static const struct {
    const char *name;
    cullis_method method;
} ENTRANTS[ENTRANT_COUNT] = {
    [FRUSTUM] = {"frustum", CULLIS_METHOD_FRUSTUM},
    [SOFTWARE] = {"software", CULLIS_METHOD_SOFTWARE},
    [AUTO] = {"auto", CULLIS_METHOD_AUTO},
    [QUERIES] = {"queries", CULLIS_METHOD_QUERIES},
    [HZB] = {"hzb", CULLIS_METHOD_HZB},
    [CLUSTERS] = {"hzb --clusters", CULLIS_METHOD_HZB},
};

typedef struct entry {
    bool ran;
    problem excuse;
    replay_options options;
    replay_figures figures;
    path_figures means;
} entry;

static void enter(entry *self, int entrant, const replay_options *options, level *world, const camera_path *path)
{
    free(self->figures.frames);
    *self = (entry){.options = *options};
    self->options.settings.method = ENTRANTS[entrant].method;
    self->options.clusters = entrant == CLUSTERS;
    if (entrant >= QUERIES && !options->draw)
        problem_describe(&self->excuse, "it needs a graphics driver");
    else if (entrant != CLUSTERS || level_build_clusters(world, &self->excuse))
        self->ran = replay_run(&self->options, world, path, NULL, &self->figures, &self->excuse);
    if (self->ran)
        self->means = figures_over_path(&self->figures);
}

static int choose(const entry *entries, bool drawn)
{
    if (!drawn)
        return entries[SOFTWARE].ran &&
                       entries[SOFTWARE].means.kept < (1 - WORTHWHILE_SHARE) * entries[FRUSTUM].means.kept
                   ? SOFTWARE
                   : FRUSTUM;
    int best = FRUSTUM;
    for (int i = SOFTWARE; i < ENTRANT_COUNT; i++)
        if (i != AUTO && entries[i].ran && !entries[i].means.wrong_pixels &&
            entries[i].means.frame_ms < WORTHWHILE_TIME * entries[best].means.frame_ms)
            best = i;
    return best;
}

static void print_table(const entry *entries, const replay_options *options)
{
    const replay_figures *first = &entries[FRUSTUM].figures;
    fprintf(stderr, "%s, %u objects, %ux%u, means of %u frames\n", options->scene.name, first->objects, options->width,
            options->height, first->frame_count);
    fprintf(stderr, "  %-15s %10s %13s%s%s\n", "method", "objects", "ms in Cullis",
            options->draw ? "   triangles   queries  ms a frame" : "", options->verify ? "  wrong pixels" : "");
    for (int i = 0; i < ENTRANT_COUNT; i++) {
        const path_figures *means = &entries[i].means;
        if (!entries[i].ran) {
            fprintf(stderr, "  %-15s not available: %s\n", ENTRANTS[i].name, entries[i].excuse.text);
            continue;
        }
        fprintf(stderr, "  %-15s %10.1f %13.3f", ENTRANTS[i].name, means->kept, means->cull_ms);
        if (options->draw)
            fprintf(stderr, " %11.0f %9.1f %11.3f", means->triangles, means->queries, means->frame_ms);
        if (options->verify)
            fprintf(stderr, " %13.0f", (double)means->wrong_pixels);
        fputc('\n', stderr);
    }
}

static void print_advice(const entry *entries, int best, bool drawn)
{
    const path_figures *plain = &entries[FRUSTUM].means, *means = &entries[best].means;
    const stage_device *device = &entries[FRUSTUM].figures.device;
    fprintf(stderr, "%s suits this scene: ", ENTRANTS[best].name);
    if (best == FRUSTUM)
        fputs(drawn ? "no occlusion test makes its frames 5% faster.\n" : "little of it is hidden.\n", stderr);
    else if (drawn)
        fprintf(stderr, "its frames are %.2f times as fast as with the frustum alone.\n",
                plain->frame_ms / means->frame_ms);
    else
        fprintf(stderr, "it drops %.0f%% of the objects in the frustum.\n", 100 * (1 - means->kept / plain->kept));
    if (drawn)
        fprintf(stderr, "Drawn by %s, with a plain shader.%s\n", device->driver,
                device->is_software ? " That is no GPU: on one, the order may differ." : "");
}

static void print_json(const entry *entries, int best)
{
    printf("{\"suits\": \"%s\", \"methods\": {", ENTRANTS[best].name);
    for (int i = 0; i < ENTRANT_COUNT; i++) {
        if (!entries[i].ran)
            continue;
        printf("%s\"%s\": ", i == FRUSTUM ? "" : ", ", ENTRANTS[i].name);
        figures_print_json(&entries[i].figures, &entries[i].options);
    }
    printf("}}\n");
}

bool compare_methods(const replay_options *options, level *world, const camera_path *path, uint64_t *wrong_pixels,
                     problem *why)
{
    entry *entries = allocate_array(ENTRANT_COUNT, sizeof *entries);
    replay_options common = *options;
    common.draw = true;
    enter(&entries[FRUSTUM], FRUSTUM, &common, world, path);
    if (!entries[FRUSTUM].ran && !options->draw) {
        fprintf(stderr, "Nothing is drawn: %s\n", entries[FRUSTUM].excuse.text);
        common.draw = false;
        enter(&entries[FRUSTUM], FRUSTUM, &common, world, path);
    }
    bool ran = entries[FRUSTUM].ran || FAIL(why, "%s", entries[FRUSTUM].excuse.text);
    for (int i = SOFTWARE; ran && i < ENTRANT_COUNT; i++)
        enter(&entries[i], i, &common, world, path);
    if (ran) {
        int best = choose(entries, common.draw);
        print_table(entries, &common);
        print_advice(entries, best, common.draw);
        print_json(entries, best);
    }
    for (int i = 0; i < ENTRANT_COUNT; i++) {
        *wrong_pixels += entries[i].means.wrong_pixels;
        free(entries[i].figures.frames);
    }
    free(entries);
    return ran;
}
