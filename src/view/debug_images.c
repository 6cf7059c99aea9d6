/* The debug views that are pixels. */
#include "base/float_mode.h"
#include "cullis/debug.h"
#include "view/debug_rerun.h"
#include "view/explain.h"

static cullis_result check_image(const cullis_frame *frame, const float *distances, cullis_method method)
{
    cullis_result result = cullis_check_newest(frame);
    if (result != CULLIS_OK)
        return result;
    const cullis_hooks *hooks = &frame->view->hooks;
    if (!distances)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "distances is null");
    if (method == CULLIS_METHOD_SOFTWARE ? !runs_software(&frame->settings) : frame->settings.method != method)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "frame was culled by a method that has no such depth");
    return CULLIS_OK;
}

static void read_software(const cullis_frame *frame, const software_method *method, float *distances)
{
    const lens *camera = &frame->rig.eyes[frame->rig.eye_count - 1];
    bool drawn = frame->view->world->nodes.count; /* a scene that never had an object is not rasterised */
    for (uint32_t y = 0; y < camera->height; y++)
        for (uint32_t x = 0; x < camera->width; x++)
            *distances++ =
                drawn ? cullis_software_farthest(method, (uint32_t[]){x, y}, (uint32_t[]){x + 1, y + 1}) : INFINITY;
}

cullis_result cullis_debug_software_depth(const cullis_frame *frame, float *distances)
{
    IN_DEFAULT_MODE(cullis_result, cullis_debug_software_depth(frame, distances));
    cullis_result result = check_image(frame, distances, CULLIS_METHOD_SOFTWARE);
    if (result == CULLIS_OK)
        read_software(frame, &frame->view->finder.software, distances);
    return result;
}

static bool is_wall(void *context, const software_strip *strip, const affine *transform, const quad_cluster *cluster)
{
    (void)context, (void)transform, (void)cluster;
    return strip->region == BLOCKS_REGION;
}

cullis_result cullis_debug_block_depth(const cullis_frame *frame, float *distances)
{
    IN_DEFAULT_MODE(cullis_result, cullis_debug_block_depth(frame, distances));
    cullis_result result = check_image(frame, distances, CULLIS_METHOD_SOFTWARE);
    if (result != CULLIS_OK)
        return result;
    cpu_finder finder = {0};
    bool drawn = cullis_rerun_software(frame, &(occluder_watcher){is_wall, NULL}, &finder);
    if (drawn)
        read_software(frame, &finder.software, distances);
    cullis_finder_release(&finder, &frame->view->hooks);
    return drawn ? CULLIS_OK : CULLIS_ERROR_MEMORY;
}

cullis_result cullis_debug_pyramid_depth(const cullis_frame *frame, void *commands, uint32_t level, float *distances)
{
    IN_DEFAULT_MODE(cullis_result, cullis_debug_pyramid_depth(frame, commands, level, distances));
    cullis_result result = check_image(frame, distances, CULLIS_METHOD_HZB);
    if (result == CULLIS_OK)
        result =
            cullis_check_recording(frame, FRAME_RESOLVED, commands, "the pyramid needs cullis_frame_resolve first");
    if (result != CULLIS_OK)
        return result;
    if (level >= CULLIS_PYRAMID_LEVELS)
        return cullis_fail(&frame->view->hooks, CULLIS_ERROR_ARGUMENT, "level is not below CULLIS_PYRAMID_LEVELS");
    gpu_side *gpu = &frame->view->side.gpu;
    const pyramid_level wanted = {*frame->rig.eyes, frame->drawing.gpu.depth.flipped, level};
    result = cullis_pyramid_copy_poll(&gpu->pyramid_copy, &gpu->method.pyramid);
    if (result == CULLIS_OK && frame->drawing.gpu.in_use && !frame->counters.untested)
        result = cullis_pyramid_copy_ask(&gpu->pyramid_copy, &gpu->method.pyramid, commands, &wanted);
    if (result != CULLIS_OK)
        return result;
    return cullis_pyramid_copy_read(&gpu->pyramid_copy, &wanted, distances) ? CULLIS_OK : CULLIS_ERROR_BUSY;
}

void cullis_debug_shade(const float *distances, size_t count, uint8_t *pixels)
{
    IN_DEFAULT_MODE_VOID(cullis_debug_shade(distances, count, pixels));
    static const float RAMP[3][3] = {{255, 250, 215}, {70, 150, 165}, {30, 35, 95}}; /* lightness falls throughout */
    if (!distances || !pixels)
        return;
    float nearest = FLT_MAX, farthest = FLT_MIN;
    for (size_t i = 0; i < count; i++) {
        nearest = distances[i] > 0 && distances[i] < nearest ? distances[i] : nearest;
        farthest = distances[i] <= FLT_MAX && distances[i] > farthest ? distances[i] : farthest;
    }
    const float start = logf(nearest), scale = 2 / MAX(logf(farthest) - start, 1);
    for (size_t i = 0; i < count; i++, pixels += 4) {
        /* Runs of one distance are the rule. */
        if (i && distances[i] == distances[i - 1]) {
            memcpy(pixels, pixels - 4, 4);
            continue;
        }
        float along = distances[i] > nearest ? MIN((logf(distances[i]) - start) * scale, 2) : 0;
        const float *from = RAMP[along > 1], *to = RAMP[(along > 1) + 1];
        along -= (float)(along > 1);
        for (int channel = 0; channel < 3; channel++)
            pixels[channel] =
                distances[i] <= FLT_MAX ? (uint8_t)(from[channel] + (to[channel] - from[channel]) * along) : 0;
        pixels[3] = UINT8_MAX;
    }
}
