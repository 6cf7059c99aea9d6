#include "method/software.h"

#include "base/clock.h"

/* The share of the viewport that a cluster's mean quad must cover, at effort 1. */
#define LEAST_QUAD_SHARE (1.0 / 20000)

enum { FIRST_WAITING_ROOM = 8192, MOST_STRIPS = 16, LEAST_STRIP_COLUMNS = 3 };

typedef struct strip_jobs {
    const software_method *method;
    const software_request *request;
    uint32_t sample;
    float least_area;
} strip_jobs;

bool cullis_software_add_occluder(software_method *method, const cullis_triangles *triangles, const affine *transform,
                                  bool two_sided, cullis_isa isa, const cullis_hooks *hooks)
{
    if (!RESERVE(hooks, method->passing, method->passing_count + triangles->triangle_count / CLUSTER_QUADS + 1))
        return false;
    method->passed_count = 0;
    cluster_packer packer;
    for (begin_packing(&packer, triangles); has_more_to_pack(&packer);) {
        passing_cluster *cluster = &method->passing.items[method->passing_count++];
        raster_kernels_for(isa)->pack_cluster(&packer, &cluster->quads);
        cluster->transform = *transform;
        cluster->mirrored = (affine_determinant(transform) < 0) != triangles->reversed_winding;
        cluster->two_sided = two_sided;
    }
    return true;
}

static void run_strip(void *context, uint32_t index)
{
    const strip_jobs *jobs = context;
    const software_method *method = jobs->method;
    software_strip *strip = &method->strips.items[index];
    stopwatch watch = start_stopwatch(jobs->request->timed);
    strip->camera = *jobs->request->filter->camera;
    strip->region = 0;
    cullis_begin_canvas(&strip->target, &method->memory, &strip->camera, jobs->sample, index, strip->first_column,
                        strip->end_column);
    for (size_t i = 0; i < method->passing_count; i++) {
        const passing_cluster *cluster = &method->passing.items[i];
        placement placed = place_occluder(&strip->camera, &cluster->transform, cluster->mirrored, cluster->two_sided);
        draw_in_strip(strip, &placed, &cluster->quads.header);
    }
    strip->kernels->fill_queued_quads(&strip->target);
    const block_sight *blocks = jobs->request->blocks;
    bool has_objects = has_tree(strip->world, TOP_ZONE);
    strip->overflowed = false;
    strip->shown.count = 0;
    if (blocks)
        cullis_draw_blocks(strip, blocks, jobs->least_area);
    if (has_objects)
        cullis_draw_occluders(strip, jobs->least_area);
    strip->occluders_ms = lap(&watch);
    if (blocks)
        cullis_test_blocks(strip, blocks);
    if (has_objects)
        cullis_test_objects(strip);
    strip->objects_ms = lap(&watch);
}

static bool reserve(software_method *method, const software_request *request, uint32_t strip_count)
{
    const cullis_hooks *hooks = request->hooks;
    const sieve *filter = request->filter;
    size_t section_words = bitset_words(filter->world->blocks.count);
    if (!RESERVE(hooks, method->shown_sections, section_words) ||
        !cullis_reserve_canvases(&method->memory, filter->camera, strip_count, hooks) ||
        !RESERVE(hooks, method->strips, strip_count))
        return false;
    for (software_strip *strip = method->strips.items; strip < method->strips.items + strip_count; strip++) {
        if (!RESERVE(hooks, strip->waiting, FIRST_WAITING_ROOM) ||
            !leaf_list_reserve(&strip->shown, filter->world, hooks) ||
            !RESERVE(hooks, strip->shown_sections, section_words))
            return false;
        strip->kernels = raster_kernels_for(request->isa);
        strip->walk_kernels = method_kernels_for(request->isa);
        strip->watcher = method->watcher;
        strip->filter = filter;
        strip->world = filter->world;
    }
    return true;
}

/* Moves the borders to where the last cull's work would have been shared equally, supposing that it was spread evenly
 * within each strip. The result does not depend on where they are. */
static void place_borders(software_method *method, uint32_t count, int32_t columns)
{
    software_strip *strips = method->strips.items;
    bool has_history = method->strip_count == count && strips[count - 1].end_column == columns;
    double total = 0, before = 0;
    for (uint32_t i = 0; i < count; i++)
        total += strips[i].target.work + 1.0;

    int32_t borders[MOST_STRIPS + 1] = {0};
    for (uint32_t i = 1, old = 0; i < count; i++) {
        double wanted = total * i / count, border = (double)columns * i / count;
        if (has_history) {
            for (; old + 1 < count && before + strips[old].target.work + 1 < wanted; old++)
                before += strips[old].target.work + 1.0;
            border = strips[old].first_column + (strips[old].end_column - strips[old].first_column) *
                                                    (wanted - before) / (strips[old].target.work + 1.0);
        }
        borders[i] = MIN(MAX((int32_t)(border + 0.5), borders[i - 1] + 1), columns - (int32_t)(count - i));
    }
    borders[count] = columns;
    for (uint32_t i = 0; i < count; i++) {
        strips[i].first_column = borders[i];
        strips[i].end_column = borders[i + 1];
    }
    method->strip_count = count;
}

/* Returns whether any strip was given more room. Without it the frame is still right, only less culled. */
static bool grow_overflowed(software_method *method, const cullis_hooks *hooks)
{
    bool grown = false;
    for (software_strip *strip = method->strips.items; strip < method->strips.items + method->strip_count; strip++)
        grown |= strip->overflowed && RESERVE(hooks, strip->waiting, 4 * strip->waiting.capacity);
    return grown;
}

static float least_area(const lens *camera, float effort)
{
    double pixels_a_unit = camera->focal / (camera->orthographic ? 1 : camera->near_min);
    double least_pixels = (double)camera->width * camera->height * LEAST_QUAD_SHARE / effort;
    return (float)MIN(least_pixels / (pixels_a_unit * pixels_a_unit), FLT_MAX);
}

static void keep_shown_sections(section_numbers *sections, const uint32_t *bits)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sections->count; i++) {
        sections->numbers.items[kept] = sections->numbers.items[i];
        kept += bitset_get(bits, i);
    }
    sections->count = kept;
}

bool cullis_software_cull(software_method *method, const software_request *request, leaf_set *shown,
                          software_result *result)
{
    const lens *camera = request->filter->camera;
    int32_t columns = columns_across(camera);
    uint32_t most_strips = (uint32_t)MIN(columns / LEAST_STRIP_COLUMNS, MOST_STRIPS);
    uint32_t strip_count = MAX(MIN(request->jobs->host.thread_count, most_strips), 1);
    if (!reserve(method, request, strip_count))
        return false;
    place_borders(method, strip_count, columns);

    size_t section_words = request->blocks ? bitset_words(request->blocks->shown.count) : 0;
    for (size_t i = 0; i < section_words; i++)
        method->shown_sections.items[i] = 0;
    for (uint32_t sample = 0; sample < camera->sample_count; sample++) {
        strip_jobs jobs = {method, request, sample, least_area(camera, request->effort)};
        do {
            if (strip_count > 1)
                cullis_run_jobs(request->jobs, run_strip, &jobs, strip_count);
            else
                run_strip(&jobs, 0);
        } while (grow_overflowed(method, request->hooks));
        for (const software_strip *strip = method->strips.items; strip < method->strips.items + strip_count; strip++) {
            leaf_set_add(shown, &strip->shown);
            for (size_t i = 0; i < section_words; i++)
                method->shown_sections.items[i] |= strip->shown_sections.items[i];
            result->occluder_quads += strip->target.quads_drawn;
            result->occluders_ms += strip->occluders_ms;
            result->objects_ms += strip->objects_ms;
        }
    }
    if (request->blocks)
        keep_shown_sections(&request->blocks->shown, method->shown_sections.items);
    return true;
}

float cullis_software_farthest(const software_method *method, const uint32_t min[2], const uint32_t max[2])
{
    float nearness = FLT_MAX;
    for (uint32_t i = 0; i < method->strip_count; i++) {
        const canvas *target = &method->strips.items[i].target;
        const uint32_t left = MAX(min[0], (uint32_t)target->area.x0), right = MIN(max[0], (uint32_t)target->area.x1);
        for (uint32_t y = min[1]; y < max[1] && nearness > 0; y++)
            for (uint32_t x = left, end; x < right; x = end) {
                end = MIN((x / TILE_WIDTH + 1) * TILE_WIDTH, right);
                const uint32_t pixels = low_bits(end - x) << (y % TILE_HEIGHT * TILE_WIDTH + x % TILE_WIDTH);
                nearness = MIN(nearness, canvas_tile(target, x, y, pixels));
            }
    }
    return distance_of_nearness(&method->strips.items->target, nearness);
}

void cullis_software_release(software_method *method, const cullis_hooks *hooks)
{
    for (size_t i = 0; i < method->strips.capacity; i++) {
        RELEASE(hooks, method->strips.items[i].waiting);
        RELEASE(hooks, method->strips.items[i].shown.nodes);
        RELEASE(hooks, method->strips.items[i].shown_sections);
    }
    RELEASE(hooks, method->strips);
    RELEASE(hooks, method->passing);
    RELEASE(hooks, method->shown_sections);
    cullis_release_canvases(&method->memory, hooks);
}
