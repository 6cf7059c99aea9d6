#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "level/path.h"

bool path_write(const char *file, const camera_path *path, problem *why)
{
    FILE *stream = fopen(file, "w");
    if (!stream)
        return FAIL(why, "%s: %s", file, strerror(errno));
    fputs("# eye.xyz forward.xyz up.xyz fovy near far cut\n", stream);
    /* With enough digits to give the same bits back. */
    for (uint32_t i = 0; i < path->count; i++) {
        const camera_shot *shot = &path->shots[i];
        fprintf(stream, "%.17g %.17g %.17g  %.9g %.9g %.9g  %.9g %.9g %.9g  %.9g %.9g %.9g  %d\n", shot->eye[0],
                shot->eye[1], shot->eye[2], shot->forward[0], shot->forward[1], shot->forward[2], shot->up[0],
                shot->up[1], shot->up[2], shot->fov_y_degrees, shot->near_plane, shot->far_plane, shot->cut);
    }
    bool written = !ferror(stream);
    written &= fclose(stream) == 0;
    return written || FAIL(why, "%s: could not be written in full", file);
}
