/* The figures of a frame, beside those of frustum culling alone. */
#ifndef DEMO_PANEL_H
#define DEMO_PANEL_H

#include "demo/overlay.h"
#include "demo/report.h"

enum { GRAPH_FRAMES = 90 };

#define PANEL_WIDTH 310.0f

/* Since the scene was loaded. */
typedef struct figure_history {
    struct {
        float own_ms, baseline_ms; /* the last that was measured; 0 for none */
    } graph[GRAPH_FRAMES];
    uint64_t frames, fallback_frames, degraded_frames;
    float cull_ms[2], frame_ms[2]; /* smoothed: this method's, and the baseline's */
} figure_history;

void history_add(figure_history *history, const frame_report *report);

/* In the top left corner. Returns the room that it took. */
rectangle panel_draw(overlay *ink, const char *scene, const frame_report *report, const figure_history *history);

/* The same figures, on standard output. */
void panel_print(const frame_report *report, const figure_history *history);

#endif
