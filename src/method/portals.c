#include "method/portals.h"

enum { MOST_VOLUMES = 256 }; /* the last stands for all the cells that are left */

/* Of half a cell's least side. What reaches no deeper into a cell is taken for its walls, which hide nothing that the
 * portals let through. That only decides which occluders are drawn. */
#define WALL_DEPTH (1.0 / 8)

#define WINDOW_STEP (1.0 / 256) /* of a window's size: how far behind it its cell is looked for */

typedef struct walker {
    portal_walk *walk;
    const cell_map *map;
    const lens *camera;
    uint32_t first_queued, queued_count;
} walker;

bool cullis_portals_reserve(portal_walk *walk, const scene_world *world, const cullis_hooks *hooks)
{
    uint32_t count = world->cells.cell_count;
    return RESERVE(hooks, walk->sightings, count) && RESERVE(hooks, walk->reached, count) &&
           RESERVE(hooks, walk->queue, count) && RESERVE(hooks, walk->volumes, MIN(count + 2, MOST_VOLUMES));
}

void cullis_portals_release(portal_walk *walk, const cullis_hooks *hooks)
{
    RELEASE(hooks, walk->sightings);
    RELEASE(hooks, walk->reached);
    RELEASE(hooks, walk->queue);
    RELEASE(hooks, walk->volumes);
}

static const screen_bounds NO_BOUNDS = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};

static screen_bounds whole_viewport(const lens *camera)
{
    const float x = (float)camera->width / 2 + 1, y = (float)camera->height / 2 + 1;
    return (screen_bounds){{-x, -y}, {x, y}};
}

/* Returns whether `bounds` grew. */
static bool include_bounds(screen_bounds *bounds, const screen_bounds *more)
{
    bool grew = false;
    for (int axis = 0; axis < 2; axis++) {
        grew |= more->min[axis] < bounds->min[axis] || more->max[axis] > bounds->max[axis];
        bounds->min[axis] = MIN(bounds->min[axis], more->min[axis]);
        bounds->max[axis] = MAX(bounds->max[axis], more->max[axis]);
    }
    return grew;
}

/* Each edge is given a pixel, for rounding. */
static void include_point(screen_bounds *bounds, const lens *camera, vec3 point)
{
    screen_bounds pixel;
    for (int axis = 0; axis < 2; axis++) {
        double at = point.v[axis] / (camera->orthographic ? 1 : point.v[2]);
        at = MIN(MAX(at, -CULLIS_MAX_VIEWPORT), CULLIS_MAX_VIEWPORT);
        pixel.min[axis] = (float)at - 1;
        pixel.max[axis] = (float)at + 1;
    }
    include_bounds(bounds, &pixel);
}

/* Narrows `bounds` to the part of a polygon that is past `nearest`. False if nothing is left. The corners are relative
 * to the eye once `shift` is added. */
static bool narrow_to(screen_bounds *bounds, const lens *camera, const cullis_polygon *opening, vec3 shift,
                      double nearest)
{
    screen_bounds shown = NO_BOUNDS;
    vec3 from = to_lens_space(camera, add3(polygon_corner(opening, opening->corner_count - 1), shift));
    for (uint32_t i = 0; i < opening->corner_count; i++) {
        const vec3 to = to_lens_space(camera, add3(polygon_corner(opening, i), shift));
        if (to.v[2] >= nearest)
            include_point(&shown, camera, to);
        if ((to.v[2] >= nearest) != (from.v[2] >= nearest)) {
            vec3 crossing = add3(from, scale3(sub3(to, from), (nearest - from.v[2]) / (to.v[2] - from.v[2])));
            crossing.v[2] = nearest;
            include_point(&shown, camera, crossing);
        }
        from = to;
    }
    for (int axis = 0; axis < 2; axis++) {
        bounds->min[axis] = MAX(bounds->min[axis], shown.min[axis]);
        bounds->max[axis] = MIN(bounds->max[axis], shown.max[axis]);
    }
    return bounds->min[0] < bounds->max[0] && bounds->min[1] < bounds->max[1];
}

/* A cell is looked out of again whenever its rectangle grows. That ends, since rectangles are made of finitely many
 * edges, and going round a loop adds none. */
static void reach(walker *self, uint32_t cell, const screen_bounds *bounds)
{
    portal_walk *walk = self->walk;
    cell_sighting *sighting = &walk->sightings.items[cell];
    if (!sighting->reached) {
        *sighting = (cell_sighting){NO_BOUNDS, true, false};
        walk->reached.items[walk->reached_count++] = cell;
    }
    if (include_bounds(&sighting->bounds, bounds) && !sighting->queued) {
        sighting->queued = true;
        walk->queue.items[(self->first_queued + self->queued_count++) % self->map->cell_count] = cell;
    }
}

static void look_out_of(walker *self, uint32_t number, commit_range recent)
{
    const lens *camera = self->camera;
    const scene_cell *cell = &self->map->cells.items[number];
    for (uint32_t link = cell->first_link; link != NO_LINK; link = *next_link(self->map, link)) {
        const scene_portal *portal = &self->map->portals.items[link_portal(link)];
        bool forward = !link_end(link), changed = range_holds(recent, portal->version);
        const vec3 shift = sub3(portal->origin, camera->eye);
        double side = -dot3(portal->slab.normal, shift);
        bool faces_eye = camera->orthographic || (forward ? side >= portal->slab.low : side <= portal->slab.high);
        screen_bounds bounds = self->walk->sightings.items[number].bounds;
        const cullis_polygon opening = portal_polygon(portal);
        if (!faces_eye || !(portal->open || changed) || !narrow_to(&bounds, camera, &opening, shift, camera->near_min))
            continue;
        self->walk->door_changed |= changed;
        if (portal->open)
            reach(self, portal->cells[forward], &bounds);
    }
}

bool cullis_door_changed_in_view(const cell_map *map, const lens *camera, commit_range recent)
{
    for (uint32_t i = 0; range_holds(recent, map->door_version) && i < map->portal_count; i++) {
        const scene_portal *portal = &map->portals.items[i];
        const cullis_polygon opening = portal_polygon(portal);
        screen_bounds bounds = whole_viewport(camera);
        if (opening.corner_count && range_holds(recent, portal->version) &&
            narrow_to(&bounds, camera, &opening, sub3(portal->origin, camera->eye), camera->near_min))
            return true;
    }
    return false;
}

/* Where rays start, in the scene's coordinates. */
typedef struct ray_starts {
    vec3 points[CULLIS_MAX_CORNERS];
    uint32_t count;
    cullis_box box;
    bool enclosed; /* by one cell */
} ray_starts;

static vec3 window_normal(const lens *camera)
{
    vec3 normal = {{0}};
    for (int row = 0; row < 3; row++)
        normal = add3(normal, scale3(camera->rows[row], camera->window_plane[row]));
    return normal;
}

static double window_step(const lens *camera)
{
    return WINDOW_STEP * length3(sub3(load3(camera->starts[0]), load3(camera->starts[camera->start_count / 2])));
}

/* Where the near plane is beyond a window, rays start past it, perhaps in another cell. */
static bool starts_are_known(const lens *camera)
{
    bool known = camera->start_count && !camera->open_near;
    for (uint32_t i = 0; camera->has_window && i < camera->start_count; i++)
        known &=
            dot3(load3(camera->planes[0]), load3(camera->starts[i])) + camera->planes[0][3] >= -window_step(camera);
    return known;
}

static ray_starts find_starts(const lens *camera)
{
    ray_starts starts = {.count = camera->start_count, .box = empty_box()};
    const vec3 step = camera->has_window ? scale3(window_normal(camera), window_step(camera)) : (vec3){{0}};
    for (uint32_t i = 0; i < starts.count; i++) {
        starts.points[i] = add3(add3(load3(camera->starts[i]), step), camera->eye);
        const cullis_box around = box_around(starts.points[i], (vec3){{0}});
        box_include(&starts.box, around.min, around.max);
    }
    return starts;
}

static bool boxes_touch(const cullis_box *a, const cullis_box *b)
{
    bool touch = true;
    for (int axis = 0; axis < 3; axis++)
        touch &= a->min[axis] <= b->max[axis] && b->min[axis] <= a->max[axis];
    return touch;
}

typedef void cell_visitor(void *context, uint32_t cell);

static void visit_cells_at(const scene_world *world, uint32_t index, const cullis_box *box, cell_visitor *visit,
                           void *context)
{
    const box_node *node = node_at(world, index);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        const box_entry entry = node_entry(node, lane);
        if (!boxes_touch(&entry.box, box))
            continue;
        if (node_has_cell(node, lane))
            visit(context, entry.child);
        else
            visit_cells_at(world, entry.child, box, visit, context);
    }
}

typedef struct start_search {
    walker *self;
    ray_starts starts;
    screen_bounds bounds;
} start_search;

static void start_in(void *context, uint32_t number)
{
    start_search *search = context;
    const scene_cell *cell = &search->self->map->cells.items[number];
    bool touches = true, encloses = true;
    for (int side = 0; side < 6; side++) {
        bool any_inside = false;
        for (uint32_t i = 0; i < search->starts.count; i++) {
            double offset = cell_offset(cell, side, search->starts.points[i]);
            any_inside |= offset <= cell->outer[side];
            encloses &= offset <= cell->inner[side];
        }
        touches &= any_inside;
    }
    if (touches)
        reach(search->self, number, &search->bounds);
    search->starts.enclosed |= encloses;
}

typedef struct point_search {
    const cell_map *map;
    vec3 point;
    uint32_t cell;
} point_search;

static void try_point(void *context, uint32_t number)
{
    point_search *search = context;
    const scene_cell *cell = &search->map->cells.items[number];
    bool holds = search->cell == OUTDOORS || number < search->cell;
    for (int side = 0; side < 6; side++)
        holds &= cell_offset(cell, side, search->point) <= cell->half[side / 2];
    search->cell = holds ? number : search->cell;
}

uint32_t cullis_cell_at(const scene_world *world, vec3 point)
{
    point_search search = {&world->cells, point, OUTDOORS};
    const cullis_box box = box_around(point, (vec3){{0}});
    if (world->cells.cell_count)
        visit_cells_at(world, cell_root(world), &box, try_point, &search);
    return search.cell;
}

static seen_volume *add_volume(portal_walk *walk, const lens *camera, const screen_bounds *bounds)
{
    seen_volume *volume = &walk->volumes.items[walk->volume_count++];
    begin_volume(volume);
    for (int side = 0; side < 4; side++) {
        double inward = side % 2 ? -1 : 1,
               edge = (side % 2 ? bounds->max : bounds->min)[side / 2] * inward - camera->margin;
        vec3 normal = scale3(camera->rows[side / 2], inward);
        normal = camera->orthographic ? normal : sub3(normal, scale3(camera->rows[2], edge));
        double scale = 1 / length3(normal);
        add_plane(volume, scale3(normal, scale), camera->orthographic ? -edge * scale : 0, 0);
    }
    if (camera->has_window) {
        const vec3 normal = window_normal(camera);
        double nearest = INFINITY;
        for (uint32_t i = 0; i < camera->start_count; i++)
            nearest = MIN(nearest, dot3(normal, load3(camera->starts[i])));
        add_plane(volume, normal, -nearest, 0);
    }
    return volume;
}

static void add_cell(portal_walk *walk, const scene_cell *cell, const lens *camera, const screen_bounds *bounds)
{
    seen_volume *volume = add_volume(walk, camera, bounds);
    double core[6];
    bool upright = true; /* then its box says all */
    for (int side = 0; side < 6; side++) {
        const double *normal = cell->normals[side / 2].v;
        core[side] = cell->half[side / 2] - WALL_DEPTH * least_half(cell);
        upright &= fabs(normal[0]) + fabs(normal[1]) + fabs(normal[2]) < 1.0001;
    }
    volume->boxes[0] = cullis_cell_box(cell, cell->outer, camera->eye);
    volume->boxes[1] = cullis_cell_box(cell, core, camera->eye);
    for (int side = 0; !upright && side < 6; side++)
        add_plane(volume, scale3(side_normal(cell, side), -1), cell->outer[side] - cell_offset(cell, side, camera->eye),
                  cell->outer[side] - core[side]);
}

static void add_reached_cells(portal_walk *walk, const cell_map *map, const lens *camera)
{
    screen_bounds rest = NO_BOUNDS;
    for (uint32_t i = 0; i < walk->reached_count; i++) {
        uint32_t number = walk->reached.items[i];
        const screen_bounds *bounds = &walk->sightings.items[number].bounds;
        if (walk->volume_count == MOST_VOLUMES - 1)
            include_bounds(&rest, bounds);
        else if (number == OUTDOORS)
            add_volume(walk, camera, bounds)->outdoors = true;
        else
            add_cell(walk, &map->cells.items[number], camera, bounds);
    }
    if (rest.min[0] < rest.max[0])
        add_volume(walk, camera, &rest);
}

bool cullis_walk_portals(portal_walk *walk, const scene_world *world, bool use_cells, const lens *camera,
                         commit_range recent)
{
    const cell_map *map = &world->cells;
    for (; walk->reached_count; walk->reached_count--)
        walk->sightings.items[walk->reached.items[walk->reached_count - 1]].reached = false;
    walk->volume_count = 0;
    walk->door_changed = walk->in_open_air = false;
    screen_bounds bounds = whole_viewport(camera);
    if (camera->has_window) {
        /* A near plane that lies in the window must not cut it off, nor one that is beyond it. */
        const cullis_polygon window = {(const float *)(const void *)camera->starts, camera->start_count};
        double nearest = camera->orthographic ? -WORLD_LIMIT : camera->near_min * 0x1p-20;
        if (!narrow_to(&bounds, camera, &window, (vec3){{0}}, nearest))
            return true;
    }

    walker self = {walk, map, camera, 0, 0};
    if (use_cells && starts_are_known(camera)) {
        start_search search = {&self, find_starts(camera), bounds};
        visit_cells_at(world, cell_root(world), &search.starts.box, start_in, &search);
        walk->in_open_air = !walk->reached_count && map->cells.items[OUTDOORS].first_link != NO_LINK;
        if (walk->in_open_air || (walk->reached_count && !search.starts.enclosed))
            reach(&self, OUTDOORS, &bounds);
    }
    while (self.queued_count) {
        uint32_t cell = walk->queue.items[self.first_queued];
        self.first_queued = (self.first_queued + 1) % map->cell_count;
        self.queued_count--;
        walk->sightings.items[cell].queued = false;
        look_out_of(&self, cell, recent);
    }
    if (walk->reached_count)
        add_reached_cells(walk, map, camera);
    else if (camera->has_window)
        add_volume(walk, camera, &bounds);
    return walk->volume_count;
}
