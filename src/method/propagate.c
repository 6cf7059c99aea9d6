#include "method/propagate.h"

#include "core/nearest.h"
#include "cullis/blocks.h"

enum { MOST_NEAR_BLOCKS = 512 }; /* that the near plane may span */

bool cullis_sight_reserve(block_sight *sight, const scene_world *world, const cullis_hooks *hooks)
{
    uint32_t count = world->blocks.count, room = count + 1; /* lists are written before it is known whether they grow */
    return !count ||
           (RESERVE(hooks, sight->visits, room) && RESERVE_RAW(hooks, sight->queue, room, 0) &&
            RESERVE_RAW(hooks, sight->seeds, count, 0) && RESERVE_RAW(hooks, sight->candidates, count, 0) &&
            RESERVE_RAW(hooks, sight->scratch, cullis_nearest_scratch(count), 0) &&
            RESERVE_RAW(hooks, sight->walls.numbers, room, 0) && RESERVE_RAW(hooks, sight->shown.numbers, room, 0));
}

void cullis_sight_release(block_sight *sight, const cullis_hooks *hooks)
{
    RELEASE(hooks, sight->visits);
    RELEASE(hooks, sight->queue);
    RELEASE(hooks, sight->seeds);
    RELEASE(hooks, sight->candidates);
    RELEASE(hooks, sight->scratch);
    RELEASE(hooks, sight->walls.numbers);
    RELEASE(hooks, sight->shown.numbers);
}

static bool is_solid(const block_grid *grid, grid_point block)
{
    grid_point section;
    uint8_t at[3];
    for (int axis = 0; axis < 3; axis++) {
        section.v[axis] = floor_divide(block.v[axis], SECTION_SIDE);
        at[axis] = (uint8_t)((uint32_t)block.v[axis] % SECTION_SIDE);
    }
    uint32_t number = cullis_grid_find(&grid->table, section);
    return number != NO_SECTION && may_be_rock(&grid->states.items[number], at);
}

/* Whether no solid block lies between the eye, which is in the world's coordinates, and the near plane. */
static bool starts_in_the_open(const block_grid *grid, const lens *camera, vec3 eye)
{
    int32_t first[3], size[3];
    double volume = 1, slack = camera->near_radius / 256;
    for (int axis = 0; axis < 3; axis++) {
        double low = 0, high = 0;
        for (uint32_t i = 0; i < camera->start_count; i++) {
            low = MIN(low, camera->starts[i][axis]);
            high = MAX(high, camera->starts[i][axis]);
        }
        low = floor(eye.v[axis] + low - slack);
        high = floor(eye.v[axis] + high + slack);
        volume *= high - low + 1;
        if (!(volume <= MOST_NEAR_BLOCKS && fabs(low) < 1.5 * CULLIS_MAX_BLOCK_COORDINATE))
            return false;
        first[axis] = (int32_t)low;
        size[axis] = (int32_t)(high - low) + 1;
    }
    for (int32_t i = 0; i < (int32_t)volume; i++)
        if (is_solid(grid, (grid_point){{first[0] + i % size[0], first[1] + i / size[0] % size[1],
                                         first[2] + i / size[0] / size[1]}}))
            return false;
    return true;
}

/* A visit has a bit for each face that rays come in by, and these. */
enum {
    IN_ROCK = 1 << FACE_COUNT, /* rays may be inside its solid blocks, which then hide nothing */
    QUEUED = 2 << FACE_COUNT
};

typedef struct propagation {
    block_sight *sight;
    const block_grid *grid;
    const view_rules *rules;
    float planes[4][8]; /* the sides and the far one, by component, for a section's steps from home */
    float near_steps;   /* a section fewer steps away is short of the far plane */
    uint32_t queued, seed_count;
} propagation;

static void set_planes(propagation *self, const lens *camera)
{
    const vec3 middle = sub3((vec3){{SECTION_SIDE / 2.0, SECTION_SIDE / 2.0, SECTION_SIDE / 2.0}}, self->sight->eye);
    for (int i = 0; i < 5; i++) {
        const float *plane = camera->planes[i < 4 ? i + 2 : 1];
        double offset = dot3(load3(plane), middle) + plane[3];
        for (int axis = 0; axis < 3; axis++) {
            self->planes[axis][i] = plane[axis] * SECTION_SIDE;
            offset += fabsf(plane[axis]) * (SECTION_SIDE / 2.0 + 0.125); /* the rest is for rounding */
        }
        self->planes[3][i] = (float)offset;
    }
    self->near_steps = self->planes[3][4] / SECTION_SIDE;
}

static inline float step_count(const float steps[3])
{
    return fabsf(steps[0]) + fabsf(steps[1]) + fabsf(steps[2]);
}

/* `slack` is in blocks. */
static inline bool in_frustum(const propagation *self, const float steps[3], float slack)
{
    const float(*planes)[8] = self->planes;
    const float least = -slack - step_count(steps) * 0x1p-16f;
    int32_t outside = 0;
    NOT_UNROLLED for (int i = 0; i < 4; i++) outside |=
        -(planes[0][i] * steps[0] + planes[1][i] * steps[1] + planes[2][i] * steps[2] + planes[3][i] < least);
    return !outside &&
           (step_count(steps) < self->near_steps ||
            planes[0][4] * steps[0] + planes[1][4] * steps[1] + planes[2][4] * steps[2] + planes[3][4] >= least);
}

/* What is not loaded is open, and is not walked: rays may come out of it wherever it borders on a section. */
static void find_seeds(propagation *self)
{
    block_sight *sight = self->sight;
    for (uint32_t face = 0; face < FACE_COUNT; face++) {
        const listed_section *borders = self->grid->lists[face].entries.items;
        const int32_t home = sight->home.v[face / 2], toward = face % 2 ? 1 : -1;
        for (uint32_t i = 0, end = self->grid->lists[face].count; i < end; i++) {
            if ((home - borders[i].coordinate) * toward <= 0)
                continue;
            float steps[3];
            steps_from_home(sight, &self->grid->sections.items[borders[i].section], steps);
            if (!in_frustum(self, steps, 0))
                continue;
            uint8_t *visit = &sight->visits.items[borders[i].section + 1];
            if (!*visit)
                sight->candidates.items[self->seed_count++] = (cullis_candidate){borders[i].section, step_count(steps)};
            *visit |= (uint8_t)(1 << face);
        }
    }
    if (self->seed_count)
        cullis_nearest((cullis_candidates){sight->candidates.items, self->seed_count, sizeof(cullis_candidate)},
                       self->seed_count, sight->scratch.items, sight->seeds.items);
}

/* Returns the queue's new length. With no `bits` it does nothing, and NO_SECTION counts as queued. Branches here could
 * not be predicted. */
static inline uint32_t enter(uint8_t *visits, uint32_t *queue, uint32_t queued, uint32_t number, uint32_t bits)
{
    uint32_t before = visits[number + 1];
    visits[number + 1] = (uint8_t)(before | bits);
    queue[queued] = number;
    return queued + ((bits & ~before) >= QUEUED);
}

static inline uint32_t exits_from(const grid_section *section, uint32_t visit)
{
    /* Copies of the visit five bits apart put each face's bit at six times its place. */
    uint64_t entered = ((visit & 31) * 0x108421u & 0x1041041u) | (visit & 32) << 25;
    uint64_t exits = section->exits & entered * ALL_FACES;
    exits |= exits >> 3 * FACE_COUNT;
    exits |= exits >> FACE_COUNT | exits >> 2 * FACE_COUNT;
    return (uint32_t)exits | (((visit & IN_ROCK) | !(visit & ALL_FACES)) ? ALL_FACES : 0);
}

/* Takes the queue from `next` up to `end`, which are all as many steps from home. */
static void pass_through(propagation *self, uint32_t next, uint32_t end)
{
    block_sight *sight = self->sight;
    const grid_section *sections = self->grid->sections.items;
    const grid_point home = sight->home;
    uint8_t *visits = sight->visits.items;
    uint32_t *queue = sight->queue.items, *shown = sight->shown.numbers.items, *walls = sight->walls.numbers.items;
    uint32_t queued = self->queued, shown_count = sight->shown.count, wall_count = sight->walls.count;
    for (; next < end; next++) {
        uint32_t number = queue[next], visit = visits[number + 1];
        const grid_section *section = &sections[number];
        PREFETCH(&sections[queue[MIN(next + 4, queued - 1)]]);
        const int32_t at[3] = {section->at.v[0] - home.v[0], section->at.v[1] - home.v[1],
                               section->at.v[2] - home.v[2]};
        if (!in_frustum(self, (const float[]){(float)at[0], (float)at[1], (float)at[2]}, 0))
            continue;
        /* A chunk that is not drawn, or is drawn coarser, is not what its neighbours' meshes were made for. */
        uint32_t ruling = section_ruling(self->rules, section);
        if (visit & section->leaks || ruling)
            visit |= IN_ROCK;
        shown[shown_count] = walls[wall_count] = number;
        shown_count += ((section->shown.max[0] | (ruling & RULING_LOD)) != 0) & !section->overhangs;
        wall_count += (section->wall_count != 0) & !(visit & IN_ROCK);

        uint32_t exits = exits_from(section, visit), carried = (visit & IN_ROCK) | QUEUED;
        REPEAT (axis, 3) {
            uint32_t face = 2 * (uint32_t)axis + (at[axis] > 0);
            queued = enter(visits, queue, queued, section->neighbours[face],
                           (carried | 1u << (face ^ 1)) & -(exits >> face & 1));
            if (at[axis] == 0 && exits >> (face + 1) & 1)
                queued = enter(visits, queue, queued, section->neighbours[face + 1], carried | 1u << face);
        }
    }
    self->queued = queued;
    sight->shown.count = shown_count;
    sight->walls.count = wall_count;
}

/* Their models can show where no ray reaches the section itself. */
static void add_overhanging(const propagation *self)
{
    const section_list *list = &self->grid->lists[OVERHANGING];
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t number = list->entries.items[i].section;
        float steps[3];
        steps_from_home(self->sight, &self->grid->sections.items[number], steps);
        if (in_frustum(self, steps, 2 * self->grid->states.items[number].margin))
            self->sight->shown.numbers.items[self->sight->shown.count++] = number;
    }
}

static float steps_to(const propagation *self, uint32_t number)
{
    float steps[3];
    steps_from_home(self->sight, &self->grid->sections.items[number], steps);
    return step_count(steps);
}

static void spread(propagation *self)
{
    block_sight *sight = self->sight;
    uint8_t *visits = sight->visits.items;
    uint32_t *queue = sight->queue.items;
    const uint32_t *seeds = sight->seeds.items;
    visits[0] = QUEUED;
    self->queued = enter(visits, queue, 0, cullis_grid_find(&self->grid->table, sight->home), QUEUED);
    for (uint32_t next = 0, seed = 0; next < self->queued || seed < self->seed_count;) {
        float steps = steps_to(self, next < self->queued ? queue[next] : seeds[seed]);
        for (; seed < self->seed_count && steps_to(self, seeds[seed]) <= steps; seed++)
            self->queued = enter(visits, queue, self->queued, seeds[seed], QUEUED);
        uint32_t end = self->queued;
        pass_through(self, next, end);
        next = end;
    }
    for (uint32_t i = 0; i < self->queued; i++)
        visits[queue[i] + 1] = 0;
}

bool cullis_propagate(block_sight *sight, const sieve *filter)
{
    const lens *camera = filter->camera;
    const double *origin = filter->world->origin;
    const vec3 eye = add3(camera->eye, (vec3){{origin[0], origin[1], origin[2]}});
    propagation self = {.sight = sight, .grid = &filter->world->blocks, .rules = filter->rules};
    if (camera->orthographic || camera->has_window || camera->faces == CULLIS_FACES_BACK || !camera->start_count ||
        !starts_in_the_open(self.grid, camera, eye))
        return false;

    for (int axis = 0; axis < 3; axis++) {
        sight->home.v[axis] = (int32_t)floor(eye.v[axis] / SECTION_SIDE);
        sight->eye.v[axis] = eye.v[axis] - SECTION_SIDE * (double)sight->home.v[axis];
    }
    sight->walls.count = sight->shown.count = 0;
    set_planes(&self, camera);
    find_seeds(&self);
    spread(&self);
    add_overhanging(&self);
    return true;
}
