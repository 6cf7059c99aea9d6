#include "fuzz/api_view.h"
#include "support/reference.h"

enum { MOST_TRIANGLES_JUDGED = 2000, MOST_BOXES_JUDGED = 24 };

static bool is_shown(const known_object *object)
{
    return object->exists && !(object->flags & CULLIS_OBJECT_DISABLED);
}

static bool is_finite(const known_object *object)
{
    return object->finite_shape && all_finite(object->place.m, 16);
}

static matrix place_in_scene(const known_object *object)
{
    matrix place = object->place;
    for (int axis = 0; object->region && axis < 3; axis++)
        place.m[12 + axis] += object->region->origin[axis];
    return place;
}

/* Every LOD is drawn. False if an occluder is not tame, or there are too many. */
static bool draw_occluders(reference *picture)
{
    const known_world *world = &fuzzed.committed;
    uint32_t triangles = 0;
    for (const known_object *object = world->objects; object < world->objects + world->index_count; object++) {
        if (!object->exists || object->flags || !object->rigid || !is_finite(object))
            continue;
        const matrix place = place_in_scene(object);
        for (const known_mesh *lod = object->mesh; lod; lod = lod->coarser) {
            if (!lod->occludes)
                continue;
            triangles += lod->shape.triangle_count;
            if (!object->tame_shape || !object->tame_place || triangles > MOST_TRIANGLES_JUDGED)
                return false;
            reference_draw(
                picture, &(surface){mesh_triangles(&lod->shape), place.m, lod->shape.two_sided, object->id.index + 1});
        }
    }
    return true;
}

static void mark_listed(const cullis_frame *frame, bool listed[MOST_OBJECTS])
{
    const cullis_objects list = cullis_frame_objects(frame);
    assert_int_equal(list.count, cullis_frame_get_counters(frame).kept);
    memset(listed, 0, MOST_OBJECTS);
    for (const uint32_t *id = list.ids; list.count && id < list.ids + list.count; id++) {
        assert_true(*id < MOST_OBJECTS && !listed[*id]);
        listed[*id] = true;
    }
}

void judge_frame(const cullis_frame *frame, const cullis_view_settings *settings, const cullis_camera *camera)
{
    const known_world *world = &fuzzed.committed;
    const cullis_frame_counters counters = cullis_frame_get_counters(frame);
    bool listed[MOST_OBJECTS];
    mark_listed(frame, listed);
    assert_int_equal(counters.objects, world->object_count);
    for (uint32_t i = 0; i < MOST_OBJECTS; i++)
        assert_true(!listed[i] || (i < world->index_count && is_shown(&world->objects[i])));
    if ((counters.method == CULLIS_METHOD_HZB && !counters.kept) || settings->layers == 2)
        return;

    bool judged = camera && settings->min_pixels == 0 && (settings->ignore_cells || !world->has_walls);
    reference picture = {0};
    for (uint32_t i = 0, boxes = 0; i < world->index_count; i++) {
        const known_object *object = &world->objects[i];
        if (listed[i] || !is_shown(object) || object->is_chunk || object->ruled)
            continue;
        assert_true(is_finite(object));
        if (!judged || !object->tame_shape || !object->tame_place || boxes++ >= MOST_BOXES_JUDGED)
            continue;
        if (!picture.samples) {
            reference_clear(&picture, camera);
            judged =
                !(counters.method == CULLIS_METHOD_SOFTWARE || settings->software_first) || draw_occluders(&picture);
        }
        assert_false(judged && reference_shows_box(&picture, &object->bounds, place_in_scene(object).m, i + 1));
    }
    reference_release(&picture);
}

void judge_spans(const cullis_frame *frame)
{
    const cullis_frame_counters counters = cullis_frame_get_counters(frame);
    if (counters.degraded || counters.method == CULLIS_METHOD_HZB)
        return;
    bool waiting[MOST_OBJECTS];
    uint32_t counts[2] = {0};
    mark_listed(frame, waiting);
    for (int phase = CULLIS_EARLY; phase <= CULLIS_BLENDED; phase++) {
        cullis_spans all;
        assert_ok(cullis_frame_spans(frame, (cullis_phase)phase, &all));
        for (uint32_t i = 0; i < all.count; i++) {
            const cullis_objects objects = all.items[i].objects;
            counts[all.items[i].condition != 0] += objects.count;
            for (const uint32_t *id = objects.ids; id < objects.ids + objects.count; id++) {
                assert_true(*id < MOST_OBJECTS && waiting[*id]);
                waiting[*id] = false;
            }
        }
    }
    assert_int_equal(counts[0], counters.unconditional);
    assert_int_equal(counts[1], counters.conditional);
    assert_int_equal(counts[0] + counts[1] + counters.withheld + counters.dropped, counters.kept);
}
