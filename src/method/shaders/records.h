/* What the CPU and the `hzb` shaders must agree on. It is both C and GLSL: whoever includes it first defines
 * `uint32_t`, `float3` and `float4`. Every struct is a whole number of 16-byte vectors, and has no padding in either
 * language.
 *
 * The objects that share a bucket and a mesh form a lot, in which each has a place. A lot has a row for each draw
 * command that it can need: in each LOD, one, or one a cluster. An item is one place of one row, and has a bit in the
 * bitmap of each phase. Threads set those bits in any order, and the lists are then read off the bitmap, so their
 * order does not depend on timing. */
#ifndef CULLIS_METHOD_SHADERS_RECORDS_H
#define CULLIS_METHOD_SHADERS_RECORDS_H

#define HZB_THREADS 64u      /* in a work group */
#define HZB_GRID_WIDTH 1024u /* work groups; any more go on along y */
#define HZB_SCAN_BLOCK 1024u /* words that one work group of scan.comp sums */
#define HZB_TASK_CLUSTERS 8u /* of one object, that are queued together */
#define HZB_DIGITS 8u        /* in a key of distance and id */
#define HZB_DIGIT_VALUES 256u

/* The flags of an object or a group. Its region is above them. */
#define HZB_LOOSE 1u /* always visible */
#define HZB_ONLY_TRIANGLES 2u
#define HZB_NO_LOT 4u /* it is blended, or gone */
#define HZB_RULED 8u
#define HZB_COUNT_SHIFT 3u /* of a group's number of members */
#define HZB_REGION_SHIFT 8u

/* A ruling, as in method/rules.h. */
#define HZB_LOD 7u
#define HZB_FAR 8u
#define HZB_SMALL 16u
#define HZB_MASKED 32u
#define HZB_RULED_OUT 56u

#define HZB_EYE_WORDS 6u /* the uniforms' `eye` and `eye_rest`, in the coordinates of one region */

/* An object's history is the stamp of the last frame that tested it, shifted up by one bit, and one of these. */
#define HZB_HIDDEN 0u
#define HZB_VISIBLE 1u
/* A verdict may also be one of these. */
#define HZB_UNTESTED 2u
#define HZB_OVER_CAPACITY 3u

/* The first words of the work buffer: counters, queues, then findings. A queue is three group counts and its length. */
#define HZB_SOURCES 0u
#define HZB_DROPPED 1u
#define HZB_DRAWN 2u         /* items, for each phase */
#define HZB_DRAWN_OBJECTS 4u /* this and the next only while `counting` */
#define HZB_DRAWN_TRIANGLES 5u
#define HZB_OBJECT_QUEUE 8u /* for each phase */
#define HZB_TASK_QUEUE 16u  /* likewise */
#define HZB_FINDINGS 24u    /* an hzb_finding for each of HZB_MOST_WATCHED */
#define HZB_HISTORY 104u    /* by object */

#define HZB_MOST_WATCHED 16u
#define HZB_FINDING_WORDS 5u
#define HZB_NO_OBJECT 0xffffffffu

/* What became of an object that is to be explained. Alone of the structs, it is stored word by word. */
struct hzb_finding {
    uint32_t verdict, ruling, drawn;
    uint32_t level;
    float farthest; /* along the view axis */
};

/* Both of these have the index that they are stored at as their fourth word, which is where patch.comp looks. */
struct hzb_object {
    float3 low; /* in the mesh's space */
    uint32_t index;
    float3 high;
    uint32_t flags;
    float3 region_low;
    uint32_t first_lod; /* of its lot */
    float3 region_high;
    uint32_t place;
    float4 transform[3]; /* by rows */
    /* Only with HZB_RULED. A scene that has no such object does not upload them. */
    uint32_t layers;
    float max_distance, min_pixels, lod_scale; /* 0 for the default */
};

/* The objects of one node of the scene's tree. */
struct hzb_group {
    float3 low;
    uint32_t index;
    float3 high;
    uint32_t flags;
    uint32_t members[16];
};

/* Those of a lot follow each other. */
struct hzb_lod {
    uint32_t first_row;
    uint32_t cluster_count; /* 0 if it is drawn whole, by one row */
    uint32_t span;          /* its bucket, counting only those that have rows */
    float coarser_distance; /* 0 for the last */
};

struct hzb_row {
    uint32_t first_item, place_count;
    uint32_t span_first_row, span_end_row;
    float3 low;
    uint32_t index_count;
    float3 high;
    uint32_t first_index;
    float3 cone_apex;
    uint32_t base_vertex;
    float3 cone_axis;
    float cone_cutoff;
};

/* The uniforms. A name that ends in "at" is an offset in words, unless it says otherwise. */
struct hzb_frame {
    float4 planes[6]; /* the frustum, relative to the eye */
    float3 eye;
    uint32_t orthographic;
    float3 eye_rest; /* what the float left over */
    uint32_t cones;  /* whether faces that are turned away go undrawn */
    float3 forward;
    float large_area; /* from this much of its box in view, an object is worth drawing early on a guess */
    float3 rays;    /* if orthographic. They differ from `forward` where the projection or its near plane is oblique */
    uint32_t stamp; /* one more than that of the frame whose history it may use */
    float rounding; /* how far the host's vertex shader may misplace a point */

    uint32_t ruling; /* whether rules apply. The next five are what they need of the settings and the camera */
    uint32_t layers;
    float distance_scale, min_pixels, hysteresis, focal;

    uint32_t group_count, row_count, span_count, capacity;
    uint32_t item_words; /* of a bitmap. A bit for each row that has an item set comes after them */
    uint32_t rows_at;    /* in the layout buffer, in vectors */
    uint32_t reporting;  /* the history will be read back */
    uint32_t counting;
    uint32_t blended_count;

    /* In the frame's own buffer. */
    uint32_t mask_at;   /* what the CPU kept; 0 if it did not look */
    uint32_t mask_bits; /* for each object: one that says so, and then any of its LOD */
    uint32_t blended_ids_at, blended_draws_at;

    /* In the work buffer. */
    uint32_t rulings_at, group_history_at, bitmaps_at, bitmap_words, histograms_at, limits_at;
    uint32_t seen_at, last_seen_at; /* bitmaps of the clusters that pass the test; the second is 0 if there is none */
    uint32_t sums_at, block_sums_at, owners_at, objects_at, keys_at, tasks_at;
    uint32_t counted_at; /* a bit for each object that is drawn */
    uint32_t eyes_at;    /* by region, from 1 */

    /* In each phase's part of the lists buffer. */
    uint32_t phase_words, counts_at, draws_at, ids_at;
};

#endif
