#include "visitor.h"

#include "support/vectors.h"

enum { LOWEST = 40 };

/* Most pictures are small, since the reference takes time for each pixel. */
static void resize(uint32_t *dice, camera_plan *plan)
{
    const double share = random_real(dice, 0, 1), squared = share * share;
    const bool any = one_in(dice, 5);
    plan->width =
        any ? NARROWEST + (uint32_t)((WIDEST + 1 - NARROWEST) * squared) : NARROWEST + random_below(dice, 128);
    const uint32_t tallest = one_in(dice, 4) || plan->width < 200 ? plan->width * 3 / 4 : 150;
    plan->height = LOWEST + random_below(dice, tallest - LOWEST);
    studio.image = (cullis_depth_image){.flipped = one_in(dice, 4)};
    studio.samples = !any && one_in(dice, 8) ? 4 : 0;
}

static void change_lens(uint32_t *dice, camera_plan *plan)
{
    plan->conventions = random_below(dice, CONVENTION_COUNT);
    plan->mirrored = one_in(dice, 8);
    plan->orthographic = one_in(dice, 10);
    plan->near_plane = random_scale(dice, -4, 0);
    plan->far_plane = !plan->orthographic && one_in(dice, 4) ? INFINITY : random_scale(dice, 5, 10);
    const double half_size = plan->orthographic ? random_scale(dice, 2, 5) : random_scale(dice, -2, 1);
    const bool off_axis = one_in(dice, 6);
    for (int axis = 0; axis < 2; axis++) {
        plan->half_size[axis] = half_size * (axis ? fmax((double)plan->height / plan->width, 0.25) : 1);
        plan->middle[axis] = off_axis ? plan->half_size[axis] * random_real(dice, -1, 1) : 0;
    }
}

static void jump(uint32_t *dice, camera_plan *plan)
{
    if (town.house.plots[0] && one_in(dice, 2)) {
        const camera_plan guest = random_visitor(dice, &town.house);
        memcpy(plan->eye, guest.eye, sizeof plan->eye);
        memcpy(plan->forward, guest.forward, sizeof plan->forward);
        return;
    }
    double target[3];
    random_vector(dice, 1.6 * DISTRICT_SIZE, plan->eye);
    random_vector(dice, 0.5 * DISTRICT_SIZE, target);
    plan->eye[1] = random_real(dice, 0, one_in(dice, 8) ? 30 : 3);
    target[1] /= 8;
    for (int axis = 0; axis < 3; axis++)
        plan->forward[axis] = target[axis] - plan->eye[axis];
}

static void change_pace(uint32_t *dice, visitor *self)
{
    const bool still = one_in(dice, 6);
    random_vector(dice, still ? 0 : random_scale(dice, -6, 0), self->velocity);
    random_vector(dice, still ? 0 : random_scale(dice, -8, one_in(dice, 4) ? 0 : -3), self->turn);
    self->velocity[1] /= 8;
    self->turn[1] /= 8;
}

/* `box` takes a cube from -1 to 1 there, without shearing it. */
static bool holds(const matrix *box, const float point[3])
{
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        double along[3], offset[3];
        for (int i = 0; i < 3; i++) {
            along[i] = box->m[4 * axis + i];
            offset[i] = (double)point[i] - box->m[12 + i];
        }
        inside &= fabs(dot(along, offset)) < dot(along, along);
    }
    return inside;
}

/* From there it would see out of a cell other than through a portal, which a host promises not to. */
static bool is_inside_a_wall(const camera_plan *plan)
{
    for (int corner = 0; corner < 4; corner++) {
        float point[3];
        camera_point(plan, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, plan->near_plane, point);
        for (uint32_t object = 0; object < town.index_count; object++)
            if (town.objects[object].district == DISTRICTS && town_draws(object) &&
                holds(&town.objects[object].transform, point))
                return true;
    }
    return false;
}

void visitor_step(uint32_t *dice, visitor *self)
{
    camera_plan *plan = &self->plan;
    const bool arriving = !plan->width;
    if (arriving)
        *plan = plain_camera(NARROWEST, LOWEST);
    const bool resized = arriving || one_in(dice, 40), jumped = arriving || one_in(dice, 16);
    if (resized)
        resize(dice, plan);
    if (resized || one_in(dice, 30))
        change_lens(dice, plan);
    if (jumped)
        jump(dice, plan);
    if (jumped || one_in(dice, 8))
        change_pace(dice, self);
    const double length = sqrt(dot(plan->forward, plan->forward));
    for (int axis = 0; axis < 3; axis++) {
        plan->eye[axis] += self->velocity[axis];
        plan->forward[axis] = plan->forward[axis] / length + self->turn[axis];
    }
    while (is_inside_a_wall(plan))
        jump(dice, plan);
    memcpy(plan->origin, town.house.origin, sizeof plan->origin);
    studio_aim(plan);
    studio.camera.cut = one_in(dice, jumped ? 2 : 50);
    if (studio.target.samples == 1)
        return;
    studio.camera.sample_count = studio.target.samples;
    for (uint32_t i = 0; i < studio.target.samples; i++) {
        const float *position = studio.target.sample_positions[i];
        plan->samples[i][0] = position[0];
        plan->samples[i][1] = studio.image.flipped ? 1 - position[1] : position[1];
    }
    studio.camera.sample_positions = *plan->samples;
}
