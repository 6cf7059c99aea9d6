#include "method/hzb_layout.h"

enum {
    MAX_CLUSTER_ITEMS = 1 << 23, /* at 12 bytes each. The lots that come after are drawn whole */
    SPARE_PLACES = 1024
};

static bool is_clustered(const scene_object *object)
{
    const scene_mesh *mesh = object->mesh;
    while (mesh && !mesh->cluster_count)
        mesh = mesh->coarser;
    return mesh && (object->flags & (OBJECT_RIGID | OBJECT_LOOSE)) == OBJECT_RIGID;
}

static const scene_mesh *coarser_than(const scene_mesh *mesh)
{
    return mesh ? mesh->coarser : NULL;
}

/* Makes the lot if it is the first of its kind. 0 if memory ran out. */
static uint32_t find_lot(hzb_layout *layout, const scene_object *object, const cullis_hooks *hooks)
{
    const scene_mesh *mesh = object->mesh;
    uint32_t *first = &layout->first_lots.items[mesh ? mesh->index + 1 : 0], generation = mesh ? mesh->generation : 0;
    bool clustered = is_clustered(object);
    for (uint32_t link = *first; link; link = layout->lots.items[link - 1].next) {
        const object_lot *lot = &layout->lots.items[link - 1];
        if (lot->mesh_generation == generation && lot->bucket == object->bucket && lot->clustered == clustered)
            return link;
    }
    if (!RESERVE(hooks, layout->lots, layout->lot_count + 1))
        return 0;
    object_lot *lot = &layout->lots.items[layout->lot_count];
    *lot = (object_lot){.mesh = mesh,
                        .mesh_generation = generation,
                        .bucket = object->bucket,
                        .clustered = clustered,
                        .first_lod = layout->lod_count,
                        .lod_count = 1,
                        .next = *first};
    while ((mesh = coarser_than(mesh)) != NULL)
        lot->lod_count++;
    layout->lod_count += lot->lod_count;
    return *first = ++layout->lot_count;
}

static bool leave_seat(hzb_layout *layout, object_seat seat, const cullis_hooks *hooks)
{
    if (seat.lot == BLENDED_LOT) {
        uint32_t last = layout->blended.items[seat.place] = layout->blended.items[--layout->blended_count];
        layout->seats.items[last].place = seat.place;
    } else if (seat.lot) {
        if (!layout->spare_vacancy && !RESERVE(hooks, layout->vacancies, layout->vacancy_count + 1))
            return false;
        object_lot *lot = &layout->lots.items[seat.lot - 1];
        uint32_t link = layout->spare_vacancy ? layout->spare_vacancy : ++layout->vacancy_count;
        if (layout->spare_vacancy)
            layout->spare_vacancy = layout->vacancies.items[link - 1].next;
        layout->vacancies.items[link - 1] = (lot_vacancy){seat.place, lot->first_vacancy};
        lot->first_vacancy = link;
        lot->object_count--;
    }
    return true;
}

static uint32_t take_place(hzb_layout *layout, object_lot *lot)
{
    uint32_t link = lot->first_vacancy, place = lot->place_count;
    if (link) {
        lot_vacancy *vacancy = &layout->vacancies.items[link - 1];
        place = vacancy->place;
        lot->first_vacancy = vacancy->next;
        vacancy->next = layout->spare_vacancy;
        layout->spare_vacancy = link;
    } else {
        lot->place_count++;
        layout->place_count++;
    }
    lot->object_count++;
    layout->outgrown |= place >= lot->room;
    return place;
}

/* A disabled object keeps its seat, so that switching it costs nothing. */
static bool seat_object(hzb_layout *layout, const scene_object *object, uint32_t index, const cullis_hooks *hooks)
{
    object_seat *seat = &layout->seats.items[index];
    bool exists = object->flags & OBJECT_EXISTS, blended = object->flags & CULLIS_OBJECT_BLENDED;
    uint32_t lot = !exists ? 0 : blended ? BLENDED_LOT : find_lot(layout, object, hooks);
    if (exists && !lot)
        return false;
    if (lot == seat->lot)
        return true;
    if ((lot == BLENDED_LOT && !RESERVE(hooks, layout->blended, layout->blended_count + 1)) ||
        !leave_seat(layout, *seat, hooks))
        return false;
    seat->lot = lot;
    if (lot == BLENDED_LOT)
        layout->blended.items[seat->place = layout->blended_count++] = index;
    else if (lot)
        seat->place = take_place(layout, &layout->lots.items[lot - 1]);
    return true;
}

/* Gives each lot its room and its LODs their numbers of rows, and each bucket its sums of them. */
static void measure_lots(hzb_layout *layout)
{
    uint64_t cluster_items = 0;
    layout->task_count = 0;
    for (uint32_t i = 0; i < layout->lot_count; i++) {
        object_lot *lot = &layout->lots.items[i];
        if (!lot->object_count)
            lot->room = 0;
        else if (lot->room < lot->place_count)
            lot->room = lot->place_count + (lot->room ? lot->place_count / 2 : 0);
        const scene_mesh *mesh = lot->object_count ? lot->mesh : NULL;
        uint32_t most_clusters = 0;
        for (uint32_t lod = 0; lod < lot->lod_count; lod++, mesh = coarser_than(mesh)) {
            uint32_t clusters = mesh && lot->clustered ? mesh->cluster_count : 0;
            clusters = cluster_items + (uint64_t)clusters * lot->room <= MAX_CLUSTER_ITEMS ? clusters : 0;
            cluster_items += (uint64_t)clusters * lot->room;
            most_clusters = MAX(most_clusters, clusters);
            layout->lod_table.items[lot->first_lod + lod] =
                (struct hzb_lod){.cluster_count = clusters, .coarser_distance = mesh ? mesh->coarser_distance : 0};
            uint32_t rows = MAX(clusters, lot->object_count != 0);
            layout->spans.items[lot->bucket].row_count += rows;
            layout->spans.items[lot->bucket].item_count += rows * lot->room;
        }
        layout->task_count += (most_clusters + HZB_TASK_CLUSTERS - 1) / HZB_TASK_CLUSTERS * lot->room;
    }
}

static void describe_cluster(struct hzb_row *row, const cullis_cluster *cluster)
{
    row->index_count = cluster->index_count;
    row->first_index += cluster->first_index;
    row->cone_cutoff = cluster->cone_cutoff;
    memcpy(row->low, cluster->box.min, sizeof row->low);
    memcpy(row->high, cluster->box.max, sizeof row->high);
    memcpy(row->cone_apex, cluster->cone_apex, sizeof row->cone_apex);
    memcpy(row->cone_axis, cluster->cone_axis, sizeof row->cone_axis);
}

static void write_rows(hzb_layout *layout, const object_lot *lot, const scene_mesh *mesh, struct hzb_lod *entry)
{
    bucket_rows *span = &layout->spans.items[lot->bucket];
    const cullis_index_range range = mesh ? mesh->range : (cullis_index_range){0};
    entry->first_row = span->next_row;
    entry->span = span->span;
    for (uint32_t i = 0; i < MAX(entry->cluster_count, 1); i++, span->next_item += lot->room) {
        struct hzb_row *row = &layout->rows.items[span->next_row++];
        *row = (struct hzb_row){.first_item = span->next_item,
                                .place_count = lot->room,
                                .span_first_row = span->first_row,
                                .span_end_row = span->first_row + span->row_count,
                                .index_count = range.index_count,
                                .first_index = range.first_index,
                                .base_vertex = (uint32_t)range.base_vertex};
        if (mesh && entry->cluster_count)
            describe_cluster(row, &mesh->clusters.items[i]);
    }
}

/* Makes the tables anew, with the rows in order of bucket. */
static bool arrange(hzb_layout *layout, const scene_world *world, const cullis_hooks *hooks)
{
    if (!RESERVE(hooks, layout->lod_table, layout->lod_count) || !RESERVE(hooks, layout->spans, world->bucket_count))
        return false;
    for (uint32_t bucket = 0; bucket < world->bucket_count; bucket++)
        layout->spans.items[bucket] = (bucket_rows){0};
    measure_lots(layout);
    layout->row_count = layout->item_count = layout->span_count = 0;
    for (uint32_t bucket = 0; bucket < world->bucket_count; bucket++) {
        bucket_rows *span = &layout->spans.items[bucket];
        span->next_row = span->first_row = layout->row_count;
        span->next_item = layout->item_count;
        span->span = layout->span_count;
        span->bucket = bucket;
        layout->row_count += span->row_count;
        layout->item_count += span->item_count;
        layout->span_count += span->row_count != 0;
    }
    if (!RESERVE(hooks, layout->rows, layout->row_count))
        return false;
    for (uint32_t i = 0; i < layout->lot_count; i++) {
        const object_lot *lot = &layout->lots.items[i];
        for (uint32_t lod = 0; lot->object_count && lod < lot->lod_count; lod++)
            write_rows(layout, lot, mesh_at_lod(lot->mesh, lod), &layout->lod_table.items[lot->first_lod + lod]);
    }
    for (uint32_t bucket = 0; bucket < world->bucket_count; bucket++)
        if (layout->spans.items[bucket].row_count)
            layout->spans.items[layout->spans.items[bucket].span] = layout->spans.items[bucket];
    layout->outgrown = false;
    layout->arranged_lods = layout->lod_count;
    layout->arranged_at = world->commit;
    return true;
}

static void start_over(hzb_layout *layout, const scene_world *world)
{
    memset(layout->seats.items, 0, layout->seats.capacity * sizeof *layout->seats.items);
    memset(layout->first_lots.items, 0, layout->first_lots.capacity * sizeof *layout->first_lots.items);
    layout->blended_count = layout->lot_count = layout->lod_count = layout->vacancy_count = layout->spare_vacancy = 0;
    layout->place_count = layout->commit = 0;
    layout->outgrown = true;
    layout->reseated_at = world->commit;
}

bool cullis_hzb_layout_update(hzb_layout *layout, const scene_world *world, const cullis_hooks *hooks)
{
    if (!RESERVE(hooks, layout->seats, world->index_count + 1) ||
        !RESERVE(hooks, layout->first_lots, world->mesh_count + 1))
        return false;
    /* Places are never taken back from a lot, so objects that keep changing lots leave more and more unused. */
    const commit_range range = {layout->commit, world->commit};
    bool wasteful = range.since != range.until && layout->place_count > 2 * world->index_count + SPARE_PLACES;
    if (!layout->commit || wasteful)
        start_over(layout, world);
    FOR_EACH_CHANGE (index, layout->commit ? &world->object_changes : NULL, range, world->index_count)
        if (!seat_object(layout, object_at(world, index), index, hooks))
            return false;
    if (layout->outgrown && !arrange(layout, world, hooks))
        return false;
    layout->commit = world->commit;
    return true;
}

void cullis_hzb_layout_release(hzb_layout *layout, const cullis_hooks *hooks)
{
    RELEASE(hooks, layout->seats);
    RELEASE(hooks, layout->blended);
    RELEASE(hooks, layout->lots);
    RELEASE(hooks, layout->first_lots);
    RELEASE(hooks, layout->vacancies);
    RELEASE(hooks, layout->lod_table);
    RELEASE(hooks, layout->rows);
    RELEASE(hooks, layout->spans);
}
