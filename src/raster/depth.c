/* The depth buffer's life, and drawing into it. */
#include "raster/depth.h"

#include "base/float_mode.h"
#include "raster/glance.h"

enum { FEW_TRIANGLES = 16 }; /* so few that finding their bounds is quicker than packing them */

struct cullis_occluder {
    baked_occluder baked;
    cullis_hooks hooks;
};

cullis_result cullis_depth_create(const cullis_depth_desc *desc, cullis_depth **depth)
{
    cullis_depth_desc chosen = desc ? *desc : (cullis_depth_desc){0};
    cullis_result result = cullis_check_hooks(&chosen.hooks);
    if (result == CULLIS_OK)
        result = cullis_resolve_isa(&chosen.isa, &chosen.hooks);
    if (result != CULLIS_OK)
        return result;
    if (!depth)
        return cullis_fail(&chosen.hooks, CULLIS_ERROR_ARGUMENT, "depth is null");
    cullis_depth *created = cullis_allocate(&chosen.hooks, 1, sizeof *created);
    if (!created)
        return CULLIS_ERROR_MEMORY;
    *created = (cullis_depth){.hooks = chosen.hooks, .kernels = raster_kernels_for(chosen.isa)};
    *depth = created;
    return CULLIS_OK;
}

static void release_samples(const cullis_depth *depth)
{
    for (size_t i = 0; i < depth->samples.capacity; i++)
        cullis_release_canvases(&depth->samples.items[i].memory, &depth->hooks);
    RELEASE(&depth->hooks, depth->samples);
}

void cullis_depth_destroy(cullis_depth *depth)
{
    if (!depth)
        return;
    const cullis_hooks hooks = depth->hooks;
    release_samples(depth);
    cullis_free(&hooks, depth, 1, sizeof *depth);
}

/* Grows into fresh memory, so that a failure leaves the old picture whole. */
static bool make_room(cullis_depth *depth, const lens *camera)
{
    bool fits = camera->sample_count <= depth->samples.capacity;
    for (uint32_t i = 0; fits && i < camera->sample_count; i++)
        fits = canvas_blocks(camera) <= depth->samples.items[i].memory.blocks.capacity;
    if (fits)
        return true;
    cullis_depth grown = {.hooks = depth->hooks};
    fits = RESERVE(&depth->hooks, grown.samples, MAX(camera->sample_count, depth->samples.capacity));
    for (uint32_t i = 0; fits && i < camera->sample_count; i++)
        fits = cullis_reserve_canvases(&grown.samples.items[i].memory, camera, 1, &depth->hooks);
    /* A sample that has more room already keeps it, or two cameras could take turns to make it grow. */
    for (size_t i = 0; fits && i < depth->samples.capacity; i++) {
        canvas_memory *old = &depth->samples.items[i].memory, fresh = grown.samples.items[i].memory;
        if (old->blocks.capacity > fresh.blocks.capacity) {
            grown.samples.items[i].memory = *old;
            *old = fresh;
        }
    }
    release_samples(fits ? depth : &grown);
    if (fits)
        depth->samples = grown.samples;
    return fits;
}

cullis_result cullis_depth_clear(cullis_depth *depth, const cullis_camera *camera)
{
    IN_DEFAULT_MODE(cullis_result, cullis_depth_clear(depth, camera));
    if (!depth)
        return CULLIS_ERROR_ARGUMENT;
    lens reduced;
    cullis_result result = cullis_lens_init(&reduced, camera, NULL, &depth->hooks);
    if (result != CULLIS_OK)
        return result;
    if (!make_room(depth, &reduced))
        return CULLIS_ERROR_MEMORY;
    depth->camera = reduced;
    for (uint32_t i = 0; i < reduced.sample_count; i++) {
        sample_canvas *sample = &depth->samples.items[i];
        cullis_begin_canvas(&sample->target, &sample->memory, &depth->camera, i, 0, 0, columns_across(&reduced));
    }
    return CULLIS_OK;
}

static void finish_drawing(cullis_depth *depth)
{
    for (uint32_t i = 0; i < depth->camera.sample_count; i++)
        if (depth->samples.items[i].target.queue.count)
            depth->kernels->fill_queued_quads(&depth->samples.items[i].target);
}

/* False if drawing what is in the box would change nothing. */
static bool may_show(const cullis_depth *depth, const float *transform, const cullis_box *box)
{
    const canvas *first = &depth->samples.items->target;
    box_glance glance;
    screen_rect rect;
    if (!glance_at_box(first, transform, box, &glance))
        return true;
    if (glanced_rect(first, &glance, &rect))
        for (uint32_t i = 0; i < depth->camera.sample_count; i++)
            if (depth->kernels->rect_may_show(&depth->samples.items[i].target, &rect))
                return true;
    return false;
}

cullis_result cullis_depth_draw_triangles(cullis_depth *depth, const cullis_triangles *triangles,
                                          const float *transform, bool two_sided)
{
    IN_DEFAULT_MODE(cullis_result, cullis_depth_draw_triangles(depth, triangles, transform, two_sided));
    cullis_result result = check_depth(depth, transform);
    if (result == CULLIS_OK)
        result = cullis_check_triangles(triangles, &depth->hooks);
    if (result != CULLIS_OK)
        return result;
    bool few = triangles->triangle_count <= FEW_TRIANGLES;
    if (few) {
        cullis_box bounds = cullis_triangles_bounds(triangles);
        if (!may_show(depth, transform, &bounds))
            return CULLIS_OK;
    }
    affine to_world = affine_from_matrix(transform);
    placement placed = place_occluder(&depth->camera, &to_world,
                                      (affine_determinant(&to_world) < 0) != triangles->reversed_winding, two_sided);
    cluster_packer packer;
    for (begin_packing(&packer, triangles); has_more_to_pack(&packer);) {
        packed_cluster cluster;
        depth->kernels->pack_cluster(&packer, &cluster);
        if (few || may_show(depth, transform, &cluster.bounds))
            for (uint32_t i = 0; i < depth->camera.sample_count; i++)
                depth->kernels->draw_cluster(&depth->samples.items[i].target, &placed, &cluster.header);
    }
    finish_drawing(depth);
    return CULLIS_OK;
}

cullis_result cullis_occluder_create(const cullis_occluder_desc *desc, cullis_occluder **occluder)
{
    IN_DEFAULT_MODE(cullis_result, cullis_occluder_create(desc, occluder));
    if (!desc)
        return CULLIS_ERROR_ARGUMENT;
    const cullis_hooks *hooks = &desc->hooks;
    cullis_result result = cullis_check_hooks(hooks);
    if (result == CULLIS_OK)
        result = cullis_check_triangles(&desc->triangles, hooks);
    if (result != CULLIS_OK)
        return result;
    if (!occluder)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "occluder is null");
    cullis_occluder *created = cullis_allocate(hooks, 1, sizeof *created);
    if (!created || !cullis_bake_occluder(&created->baked, &desc->triangles, 1, hooks)) {
        cullis_free(hooks, created, 1, sizeof *created);
        return CULLIS_ERROR_MEMORY;
    }
    created->baked.two_sided = desc->two_sided;
    created->baked.reversed_winding = desc->triangles.reversed_winding;
    created->hooks = *hooks;
    *occluder = created;
    return CULLIS_OK;
}

void cullis_occluder_destroy(cullis_occluder *occluder)
{
    if (!occluder)
        return;
    const cullis_hooks hooks = occluder->hooks;
    cullis_free_baked_occluder(&occluder->baked, &hooks);
    cullis_free(&hooks, occluder, 1, sizeof *occluder);
}

static void draw_node(const raster_kernels *kernels, canvas *target, const baked_occluder *occluder,
                      const placement *placed, const box_node *node, const screen_rect *limit)
{
    rect_lanes rects;
    uint32_t left =
        kernels->choose_mesh_occluders(target, node, placed->transform, &occluder->root.box, limit, -1, &rects);
    while (left) {
        uint32_t nearest = lowest_bit(left);
        FOR_EACH_BIT (lane, left)
            nearest = rects.nearness[lane] > rects.nearness[nearest] ? lane : nearest;
        left ^= 1u << nearest;
        screen_rect rect = rect_of_lane(&rects, nearest);
        if (!kernels->rect_may_show(target, &rect))
            continue;
        if (node_has_leaf(node, nearest))
            kernels->draw_cluster(target, placed, occluder_cluster(occluder, node->child[nearest]));
        else
            draw_node(kernels, target, occluder, placed, &occluder->nodes[node->child[nearest]], &rect);
    }
}

cullis_result cullis_depth_draw_occluder(cullis_depth *depth, const cullis_occluder *occluder, const float *transform)
{
    IN_DEFAULT_MODE(cullis_result, cullis_depth_draw_occluder(depth, occluder, transform));
    cullis_result result = check_depth(depth, transform);
    if (result != CULLIS_OK)
        return result;
    if (!occluder)
        return cullis_fail(&depth->hooks, CULLIS_ERROR_ARGUMENT, "occluder is null");
    const baked_occluder *baked = &occluder->baked;
    affine to_world = affine_from_matrix(transform);
    placement placed = place_occluder(&depth->camera, &to_world,
                                      (affine_determinant(&to_world) < 0) != baked->reversed_winding, baked->two_sided);
    for (uint32_t i = 0; baked->size && i < depth->camera.sample_count; i++) {
        canvas *target = &depth->samples.items[i].target;
        if (baked->node_count)
            draw_node(depth->kernels, target, baked, &placed, baked->nodes, &target->area);
        else
            depth->kernels->draw_cluster(target, &placed, occluder_cluster(baked, 0));
    }
    finish_drawing(depth);
    return CULLIS_OK;
}
