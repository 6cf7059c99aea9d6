#include "demo/off_screen.h"

#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/arguments.h"
#include "common/clock.h"
#include "common/memory.h"
#include "gl/headless.h"
#include "level/streaming.h"

enum { JPEG_QUALITY = 90 };

static bool write_picture(const char *file, const uint8_t *rgb, int width, int height)
{
    const char *extension = strrchr(file, '.');
    stbi_flip_vertically_on_write(true);
    if (extension && (strcmp(extension, ".jpg") == 0 || strcmp(extension, ".jpeg") == 0))
        return stbi_write_jpg(file, width, height, 3, rgb, JPEG_QUALITY);
    return stbi_write_png(file, width, height, 3, rgb, 0);
}

/* Draws at twice the size and scales down, which smooths the shaders' patterns as well as the edges. */
static bool save_picture(level_show *show, const demo_options *options, problem *why)
{
    target canvas;
    if (!target_create(&canvas, 2 * options->width, 2 * options->height, GL_RGBA8, 0))
        return FAIL(why, "--size: this driver cannot draw at twice %ux%u", options->width, options->height);
    size_t bytes = (size_t)3 * options->width * options->height;
    uint8_t *large = allocate_array(bytes, 4), *small = allocate_array(bytes, 1);
    bool saved = show_draw(show, &show->tour.shots[0], 0, &canvas, NULL, why);
    if (saved) {
        int width = (int)options->width, height = (int)options->height;
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, canvas.width, canvas.height, GL_RGB, GL_UNSIGNED_BYTE, large);
        saved = (stbir_resize_uint8(large, canvas.width, canvas.height, 0, small, width, height, 0, 3) &&
                 write_picture(options->picture, small, width, height)) ||
                FAIL(why, "%s: could not be written", options->picture);
    }
    free(large);
    free(small);
    target_destroy(&canvas);
    return saved;
}

static bool play_tour(level_show *show, uint32_t frames, const target *canvas, draw_census *census, problem *why)
{
    double objects = 0, triangles = 0, queries = 0, cull_ms = 0, frame_ms = 0;
    /* One frame comes first that is not counted, in which the driver compiles its shaders. */
    if (!meter_check(&show->counts, stream_settle(&show->culler.placed, &show->world, show->tour.shots[0].eye), why) ||
        !show_draw(show, &show->tour.shots[0], 0, canvas, census, why))
        return false;
    for (uint32_t i = 0; i < frames; i++) {
        uint32_t index = i * show->tour.count / frames;
        double start = clock_ms();
        if (!show_draw(show, &show->tour.shots[index], index, canvas, census, why))
            return false;
        glFinish();
        frame_ms += clock_ms() - start;
        objects += census->count;
        triangles += (double)census->triangles;
        queries += show->counters.queries;
        cull_ms += show->cull_ms;
    }
    printf("%-10s %9.0f %10.0f %8.0f %8.3f %9.1f\n", method_name(show->settings.method), objects / frames,
           triangles / frames, queries / frames, cull_ms / frames, frame_ms / frames);
    fflush(stdout);
    return true;
}

static bool compare_methods(level_show *show, const demo_options *options, problem *why)
{
    uint32_t width = (options->width + 1) / 2, height = (options->height + 1) / 2;
    uint32_t frames = options->frames < show->tour.count ? options->frames : show->tour.count;
    target canvas = {0};
    draw_census census;
    bool played = (census_create(&census, &show->world, &show->culler.placed) &&
                   target_create(&canvas, width, height, GL_RGBA8, 0)) ||
                  FAIL(why, "the tour's targets could not be made");
    printf("%u objects, on %s\nMeans of %u frames spread over the tour, at %ux%u:\n", show->world.object_count,
           (const char *)glGetString(GL_RENDERER), frames, width, height);
    printf("%-10s %9s %10s %8s %8s %9s\n", "method", "drawn", "triangles", "queries", "cull ms", "frame ms");
    for (show->settings.method = CULLIS_METHOD_FRUSTUM; played && show->settings.method <= show_last_method(show);
         show->settings.method++)
        played = play_tour(show, frames, &canvas, &census, why);
    target_destroy(&canvas);
    census_destroy(&census);
    return played;
}

bool off_screen_run(const demo_options *options, problem *why)
{
    headless gl = {0};
    const char *reason = headless_open(&gl);
    if (reason) {
        headless_close(&gl);
        return FAIL(why, "there is no GL to draw with off screen: %s", reason);
    }
    level_show show;
    bool done = show_create(&show, options, headless_get_proc_address, why) && save_picture(&show, options, why);
    if (done)
        printf("Wrote %s\n", options->picture);
    done = done && (!options->frames || compare_methods(&show, options, why));
    show_destroy(&show);
    headless_close(&gl);
    return done;
}
