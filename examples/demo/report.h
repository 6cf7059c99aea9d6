/* What drawing a frame found out, for the panels. */
#ifndef DEMO_REPORT_H
#define DEMO_REPORT_H

#include <cullis/explain.h>

/* What became of an object. All but the last have a colour in cullis/debug.h. */
typedef enum fate {
    FATE_VISIBLE,
    FATE_FALLBACK_VISIBLE,
    FATE_PENDING,
    FATE_OCCLUDED,
    FATE_DROPPED,
    FATE_OUT_OF_VIEW,
    FATE_COUNT
} fate;

enum { HISTOGRAM_BINS = 24 };

/* Of the objects in the frustum. The last bin has all that are farther, too. */
typedef struct distance_histogram {
    uint32_t counts[HISTOGRAM_BINS][FATE_OUT_OF_VIEW];
    float range;
} distance_histogram;

typedef struct frame_figures {
    cullis_frame_counters counters;
    double frame_ms; /* the cull, and drawing until the GPU is done; 0 if it was not measured */
} frame_figures;

typedef struct frame_report {
    frame_figures own, baseline; /* the baseline is frustum culling alone */
    distance_histogram histogram;
    bool shows_fates;  /* their colours are on the screen */
    char caption[160]; /* of a view that is not the picture */
    char record[CULLIS_EXPLANATION_SIZE];
    double cut_height; /* all above it is left out when seen from above */
} frame_report;

#endif
