#include "method/hzb_report.h"

static uint32_t count_verdicts(const hzb_plan *plan)
{
    return plan->uniforms.reporting ? plan->index_count : 0;
}

static size_t report_size(uint32_t verdicts)
{
    return (HZB_HISTORY + verdicts) * sizeof(uint32_t);
}

bool cullis_hzb_report_reserve(hzb_reporter *reporter, const hzb_plan *plan, const cullis_hooks *hooks)
{
    uint32_t count = count_verdicts(plan);
    if (plan->uniforms.reporting && !reporter->gate &&
        cullis_gate_create(&(cullis_gate_desc){.hooks = *hooks}, &reporter->gate) != CULLIS_OK)
        return false;
    return (!count || cullis_gate_reserve(reporter->gate, count) == CULLIS_OK) &&
           RESERVE(hooks, reporter->tickets, count) && RESERVE(hooks, reporter->words, HZB_HISTORY + count);
}

static void void_stale_verdicts(hzb_reporter *reporter, const hzb_plan *plan, uint32_t cut_count)
{
    if (plan->whole || cut_count != reporter->cut_count) {
        cullis_gate_camera_cut(reporter->gate);
        return;
    }
    const hzb_patch *changed = &plan->patches[HZB_OBJECTS];
    for (uint32_t at = changed->first; at < changed->first + changed->count; at += changed->record_size)
        cullis_gate_force_visible(
            reporter->gate,
            plan->words.items[(size_t)VECTOR_WORDS * at + offsetof(struct hzb_object, index) / sizeof(uint32_t)]);
}

void cullis_hzb_report_poll(hzb_reporter *reporter, const cullis_backend *backend, const hzb_plan *plan,
                            uint32_t cut_count)
{
    if (reporter->gate)
        void_stale_verdicts(reporter, plan, cut_count);
    reporter->cut_count = cut_count;
    if (!reporter->fence || !backend->calls->fence_passed(backend->self, reporter->fence))
        return;
    backend->calls->destroy_fence(backend->self, reporter->fence);
    reporter->fence = 0;

    const uint32_t *words = reporter->words.items, hidden = reporter->stamp << 1 | HZB_HIDDEN;
    bool read = backend->calls->read(backend->self, reporter->copy.buffer, reporter->words.items,
                                     report_size(reporter->ticket_count)) == CULLIS_OK;
    /* An object that was off the screen has an older stamp, and so does not count as hidden. */
    for (uint32_t i = 0; i < reporter->ticket_count; i++)
        cullis_gate_resolve(reporter->gate, reporter->tickets.items[i], !read || words[HZB_HISTORY + i] != hidden);
    if (read) {
        memcpy(reporter->counters, words, sizeof reporter->counters);
        reporter->heard = reporter->asked;
        cullis_hzb_watch_learn(&reporter->watched, words + HZB_FINDINGS, reporter->asked.when);
    }
}

void cullis_hzb_report_ask(hzb_reporter *reporter, const hzb_method *method, void *commands, const hzb_plan *plan,
                           const hzb_pass *pass, bool has_pyramid, const hzb_occasion *occasion)
{
    const cullis_backend *backend = method->pyramid.backend;
    uint32_t count = count_verdicts(plan);
    uint64_t number = occasion->when.frame;
    if (reporter->fence)
        return;
    reporter->copy.readable = true;
    bool examining = cullis_hzb_watch_choose(&reporter->watched, number, has_pyramid ? plan->index_count : 0);
    if (!(examining || plan_wants_report(plan)) ||
        cullis_storage_reserve(&reporter->copy, backend, report_size(count)) != CULLIS_OK ||
        (examining && cullis_hzb_examine(method, commands, pass, reporter->watched.examined) != CULLIS_OK))
        return;
    backend->calls->copy(backend->self, commands, method->buffers[HZB_WORK].buffer, reporter->copy.buffer,
                         report_size(count));
    if (backend->calls->create_fence(backend->self, commands, &reporter->fence) != CULLIS_OK) {
        reporter->fence = 0;
        return;
    }
    reporter->asked = *occasion;
    reporter->stamp = pass->uniforms.stamp;
    reporter->ticket_count = count;
    for (uint32_t i = 0; i < count; i++) /* cannot fail: the gate's memory is reserved */
        (void)cullis_gate_issue(reporter->gate, i, number, &reporter->tickets.items[i]);
}

void cullis_hzb_report_release(hzb_reporter *reporter, const cullis_backend *backend, const cullis_hooks *hooks)
{
    if (reporter->fence)
        backend->calls->destroy_fence(backend->self, reporter->fence);
    cullis_storage_release(&reporter->copy, backend);
    cullis_gate_destroy(reporter->gate);
    RELEASE(hooks, reporter->tickets);
    RELEASE(hooks, reporter->words);
}
