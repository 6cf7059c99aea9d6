/* cullis_frame_explain_all: each stage is run once for the scene, in place of once for each object. */
#include "base/float_mode.h"
#include "view/explain.h"

static void mark(uint8_t *marks, cullis_objects objects, uint8_t bits)
{
    for (uint32_t i = 0; i < objects.count; i++)
        marks[objects.ids[i]] |= bits;
}

static cullis_objects find_to(const cullis_frame *frame, last_stage last, uint32_t *ids)
{
    const find_request request = cullis_frame_request(frame);
    find_result found;
    (void)cullis_find(&frame->view->finder, &request, last, ids, &found); /* these stages cannot fail */
    return (cullis_objects){ids, found.count};
}

static void mark_all(const cullis_frame *frame, uint8_t *marks, uint32_t *ids)
{
    mark(marks, find_to(frame, STAGE_FRUSTUM, ids), MARK_IN_FRUSTUM);
    mark(marks, find_to(frame, STAGE_VOLUMES, ids), MARK_IN_CELLS);
    mark(marks, cullis_frame_objects(frame), MARK_LISTED);
    const cullis_spans drawn = cullis_drawn_spans(frame);
    /* A degraded frame's spans can name objects that are gone. */
    for (uint32_t i = 0; i < drawn.count; i++)
        for (uint32_t at = 0; at < drawn.items[i].objects.count; at++)
            if (drawn.items[i].objects.ids[at] < frame->index_count)
                marks[drawn.items[i].objects.ids[at]] |= span_marks(&drawn.items[i]);
}

cullis_result cullis_frame_explain_all(const cullis_frame *frame, cullis_explanation_visitor *visit, void *user)
{
    IN_DEFAULT_MODE(cullis_result, cullis_frame_explain_all(frame, visit, user));
    cullis_result result = cullis_check_newest(frame);
    if (result != CULLIS_OK)
        return result;
    const cullis_hooks *hooks = &frame->view->hooks;
    const scene_world *world = frame->view->world;
    if (!visit)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "visit is null");
    const size_t mark_count = world->index_count + 1, id_count = world->object_count + ID_SLACK;
    uint8_t *marks = cullis_allocate(hooks, mark_count, sizeof *marks);
    uint32_t *ids = marks ? cullis_allocate(hooks, id_count, sizeof *ids) : NULL;
    if (ids)
        mark_all(frame, memset(marks, 0, mark_count), ids);
    for (uint32_t object = 0; ids && object < world->index_count; object++) {
        if (!(object_at(world, object)->flags & OBJECT_EXISTS))
            continue;
        const cullis_explanation explanation = cullis_explain_marked(frame, object, marks[object]);
        visit(user, &explanation);
    }
    result = ids ? CULLIS_OK : CULLIS_ERROR_MEMORY;
    cullis_free(hooks, marks, mark_count, sizeof *marks);
    cullis_free(hooks, ids, id_count, sizeof *ids);
    return result;
}
