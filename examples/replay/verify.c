#include "replay/verify.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"

/* Two surfaces tie if their depths differ by no more than rounding: that of the depth itself, and that of vertices,
 * which snap to a fraction of a pixel. */
static const float TIE_DEPTH_STEPS = 4, TIE_PIXELS = 1.0f / 32;
static const float DEPTH_STEP = FLT_EPSILON / 2;

const char ID_FRAGMENT[] = "#version 330 core\n"
                           "flat in uint id;\n"
                           "out vec4 bytes;\n"
                           "void main() { bytes = vec4(uvec4(id + 1u) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }\n";

/* Adds one to a channel that the id picks. The sum does not depend on the order of drawing, and unlike the nearest
 * surface's id it also tells of glass behind glass. */
static const char LAYER_FRAGMENT[] =
    "#version 330 core\n"
    "flat in uint id;\n"
    "out vec4 tally;\n"
    "void main() { tally = vec4(equal(uvec4(id & 3u), uvec4(0, 1, 2, 3))) / 255.0; }\n";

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

bool verifier_create(frame_verifier *verifier, level_renderer *renderer, const target *canvas)
{
    size_t pixels = (size_t)canvas->width * (size_t)canvas->height;
    GLuint ids = renderer_program(ID_FRAGMENT), layers = renderer_program(LAYER_FRAGMENT);
    *verifier = (frame_verifier){.renderer = renderer,
                                 .canvas = canvas,
                                 .opaque = {{ids, 0, 0}, {RENDER_SOLID}},
                                 .see_through = {{0, layers, layers}, {RENDER_ADD, RENDER_ADD, RENDER_ADD}},
                                 .culled = image_create(pixels),
                                 .whole = image_create(pixels),
                                 .is_wrong = allocate_array(pixels, sizeof(bool))};
    glDisable(GL_DITHER);
    return ids && layers;
}

void verifier_destroy(frame_verifier *verifier)
{
    if (!verifier->renderer)
        return;
    glDeleteProgram(verifier->opaque.programs[LEVEL_OPAQUE]);
    glDeleteProgram(verifier->see_through.programs[LEVEL_BLENDED]);
    image_destroy(&verifier->culled);
    image_destroy(&verifier->whole);
    free(verifier->is_wrong);
    *verifier = (frame_verifier){0};
}

/* A null `frame` draws all that is loaded. */
static cullis_result draw_pass(level_renderer *renderer, const render_pass *pass, const cullis_frame *frame,
                               const cullis_camera *camera)
{
    cullis_drawer drawer = renderer_begin(renderer, pass, camera);
    cullis_result result = CULLIS_OK;
    if (!frame)
        renderer_draw_all_by_cluster(renderer);
    for (cullis_phase phase = CULLIS_EARLY; frame && phase <= CULLIS_BLENDED && result == CULLIS_OK; phase++)
        result = cullis_frame_draw(frame, phase, &drawer);
    if (frame)
        renderer_draw_clear_blocks(renderer, frame);
    return result;
}

static cullis_result take_image(frame_verifier *verifier, const cullis_frame *frame, const cullis_camera *camera,
                                id_image *image)
{
    const target *canvas = verifier->canvas;
    target_bind(canvas);
    renderer_clear();
    cullis_result result = draw_pass(verifier->renderer, &verifier->opaque, frame, camera);
    if (result != CULLIS_OK)
        return result;
    target_read(canvas, image->ids);
    glReadPixels(0, 0, canvas->width, canvas->height, GL_DEPTH_COMPONENT, GL_FLOAT, image->depths);

    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(TIE_PIXELS, TIE_DEPTH_STEPS);
    result = draw_pass(verifier->renderer, &verifier->see_through, frame, camera);
    glDisable(GL_POLYGON_OFFSET_FILL);
    target_read(canvas, image->layers);
    return result;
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
    size_t width = (size_t)verifier->canvas->width, height = (size_t)verifier->canvas->height;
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
        cullis_camera moved = shifted(*camera, SHIFTS[shift]);
        cullis_result result = take_image(verifier, frame, &moved, &verifier->culled);
        if (result == CULLIS_OK)
            result = take_image(verifier, NULL, &moved, &verifier->whole);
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
