/* Where each object's draws lie on the GPU: the lots, rows and items of shaders/records.h. It belongs to a view's
 * culling side, and follows the scene by its changes. */
#ifndef CULLIS_METHOD_HZB_LAYOUT_H
#define CULLIS_METHOD_HZB_LAYOUT_H

#include "scene/world.h"

typedef float float3[3], float4[4];
#include "method/shaders/records.h"

/* Links count from 1, so that 0 is none. */
typedef struct object_lot {
    const scene_mesh *mesh; /* may be null, and may be gone once the lot is empty */
    uint32_t mesh_generation, bucket;
    bool clustered;
    uint32_t first_lod, lod_count; /* in the table */
    uint32_t next;                 /* of those whose mesh has the same index */
    uint32_t object_count, place_count, first_vacancy;
    uint32_t room; /* the places that its rows have */
} object_lot;

typedef struct lot_vacancy {
    uint32_t place, next;
} lot_vacancy;

/* In place of a lot: the place is in the list of blended objects. */
#define BLENDED_LOT UINT32_MAX

typedef struct object_seat {
    uint32_t lot, place;
} object_seat;

typedef struct bucket_rows {
    uint32_t bucket, first_row, row_count;
    uint32_t item_count, span, next_row, next_item; /* while the tables are made */
} bucket_rows;

/* Empty when zeroed. */
typedef struct hzb_layout {
    uint32_t commit;      /* that it is up to date with; 0 if it must start over */
    uint32_t reseated_at; /* the commit at which every object last got a new seat */
    uint32_t arranged_at; /* that at which the tables last changed */

    ARRAY(object_seat) seats; /* by object */
    ARRAY(uint32_t) blended;
    ARRAY(object_lot) lots;
    ARRAY(uint32_t) first_lots; /* by 1 + the mesh's index; 0 for no mesh */
    ARRAY(lot_vacancy) vacancies;
    uint32_t blended_count, lot_count, lod_count, vacancy_count, spare_vacancy;
    uint32_t place_count; /* in all lots */
    bool outgrown;        /* an object has a place that the tables lack */

    /* The tables. Only buckets that have rows are among the first `span_count`. */
    ARRAY(struct hzb_lod) lod_table;
    ARRAY(struct hzb_row) rows;
    ARRAY(bucket_rows) spans;
    uint32_t arranged_lods, row_count, span_count, item_count, task_count;
} hzb_layout;

/* False if memory ran out; it can then be called again. */
bool cullis_hzb_layout_update(hzb_layout *layout, const scene_world *world, const cullis_hooks *hooks);

void cullis_hzb_layout_release(hzb_layout *layout, const cullis_hooks *hooks);

#endif
