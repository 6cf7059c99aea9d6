#include "level/tally.h"

#include <stdlib.h>

#include "common/memory.h"

typedef struct tally {
    const tally_source *source;
    bool *is_counted; /* for each object */
    uint32_t *ids, count;
    uint64_t triangles;
} tally;

static void count_object(tally *sum, uint32_t id, uint32_t index_count)
{
    if (!sum->is_counted[id])
        sum->ids[sum->count++] = id;
    sum->is_counted[id] = true;
    sum->triangles += index_count / 3;
}

static void count_objects(tally *sum, cullis_objects objects)
{
    const level *world = sum->source->world;
    for (uint32_t i = 0; i < objects.count; i++) {
        const level_object *object = &world->objects[sum->source->placed->object_at[objects.ids[i]]];
        count_object(sum, objects.ids[i], world->meshes[object->mesh].index_count);
    }
}

static void *read_array(const tally *sum, cullis_handle buffer, size_t offset, size_t count, size_t size)
{
    void *items = allocate_array(count, size);
    if (count)
        sum->source->read(sum->source->self, buffer, offset, count * size, items);
    return items;
}

/* The draws past a list's count are empty, so the count itself is not needed. */
static void count_gpu_list(tally *sum, const cullis_draw_list *list)
{
    cullis_draw_command *draws = read_array(sum, list->buffer, list->draws_offset, list->draw_count, sizeof *draws);
    uint32_t id_count = 0;
    for (uint32_t i = 0; i < list->draw_count; i++)
        if (draws[i].instance_count) {
            draws[i].first_instance += list->first_ids ? list->first_ids[i] : 0;
            id_count = draws[i].first_instance + draws[i].instance_count;
        }
    uint32_t *ids = read_array(sum, list->buffer, list->ids_offset, id_count, sizeof *ids);
    for (uint32_t i = 0; i < list->draw_count; i++)
        for (uint32_t instance = 0; instance < draws[i].instance_count; instance++)
            count_object(sum, ids[draws[i].first_instance + instance], draws[i].index_count);
    free(draws);
    free(ids);
}

/* The renderer draws these for every chunk that the CPU kept. */
static void count_clear_blocks(tally *sum, cullis_objects kept)
{
    for (uint32_t i = 0; i < kept.count; i++) {
        const level_mesh *mesh = &sum->source->world->meshes[sum->source->placed->object_at[kept.ids[i]]];
        if (mesh->clear_index_count)
            count_object(sum, kept.ids[i], mesh->clear_index_count);
    }
}

static cullis_result count_phase(tally *sum, const cullis_frame *frame, cullis_phase phase)
{
    uint32_t marks[TALLY_SPANS], first_marked = 0, marked = 0;
    cullis_spans all = {0};
    cullis_result result = cullis_frame_spans(frame, phase, &all);
    for (uint32_t i = 0; i < all.count && result == CULLIS_OK; i++) {
        const cullis_span *span = &all.items[i];
        if (span->condition && i >= first_marked + marked) {
            first_marked = i;
            marked = all.count - i < TALLY_SPANS ? all.count - i : TALLY_SPANS;
            result = sum->source->mark(sum->source->self, frame, (cullis_spans){span, marked}, marks);
        }
        if (!span->list.draws && span->list.draw_count)
            count_gpu_list(sum, &span->list);
        else if (!span->condition || marks[i - first_marked])
            count_objects(sum, span->objects);
    }
    return result;
}

cullis_result tally_frame(const tally_source *source, const cullis_frame *frame, uint32_t *ids, uint32_t *count,
                          uint64_t *triangles)
{
    tally sum = {.source = source, .is_counted = allocate_array(source->world->object_count, sizeof(bool)), .ids = ids};
    cullis_result result = CULLIS_OK;
    for (cullis_phase phase = CULLIS_EARLY; phase <= CULLIS_BLENDED && result == CULLIS_OK; phase++)
        result = count_phase(&sum, frame, phase);
    if (source->world->blocks)
        count_clear_blocks(&sum, cullis_frame_objects(frame));
    free(sum.is_counted);
    *count = sum.count;
    *triangles = sum.triangles;
    return result;
}
