#include "core/gate_model.h"

#include "core/gate.h"
#include "support/check.h"

void gate_model_begin(gate_model *model, cullis_gate *gate, const uint32_t numbers[MODEL_OBJECTS], uint64_t issued,
                      uint32_t epoch)
{
    gate->counters.issued = issued;
    gate->counters.epoch = epoch;
    *model = (gate_model){.gate = gate, .counters = {.issued = issued, .epoch = epoch}};
    memcpy(model->numbers, numbers, sizeof model->numbers);
}

static model_ticket *pending_ticket(gate_model *model, uint32_t object)
{
    for (model_ticket *held = model->tickets; held < model->tickets + model->ticket_count; held++)
        if (held->object == object && held->predicted == CULLIS_COMMITTED)
            return held;
    return NULL;
}

/* Verdicts are numbered in their order of precedence. */
static void spoil(gate_model *model, model_ticket *held, cullis_verdict reason)
{
    model->counters.pending -= held->predicted == CULLIS_COMMITTED;
    if (held->predicted == CULLIS_COMMITTED || reason < held->predicted)
        held->predicted = reason;
}

static void cut(gate_model *model)
{
    cullis_gate_camera_cut(model->gate);
    model->counters.epoch++;
    memset(model->hidden, 0, sizeof model->hidden);
    for (uint32_t i = 0; i < model->ticket_count; i++)
        spoil(model, &model->tickets[i], CULLIS_REFUSED_CUT);
}

static void issue(gate_model *model, uint32_t object)
{
    cullis_gate_ticket ticket;
    cullis_result result = cullis_gate_issue(model->gate, model->numbers[object], 0, &ticket);
    assert_int_equal(result == CULLIS_ERROR_LIMIT, model->counters.issued == GATE_LAST_GENERATION);
    if (result != CULLIS_OK) {
        assert_true(!ticket.view_key && !ticket.generation);
        return;
    }
    assert_true(ticket.generation == ++model->counters.issued && ticket.epoch == model->counters.epoch);
    model_ticket *place = &model->tickets[model->ticket_count];
    for (model_ticket *held = model->tickets; held < model->tickets + model->ticket_count; held++) {
        if (held->object == object)
            spoil(model, held, CULLIS_REFUSED_REPLACED);
        if (model->ticket_count == MODEL_TICKETS && held->predicted != CULLIS_COMMITTED)
            place = held;
    }
    model->ticket_count += model->ticket_count < MODEL_TICKETS;
    *place = (model_ticket){ticket, object, CULLIS_COMMITTED};
    model->counters.pending++;
}

static void force(gate_model *model, uint32_t object)
{
    cullis_gate_force_visible(model->gate, model->numbers[object]);
    model->hidden[object] = false;
    model_ticket *held = pending_ticket(model, object);
    if (held)
        spoil(model, held, CULLIS_REFUSED_FORCED);
}

static void resolve(gate_model *model, cullis_gate_ticket ticket, uint64_t samples, cullis_verdict predicted)
{
    assert_int_equal(cullis_gate_resolve(model->gate, ticket, samples), predicted);
    model->counters.verdicts[predicted]++;
}

/* The nth pending ticket commits. */
static void commit(gate_model *model, uint32_t nth, bool hidden)
{
    for (uint32_t object = 0; object < MODEL_OBJECTS; object++) {
        model_ticket *held = pending_ticket(model, object);
        if (held && !nth--) {
            resolve(model, held->ticket, !hidden, CULLIS_COMMITTED);
            model->hidden[object] = hidden;
            spoil(model, held, CULLIS_REFUSED_USED);
        }
    }
}

uint32_t gate_model_choices(const gate_model *model)
{
    return 1 + 2 * MODEL_OBJECTS + 2 * model->counters.pending;
}

void gate_model_step(gate_model *model, uint32_t choice)
{
    if (!choice--)
        cut(model);
    else if (choice / 2 < MODEL_OBJECTS)
        (choice % 2 ? force : issue)(model, choice / 2);
    else
        commit(model, choice / 2 - MODEL_OBJECTS, choice % 2);
}

void gate_model_check(gate_model *model)
{
    for (const model_ticket *held = model->tickets; held < model->tickets + model->ticket_count; held++) {
        cullis_gate_ticket foreign = held->ticket;
        foreign.view_key++;
        resolve(model, foreign, model->hidden[held->object], CULLIS_REFUSED_FOREIGN);
        if (held->predicted != CULLIS_COMMITTED) {
            resolve(model, held->ticket, !model->hidden[held->object], held->predicted);
            resolve(model, held->ticket, model->hidden[held->object], held->predicted);
        }
    }
    for (uint32_t object = 0; object < MODEL_OBJECTS; object++) {
        assert_int_equal(cullis_gate_is_visible(model->gate, model->numbers[object]), !model->hidden[object]);
        assert_int_equal(cullis_gate_is_pending(model->gate, model->numbers[object]), !!pending_ticket(model, object));
    }
    const cullis_gate_counters counters = cullis_gate_get_counters(model->gate);
    assert_memory_equal(&counters, &model->counters, sizeof counters);
}
