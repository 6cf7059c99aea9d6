#include "view/lists.h"

#include "view/view.h"

list_bounds cullis_list_bounds(const cullis_frame *frame)
{
    const scene_sizes *sizes = &frame->snapshot.sizes;
    const query_bounds asked =
        frame->settings.method == CULLIS_METHOD_QUERIES ? frame->snapshot.queries.bounds : (query_bounds){0};
    list_bounds bounds = {.ids = sizes->objects, .proxies = asked.proxies, .queries = asked.queries};
    uint32_t alone = sizes->blended + asked.conditional; /* objects that may need a span to themselves */
    bounds.spans = MIN(sizes->objects, sizes->buckets + alone);
    if (frame->view->drawing >= CULLIS_DRAWING_INSTANCED)
        bounds.draws = (uint32_t)MIN(sizes->objects, (uint64_t)sizes->buckets * sizes->meshes + alone);
    return bounds;
}

bool cullis_lists_reserve(frame_lists *lists, const cullis_hooks *hooks, const list_bounds *bounds)
{
    return RESERVE_RAW(hooks, lists->ids, bounds->ids, lists->id_count) &&
           RESERVE_RAW(hooks, lists->draws, bounds->draws, lists->draw_count) &&
           RESERVE_RAW(hooks, lists->spans, bounds->spans, lists->span_count);
}

bool cullis_list_scratch_reserve(list_scratch *scratch, const cullis_frame *frame, const list_bounds *bounds)
{
    const cullis_hooks *hooks = &frame->view->hooks;
    return RESERVE_RAW(hooks, scratch->entries, 2 * (size_t)bounds->ids + 1, 0) &&
           RESERVE(hooks, scratch->groups, 1 + MAX(frame->snapshot.sizes.meshes, bounds->queries));
}

typedef struct list_builder {
    frame_lists *lists;
    const cullis_frame *frame;
    const view_batches *batches;
    const uint32_t *conditions;
    uint32_t *groups, *first, *second; /* scratch */
    bool wants_draws;
} list_builder;

/* Brings entries of equal key together, each group where its first entry was. */
static void regroup(const list_builder *builder, const uint32_t *from, uint32_t count, const uint32_t *keys,
                    uint32_t *to)
{
    const uint32_t placed = 1u << 31;
    for (uint32_t i = 0; i < count; i++)
        builder->groups[keys[from[i]]]++;
    for (uint32_t i = 0, end = 0; i < count; i++) {
        uint32_t *group = &builder->groups[keys[from[i]]];
        if (!(*group & placed)) {
            uint32_t size = *group;
            *group = placed | end;
            end += size;
        }
        to[(*group)++ - placed] = from[i];
    }
    for (uint32_t i = 0; i < count; i++)
        builder->groups[keys[from[i]]] = 0;
}

static void add_draws(const list_builder *builder, cullis_span *span, const uint32_t *entries)
{
    const scene_snapshot *snapshot = &builder->frame->snapshot;
    cullis_draw_command *draws = builder->lists->draws.items; /* null in a scene without meshes */
    uint32_t start = builder->lists->draw_count, count = 0;
    for (uint32_t first = 0, end = 0; first < span->objects.count; first = end) {
        uint32_t mesh = snapshot->meshes.items[entries[first]];
        while (end < span->objects.count && snapshot->meshes.items[entries[end]] == mesh)
            end++;
        cullis_index_range range = snapshot->objects.items[entries[first]].range;
        if (range.index_count)
            draws[start + count++] =
                (cullis_draw_command){range.index_count, end - first, range.first_index, range.base_vertex, first};
    }
    span->list = (cullis_draw_list){.draws = draws ? draws + start : NULL, .draw_count = count};
    builder->lists->draw_count += count;
}

/* Makes a span of each run of entries with one bucket and one condition. With `spare`, it may reorder a run. */
static void add_spans(const list_builder *builder, const uint32_t *entries, uint32_t count, uint32_t *spare)
{
    const scene_snapshot *snapshot = &builder->frame->snapshot;
    frame_lists *lists = builder->lists;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const uint32_t *run = entries + first;
        uint32_t bucket = snapshot->objects.items[*run].bucket, condition = builder->conditions[*run];
        while (end < count && builder->conditions[entries[end]] == condition &&
               snapshot->objects.items[entries[end]].bucket == bucket)
            end++;
        if (spare && builder->wants_draws) {
            regroup(builder, run, end - first, snapshot->meshes.items, spare);
            run = spare;
        }
        cullis_span *span = &lists->spans.items[lists->span_count++];
        *span = (cullis_span){
            .bucket = bucket, .condition = condition, .objects = {lists->ids.items + lists->id_count, end - first}};
        for (uint32_t i = 0; i < end - first; i++)
            lists->ids.items[lists->id_count++] = builder->frame->ids.items[run[i]];
        if (builder->wants_draws)
            add_draws(builder, span, run);
    }
}

static void add_buckets(const list_builder *builder, bool late)
{
    const view_batches *batches = builder->batches;
    for (uint32_t i = 0; i < batches->active_count; i++) {
        if (batches->active.items[i] == BLENDED_BATCH)
            continue;
        const cullis_batch_ticket *ticket = &batches->all.items[batches->active.items[i]].ticket;
        uint32_t count = 0;
        for (uint32_t at = 0; at < ticket->count; at++) {
            uint32_t entry = builder->first[count] = batches->entry_of.items[ticket->ids[at]];
            count += (builder->conditions[entry] != 0) == late && builder->conditions[entry] != NOT_DRAWN;
        }
        if (late) {
            regroup(builder, builder->first, count, builder->conditions, builder->second);
            add_spans(builder, builder->second, count, builder->first);
        } else {
            add_spans(builder, builder->first, count, builder->second);
        }
    }
}

static void add_blended(const list_builder *builder)
{
    const view_batches *batches = builder->batches;
    if (!batches->active_count || batches->active.items[0] != BLENDED_BATCH)
        return;
    const cullis_batch_ticket *ticket = &batches->all.items[BLENDED_BATCH].ticket;
    uint32_t count = 0;
    for (uint32_t at = ticket->count; at--;) {
        uint32_t entry = builder->first[count] = batches->entry_of.items[ticket->ids[at]];
        count += builder->conditions[entry] != NOT_DRAWN;
    }
    add_spans(builder, builder->first, count, NULL);
}

void cullis_lists_build(frame_lists *lists, const cullis_frame *frame, const view_batches *batches,
                        const query_plan *plan, list_scratch *scratch)
{
    const list_builder builder = {.lists = lists,
                                  .frame = frame,
                                  .batches = batches,
                                  .conditions = plan->conditions,
                                  .groups = scratch->groups.items,
                                  .first = scratch->entries.items,
                                  .second = scratch->entries.items + frame->counters.kept,
                                  .wants_draws = frame->view->drawing >= CULLIS_DRAWING_INSTANCED};
    lists->id_count = lists->draw_count = lists->span_count = 0;
    add_buckets(&builder, false);
    lists->phase_ends[CULLIS_EARLY] = lists->span_count;
    if (plan->conditional_count || plan->deferred_count)
        add_buckets(&builder, true);
    lists->phase_ends[CULLIS_LATE] = lists->span_count;
    add_blended(&builder);
    lists->phase_ends[CULLIS_BLENDED] = lists->span_count;
    if (plan->deferred_count)
        cullis_lists_drop_conditions(lists);
}

void cullis_lists_place(frame_lists *lists, cullis_handle buffer, size_t offset, bool indirect)
{
    size_t draws_offset = offset + lists->id_count * sizeof(uint32_t);
    for (uint32_t i = 0; i < lists->span_count; i++) {
        cullis_span *span = &lists->spans.items[i];
        span->list.buffer = buffer;
        span->list.indirect = indirect;
        span->list.ids_offset = offset;
        span->list.draws_offset = indirect ? draws_offset : 0;
        offset += span->objects.count * sizeof(uint32_t);
        draws_offset += span->list.draw_count * sizeof(cullis_draw_command);
    }
}

void cullis_lists_drop_conditions(frame_lists *lists)
{
    for (uint32_t i = 0; i < lists->span_count; i++)
        lists->spans.items[i].condition = 0;
}

void cullis_lists_copy(frame_lists *to, const frame_lists *from)
{
    to->id_count = to->draw_count = 0;
    to->span_count = from->span_count;
    memcpy(to->phase_ends, from->phase_ends, sizeof to->phase_ends);
    for (uint32_t i = 0; i < from->span_count; i++) {
        /* Not through the span's own pointers: the arrays may have grown since it was made. */
        cullis_span span = from->spans.items[i];
        span.objects.ids =
            memcpy(to->ids.items + to->id_count, from->ids.items + to->id_count, span.objects.count * sizeof(uint32_t));
        if (span.list.draw_count)
            span.list.draws = memcpy(to->draws.items + to->draw_count, from->draws.items + to->draw_count,
                                     span.list.draw_count * sizeof(cullis_draw_command));
        to->id_count += span.objects.count;
        to->draw_count += span.list.draw_count;
        to->spans.items[i] = span;
    }
}

void cullis_lists_release(frame_lists *lists, const cullis_hooks *hooks)
{
    RELEASE(hooks, lists->ids);
    RELEASE(hooks, lists->draws);
    RELEASE(hooks, lists->spans);
}
