/* Random block worlds, edits and cameras against the ray walk. */
#include <math.h>

#include "support/jobs.h"
#include "support/terrain.h"

static terrain_chunk *random_chunk(uint32_t *dice)
{
    return &terrain.chunks[random_below(dice, terrain.chunk_count)];
}

static void random_block(uint32_t *dice, int32_t at[3])
{
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)random_below(dice, (uint32_t)terrain.size[axis]);
}

static terrain_plan random_plan(uint32_t *dice)
{
    static const terrain_plan shapes[] = {{.chunk_counts = {5, 3, 4}, .chunk_size = {16, 16, 16}},
                                          {.chunk_counts = {3, 3, 7}, .chunk_size = {16, 16, 16}},
                                          {.chunk_counts = {3, 2, 2}, .chunk_size = {32, 32, 32}},
                                          {.chunk_counts = {4, 1, 4}, .chunk_size = {16, 64, 16}}};
    terrain_plan plan = shapes[random_below(dice, COUNT_OF(shapes))];
    bool far = one_in(dice, 3), near_origin = one_in(dice, 2);
    bool across_pillars = one_in(dice, 2); /* the library stacks sections in pillars of 1,024 blocks */
    for (int axis = 0; axis < 3; axis++) {
        int32_t count = plan.chunk_counts[axis], limit = CULLIS_MAX_BLOCK_COORDINATE / plan.chunk_size[axis];
        const int32_t places[] = {-limit, limit - count, (int32_t)random_real(dice, -limit, limit - count)};
        plan.first_chunk[axis] = far ? places[random_below(dice, 3)] : -(int32_t)random_below(dice, 8);
        if (axis == 1 && across_pillars)
            plan.first_chunk[1] = (1024 * ((int32_t)random_below(dice, 4) - 2) + 512) / plan.chunk_size[1] -
                                  (int32_t)random_below(dice, (uint32_t)count + 1);
        if (near_origin)
            plan.origin[axis] = (double)plan.first_chunk[axis] * plan.chunk_size[axis] + random_real(dice, -100, 100);
    }
    return plan;
}

static void begin_world(uint32_t *dice, bool with_gaps)
{
    terrain_begin(random_plan(dice));
    terrain_generate(dice);
    for (uint32_t i = 0; i < terrain.chunk_count; i++)
        if (!with_gaps || !one_in(dice, 16))
            load_chunk(&terrain.chunks[i], dice);
    terrain_mesh_all();
    for (int mob = 0; mob < 6; mob++) {
        cullis_box box;
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] = (float)random_real(dice, 0, terrain.size[axis]);
            box.max[axis] = box.min[axis] + (float)random_scale(dice, -1, 2);
        }
        terrain_add_mob(box);
    }
}

/* On the ground or in a cave, if the column has room. */
static void random_standpoint(uint32_t *dice, int32_t at[3])
{
    random_block(dice, at);
    while (block_at(at[0], at[1], at[2]) == STONE)
        at[1]++;
    while (at[1] > 0 && block_at(at[0], at[1] - 1, at[2]) != STONE)
        at[1]--;
}

static camera_plan player_at(uint32_t *dice, const int32_t at[3])
{
    camera_plan plan = plain_camera(96, 54);
    plan.conventions = random_below(dice, CONVENTION_COUNT);
    random_vector(dice, 1, plan.forward);
    plan.forward[1] /= 2;
    bool relative = one_in(dice, 2);
    for (int axis = 0; axis < 3; axis++) {
        plan.origin[axis] = relative ? at[axis] : 0;
        plan.eye[axis] = at[axis] - plan.origin[axis] + random_real(dice, 0.2, 0.8);
    }
    return plan;
}

static camera_plan random_player(uint32_t *dice)
{
    int32_t at[3];
    random_standpoint(dice, at);
    return player_at(dice, at);
}

TEST(what_shows_is_kept_from_any_camera)
{
    FOR_EACH_TRIAL (dice, 6) {
        begin_world(dice, one_in(dice, 2));
        for (int look = 0; look < 16; look++) {
            camera_plan plan = random_camera(dice);
            int32_t at[3];
            (one_in(dice, 3) ? random_block : random_standpoint)(dice, at);
            random_vector(dice, one_in(dice, 4) ? 100 : 0.5, plan.eye);
            for (int axis = 0; axis < 3; axis++)
                plan.origin[axis] = at[axis] + 0.5;
            terrain_configure((cullis_view_settings){.effort = (float)random_scale(dice, -2, 6)});
            terrain_look(&plan);
        }
    }
}

/* Most edits are near the player and at the seams of sections, where meshes can disagree. */
static void edit_near(uint32_t *dice, int32_t spot[3])
{
    int32_t low[3], high[3];
    uint32_t along = random_below(dice, 3);
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t reach = (int32_t)random_below(dice, axis == along ? 12 : 3);
        low[axis] = spot[axis] - (int32_t)random_below(dice, (uint32_t)reach + 1);
        high[axis] = low[axis] + reach + 1;
    }
    terrain_fill(low, high, one_in(dice, 2) ? AIR : one_in(dice, 4) ? GLASS : STONE);
    spot[along] = one_in(dice, 2) ? low[along] : high[along] - 1;
}

static void advance_mesher(uint32_t *dice, terrain_chunk *chunk)
{
    if (!chunk || !chunk->loaded)
        return;
    if (!chunk->meshing)
        start_mesh(chunk);
    if (one_in(dice, 2))
        finish_mesh(chunk, NULL);
}

static void stream(uint32_t *dice, terrain_chunk *chunk)
{
    if (chunk->loaded && one_in(dice, 3)) {
        start_mesh(chunk);
        chunk->left_out = !chunk->left_out;
        finish_mesh(chunk, &(cullis_object_desc){.layers = chunk->left_out ? 2 : 1});
    } else if (chunk->loaded && one_in(dice, 2)) {
        unload_chunk(chunk);
    } else {
        /* Replaced without a word of each block. */
        const int32_t *first = chunk->first, height = (int32_t)random_below(dice, 16);
        chunk->loaded = false;
        FILL(first[0], first[1] + height, first[2], first[0] + 16, first[1] + 16, first[2] + 8,
             (block_id)random_below(dice, 3));
        load_chunk(chunk, dice);
    }
}

TEST(what_shows_is_kept_while_meshes_lag)
{
    FOR_EACH_TRIAL (dice, 8) {
        begin_world(dice, one_in(dice, 4));
        terrain_configure((cullis_view_settings){.layers = 1});
        bool streaming = one_in(dice, 2);
        int32_t spot[3];
        for (int frame = 0; frame < 32; frame++) {
            if (frame % 8 == 0)
                random_standpoint(dice, spot);
            for (uint32_t step = random_below(dice, 12); step--;) {
                int32_t near[3];
                for (int axis = 0; axis < 3; axis++)
                    near[axis] = spot[axis] + (int32_t)random_below(dice, 17) - 8;
                if (one_in(dice, 3))
                    edit_near(dice, spot);
                else if (streaming && one_in(dice, 4))
                    stream(dice, random_chunk(dice));
                else
                    advance_mesher(dice, one_in(dice, 4) ? random_chunk(dice) : chunk_at(near[0], near[1], near[2]));
            }
            const camera_plan plan = one_in(dice, 4) ? random_player(dice) : player_at(dice, spot);
            terrain_look(&plan);
        }
    }
}

TEST(most_hidden_chunks_are_culled)
{
    uint32_t hidden = 0, culled[BLOCK_STAGE_COUNT] = {0};
    FOR_EACH_TRIAL (dice, 4) {
        begin_world(dice, false);
        cullis_view *blind;
        const cullis_view_desc desc = {.settings = {.method = CULLIS_METHOD_FRUSTUM, .ignore_cells = true}};
        assert_ok(cullis_view_create(terrain.scene, &desc, &blind));
        for (int look = 0; look < 12; look++) {
            const camera_plan plan = random_player(dice);
            bool in_frustum[TERRAIN_OBJECTS];
            terrain_look(&plan);
            cullis_frame_release(terrain_cull(blind, &plan, in_frustum));
            for (uint32_t i = 0; i < terrain.chunk_count; i++) {
                uint32_t object = terrain.chunks[i].object.index;
                assert_true(in_frustum[object] >= terrain.seen[object]);
                hidden += in_frustum[object] && !terrain.seen[object];
                for (block_stage stage = 0; stage < BLOCK_STAGE_COUNT; stage++)
                    culled[stage] += in_frustum[object] && !terrain.kept[stage][object];
            }
        }
        cullis_view_destroy(blind);
    }
    assert_share("hidden chunks that propagation found", culled[PROPAGATED], hidden, 0.3);
    assert_share("hidden chunks that both stages found", culled[PROJECTED], hidden, 0.65);
}

TEST(every_instruction_set_and_thread_count_keeps_the_same_chunks)
{
    FOR_EACH_TRIAL (dice, 3) {
        begin_world(dice, one_in(dice, 2));
        for (int look = 0; look < 6; look++) {
            camera_plan plan = random_player(dice);
            plan.width = 200 + random_below(dice, 400);
            plan.height = 24;
            terrain_look(&plan);
            for (cullis_isa isa = CULLIS_ISA_SCALAR; cullis_isa_name(isa); isa++) {
                const cullis_view_desc desc = {.settings.method = CULLIS_METHOD_SOFTWARE,
                                               .jobs = {run_backward, NULL, 1 + random_below(dice, 6)},
                                               .isa = isa};
                cullis_view *view;
                if (!cullis_isa_is_available(isa))
                    continue;
                assert_ok(cullis_view_create(terrain.scene, &desc, &view));
                for (int frame = 0; frame < 2; frame++) { /* the work is shared out by how the last cull went */
                    bool kept[TERRAIN_OBJECTS];
                    cullis_frame_release(terrain_cull(view, &plan, kept));
                    assert_true(memcmp(kept, terrain.kept[PROJECTED], sizeof kept) == 0);
                }
                cullis_view_destroy(view);
            }
        }
    }
}

/* To the nearest point of the chunk's nearest section, or of its farthest. */
static double distance_to(const terrain_chunk *chunk, const camera_plan *plan, bool farthest)
{
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = chunk->first[axis] - plan->origin[axis] - plan->eye[axis];
        double high = low + terrain.plan.chunk_size[axis];
        double gap = farthest ? fmax(high - 16, -low - 16) : fmax(low, -high);
        sum += gap > 0 ? gap * gap : 0;
    }
    return sqrt(sum);
}

TEST(chunks_are_listed_from_near_to_far)
{
    FOR_EACH_TRIAL (dice, 4) {
        begin_world(dice, false);
        assert_ok(cullis_scene_commit(terrain.scene));
        for (int look = 0; look < 16; look++) {
            const camera_plan plan = random_player(dice);
            terrain_configure((cullis_view_settings){.ignore_cells = look % 4 == 3});
            cullis_frame *frame = terrain_cull(terrain.views[look % 2], &plan, terrain.kept[0]);
            const cullis_objects list = cullis_frame_objects(frame);
            double reached = 0;
            for (const uint32_t *id = list.ids; id < list.ids + list.count; id++) {
                if (*id >= terrain.chunk_count) /* a mob */
                    continue;
                assert_true(distance_to(&terrain.chunks[*id], &plan, true) > reached - 0.01);
                reached = fmax(reached, distance_to(&terrain.chunks[*id], &plan, false));
            }
            cullis_frame_release(frame);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(what_shows_is_kept_from_any_camera),
        WITH_FIXTURE(what_shows_is_kept_while_meshes_lag),
        WITH_FIXTURE(most_hidden_chunks_are_culled),
        WITH_FIXTURE(every_instruction_set_and_thread_count_keeps_the_same_chunks),
        WITH_FIXTURE(chunks_are_listed_from_near_to_far),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
