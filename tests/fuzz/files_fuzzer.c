/* The readers of camera files and block worlds. What they accept, the library must accept too; what they refuse, they
 * must name. The first byte says which reader gets the rest, and whether that is compressed first. */
#define _GNU_SOURCE
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "cullis/depth.h"
#include "fuzz/input.h"
#include "level/block_file.h"
#include "level/block_grid.h"
#include "level/path.h"

static void read_cameras(const char *file)
{
    camera_path path = {0};
    problem why;
    if (!path_read(file, &path, &why)) {
        assert_true(!path.count && !path.shots && strstr(why.text, file));
        return;
    }
    cullis_depth *depth;
    assert_ok(cullis_depth_create(&(cullis_depth_desc){.hooks = heap_hooks(&input.heap)}, &depth));
    assert_true(path.count);
    for (uint32_t i = 0; i < path.count; i++) {
        const cullis_camera camera = shot_camera(&path.shots[i], 16, 9);
        accepted(cullis_depth_clear(depth, &camera));
    }
    cullis_depth_destroy(depth);
    path_free(&path);
}

static void read_blocks(const char *file)
{
    level world = {0};
    problem why;
    if (!block_file_load(file, &world, &why)) {
        assert_true(!world.blocks && !world.object_count && strstr(why.text, file));
        return;
    }
    const int32_t *size = world.blocks->size;
    const size_t count = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    assert_int_equal(count, (size_t)world.object_count * CHUNK_SIDE * CHUNK_SIDE * CHUNK_SIDE);
    uint8_t all = 0;
    for (size_t i = 0; i < count; i++)
        all |= world.blocks->ids[i];
    assert_true(all <= BLOCK_PLANT);
    level_free(&world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    enum { CAMERAS, PACKED_BLOCKS, BLOCKS_TO_PACK, KINDS };
    begin_input(bytes, size);
    const uint32_t kind = take_below(KINDS);
    const int descriptor = memfd_create("input", 0);
    char file[32];
    snprintf(file, sizeof file, "/proc/self/fd/%d", descriptor);
    gzFile stream = gzopen(file, kind == BLOCKS_TO_PACK ? "wb1" : "wbT");
    assert_non_null(stream);
    assert_true(!input.left || gzwrite(stream, input.bytes, (unsigned)input.left) > 0);
    assert_ok(gzclose(stream));
    (kind == CAMERAS ? read_cameras : read_blocks)(file);
    close(descriptor);
    end_input();
    return 0;
}
