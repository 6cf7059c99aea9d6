#include "demo/saving.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { JPEG_QUALITY = 85 };

file_name unused_file_name(const char *extension)
{
    file_name name;
    for (unsigned number = 1;; number++) {
        snprintf(name.text, sizeof name.text, "cullis-%u.%s", number, extension);
        FILE *taken = fopen(name.text, "rb");
        if (!taken)
            return name;
        fclose(taken);
    }
}

bool save_picture(const char *file, const target *screen, problem *why)
{
    const int width = screen->width, height = screen->height;
    const char *extension = strrchr(file, '.');
    uint8_t *rgb = allocate_array((size_t)width * (size_t)height, 3);
    target_bind(screen);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    stbi_flip_vertically_on_write(true);
    bool is_jpeg = extension && (strcmp(extension, ".jpg") == 0 || strcmp(extension, ".jpeg") == 0);
    bool written = is_jpeg ? stbi_write_jpg(file, width, height, 3, rgb, JPEG_QUALITY)
                           : stbi_write_png(file, width, height, 3, rgb, 0);
    free(rgb);
    return written || FAIL(why, "%s: could not be written", file);
}
