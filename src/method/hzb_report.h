/* Reads back what `hzb` found, without ever waiting: its counters and, on request, each object's verdict, which goes
 * through a gate. One report is under way at a time. Nothing that is drawn depends on it. */
#ifndef CULLIS_METHOD_HZB_REPORT_H
#define CULLIS_METHOD_HZB_REPORT_H

#include "method/hzb.h"

/* Empty when zeroed. */
typedef struct hzb_reporter {
    cullis_gate *gate; /* null until verdicts are first asked for */
    uint32_t cut_count;

    /* The report that is under way, if `fence` is not 0. */
    gpu_storage copy;
    cullis_handle fence;
    uint64_t frame;
    uint32_t stamp, ticket_count;
    ARRAY(cullis_gate_ticket) tickets; /* by object */
    ARRAY(uint32_t) words;

    /* The last that arrived. */
    uint64_t heard_frame;
    uint32_t counters[HZB_OBJECT_QUEUE];
} hzb_reporter;

bool cullis_hzb_report_reserve(hzb_reporter *reporter, const hzb_plan *plan, const cullis_hooks *hooks);

/* Voids the verdicts that the plan's changes or a cut have made stale, then takes in the report if it has arrived. */
void cullis_hzb_report_poll(hzb_reporter *reporter, const cullis_backend *backend, const hzb_plan *plan,
                            uint32_t cut_count);

/* After the late phase of frame `number`. Does nothing if a report is under way or none is wanted. */
void cullis_hzb_report_ask(hzb_reporter *reporter, const hzb_method *method, void *commands, const hzb_plan *plan,
                           const hzb_pass *pass, uint64_t number);

void cullis_hzb_report_release(hzb_reporter *reporter, const cullis_backend *backend, const cullis_hooks *hooks);

#endif
