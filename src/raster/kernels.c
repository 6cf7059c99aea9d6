/* Compiled once per instruction set. */
#include "raster/kernels.h"

#include "raster/boxes.inl"
#include "raster/draw.inl"
#include "raster/nodes.inl"
#include "raster/pack.inl"

const raster_kernels KERNEL(raster_kernels) = {
    .pack_cluster = pack_cluster,
    .draw_cluster = draw_cluster,
    .fill_queued_quads = fill_queued_quads,
    .choose_scene_occluders = choose_scene_occluders,
    .choose_mesh_occluders = choose_mesh_occluders,
    .sight_scene_node = sight_scene_node,
    .rect_may_show = rect_may_show,
    .rect_shows = rect_shows,
    .test_boxes = test_boxes,
};
