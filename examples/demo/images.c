#include "demo/images.h"

#include <cullis/debug.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

/* For 0, 1, 2, 4 and so on up to HOTTEST. Lightness rises throughout, so it needs no colour vision. */
static const uint32_t HEAT[] = {0x05040f, 0x241258, 0x5c1a7a, 0xa32c66, 0xe25338, 0xfaa019, 0xfdfbb4};

uint32_t heat_colour(int layers)
{
    const int last = COUNT_OF(HEAT) - 1;
    float along = layers ? fminf(1 + log2f((float)layers), (float)last) : 0;
    int stop = along < (float)last ? (int)along : last - 1;
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(HEAT[stop] >> shift & 255), to = (float)(HEAT[stop + 1] >> shift & 255);
        colour |= (uint32_t)(from + (to - from) * (along - (float)stop)) << shift;
    }
    return colour;
}

void images_create(image_maker *self)
{
    *self = (image_maker){0};
    glGenTextures(1, &self->texture);
    glGenFramebuffers(1, &self->framebuffer);
}

void images_destroy(image_maker *self)
{
    glDeleteTextures(1, &self->texture);
    glDeleteFramebuffers(1, &self->framebuffer);
    free(self->distances);
    free(self->pixels);
}

static void make_room(image_maker *self, const target *canvas)
{
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    if (self->pixel_count == count)
        return;
    free(self->distances);
    free(self->pixels);
    self->distances = allocate_array(count, sizeof *self->distances);
    self->pixels = allocate_array(count, 4);
    self->pixel_count = count;
}

static void show_pixels(const image_maker *self, const target *canvas)
{
    const GLsizei width = canvas->width, height = canvas->height;
    glBindTexture(GL_TEXTURE_2D, self->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, self->pixels);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->texture, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    target_bind(canvas);
}

cullis_result images_show_depth(image_maker *self, const cullis_frame *frame, const demo_settings *settings,
                                const target *canvas, frame_report *report, bool *shown)
{
    static const char SHADES[] = "Light is near, and black hides nothing";
    const view_mode view = (view_mode)settings->stops[DIAL_VIEW];
    const uint32_t level = (uint32_t)dial_value(settings, DIAL_LEVEL);
    make_room(self, canvas);
    cullis_result result = view == VIEW_DEPTH    ? cullis_debug_software_depth(frame, self->distances)
                           : view == VIEW_BLOCKS ? cullis_debug_block_depth(frame, self->distances)
                                                 : cullis_debug_pyramid_depth(frame, NULL, level, self->distances);
    char *caption = report->caption;
    const size_t size = sizeof report->caption;
    if (result == CULLIS_ERROR_UNSUPPORTED)
        snprintf(caption, size, "This view needs %s", view == VIEW_PYRAMID ? "hzb: press 4" : "software: press 2");
    else if (result == CULLIS_ERROR_BUSY)
        snprintf(caption, size, "The pyramid has not come back from the GPU");
    else if (view == VIEW_PYRAMID)
        snprintf(caption, size, "Level %u of the depth pyramid. %s", level, SHADES);
    else
        snprintf(caption, size, "%s. %s", view == VIEW_DEPTH ? "The software depth" : "The blocks' projection", SHADES);

    *shown = result == CULLIS_OK;
    if (*shown) {
        cullis_debug_shade(self->distances, self->pixel_count, self->pixels);
        show_pixels(self, canvas);
    }
    return result == CULLIS_ERROR_UNSUPPORTED || result == CULLIS_ERROR_BUSY ? CULLIS_OK : result;
}

void images_show_heat(image_maker *self, const target *canvas, frame_report *report)
{
    uint32_t colours[UINT8_MAX + 1];
    for (int layers = 0; layers <= UINT8_MAX; layers++)
        colours[layers] = heat_colour(layers);
    make_room(self, canvas);
    target_read(canvas, self->pixels);
    double sum = 0;
    for (uint8_t *pixel = self->pixels; pixel < self->pixels + 4 * self->pixel_count; pixel += 4) {
        const uint32_t colour = colours[pixel[0]];
        sum += pixel[0];
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(colour >> (16 - 8 * channel));
    }
    show_pixels(self, canvas);
    snprintf(report->caption, sizeof report->caption, "Overdraw: %.1f layers a pixel", sum / (double)self->pixel_count);
}
