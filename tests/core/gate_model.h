/* A gate beside a plain record of what it has been told, from which every answer follows. */
#ifndef CULLIS_TESTS_GATE_MODEL_H
#define CULLIS_TESTS_GATE_MODEL_H

#include "cullis/gate.h"

enum { MODEL_OBJECTS = 2, MODEL_TICKETS = 16 };

typedef struct model_ticket {
    cullis_gate_ticket ticket;
    uint32_t object;          /* of the model's */
    cullis_verdict predicted; /* if it came back now */
} model_ticket;

typedef struct gate_model {
    cullis_gate *gate;
    uint32_t numbers[MODEL_OBJECTS]; /* that the gate knows the objects by */
    bool hidden[MODEL_OBJECTS];
    model_ticket tickets[MODEL_TICKETS]; /* the latest */
    uint32_t ticket_count;
    cullis_gate_counters counters;
} gate_model;

/* Takes a new gate, and winds its counters forward. */
void gate_model_begin(gate_model *model, cullis_gate *gate, const uint32_t numbers[MODEL_OBJECTS], uint64_t issued,
                      uint32_t epoch);

/* How many things can happen next: a cut; for each object, a ticket or a force; and for each pending ticket, either
 * result. The gate learns that an object was destroyed and its number reused by a force too. */
uint32_t gate_model_choices(const gate_model *model);

void gate_model_step(gate_model *model, uint32_t choice);

/* Brings back every stale ticket with either result, and then compares all that the gate tells. */
void gate_model_check(gate_model *model);

#endif
