/* Inside the gate. All ordering rests on one counter, the tickets issued so far, which never wraps. A cut only notes
 * where that counter stands: whatever is stamped at or below the note belongs to an earlier epoch. */
#ifndef CULLIS_CORE_GATE_H
#define CULLIS_CORE_GATE_H

#include "base/host.h"
#include "cullis/gate.h"

enum { GATE_STATE_BITS = 2, GATE_BLOCK_OBJECTS = 64 };

#define GATE_LAST_GENERATION (UINT64_MAX >> GATE_STATE_BITS)

/* A word of the visibility bitset. */
typedef struct gate_block {
    uint64_t hidden;
    uint64_t generation; /* of the last commit to it */
} gate_block;

struct cullis_gate {
    cullis_hooks hooks;
    uint64_t view_key;
    uint64_t issued_at_cut;
    ARRAY(uint64_t) stamps; /* the generation of each object's last ticket, above what became of it */
    ARRAY(gate_block) blocks;
    cullis_gate_counters counters;
};

#endif
