#include "method/propagate.h"

#include <stdlib.h>

#include "core/nearest.h"
#include "cullis/blocks.h"

enum { MOST_NEAR_BLOCKS = 512 }; /* that the near plane may span */

bool cullis_sight_reserve(block_sight *sight, const scene_world *world, const cullis_hooks *hooks)
{
    uint32_t count = world->blocks.count, pillars = world->blocks.pillars.count;
    return !count ||
           (RESERVE(hooks, sight->visits, pillars + 1) && RESERVE_RAW(hooks, sight->queue, pillars + 1, 0) &&
            RESERVE_RAW(hooks, sight->seeds, pillars, 0) && RESERVE_RAW(hooks, sight->candidates, pillars, 0) &&
            RESERVE_RAW(hooks, sight->scratch, cullis_nearest_scratch(MAX(count, pillars)), 0) &&
            RESERVE_RAW(hooks, sight->walls.numbers, count, 0) && RESERVE_RAW(hooks, sight->shown.numbers, count, 0));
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
    uint32_t number = find_section(&grid->pillars, section);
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

enum { BOTTOM = 2, TOP = 3, PLANE_COUNT = 5 };

/* A plane of the frustum, as a limit on a section's height above home or below it: x and z times the steps, plus the
 * offset, plus the slack for each step. */
typedef struct height_limit {
    double x, z, offset, slack;
    double per_block; /* what one more block of margin adds */
    bool below;
} height_limit;

typedef struct propagation {
    block_sight *sight;
    const block_grid *grid;
    const view_rules *rules;
    height_limit limits[PLANE_COUNT]; /* all but the near one */
    grid_point home;                  /* the eye's pillar */
    uint32_t queued, seed_count;
} propagation;

static void set_limits(propagation *self, const lens *camera)
{
    const vec3 middle = sub3((vec3){{SECTION_SIDE / 2.0, SECTION_SIDE / 2.0, SECTION_SIDE / 2.0}}, self->sight->eye);
    for (int i = 0; i < PLANE_COUNT; i++) {
        const float *plane = camera->planes[i + 1], *sizes = camera->plane_sizes[i + 1];
        double per_block = 1 / MAX((double)sizes[1] * SECTION_SIDE, 0x1p-40),
               size = (double)sizes[0] + sizes[1] + sizes[2];
        double offset = dot3(load3(plane), middle) + plane[3] + size * (SECTION_SIDE / 2.0 + 0.125);
        self->limits[i] = (height_limit){plane[0] * (SECTION_SIDE * per_block),
                                         plane[2] * (SECTION_SIDE * per_block),
                                         offset * per_block,
                                         0x1p-16 * per_block,
                                         size * per_block,
                                         plane[1] > 0};
    }
}

/* The storeys from `first` on, wherever that is. */
static inline uint64_t storeys_from(double first)
{
    uint32_t shift = (uint32_t)MIN(MAX(first, 0), PILLAR_HEIGHT);
    return UINT64_MAX << shift / 2 << (shift - shift / 2);
}

/* How far home is above a pillar's lowest storey. */
static inline double home_storey(const propagation *self, grid_point pillar)
{
    return (double)self->sight->home.v[1] + PILLAR_HEIGHT / 2.0 - (double)pillar.v[1] * PILLAR_HEIGHT;
}

static inline uint64_t storeys_in_frustum(const propagation *self, grid_point pillar, double margin)
{
    double x = pillar.v[0] - self->home.v[0], z = pillar.v[2] - self->home.v[2], home = home_storey(self, pillar);
    double steps = fabs(x) + fabs(z) + fabs(home) + PILLAR_HEIGHT, below = INFINITY, above = INFINITY;
    REPEAT (i, PLANE_COUNT) {
        const height_limit *limit = &self->limits[i];
        double height = limit->x * x + limit->z * z + limit->offset + limit->slack * steps + limit->per_block * margin;
        if (limit->below)
            below = MIN(below, height);
        else
            above = MIN(above, height);
    }
    return storeys_from(home - below + (1 - 0x1p-20)) & ~storeys_from(home + above + 1);
}

static inline float steps_to(const propagation *self, uint32_t number)
{
    const grid_point *at = &self->grid->pillars.pillars.items[number].at;
    return (float)(abs(at->v[0] - self->home.v[0]) + abs(at->v[1] - self->home.v[1]) + abs(at->v[2] - self->home.v[2]));
}

/* Rays that come in by that face, to all the storeys that have it. */
static inline uint64_t storeys_at(int face)
{
    return face == BOTTOM ? 1 : face == TOP ? (uint64_t)1 << (PILLAR_HEIGHT - 1) : UINT64_MAX;
}

/* Space with no pillar is open, and is not walked: rays may come out of it wherever it borders on one. */
static void find_seeds(propagation *self)
{
    block_sight *sight = self->sight;
    const pillar_map *map = &self->grid->pillars;
    for (int face = 0; face < FACE_COUNT; face++) {
        const border_list *list = &map->borders[face];
        const int32_t home = self->home.v[face / 2] * (face % 2 ? 1 : -1);
        for (uint32_t i = 0; list->least < home && i < list->count; i++) {
            uint32_t number = list->entries.items[i].pillar;
            if (list->entries.items[i].coordinate >= home ||
                !storeys_in_frustum(self, map->pillars.items[number].at, 0))
                continue;
            uint64_t *along = sight->visits.items[number + 1].along;
            if (!(along[0] | along[1] | along[2]))
                sight->candidates.items[self->seed_count++] = (cullis_candidate){number, steps_to(self, number)};
            along[face / 2] = storeys_at(face);
        }
    }
    if (self->seed_count)
        cullis_nearest((cullis_candidates){sight->candidates.items, self->seed_count, sizeof(cullis_candidate)},
                       self->seed_count, sight->scratch.items, sight->seeds.items);
}

/* NO_PILLAR counts as queued. A branch here could not be predicted. */
static inline void enqueue(propagation *self, uint32_t number, bool wanted)
{
    pillar_visit *visit = &self->sight->visits.items[number + 1];
    self->sight->queue.items[self->queued] = number;
    self->queued += wanted & !visit->queued;
    visit->queued |= wanted;
}

static inline void enter(propagation *self, uint32_t number, int axis, uint64_t storeys, uint64_t in_rock)
{
    pillar_visit *visit = &self->sight->visits.items[number + 1];
    visit->along[axis] |= storeys;
    visit->in_rock |= in_rock;
    enqueue(self, number, storeys != 0);
}

/* The rays in a pillar: for each of four faces, the storeys that they come into by it. */
typedef struct pillar_rays {
    const grid_pillar *pillar;
    int x_face, z_face;
    uint64_t by_x, by_z, by_bottom, by_top;
    uint64_t free; /* the storeys that they can leave by any face */
} pillar_rays;

static inline uint64_t joined(const pillar_rays *rays, int a, int b)
{
    return ~rays->pillar->parted[a == b ? 0 : face_pair(a, b)];
}

static inline uint64_t leaving_from_sides(const pillar_rays *rays, int face)
{
    return (rays->by_x & joined(rays, rays->x_face, face)) | (rays->by_z & joined(rays, rays->z_face, face)) |
           rays->free;
}

/* Carries rays up and down through the storeys, within `visible`. */
static inline void climb(pillar_rays *rays, uint64_t visible, uint64_t at_or_above, uint64_t at_or_below)
{
    uint64_t through = joined(rays, BOTTOM, TOP) & visible;
    uint64_t rising = ((leaving_from_sides(rays, TOP) & at_or_above) << 1 | rays->by_bottom) & visible;
    rays->by_bottom = (rising | ((through + (rising & through)) ^ through)) & visible; /* the carries rise */
    uint64_t falling = ((leaving_from_sides(rays, BOTTOM) & at_or_below) >> 1 | rays->by_top) & visible;
    REPEAT (i, 6) {
        falling |= (falling & through) >> (1 << i);
        through &= through << (1 << i);
    }
    rays->by_top = falling & visible;
}

/* A chunk that is not drawn, or is drawn coarser, is not what its neighbours' meshes were made for. */
static uint64_t ruled_storeys(const propagation *self, const grid_pillar *pillar, uint64_t among, uint32_t ruling_bits)
{
    uint64_t ruled = 0;
    for (among &= pillar->loaded; among; among &= among - 1) {
        const grid_section *section = &self->grid->sections.items[pillar->sections[lowest_bit_64(among)]];
        bool counts = ruling_bits != RULING_LOD || !section->overhangs;
        ruled |= counts && section_ruling(self->rules, section) & ruling_bits ? among & (0 - among) : 0;
    }
    return ruled;
}

/* Once in rock, rays go on through every storey that is farther from home. */
static uint64_t spread_rock(uint64_t in_rock, uint64_t visible, uint64_t at_or_above, uint64_t at_or_below)
{
    uint64_t rising = in_rock & at_or_above, falling = in_rock & at_or_below;
    return (in_rock | rising | (0 - rising) | (falling ? ~storeys_from(highest_bit_64(falling)) : 0)) & visible;
}

/* From home's height outward. */
static inline void list_storeys(section_numbers *list, const grid_pillar *pillar, uint64_t storeys,
                                uint64_t at_or_below)
{
    uint32_t *end = list->numbers.items + list->count;
    for (uint64_t left = storeys & at_or_below; left; left ^= (uint64_t)1 << highest_bit_64(left))
        *end++ = pillar->sections[highest_bit_64(left)];
    for (uint64_t left = storeys & ~at_or_below; left; left &= left - 1)
        *end++ = pillar->sections[lowest_bit_64(left)];
    list->count = (uint32_t)(end - list->numbers.items);
}

static void pass_through(propagation *self, uint32_t number, bool wants_walls)
{
    const grid_pillar *pillar = &self->grid->pillars.pillars.items[number];
    const pillar_visit *visit = &self->sight->visits.items[number + 1];
    const uint64_t visible = storeys_in_frustum(self, pillar->at, 0);
    if (!visible)
        return;
    const double home = home_storey(self, pillar->at);
    const uint64_t at_or_above = storeys_from(home), at_or_below = ~storeys_from(home + 1);
    const int32_t x = pillar->at.v[0] - self->home.v[0], z = pillar->at.v[2] - self->home.v[2];
    pillar_rays rays = {.pillar = pillar,
                        .x_face = x < 0,
                        .z_face = 4 + (z < 0),
                        .by_x = visit->along[0] & visible,
                        .by_z = visit->along[2] & visible,
                        .by_bottom = visit->along[1] & storeys_at(BOTTOM),
                        .by_top = visit->along[1] & storeys_at(TOP),
                        .free = x || z ? 0 : at_or_above & at_or_below & visible};
    climb(&rays, visible, at_or_above, at_or_below);
    uint64_t reached = rays.by_x | rays.by_z | rays.by_bottom | rays.by_top | rays.free,
             in_rock = visit->in_rock & visible;
    if (pillar->leaky)
        in_rock |= (rays.by_x & pillar->leaks[rays.x_face]) | (rays.by_z & pillar->leaks[rays.z_face]) |
                   (rays.by_bottom & pillar->leaks[BOTTOM]) | (rays.by_top & pillar->leaks[TOP]);
    if (self->rules)
        in_rock |= ruled_storeys(self, pillar, reached, UINT32_MAX);
    if (in_rock)
        in_rock = spread_rock(in_rock, visible, at_or_above, at_or_below);
    reached |= in_rock;
    rays.free |= in_rock;

    uint64_t coarser = self->rules ? ruled_storeys(self, pillar, in_rock, RULING_LOD) : 0;
    list_storeys(&self->sight->shown, pillar, (reached & pillar->shown) | coarser, at_or_below);
    if (wants_walls)
        list_storeys(&self->sight->walls, pillar, reached & pillar->walled & ~in_rock, at_or_below);

    REPEAT (i, 4) {
        int face = i < 2 ? i : i + 2;
        if ((i < 2 ? x : z) * (i % 2 ? 1 : -1) < 0)
            continue;
        uint64_t leaving = leaving_from_sides(&rays, face) | (rays.by_bottom & joined(&rays, BOTTOM, face)) |
                           (rays.by_top & joined(&rays, TOP, face));
        enter(self, pillar->neighbours[face], face / 2, leaving, in_rock);
    }
    for (int face = BOTTOM; face <= TOP; face++) {
        if (pillar->neighbours[face] == NO_PILLAR)
            continue;
        uint64_t through = (face == TOP ? rays.by_bottom : rays.by_top) & joined(&rays, BOTTOM, TOP);
        uint64_t end = storeys_at(face) & (face == TOP ? at_or_above : at_or_below);
        if ((leaving_from_sides(&rays, face) | through) & end)
            enter(self, pillar->neighbours[face], 1, storeys_at(face ^ 1), in_rock & end ? storeys_at(face ^ 1) : 0);
    }
}

/* Their models can show where no ray reaches the section itself. */
static void add_overhanging(const propagation *self)
{
    for (uint32_t i = 0; i < self->grid->overhanging_count; i++) {
        uint32_t number = self->grid->overhanging.items[i];
        const grid_point at = self->grid->sections.items[number].at;
        if (storeys_in_frustum(self, pillar_holding(at), self->grid->states.items[number].margin) >> storey_of(at) & 1)
            self->sight->shown.numbers.items[self->sight->shown.count++] = number;
    }
}

static void spread(propagation *self, bool wants_walls)
{
    block_sight *sight = self->sight;
    const uint32_t *queue = sight->queue.items, *seeds = sight->seeds.items;
    sight->visits.items[0].queued = true;
    enqueue(self, cullis_grid_find(&self->grid->pillars.table, self->home), true);
    for (uint32_t next = 0, seed = 0; next < self->queued || seed < self->seed_count;) {
        float steps = steps_to(self, next < self->queued ? queue[next] : seeds[seed]);
        for (; seed < self->seed_count && steps_to(self, seeds[seed]) <= steps; seed++)
            enqueue(self, seeds[seed], true);
        for (uint32_t end = self->queued; next < end; next++) {
            const grid_pillar *coming = &self->grid->pillars.pillars.items[queue[MIN(next + 3, self->queued - 1)]];
            PREFETCH(coming);
            PREFETCH(&coming->parted[0]);
            PREFETCH(&coming->parted[FACE_PAIRS - 1]);
            PREFETCH(&coming->sections[PILLAR_HEIGHT / 2]);
            pass_through(self, queue[next], wants_walls);
        }
    }
    for (uint32_t i = 0; i < self->queued; i++)
        sight->visits.items[queue[i] + 1] = (pillar_visit){0};
}

bool cullis_propagate(block_sight *sight, const sieve *filter, bool wants_walls)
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
    self.home = pillar_holding(sight->home);
    set_limits(&self, camera);
    find_seeds(&self);
    spread(&self, wants_walls);
    add_overhanging(&self);
    return true;
}
