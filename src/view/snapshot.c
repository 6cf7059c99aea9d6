#include "view/snapshot.h"

#include "method/distance.h"
#include "view/view.h"

static bool note_sizes(scene_snapshot *snapshot, const scene_world *world, const cullis_hooks *hooks)
{
    const scene_sizes sizes = {world->object_count, world->index_count, world->mesh_count, world->bucket_count,
                               world->blended_count};
    if (memcmp(&sizes, &snapshot->sizes, sizeof sizes) == 0)
        return true;
    if (!RESERVE_RAW(hooks, snapshot->objects, sizes.objects, 0) ||
        !RESERVE_RAW(hooks, snapshot->meshes, sizes.objects, 0) ||
        !RESERVE(hooks, snapshot->bucket_sizes, sizes.buckets))
        return false;
    for (uint32_t bucket = 0; bucket < sizes.buckets; bucket++)
        snapshot->bucket_sizes.items[bucket] = world->bucket_sizes.items[bucket];
    snapshot->sizes = sizes;
    return true;
}

bool cullis_take_snapshot(cullis_frame *frame)
{
    const scene_world *world = frame->view->world;
    const cullis_hooks *hooks = &frame->view->hooks;
    lens optics = *frame->rig.eyes; /* its eye is in `region` */
    uint32_t region = 0;
    scene_snapshot *snapshot = &frame->snapshot;
    if (!note_sizes(snapshot, world, hooks))
        return false;

    const vec3 forward = lens_forward(&optics);
    for (uint32_t entry = 0; entry < frame->counters.kept; entry++) {
        uint32_t id = frame->ids.items[entry];
        prefetch_listed(world, frame->ids.items, entry, frame->counters.kept);
        const scene_object *object = object_at(world, id);
        bool loose = object->flags & OBJECT_LOOSE, blended = object->flags & CULLIS_OBJECT_BLENDED;
        drawn_object *drawn = &snapshot->objects.items[entry];
        *drawn = (drawn_object){.distance = NAN, .bucket = object->bucket, .blended = blended};
        if (!loose) {
            cullis_box box = object_region_box(world, object);
            if (object_trait(world, id, TRAIT_REGION) != region) {
                region = object_trait(world, id, TRAIT_REGION);
                move_eye(&optics, in_region(world, region, frame->rig.eyes->eye));
            }
            drawn->distance = (blended ? centre_distance : box_distance)(&box, &optics, &forward);
        }
        const scene_mesh *mesh = mesh_at_lod(object->mesh, frame_lod(frame, id));
        if (mesh)
            drawn->range = mesh->range;
        snapshot->meshes.items[entry] = mesh ? mesh->index + 1 : 0;
    }
    if (frame->settings.method != CULLIS_METHOD_QUERIES)
        return true;
    const proxy_lens view = cullis_proxy_lens(frame->rig.eyes, length3(frame->drawn_eye));
    return cullis_capture_query_frame(&snapshot->queries, &frame->settings.queries, world, cullis_frame_objects(frame),
                                      frame->lods.items, &view, hooks);
}

void cullis_release_snapshot(scene_snapshot *snapshot, const cullis_hooks *hooks)
{
    RELEASE(hooks, snapshot->objects);
    RELEASE(hooks, snapshot->meshes);
    cullis_release_query_frame(&snapshot->queries, hooks);
    RELEASE(hooks, snapshot->bucket_sizes);
}
