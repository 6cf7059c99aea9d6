#include "raster/canvas.h"

#include <string.h>

/* Between one canvas's summaries and the next's: vectors are read past the end, and threads must not share lines. */
enum { CANVAS_GAP = 128 };

bool cullis_reserve_canvases(canvas_memory *memory, const lens *camera, uint32_t canvas_count,
                             const cullis_hooks *hooks)
{
    size_t blocks = canvas_blocks(camera);
    size_t summaries = blocks + (size_t)canvas_count * CANVAS_GAP;
    return RESERVE(hooks, memory->blocks, blocks) && RESERVE(hooks, memory->block_nearness, summaries) &&
           RESERVE(hooks, memory->touched, summaries);
}

void cullis_release_canvases(canvas_memory *memory, const cullis_hooks *hooks)
{
    RELEASE(hooks, memory->blocks);
    RELEASE(hooks, memory->block_nearness);
    RELEASE(hooks, memory->touched);
}

/* Tiles wholly off the viewport count as covered, or their blocks could never be. */
static void cover_overhang(canvas *target, int32_t first_block, int32_t step, int32_t count, int32_t tiles_across,
                           int32_t tiles_down)
{
    depth_block edge = {0};
    for (int32_t tile = 0; tile < BLOCK_TILES; tile++)
        edge.whole[tile] = tile % 4 >= tiles_across || tile / 4 >= tiles_down ? FLT_MAX : 0;
    for (int32_t i = 0; i < count; i++) {
        target->blocks[first_block + i * step] = edge;
        target->touched[first_block + i * step] = 1;
    }
}

static void clear(canvas *target)
{
    int32_t columns = target->column_count, bands = target->band_count;
    memset(target->touched, 0, (size_t)columns * (size_t)bands);
    memset(target->block_nearness, 0, (size_t)columns * (size_t)bands * sizeof(float));
    int32_t across = (target->area.x1 - 1) % BLOCK_WIDTH / TILE_WIDTH + 1;
    int32_t down = (target->area.y1 - 1) % BLOCK_HEIGHT / TILE_HEIGHT + 1;
    if (down < 4)
        cover_overhang(target, (bands - 1) * columns, 1, columns, 4, down);
    if (across < 4) {
        cover_overhang(target, columns - 1, columns, bands - 1, across, 4);
        cover_overhang(target, bands * columns - 1, 1, 1, across, down);
    }
    target->blank = (depth_block){0};
    target->queue.count = target->quads_drawn = target->work = 0;
}

static float to_float(double value)
{
    return (float)MIN(value, FLT_MAX);
}

void cullis_begin_canvas(canvas *target, const canvas_memory *memory, const lens *camera, uint32_t sample,
                         uint32_t index, int32_t first_column, int32_t end_column)
{
    target->first_column = first_column;
    target->column_count = end_column - first_column;
    target->band_count = bands_down(camera);
    size_t start = (size_t)first_column * (size_t)target->band_count;
    target->blocks = memory->blocks.items + start;
    target->touched = memory->touched.items + start + (size_t)index * CANVAS_GAP;
    target->block_nearness = memory->block_nearness.items + start + (size_t)index * CANVAS_GAP;

    for (int32_t column = first_column; column < end_column; column++) {
        target->column_x[column] = (float)(column * BLOCK_WIDTH);
        target->column_span[column] = make_span(column * BLOCK_WIDTH, (column + 1) * BLOCK_WIDTH);
    }

    target->camera = camera;
    target->area = (screen_rect){first_column * BLOCK_WIDTH, 0, MIN(end_column * BLOCK_WIDTH, (int32_t)camera->width),
                                 (int32_t)camera->height, FLT_MAX};
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 4; row++)
            target->columns[column][row] = row < 3 ? (float)camera->rows[row].v[column] : 0;
    target->half_size[0] = (float)camera->width / 2;
    target->half_size[1] = (float)camera->height / 2;
    for (int axis = 0; axis < 2; axis++)
        target->offset[axis] = target->half_size[axis] - camera->samples[sample][axis];
    target->near_min = camera->open_near ? (float)-WORLD_LIMIT : to_float(camera->near_min);
    target->near_max = camera->open_near ? (float)-WORLD_LIMIT : to_float(camera->near_max);
    target->far_max = to_float(camera->far_max);
    target->pixel_reach =
        to_float(camera->focal + (camera->orthographic ? 0 : MAX(target->half_size[0], target->half_size[1])));
    target->depth_reach = to_float(length3(camera->rows[2]));
    target->depth_steps = (camera->orthographic ? 0x1p-15f : 0x1p-22f) + camera->nearness_bias;
    target->margin = EDGE_TOLERANCE + camera->margin;
    clear(target);
}
