/* Reads back what `hzb` found, without ever waiting: its counters and, on request, each object's verdict, which goes
 * through a gate, and the findings for explanations. One report is under way at a time. Nothing that is drawn depends
 * on it. */
#ifndef CULLIS_METHOD_HZB_REPORT_H
#define CULLIS_METHOD_HZB_REPORT_H

#include "method/hzb.h"
#include "method/hzb_watch.h"

/* The frame that a report is of. */
typedef struct hzb_occasion {
    hzb_moment when;
    bool counting;
    uint32_t in_range; /* these two are the CPU's counts, if so */
    uint64_t triangles_in_range;
} hzb_occasion;

/* Empty when zeroed. */
typedef struct hzb_reporter {
    cullis_gate *gate; /* null until verdicts are first asked for */
    uint32_t cut_count;
    hzb_watch_list watched;

    /* The report that is under way, if `fence` is not 0. */
    gpu_storage copy;
    cullis_handle fence;
    hzb_occasion asked;
    uint32_t stamp, ticket_count;
    ARRAY(cullis_gate_ticket) tickets; /* by object */
    ARRAY(uint32_t) words;

    /* The last that arrived. */
    hzb_occasion heard;
    uint32_t counters[HZB_OBJECT_QUEUE];
} hzb_reporter;

static inline bool plan_wants_report(const hzb_plan *plan)
{
    return plan->uniforms.reporting || plan->uniforms.capacity || plan->uniforms.counting;
}

bool cullis_hzb_report_reserve(hzb_reporter *reporter, const hzb_plan *plan, const cullis_hooks *hooks);

/* Voids the verdicts that the plan's changes or a cut have made stale, then takes in the report if it has arrived. */
void cullis_hzb_report_poll(hzb_reporter *reporter, const cullis_backend *backend, const hzb_plan *plan,
                            uint32_t cut_count);

/* After a late phase. Does nothing if a report is under way or none is wanted. */
void cullis_hzb_report_ask(hzb_reporter *reporter, const hzb_method *method, void *commands, const hzb_plan *plan,
                           const hzb_pass *pass, bool has_pyramid, const hzb_occasion *occasion);

void cullis_hzb_report_release(hzb_reporter *reporter, const cullis_backend *backend, const cullis_hooks *hooks);

#endif
