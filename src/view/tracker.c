#include "cullis/tracker.h"

#include "view/view.h"

/* The updates that last listed an object and saw it; 0 for none. */
typedef struct tracked_object {
    uint64_t listed_in, seen_in;
} tracked_object;

typedef struct id_list {
    ARRAY(uint32_t) ids;
    uint32_t count;
} id_list;

enum { LISTED, SEEN, SEEN_BEFORE, APPEARED, LIST_COUNT };

struct cullis_tracker {
    cullis_hooks hooks;
    uint64_t update;
    ARRAY(tracked_object) objects;
    id_list lists[LIST_COUNT];
};

cullis_result cullis_tracker_create(const cullis_hooks *hooks, cullis_tracker **tracker)
{
    const cullis_hooks chosen = hooks ? *hooks : (cullis_hooks){0};
    cullis_result result = cullis_check_hooks(&chosen);
    if (result != CULLIS_OK)
        return result;
    if (!tracker)
        return cullis_fail(&chosen, CULLIS_ERROR_ARGUMENT, "tracker is null");
    cullis_tracker *created = cullis_allocate(&chosen, 1, sizeof *created);
    if (!created)
        return CULLIS_ERROR_MEMORY;
    *created = (cullis_tracker){.hooks = chosen};
    *tracker = created;
    return CULLIS_OK;
}

void cullis_tracker_destroy(cullis_tracker *tracker)
{
    if (!tracker)
        return;
    const cullis_hooks hooks = tracker->hooks;
    RELEASE(&hooks, tracker->objects);
    for (int list = 0; list < LIST_COUNT; list++)
        RELEASE(&hooks, tracker->lists[list].ids);
    cullis_free(&hooks, tracker, 1, sizeof *tracker);
}

static cullis_result make_ready(cullis_tracker *tracker, cullis_frame *const *frames, uint32_t frame_count)
{
    const cullis_hooks *hooks = &tracker->hooks;
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < frame_count; i++) {
        if (!frames || !frames[i] || load_acquire(&frames[i]->held) == FRAME_FREE)
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "frames is null, or has one that is null or released");
        if (!frames[i]->lists_objects)
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT,
                               "frames: hzb lists objects only with read_back or software_first");
        if (frames[i]->view->world != frames[0]->view->world)
            return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "frames must be of one scene");
        index_count = MAX(index_count, frames[i]->index_count);
    }
    bool ready = RESERVE(hooks, tracker->objects, index_count);
    for (int list = 0; list < LIST_COUNT; list++)
        ready = ready && RESERVE(hooks, tracker->lists[list].ids, index_count);
    return ready ? CULLIS_OK : CULLIS_ERROR_MEMORY;
}

static void push(cullis_tracker *tracker, int list, uint32_t object)
{
    tracker->lists[list].ids.items[tracker->lists[list].count++] = object;
}

static void take_in(cullis_tracker *tracker, cullis_objects listed, const cullis_gate *gate)
{
    for (uint32_t i = 0; i < listed.count; i++) {
        uint32_t id = listed.ids[i];
        tracked_object *object = &tracker->objects.items[id];
        if (object->listed_in != tracker->update)
            push(tracker, LISTED, id);
        object->listed_in = tracker->update;
        if (object->seen_in == tracker->update || (gate && !cullis_gate_is_visible(gate, id)))
            continue;
        push(tracker, SEEN, id);
        if (!object->seen_in || object->seen_in != tracker->update - 1)
            push(tracker, APPEARED, id);
        object->seen_in = tracker->update;
    }
}

static cullis_objects objects_of(const id_list *list)
{
    return (cullis_objects){list->ids.items, list->count};
}

cullis_result cullis_tracker_update(cullis_tracker *tracker, cullis_frame *const *frames, uint32_t frame_count,
                                    cullis_events *events)
{
    if (!tracker)
        return CULLIS_ERROR_ARGUMENT;
    if (!events)
        return cullis_fail(&tracker->hooks, CULLIS_ERROR_ARGUMENT, "events is null");
    cullis_result result = make_ready(tracker, frames, frame_count);
    if (result != CULLIS_OK)
        return result;

    id_list *lists = tracker->lists;
    const id_list spare = lists[SEEN_BEFORE];
    lists[SEEN_BEFORE] = lists[SEEN];
    lists[SEEN] = spare;
    lists[LISTED].count = lists[SEEN].count = lists[APPEARED].count = 0;
    tracker->update++;
    bool lagged = false;
    for (uint32_t i = 0; i < frame_count; i++) {
        const cullis_gate *gate = gate_in_use(frames[i]);
        take_in(tracker, cullis_frame_objects(frames[i]), gate);
        lagged |= gate != NULL;
    }

    id_list *vanished = &lists[SEEN_BEFORE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < vanished->count; i++) {
        uint32_t id = vanished->ids.items[count] = vanished->ids.items[i];
        count += tracker->objects.items[id].seen_in != tracker->update;
    }
    vanished->count = count;
    *events = (cullis_events){objects_of(&lists[LISTED]), objects_of(&lists[APPEARED]), objects_of(vanished), lagged};
    return CULLIS_OK;
}

bool cullis_tracker_may_be_drawn(const cullis_tracker *tracker, uint32_t object)
{
    if (!tracker || !tracker->update)
        return true;
    return object < tracker->objects.capacity && tracker->objects.items[object].listed_in == tracker->update;
}

uint32_t cullis_tracker_frames_since_seen(const cullis_tracker *tracker, uint32_t object)
{
    uint64_t seen_in = tracker && object < tracker->objects.capacity ? tracker->objects.items[object].seen_in : 0;
    return seen_in ? (uint32_t)MIN(tracker->update - seen_in, CULLIS_NEVER_SEEN) : CULLIS_NEVER_SEEN;
}
