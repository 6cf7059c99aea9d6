#include "replay/pictures.h"

#include <cullis/debug.h>
#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { CHANNELS = 3, HALO = 6 /* pixels around a wrong one, so that a single one can be found */ };

/* Each object has a colour of its own, which see-through surfaces pale. */
static void paint_ids(const id_image *image, size_t count, uint8_t *rgb)
{
    for (size_t pixel = 0; pixel < count; pixel++) {
        uint32_t colour = image->ids[pixel] ? image->ids[pixel] * 2654435769u >> 8 | 0x303030 : 0;
        uint32_t layers = image->layers[pixel] * 0x01010101u >> 24;
        for (int channel = 0; channel < CHANNELS; channel++)
            *rgb++ = (uint8_t)((2 * (colour >> 8 * channel & 255) + 255 * layers) / (2 + layers));
    }
}

static void set_colour(uint8_t *rgb, uint32_t colour)
{
    memcpy(rgb, (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour}, CHANNELS);
}

static void ring(const frame_verifier *verifier, int column, int row, uint8_t *rgb)
{
    const int width = (int)verifier->width, height = (int)verifier->height;
    for (int y = row - HALO; y <= row + HALO; y++)
        for (int x = column - HALO; x <= column + HALO; x++)
            if (x >= 0 && x < width && y >= 0 && y < height)
                set_colour(rgb + CHANNELS * (size_t)(y * width + x),
                           verifier->is_wrong[y * width + x] ? 0xFFFFFF : CULLIS_COLOUR_OCCLUDED);
}

/* `rgb` holds the unculled picture. */
static void paint_difference(const frame_verifier *verifier, uint8_t *rgb)
{
    const int width = (int)verifier->width, height = (int)verifier->height, count = width * height;
    for (size_t pixel = 0; pixel < (size_t)count; pixel++)
        memset(rgb + CHANNELS * pixel, rgb[CHANNELS * pixel + 1] / 3, CHANNELS);
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            if (verifier->is_wrong[row * width + column])
                ring(verifier, column, row, rgb);
}

static bool save(const frame_verifier *verifier, const char *prefix, const char *name, const uint8_t *rgb, problem *why)
{
    size_t size = strlen(prefix) + strlen(name) + sizeof "-.png";
    char *file = allocate_array(size, 1);
    snprintf(file, size, "%s-%s.png", prefix, name);
    stbi_flip_vertically_on_write(true);
    bool saved = stbi_write_png(file, (int)verifier->width, (int)verifier->height, CHANNELS, rgb, 0) ||
                 FAIL(why, "%s: %s", file, strerror(errno));
    free(file);
    return saved;
}

bool pictures_write(const frame_verifier *verifier, const char *prefix, problem *why)
{
    const size_t count = (size_t)verifier->width * verifier->height;
    uint8_t *rgb = allocate_array(count, CHANNELS);
    paint_ids(&verifier->culled, count, rgb);
    bool saved = save(verifier, prefix, "culled", rgb, why);
    paint_ids(&verifier->whole, count, rgb);
    saved = saved && save(verifier, prefix, "unculled", rgb, why);
    paint_difference(verifier, rgb);
    saved = saved && save(verifier, prefix, "difference", rgb, why);
    free(rgb);
    return saved;
}
