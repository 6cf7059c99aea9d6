#include "method/query_hull.h"

/* In triangles: making, uploading and drawing a proxy, and testing one of its pixels. */
#define PROXY_COST 16.0
#define PIXEL_COST (1.0 / 256)

oriented_box cullis_hull_of(const query_frame *frame, subject_run run, double slack)
{
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < run.count; i++) {
        const oriented_box *box = &frame->subjects.items[run.entries[i]].box;
        for (int axis = 0; axis < 3; axis++) {
            double reach = 0;
            for (int side = 0; side < 3; side++)
                reach += fabs((double)box->axes[side][axis]) * box->half[side];
            low[axis] = MIN(low[axis], box->centre[axis] - reach);
            high[axis] = MAX(high[axis], box->centre[axis] + reach);
        }
    }
    oriented_box hull = {0};
    for (int axis = 0; axis < 3; axis++) {
        double rounding = (fabs(low[axis]) + fabs(high[axis])) * FLT_EPSILON;
        hull.centre[axis] = (float)(0.5 * (low[axis] + high[axis]));
        hull.half[axis] = (float)((0.5 + slack) * (high[axis] - low[axis]) + rounding);
        hull.axes[axis][axis] = 1;
    }
    return hull;
}

static double proxy_cost(const query_frame *frame, const oriented_box *box)
{
    return PROXY_COST + PIXEL_COST * cullis_box_pixels(&frame->view, box);
}

double cullis_hull_saving(const query_frame *frame, subject_run run, const oriented_box *hull)
{
    double saving = -proxy_cost(frame, hull);
    for (uint32_t i = 0; i < run.count; i++)
        saving += proxy_cost(frame, &frame->subjects.items[run.entries[i]].box);
    return saving;
}
