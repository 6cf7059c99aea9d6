#include "core/gate.h"

typedef enum ticket_state { TICKET_USED, TICKET_PENDING, TICKET_FORCED } ticket_state;

static uint64_t make_stamp(uint64_t generation, ticket_state state)
{
    return generation << GATE_STATE_BITS | (uint64_t)state;
}

static uint64_t stamp_generation(uint64_t stamp)
{
    return stamp >> GATE_STATE_BITS;
}

static ticket_state stamp_state(uint64_t stamp)
{
    return (ticket_state)(stamp & ((1u << GATE_STATE_BITS) - 1));
}

static uint64_t object_bit(uint32_t object)
{
    return (uint64_t)1 << object % GATE_BLOCK_OBJECTS;
}

static bool has_block(const cullis_gate *gate, uint32_t object)
{
    return gate && object / GATE_BLOCK_OBJECTS < gate->blocks.capacity;
}

static uint64_t hidden_bits(const cullis_gate *gate, const gate_block *block)
{
    return block->generation > gate->issued_at_cut ? block->hidden : 0;
}

cullis_result cullis_gate_create(const cullis_gate_desc *desc, cullis_gate **gate)
{
    const cullis_gate_desc given = desc ? *desc : (cullis_gate_desc){0};
    if (!gate)
        return cullis_fail(&given.hooks, CULLIS_ERROR_ARGUMENT, "gate is null");
    *gate = NULL;
    cullis_result result = cullis_check_hooks(&given.hooks);
    if (result != CULLIS_OK)
        return result;
    cullis_gate *made = cullis_allocate(&given.hooks, 1, sizeof *made);
    if (!made)
        return CULLIS_ERROR_MEMORY;
    /* Inverted, to stay clear of the small numbers that hosts pick. */
    *made =
        (cullis_gate){.hooks = given.hooks, .view_key = given.view_key ? given.view_key : ~(uint64_t)(uintptr_t)made};
    *gate = made;
    return CULLIS_OK;
}

void cullis_gate_destroy(cullis_gate *gate)
{
    if (!gate)
        return;
    const cullis_hooks hooks = gate->hooks;
    RELEASE(&hooks, gate->stamps);
    RELEASE(&hooks, gate->blocks);
    cullis_free(&hooks, gate, 1, sizeof *gate);
}

static bool make_room(cullis_gate *gate, size_t object_count)
{
    size_t block_count = (object_count + GATE_BLOCK_OBJECTS - 1) / GATE_BLOCK_OBJECTS;
    return RESERVE(&gate->hooks, gate->blocks, block_count) && RESERVE(&gate->hooks, gate->stamps, object_count);
}

cullis_result cullis_gate_reserve(cullis_gate *gate, uint32_t object_count)
{
    if (!gate)
        return CULLIS_ERROR_ARGUMENT;
    if (object_count > CULLIS_GATE_MAX_OBJECTS)
        return cullis_fail(&gate->hooks, CULLIS_ERROR_LIMIT, "object_count is above CULLIS_GATE_MAX_OBJECTS");
    return make_room(gate, object_count) ? CULLIS_OK : CULLIS_ERROR_MEMORY;
}

cullis_result cullis_gate_issue(cullis_gate *gate, uint32_t object, uint64_t frame, cullis_gate_ticket *ticket)
{
    if (ticket)
        *ticket = (cullis_gate_ticket){0};
    if (!gate)
        return CULLIS_ERROR_ARGUMENT;
    if (!ticket)
        return cullis_fail(&gate->hooks, CULLIS_ERROR_ARGUMENT, "ticket is null");
    if (object >= CULLIS_GATE_MAX_OBJECTS)
        return cullis_fail(&gate->hooks, CULLIS_ERROR_LIMIT, "object is not below CULLIS_GATE_MAX_OBJECTS");
    if (gate->counters.issued == GATE_LAST_GENERATION)
        return cullis_fail(&gate->hooks, CULLIS_ERROR_LIMIT, "the gate has used up its generations");
    if (!make_room(gate, (size_t)object + 1))
        return CULLIS_ERROR_MEMORY;

    gate->counters.pending += !cullis_gate_is_pending(gate, object);
    uint64_t generation = ++gate->counters.issued;
    gate->stamps.items[object] = make_stamp(generation, TICKET_PENDING);
    *ticket = (cullis_gate_ticket){gate->view_key, generation, frame, gate->counters.epoch, object};
    return CULLIS_OK;
}

static cullis_verdict judge(const cullis_gate *gate, const cullis_gate_ticket *ticket)
{
    if (ticket->view_key != gate->view_key || ticket->object >= gate->stamps.capacity)
        return CULLIS_REFUSED_FOREIGN;
    uint64_t stamp = gate->stamps.items[ticket->object];
    if (!ticket->generation || ticket->generation > stamp_generation(stamp))
        return CULLIS_REFUSED_FOREIGN;
    /* Not the ticket's epoch number, which comes round again. */
    if (ticket->generation <= gate->issued_at_cut)
        return CULLIS_REFUSED_CUT;
    if (ticket->generation != stamp_generation(stamp))
        return CULLIS_REFUSED_REPLACED;
    if (stamp_state(stamp) == TICKET_FORCED)
        return CULLIS_REFUSED_FORCED;
    return stamp_state(stamp) == TICKET_PENDING ? CULLIS_COMMITTED : CULLIS_REFUSED_USED;
}

static void end_pending(cullis_gate *gate, uint32_t object, ticket_state state)
{
    uint64_t *stamp = &gate->stamps.items[object];
    *stamp = make_stamp(stamp_generation(*stamp), state);
    gate->counters.pending--;
}

cullis_verdict cullis_gate_resolve(cullis_gate *gate, cullis_gate_ticket ticket, uint64_t samples_passed)
{
    if (!gate)
        return CULLIS_REFUSED_FOREIGN;
    cullis_verdict verdict = judge(gate, &ticket);
    gate->counters.verdicts[verdict]++;
    if (verdict != CULLIS_COMMITTED)
        return verdict;
    end_pending(gate, ticket.object, TICKET_USED);
    gate_block *block = &gate->blocks.items[ticket.object / GATE_BLOCK_OBJECTS];
    uint64_t hidden = hidden_bits(gate, block), bit = object_bit(ticket.object);
    *block = (gate_block){samples_passed ? hidden & ~bit : hidden | bit, ticket.generation};
    return CULLIS_COMMITTED;
}

void cullis_gate_camera_cut(cullis_gate *gate)
{
    if (!gate)
        return;
    gate->issued_at_cut = gate->counters.issued;
    gate->counters.epoch++;
    gate->counters.pending = 0;
}

void cullis_gate_force_visible(cullis_gate *gate, uint32_t object)
{
    if (cullis_gate_is_pending(gate, object))
        end_pending(gate, object, TICKET_FORCED);
    if (has_block(gate, object))
        gate->blocks.items[object / GATE_BLOCK_OBJECTS].hidden &= ~object_bit(object);
}

bool cullis_gate_is_visible(const cullis_gate *gate, uint32_t object)
{
    return !has_block(gate, object) ||
           !(hidden_bits(gate, &gate->blocks.items[object / GATE_BLOCK_OBJECTS]) & object_bit(object));
}

bool cullis_gate_is_pending(const cullis_gate *gate, uint32_t object)
{
    if (!gate || object >= gate->stamps.capacity)
        return false;
    uint64_t stamp = gate->stamps.items[object];
    return stamp_state(stamp) == TICKET_PENDING && stamp_generation(stamp) > gate->issued_at_cut;
}

cullis_gate_counters cullis_gate_get_counters(const cullis_gate *gate)
{
    return gate ? gate->counters : (cullis_gate_counters){0};
}
