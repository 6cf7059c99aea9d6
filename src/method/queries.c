/* What the gate holds hidden is drawn under a query of this frame, so a late or wrong belief costs time but never a
 * pixel. Only the lagged mode acts on the belief itself. */
#include "method/query_outlook.h"
#include "method/query_withhold.h"

bool cullis_queries_reserve(query_method *method, const cullis_hooks *hooks, const query_frame *frame)
{
    if (!method->gate && cullis_gate_create(&(cullis_gate_desc){.hooks = *hooks}, &method->gate) != CULLIS_OK)
        return false;
    /* Void tickets stay in the list until their results come, beside those that replaced them. */
    return cullis_gate_reserve(method->gate, frame->index_count) == CULLIS_OK &&
           RESERVE(hooks, method->histories, frame->index_count) &&
           RESERVE_RAW(hooks, method->questions, 2 * (size_t)frame->bounds.conditional, method->question_count) &&
           RESERVE_RAW(hooks, method->outlooks, frame->object_count, 0) &&
           RESERVE_RAW(hooks, method->piled, frame->object_count, 0) &&
           RESERVE(hooks, method->pile_ends, FIRST_GROUP_PILE + frame->group_count) &&
           (!frame->settings.lagged ||
            RESERVE_RAW(hooks, method->occluders, frame->object_count, method->occluder_count));
}

void cullis_queries_release(query_method *method, const cullis_hooks *hooks)
{
    cullis_gate_destroy(method->gate);
    RELEASE(hooks, method->histories);
    RELEASE(hooks, method->questions);
    RELEASE(hooks, method->outlooks);
    RELEASE(hooks, method->piled);
    RELEASE(hooks, method->pile_ends);
    RELEASE(hooks, method->occluders);
}

/* Brings an object's history up to this frame. */
static void greet(query_method *method, uint32_t object, uint32_t version, bool cut)
{
    query_history *history = &method->histories.items[object];
    bool stayed = !cut && history->version && history->listed_at == method->frame - 1;
    bool changed = history->version && history->version != version;
    if (changed || !stayed)
        cullis_gate_force_visible(method->gate, object);
    if (stayed && !changed)
        history->flags &= ~(uint32_t)(HISTORY_CHANGED | HISTORY_RESTLESS);
    else if (stayed && history->flags & HISTORY_CHANGED)
        history->flags = (history->flags | HISTORY_RESTLESS) & ~(uint32_t)HISTORY_WRAPPED;
    else if (changed || !method->started)
        *history = (query_history){.flags = HISTORY_UNKNOWN | HISTORY_FRESH | (changed ? HISTORY_CHANGED : 0)};
    else
        *history = (query_history){.flags = HISTORY_UNKNOWN};
    history->version = version;
    history->listed_at = method->frame;
}

void cullis_queries_begin(query_method *method, const query_frame *frame, uint64_t number, bool cut)
{
    if (cut)
        cullis_gate_camera_cut(method->gate);
    method->frame = (uint32_t)number;
    for (uint32_t i = 0; i < frame->count; i++)
        greet(method, frame->ids[i], frame->subjects.items[i].version, cut);
    method->started = true;
    if (frame->settings.lagged)
        cullis_queries_uncover(method, frame, number);
}

bool cullis_queries_issue(query_method *method)
{
    uint32_t first = method->question_count;
    for (; method->draft_count; method->draft_count--) {
        question *asked = &method->questions.items[method->question_count++];
        asked->ticket.frame = method->frame;
        if (asked->trial)
            continue;
        method->histories.items[asked->ticket.object].asked_at = method->frame;
        /* A failure leaves no ticket, which the gate will refuse. */
        (void)cullis_gate_issue(method->gate, asked->ticket.object, method->frame, &asked->ticket);
    }
    return method->question_count > first;
}

static void learn(query_history *history, float chance, uint32_t asked_in, uint32_t now)
{
    bool agrees = (chance >= 1 && history->chance >= 1) || (chance == 0 && history->chance < 1);
    if (agrees && !(history->flags & HISTORY_UNKNOWN)) {
        history->flags |= HISTORY_CONFIRMED;
    } else {
        history->flags &= ~(uint32_t)HISTORY_CONFIRMED;
        history->since = now;
    }
    history->answered_for = asked_in;
    history->chance = chance;
    history->flags &= ~(uint32_t)(HISTORY_UNKNOWN | HISTORY_FRESH | (chance > 0 ? HISTORY_WRAPPED : 0));
}

static void report_recheck(recheck_news *news, uint32_t asked_in, bool seen)
{
    if (news->frame != asked_in)
        *news = (recheck_news){.frame = asked_in};
    news->count++;
    news->hidden += !seen;
}

static void take_answer(query_method *method, const question *asked, const uint32_t *samples)
{
    query_history *history = &method->histories.items[asked->ticket.object];
    bool seen = !samples || samples[asked->query];
    if (asked->trial) {
        history->flags = seen ? history->flags & ~(uint32_t)HISTORY_WRAPPED : history->flags | HISTORY_WRAPPED;
        return;
    }
    cullis_verdict verdict = cullis_gate_resolve(method->gate, asked->ticket, seen);
    if (verdict == CULLIS_COMMITTED && samples && history->chance >= 1 && history->flags & HISTORY_CONFIRMED)
        report_recheck(&method->news, (uint32_t)asked->ticket.frame, seen);
    /* Where a moving object lately was is still the best guess of which phase to draw it in. */
    if (verdict == CULLIS_COMMITTED || (history->flags & HISTORY_RESTLESS && verdict != CULLIS_REFUSED_CUT)) {
        learn(history, !samples ? 1 : seen ? asked->blame : 0, (uint32_t)asked->ticket.frame, method->frame);
        history->samples = samples ? samples[asked->query] : 0;
    }
}

void cullis_queries_answer(query_method *method, uint64_t number, const uint32_t *samples)
{
    uint32_t waiting = 0;
    if (samples)
        method->latency = MIN(method->frame - (uint32_t)number, LAG_POSES);
    for (uint32_t i = 0; i < method->question_count; i++) {
        if (method->questions.items[i].ticket.frame == (uint32_t)number)
            take_answer(method, &method->questions.items[i], samples);
        else
            method->questions.items[waiting++] = method->questions.items[i];
    }
    method->question_count = waiting;
}
