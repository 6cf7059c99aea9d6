/* The debug views that are lines. */
#include "base/float_mode.h"
#include "cullis/debug.h"
#include "view/debug_rerun.h"
#include "view/explain.h"

typedef struct pen {
    const cullis_frame *frame;
    const scene_world *world;
    const cullis_line_drawer *drawer;
    vec3 shift; /* from the scene's coordinates to the drawer's */
} pen;

static void draw_line(const pen *self, vec3 from, vec3 to, cullis_colour colour)
{
    float ends[2][3];
    for (int axis = 0; axis < 3; axis++) {
        ends[0][axis] = (float)(from.v[axis] + self->shift.v[axis]);
        ends[1][axis] = (float)(to.v[axis] + self->shift.v[axis]);
    }
    if (from.v[0] != to.v[0] || from.v[1] != to.v[1] || from.v[2] != to.v[2])
        self->drawer->line(self->drawer->user, ends[0], ends[1], colour);
}

static void draw_outline(const pen *self, const vec3 *corners, uint32_t count, cullis_colour colour)
{
    for (uint32_t i = 0; i < count; i++)
        draw_line(self, corners[i], corners[(i + 1) % count], colour);
}

/* Corners whose numbers differ in one bit share an edge. */
static void draw_hexahedron(const pen *self, const vec3 corners[8], cullis_colour colour)
{
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit))
                draw_line(self, corners[corner], corners[corner | bit], colour);
}

static void draw_box(const pen *self, vec3 centre, const vec3 axes[3], cullis_colour colour)
{
    vec3 corners[8];
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = box_corner(centre, axes, corner);
    draw_hexahedron(self, corners, colour);
}

cullis_colour cullis_debug_colour(const cullis_explanation *explanation)
{
    if (!explanation)
        return CULLIS_COLOUR_DROPPED;
    if (explanation->state == CULLIS_STATE_OCCLUDED)
        return CULLIS_COLOUR_OCCLUDED;
    if (explanation->reason != CULLIS_KEPT)
        return CULLIS_COLOUR_DROPPED;
    if (explanation->state == CULLIS_STATE_FALLBACK_VISIBLE)
        return CULLIS_COLOUR_FALLBACK_VISIBLE;
    return explanation->state == CULLIS_STATE_PENDING ? CULLIS_COLOUR_PENDING : CULLIS_COLOUR_VISIBLE;
}

static void draw_object(void *context, const cullis_explanation *why)
{
    const pen *self = context;
    if (!why->in_frustum)
        return;
    vec3 centre, axes[3];
    for (int axis = 0; axis < 3; axis++) {
        centre.v[axis] = why->centre[axis] - self->world->origin[axis];
        axes[axis] = load3(why->axes[axis]);
    }
    draw_box(self, centre, axes, cullis_debug_colour(why));
}

/* The bits of `corner` choose among its edges. */
static vec3 proxy_corner(const pen *self, const cullis_proxy *proxy, int corner)
{
    vec3 point = add3(self->frame->rig.eyes->eye, load3(proxy->corner));
    for (int edge = 0; edge < 3; edge++)
        point = add3(point, scale3(load3(proxy->edges[edge]), corner >> edge & 1));
    return point;
}

static void draw_proxy(const pen *self, const cullis_proxy *proxy)
{
    vec3 corners[8];
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = proxy_corner(self, proxy, corner);
    /* The last corner is on none of the three faces. */
    for (int corner = 0; corner < 7; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit) && (corner | bit) < 7)
                draw_line(self, corners[corner], corners[corner | bit], CULLIS_COLOUR_PROXY);
}

static void draw_group(const pen *self, const cullis_proxy *proxies, uint32_t count)
{
    vec3 ends[2] = {proxy_corner(self, proxies, 0), proxy_corner(self, proxies, 0)}, corners[8];
    for (uint32_t i = 0; i < 8 * count; i++) {
        const vec3 point = proxy_corner(self, &proxies[i / 8], (int)(i % 8));
        for (int axis = 0; axis < 3; axis++) {
            ends[0].v[axis] = MIN(ends[0].v[axis], point.v[axis]);
            ends[1].v[axis] = MAX(ends[1].v[axis], point.v[axis]);
        }
    }
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = (vec3){{ends[corner & 1].v[0], ends[corner >> 1 & 1].v[1], ends[corner >> 2].v[2]}};
    draw_hexahedron(self, corners, CULLIS_COLOUR_GROUP);
}

static void draw_queries(const pen *self, uint32_t lines)
{
    const cullis_frame *frame = self->frame;
    const cullis_proxy *proxies = staged_proxies(&frame->view->side);
    const uint32_t *first = frame->drawing.first_proxy.items;
    for (uint32_t query = 0; query < frame->counters.queries; query++) {
        for (uint32_t i = first[query]; lines & CULLIS_LINES_PROXIES && i < first[query + 1]; i++)
            draw_proxy(self, &proxies[i]);
        if (lines & CULLIS_LINES_GROUPS && first[query + 1] - first[query] > 1)
            draw_group(self, &proxies[first[query]], first[query + 1] - first[query]);
    }
}

static cullis_colour sighting_colour(const portal_walk *walk, uint32_t cell, uint32_t other_cell)
{
    if (!walk->reached_count)
        return CULLIS_COLOUR_DROPPED;
    bool seen = walk->sightings.items[cell].reached && walk->sightings.items[other_cell].reached;
    return seen ? CULLIS_COLOUR_VISIBLE : CULLIS_COLOUR_OCCLUDED;
}

static void draw_portal(const pen *self, const portal_walk *walk, const scene_portal *portal)
{
    vec3 corners[CULLIS_MAX_CORNERS];
    const uint32_t count = portal->corner_count;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = portal_corner(portal, i);
    cullis_colour colour =
        portal->open ? sighting_colour(walk, portal->cells[0], portal->cells[1]) : CULLIS_COLOUR_OCCLUDED;
    draw_outline(self, corners, count, colour);
    for (uint32_t i = 0; !portal->open && i < count / 2; i++)
        draw_line(self, corners[i], corners[i + count / 2], colour);
}

static void draw_cells(const pen *self, uint32_t lines)
{
    const find_request request = cullis_frame_request(self->frame);
    cpu_finder *finder = &self->frame->view->finder;
    const cell_map *map = &self->world->cells;
    (void)cullis_make_sieve(finder, &request, request.rig->eye_count - 1, NULL); /* walks the portals */
    for (uint32_t number = OUTDOORS + 1; lines & CULLIS_LINES_CELLS && number < map->cell_count; number++) {
        const scene_cell *cell = &map->cells.items[number];
        vec3 axes[3];
        for (int axis = 0; axis < 3; axis++)
            axes[axis] = scale3(cell->steps[axis], cell->half[axis]);
        if (cell->generation)
            draw_box(self, cell->centre, axes, sighting_colour(&finder->portals, number, number));
    }
    for (uint32_t i = 0; lines & CULLIS_LINES_PORTALS && i < map->portal_count; i++)
        if (map->portals.items[i].corner_count)
            draw_portal(self, &finder->portals, &map->portals.items[i]);
}

/* In lens space. The frustum keeps some length where there is nothing before it. */
static double scene_end(const scene_world *world, const lens *camera)
{
    double end = camera->orthographic ? 0.01 : 100 * camera->near_min;
    for (uint32_t zone = TOP_ZONE; zone <= CHUNK_ZONE; zone++) {
        if (!has_tree(world, zone))
            continue;
        const cullis_box box = cullis_summarise_node(&world->nodes, world->zones.items[zone].root).box;
        double reach = dot3(camera->rows[2], sub3(box_centre(&box), camera->eye));
        for (int axis = 0; axis < 3; axis++)
            reach += fabs(camera->rows[2].v[axis]) * box_half_size(&box).v[axis];
        end = MAX(end, reach);
    }
    return MIN(end, camera->far_max);
}

static void draw_frustum(const pen *self, const lens *camera)
{
    const double depths[2] = {camera->near_min, scene_end(self->world, camera)};
    vec3 columns[3], corners[CULLIS_MAX_CORNERS];
    invert3(camera->rows, columns);
    for (int corner = 0; corner < 8; corner++) {
        double depth = depths[corner >> 2], spread = camera->orthographic ? 0.5 : 0.5 * depth;
        const vec3 sides[3] = {scale3(columns[0], spread * camera->width), scale3(columns[1], spread * camera->height)};
        corners[corner] = box_corner(add3(camera->eye, scale3(columns[2], depth)), sides, corner);
    }
    draw_hexahedron(self, corners, CULLIS_COLOUR_FRUSTUM);
    for (uint32_t i = 0; camera->has_window && i < camera->start_count; i++)
        corners[i] = add3(camera->eye, load3(camera->starts[i]));
    draw_outline(self, corners, camera->has_window ? camera->start_count : 0, CULLIS_COLOUR_FRUSTUM);
}

static bool draw_occluder(void *context, const software_strip *strip, const affine *transform,
                          const quad_cluster *cluster)
{
    const pen *self = context;
    const camera_rig *rig = &self->frame->rig;
    const vec3 origin = sub3(strip->filter->camera->eye, strip->camera.eye); /* of the strip's region */
    const float *coordinates = cluster_coordinates(cluster);
    bool shown = strip->filter->camera == &rig->eyes[rig->eye_count - 1];
    for (uint32_t quad = 0; shown && quad < cluster->quad_count; quad++) {
        vec3 corners[4];
        for (uint32_t corner = 0; corner < 4; corner++) {
            vec3 point = load3(cluster->pivot);
            for (uint32_t axis = 0; axis < 3; axis++)
                point.v[axis] += coordinates[(3 * corner + axis) * cluster->row_length + quad];
            corners[corner] = add3(affine_apply(transform, point), origin);
        }
        draw_outline(self, corners, 4, CULLIS_COLOUR_OCCLUDER);
    }
    return true;
}

cullis_result cullis_debug_lines(const cullis_frame *frame, uint32_t lines, const cullis_line_drawer *drawer)
{
    IN_DEFAULT_MODE(cullis_result, cullis_debug_lines(frame, lines, drawer));
    cullis_result result = cullis_check_newest(frame);
    if (result != CULLIS_OK)
        return result;
    const cullis_hooks *hooks = &frame->view->hooks;
    if (!drawer || !drawer->line)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, drawer ? "drawer.line is null" : "drawer is null");
    if (lines > CULLIS_LINES_ALL)
        return cullis_fail(hooks, CULLIS_ERROR_ARGUMENT, "lines has a bit that is no cullis_lines");
    pen self = {.frame = frame, .world = frame->view->world, .drawer = drawer};
    for (int axis = 0; axis < 3; axis++)
        self.shift.v[axis] = self.world->origin[axis] - drawer->origin[axis];

    /* From the most lines to the fewest, so that the few stay on top. */
    if (lines & CULLIS_LINES_OCCLUDERS && runs_software(&frame->settings)) {
        cpu_finder finder = {0};
        if (!cullis_rerun_software(frame, &(occluder_watcher){draw_occluder, &self}, &finder))
            result = CULLIS_ERROR_MEMORY;
        cullis_finder_release(&finder, hooks);
    }
    if (result == CULLIS_OK && lines & CULLIS_LINES_OBJECTS)
        result = cullis_frame_explain_all(frame, draw_object, &self);
    if (result != CULLIS_OK)
        return result;
    draw_queries(&self, lines);
    if (lines & (CULLIS_LINES_CELLS | CULLIS_LINES_PORTALS) && self.world->cells.cell_count)
        draw_cells(&self, lines);
    for (uint32_t eye = 0; lines & CULLIS_LINES_FRUSTUM && eye < frame->rig.eye_count; eye++)
        draw_frustum(&self, &frame->rig.eyes[eye]);
    return CULLIS_OK;
}
