#include "replay/verify.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"

static const float DEPTH_STEP = FLT_EPSILON / 2;

static id_image image_create(size_t pixels)
{
    return (id_image){allocate_array(pixels, sizeof(uint32_t)), allocate_array(pixels, sizeof(float)),
                      allocate_array(pixels, sizeof(uint32_t))};
}

static void image_destroy(id_image *image)
{
    free(image->ids);
    free(image->depths);
    free(image->layers);
}

frame_verifier verifier_create(uint32_t width, uint32_t height, id_photographer *take_image, void *photographer)
{
    size_t pixels = (size_t)width * height;
    return (frame_verifier){.width = width,
                            .height = height,
                            .take_image = take_image,
                            .photographer = photographer,
                            .culled = image_create(pixels),
                            .whole = image_create(pixels),
                            .is_wrong = allocate_array(pixels, sizeof(bool))};
}

void verifier_destroy(frame_verifier *verifier)
{
    image_destroy(&verifier->culled);
    image_destroy(&verifier->whole);
    free(verifier->is_wrong);
    *verifier = (frame_verifier){0};
}

/* The lesser of the two steps along one axis, since the greater may cross a silhouette. */
static float depth_slope(const float *depth, size_t position, size_t length, size_t stride)
{
    float before = position > 0 ? fabsf(*depth - *(depth - stride)) : 1;
    float after = position + 1 < length ? fabsf(*depth - depth[stride]) : 1;
    return length > 1 ? fminf(before, after) : 0;
}

static bool differs(const frame_verifier *verifier, size_t pixel)
{
    const id_image *culled = &verifier->culled, *whole = &verifier->whole;
    float gap = fabsf(culled->depths[pixel] - whole->depths[pixel]);
    if (gap == 0)
        return culled->layers[pixel] != whole->layers[pixel] || !culled->ids[pixel] != !whole->ids[pixel];
    if (culled->ids[pixel] == whole->ids[pixel] || !culled->ids[pixel])
        return true;
    size_t width = verifier->width, height = verifier->height;
    float slope = depth_slope(culled->depths + pixel, pixel % width, width, 1) +
                  depth_slope(culled->depths + pixel, pixel / width, height, width);
    return gap > TIE_DEPTH_STEPS * DEPTH_STEP + TIE_PIXELS * slope;
}

static cullis_camera shifted(cullis_camera camera, const float pixels[2])
{
    for (float *column = camera.projection; column < camera.projection + 16; column += 4) {
        column[0] += column[3] * 2 * pixels[0] / (float)camera.width;
        column[1] += column[3] * 2 * pixels[1] / (float)camera.height;
    }
    return camera;
}

cullis_result verifier_check(frame_verifier *verifier, const cullis_frame *frame, const cullis_camera *camera,
                             bool excuse_slivers, uint32_t *wrong_pixels)
{
    static const float SHIFTS[][2] = {
        {0, 0}, {0.125f, 0.125f}, {-0.125f, -0.125f}, {0.125f, -0.125f}, {-0.125f, 0.125f}};
    size_t pixels = (size_t)camera->width * camera->height;
    for (size_t shift = 0; shift < COUNT_OF(SHIFTS); shift++) {
        verifier->camera = shifted(*camera, SHIFTS[shift]);
        cullis_result result =
            verifier->take_image(verifier->photographer, frame, &verifier->camera, &verifier->culled);
        if (result == CULLIS_OK)
            result = verifier->take_image(verifier->photographer, NULL, &verifier->camera, &verifier->whole);
        if (result != CULLIS_OK)
            return result;
        *wrong_pixels = 0;
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            verifier->is_wrong[pixel] = (shift == 0 || verifier->is_wrong[pixel]) && differs(verifier, pixel);
            *wrong_pixels += verifier->is_wrong[pixel];
        }
        if (!excuse_slivers || !*wrong_pixels)
            break;
    }
    return CULLIS_OK;
}
