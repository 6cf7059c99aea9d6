#include "method/query_lag.h"

enum { NEAR_PLANE, FAR_PLANE, FIRST_SIDE_PLANE, PLANE_COUNT = 6 };

/* The viewport's corners are taken this many pixels inward, so that a jittered projection counts as still. */
#define JITTER 1.0

/* Tiles from `first` up to `end` in x and y, and a range of Z. */
typedef struct screen_extent {
    int first[2], end[2];
    double near_depth, far_depth;
} screen_extent;

static void take_pose(lag_pose *pose, const lens *camera, uint64_t number)
{
    vec3 steps[3];
    invert3(camera->rows, steps);
    *pose = (lag_pose){.frame = number, .eye = camera->eye, .faces = camera->faces};
    memcpy(pose->planes, camera->planes, sizeof pose->planes);
    for (int corner = 0; corner < 4; corner++) {
        vec3 sideways = add3(scale3(steps[0], (corner & 1 ? 1 : -1) * MAX(0.5 * camera->width - JITTER, 0)),
                             scale3(steps[1], (corner & 2 ? 1 : -1) * MAX(0.5 * camera->height - JITTER, 0)));
        vec3 direction = camera->orthographic ? steps[2] : add3(steps[2], sideways);
        pose->starts[corner] = camera->orthographic ? add3(camera->eye, sideways) : camera->eye;
        pose->directions[corner] = scale3(direction, 1 / length3(direction));
    }
}

static bool is_near(const lag_pose *old, const lag_pose *now, const cullis_query_settings *limits)
{
    bool near_enough = old->faces == now->faces;
    for (int corner = 0; corner < 4; corner++) {
        double chord = length3(sub3(now->directions[corner], old->directions[corner]));
        near_enough &= length3(sub3(now->starts[corner], old->starts[corner])) <= limits->max_move &&
                       2 * asin(MIN(chord / 2, 1)) <= limits->max_turn;
    }
    return near_enough;
}

/* The far plane is always among them: what it cuts is far from the middle of things, and cheap to give up. */
static uint32_t outgrown_planes(const lag_pose *old, const lag_pose *now)
{
    uint32_t outgrown = 1u << FAR_PLANE;
    for (int side = FIRST_SIDE_PLANE; side < PLANE_COUNT; side++) {
        const vec3 normal = load3(old->planes[side]);
        for (int corner = 0; corner < 4; corner++)
            if (dot3(normal, sub3(now->starts[corner], old->eye)) + old->planes[side][3] < 0 ||
                dot3(normal, now->directions[corner]) < -FLT_EPSILON)
                outgrown |= 1u << side;
    }
    return outgrown;
}

void cullis_lag_begin(lag_watch *watch, const query_frame *frame, uint64_t number)
{
    lag_pose *now = &watch->poses[number % LAG_POSES];
    take_pose(now, frame->view.camera, number);
    watch->frame = number;
    watch->disturbed = false;
    bool was_hurried = number > 1 && !watch->trusted_age;
    for (watch->trusted_age = 0; watch->trusted_age < frame->settings.max_age; watch->trusted_age++) {
        uint64_t earlier = number - watch->trusted_age - 1;
        lag_pose *old = &watch->poses[earlier % LAG_POSES];
        if (!earlier || old->frame != earlier || !is_near(old, now, &frame->settings))
            break;
        old->outgrown = outgrown_planes(old, now);
    }
    watch->rushing = was_hurried && !watch->trusted_age;
}

static bool is_inside(const float plane[4], vec3 centre, const oriented_box *box)
{
    return dot3(load3(plane), centre) + plane[3] >= box_reach(box, load3(plane));
}

/* A query says nothing of the part of a box that was off screen, nor of a box that the eye may since have entered. */
bool cullis_lag_holds(const lag_watch *watch, const oriented_box *box, uint32_t age)
{
    const lag_pose *now = &watch->poses[watch->frame % LAG_POSES];
    if (age > watch->trusted_age || !is_inside(now->planes[NEAR_PLANE], load3(box->centre), box))
        return false;
    const lag_pose *old = &watch->poses[(watch->frame - age) % LAG_POSES];
    const vec3 centre = add3(load3(box->centre), sub3(now->eye, old->eye));
    FOR_EACH_BIT (plane, old->outgrown)
        if (!is_inside(old->planes[plane], centre, box))
            return false;
    return true;
}

static bool is_out_of_view(const lens *camera, const oriented_box *box)
{
    for (int plane = NEAR_PLANE; plane < PLANE_COUNT; plane++) {
        const vec3 normal = load3(camera->planes[plane]);
        if (dot3(normal, load3(box->centre)) + camera->planes[plane][3] < -box_reach(box, normal))
            return true;
    }
    return false;
}

static int tile_at(double pixels, uint32_t size)
{
    double tile = (pixels / size + 0.5) * LAG_TILES;
    return tile > 0 ? (int)MIN(tile, LAG_TILES - 1) : 0;
}

static screen_extent extent_of(const lens *camera, const oriented_box *box)
{
    double depth = dot3(camera->rows[2], load3(box->centre)), depth_reach = box_reach(box, camera->rows[2]);
    screen_extent extent = {{0, 0}, {LAG_TILES, LAG_TILES}, depth - depth_reach, depth + depth_reach};
    double nearest = camera->orthographic ? 1 : extent.near_depth;
    double farthest = camera->orthographic ? 1 : extent.far_depth;
    for (int axis = 0; nearest > 0 && axis < 2; axis++) {
        double middle = dot3(camera->rows[axis], load3(box->centre)), reach = box_reach(box, camera->rows[axis]);
        double low = middle - reach, high = middle + reach;
        uint32_t size = axis ? camera->height : camera->width;
        extent.first[axis] = tile_at(low / (low < 0 ? nearest : farthest) - camera->margin, size);
        extent.end[axis] = tile_at(high / (high > 0 ? nearest : farthest) + camera->margin, size) + 1;
    }
    return extent;
}

void cullis_lag_disturb(lag_watch *watch, const lens *camera, const oriented_box *box)
{
    if (is_out_of_view(camera, box))
        return;
    for (int y = 0; !watch->disturbed && y < LAG_TILES; y++)
        for (int x = 0; x < LAG_TILES; x++)
            watch->disturbed_from[y][x] = INFINITY;
    watch->disturbed = true;
    const screen_extent extent = extent_of(camera, box);
    const float from = (float)MAX(MIN(extent.near_depth, FLT_MAX), -FLT_MAX);
    for (int y = extent.first[1]; y < extent.end[1]; y++)
        for (int x = extent.first[0]; x < extent.end[0]; x++)
            watch->disturbed_from[y][x] = MIN(watch->disturbed_from[y][x], from);
}

bool cullis_lag_is_disturbed(const lag_watch *watch, const lens *camera, const oriented_box *box)
{
    if (!watch->disturbed)
        return false;
    const screen_extent extent = extent_of(camera, box);
    for (int y = extent.first[1]; y < extent.end[1]; y++)
        for (int x = extent.first[0]; x < extent.end[0]; x++)
            if (extent.far_depth >= watch->disturbed_from[y][x])
                return true;
    return false;
}
