/* Finds the sections of the block world that rays from the eye may reach. A ray only ever moves away from the eye along
 * each axis, so pillars are taken in order of their distance in steps, by when all ways into each are known. */
#ifndef CULLIS_METHOD_PROPAGATE_H
#define CULLIS_METHOD_PROPAGATE_H

#include "cullis/batch.h"
#include "method/sieve.h"

typedef struct section_numbers {
    ARRAY(uint32_t) numbers;
    uint32_t count;
} section_numbers;

/* Which of a pillar's sections rays come into. */
typedef struct pillar_visit {
    uint64_t along[3]; /* each axis. Only the bottom or the top one can be entered along y */
    uint64_t in_rock;  /* those whose solid blocks rays may be inside of, which then hide nothing */
    bool queued;
} pillar_visit;

/* Empty when zeroed. */
typedef struct block_sight {
    ARRAY(pillar_visit) visits; /* by 1 + the pillar's number; all 0 between culls */
    ARRAY(uint32_t) queue, seeds;
    ARRAY(cullis_candidate) candidates;
    ARRAY(uint64_t) scratch;

    grid_point home;       /* the eye's section */
    vec3 eye;              /* relative to its first block */
    section_numbers walls; /* the sections that may occlude, from near to far */
    section_numbers shown; /* those with something that may be seen */
} block_sight;

static inline void steps_from_home(const block_sight *sight, const grid_section *section, float steps[3])
{
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = (float)(section->at.v[axis] - sight->home.v[axis]);
}

/* That of its chunk. `rules` may be null. */
static inline uint32_t section_ruling(const view_rules *rules, const grid_section *section)
{
    return rules && object_is_shown(object_at(rules->world, section->object)) ? cullis_rule_on(rules, section->object)
                                                                              : 0;
}

bool cullis_sight_reserve(block_sight *sight, const scene_world *world, const cullis_hooks *hooks);

/* False if the camera sees past the faces that meshes have, from inside rock say, so that blocks hide nothing. */
bool cullis_propagate(block_sight *sight, const sieve *filter, bool wants_walls);

void cullis_sight_release(block_sight *sight, const cullis_hooks *hooks);

#endif
