#include "level/block_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "level/block_grid.h"

enum { MAX_SIDE = 1 << 14, MAX_BLOCKS = 1 << 30, LAST_CLASS = BLOCK_PLANT };

typedef struct reader {
    const char *file;
    gzFile stream;
    problem *why;
} reader;

bool is_block_file(const char *file)
{
    static const char ENDING[] = ".blocks.gz";
    size_t length = strlen(file);
    return length >= strlen(ENDING) && strcmp(file + length - strlen(ENDING), ENDING) == 0;
}

static bool stream_is_sound(reader *self)
{
    int code;
    const char *message = gzerror(self->stream, &code); /* it starts with the file's name */
    if (code == Z_BUF_ERROR)
        return FAIL(self->why, "%s: the file is truncated", self->file);
    return code == Z_OK || FAIL(self->why, "%s%s", message, code == Z_DATA_ERROR ? "; the file is damaged" : "");
}

static bool read_bytes(reader *self, uint8_t *bytes, int32_t count, const char *what)
{
    return gzread(self->stream, bytes, (unsigned)count) == count ||
           (stream_is_sound(self) && FAIL(self->why, "%s: the data ends before all of its %s", self->file, what));
}

/* `padded` is in whole chunks. */
static bool read_sizes(reader *self, int32_t size[3], int32_t padded[3])
{
    if (gzdirect(self->stream))
        return stream_is_sound(self) && FAIL(self->why, "%s: not a gzip file", self->file);
    uint64_t blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
        uint8_t bytes[4];
        if (!read_bytes(self, bytes, sizeof bytes, "three sizes"))
            return false;
        uint32_t side = 0;
        for (int i = 0; i < 4; i++)
            side |= (uint32_t)bytes[i] << 8 * i;
        if (side < 1 || side > MAX_SIDE)
            return FAIL(self->why, "%s: the size along %c is %u, and not from 1 to %d", self->file, "xyz"[axis], side,
                        MAX_SIDE);
        size[axis] = (int32_t)side;
        padded[axis] = (size[axis] + CHUNK_SIDE - 1) / CHUNK_SIDE * CHUNK_SIDE;
        blocks *= (uint64_t)padded[axis];
    }
    return blocks <= MAX_BLOCKS || FAIL(self->why, "%s: %d by %d by %d is more than %d blocks in whole chunks",
                                        self->file, size[0], size[1], size[2], MAX_BLOCKS);
}

/* So that a damaged header cannot claim a gigabyte. Deflate shrinks nothing by more than 1032 to 1. */
static bool can_hold(const reader *self, const int32_t size[3])
{
    struct stat facts;
    return stat(self->file, &facts) != 0 || !S_ISREG(facts.st_mode) ||
           (int64_t)size[0] * size[1] * size[2] / 1032 <= facts.st_size ||
           FAIL(self->why, "%s: the file is truncated, or its size of %d by %d by %d blocks is wrong", self->file,
                size[0], size[1], size[2]);
}

static bool read_row(reader *self, block_grid *grid, int32_t length, int32_t y, int32_t z)
{
    uint8_t *row = grid->ids + grid_index(grid, (block_place){{0, y, z}});
    if (!read_bytes(self, row, length, "blocks"))
        return false;
    for (int32_t x = 0; x < length; x++)
        if (row[x] > LAST_CLASS)
            return FAIL(self->why, "%s: block (%d, %d, %d) is %d, and not from 0 to %d", self->file, x, y, z, row[x],
                        LAST_CLASS);
    return true;
}

static bool read_world(reader *self, level *world)
{
    int32_t size[3], padded[3];
    if (!read_sizes(self, size, padded) || !can_hold(self, size))
        return false;
    block_grid *grid = level_add_blocks(world, (block_place){{0}}, padded);
    for (int32_t y = 0; y < size[1]; y++)
        for (int32_t z = 0; z < size[2]; z++)
            if (!read_row(self, grid, size[0], y, z))
                return false;
    /* Reading on to the end also has zlib compare the checksum. */
    uint8_t more;
    if (gzread(self->stream, &more, 1) > 0)
        return FAIL(self->why, "%s: there is more data than its %d by %d by %d blocks", self->file, size[0], size[1],
                    size[2]);
    return stream_is_sound(self);
}

bool block_file_load(const char *file, level *world, problem *why)
{
    reader self = {file, gzopen(file, "rb"), why};
    if (!self.stream)
        return FAIL(why, "%s: %s", file, strerror(errno));
    bool loaded = read_world(&self, world);
    gzclose(self.stream);
    if (!loaded)
        level_free(world);
    return loaded;
}
