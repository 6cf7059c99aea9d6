#include "replay/replay.h"

#include <cglm/util.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/meter.h"
#include "level/streaming.h"
#include "pool/pool.h"
#include "replay/follow.h"
#include "replay/missing.h"
#include "replay/pictures.h"
#include "replay/stage.h"

typedef struct player {
    const replay_options *options;
    level *world;
    const camera_path *path;
    FILE *out;
    replay_figures *figures;
    problem *why;

    meter counts;
    level_scene placed;
    job_pool *pool;
    replay_stage *stage; /* null unless the frames are drawn */
    bool *is_kept;       /* for each object */
    follower followed;
    uint32_t worst_frame; /* by its wrong pixels */
    frame_verifier worst;
} player;

static void note_kept(player *replay, cullis_objects kept)
{
    memset(replay->is_kept, 0, replay->world->object_count * sizeof *replay->is_kept);
    for (uint32_t i = 0; i < kept.count; i++)
        replay->is_kept[replay->placed.object_at[kept.ids[i]]] = true;
}

static void write_kept(const player *replay, uint32_t index)
{
    fprintf(replay->out, "%u:", index);
    for (uint32_t object = 0; object < replay->world->object_count; object++)
        if (replay->is_kept[object])
            fprintf(replay->out, " %u", object);
    fputc('\n', replay->out);
}

static void note_wrong_frame(player *replay, uint32_t index)
{
    const frame_figures *frames = replay->figures->frames;
    frame_verifier *verifier = &replay->stage->verifier;
    missing_print(verifier, replay->world, &replay->placed, replay->is_kept, index, frames[index].wrong_pixels);
    if (replay->worst.is_wrong && frames[index].wrong_pixels <= frames[replay->worst_frame].wrong_pixels)
        return;
    verifier_destroy(&replay->worst);
    replay->worst = *verifier;
    replay->worst_frame = index;
    *verifier = verifier_create(verifier->width, verifier->height, verifier->take_image, verifier->photographer);
}

/* The exit status is about the pixels, so pictures that cannot be written are only reported. */
static void save_worst_frame(const player *replay)
{
    const char *prefix = replay->options->pictures;
    problem cause;
    if (pictures_write(&replay->worst, prefix, &cause))
        fprintf(stderr, "The worst is frame %u: see %s-culled.png, %s-unculled.png and %s-difference.png\n",
                replay->worst_frame, prefix, prefix, prefix);
    else
        fprintf(stderr, "The worst is frame %u, but its pictures are lost: %s\n", replay->worst_frame, cause.text);
}

/* All that is learnt from a frame but its times. It is done in the first pass, and is not timed. */
static cullis_result inspect(player *replay, uint32_t index, const cullis_frame *frame, const cullis_camera *camera)
{
    frame_figures *figures = &replay->figures->frames[index];
    cullis_objects kept = cullis_frame_objects(frame);
    if (replay->stage) {
        cullis_result result = stage_inspect(replay->stage, frame, camera, &kept, figures);
        if (result != CULLIS_OK)
            return result;
    }
    figures->kept = kept.count;
    if (figures->wrong_pixels || replay->out)
        note_kept(replay, kept);
    if (replay->stage && figures->wrong_pixels)
        note_wrong_frame(replay, index);
    if (replay->out)
        write_kept(replay, index);
    return replay->options->explain ? follow(&replay->followed, &replay->placed, frame, index) : CULLIS_OK;
}

static cullis_camera camera_of(const player *replay, const camera_shot *shot)
{
    cullis_camera camera = shot_camera(shot, replay->options->width, replay->options->height);
    if (replay->stage) {
        camera.depth_range = replay->stage->device.depth_range;
        cullis_camera_perspective(&camera, glm_rad(shot->fov_y_degrees), shot->near_plane, shot->far_plane);
    }
    return camera;
}

static cullis_result play_frame(player *replay, cullis_view *view, uint32_t pass, uint32_t index)
{
    const cullis_camera camera = camera_of(replay, &replay->path->shots[index]);
    cullis_frame *frame = NULL;
    level_animate(replay->world, index);

    double start = clock_ms();
    cullis_result result = stream_step(&replay->placed, replay->world, camera.origin);
    if (result == CULLIS_OK)
        result = level_scene_update(&replay->placed, replay->world);
    double update_ms = clock_ms() - start;
    if (result == CULLIS_OK)
        result = cullis_view_cull(view, &camera, &frame);
    double cull_ms = clock_ms() - start, frame_ms = 0;
    if (result == CULLIS_OK && replay->stage) {
        result = stage_draw(replay->stage, frame, &camera, &cull_ms, &replay->figures->cpu_waits);
        frame_ms = clock_ms() - start;
    }
    if (result == CULLIS_OK && pass == 0)
        result = inspect(replay, index, frame, &camera);
    frame_figures *figures = &replay->figures->frames[index];
    if (result == CULLIS_OK)
        figures_take_stages(figures, cullis_frame_get_counters(frame), update_ms, pass == 0);
    start = clock_ms();
    cullis_frame_release(frame);
    cull_ms += clock_ms() - start;

    figures->cull_ms = pass ? fmin(figures->cull_ms, cull_ms) : cull_ms;
    figures->frame_ms = pass ? fmin(figures->frame_ms, frame_ms) : frame_ms;
    return result;
}

static bool play_pass(player *replay, uint32_t pass)
{
    replay_figures *figures = replay->figures;
    cullis_view_desc desc = {.settings = replay->options->settings, .isa = replay->options->isa};
    if (replay->world->blocks && desc.settings.method == CULLIS_METHOD_HZB)
        desc.settings.read_back = true; /* for renderer_draw_clear_blocks */
    if (replay->pool)
        desc.jobs = pool_jobs(replay->pool);
    if (replay->stage) {
        desc.drawing = CULLIS_DRAWING_INDIRECT;
        desc.backend = replay->stage->device.backend;
    }
    cullis_view *view;
    double start = clock_ms();
    if (!meter_check(&replay->counts, stream_settle(&replay->placed, replay->world, replay->path->shots[0].eye),
                     replay->why) ||
        !meter_check(&replay->counts, cullis_view_create(replay->placed.scene, &desc, &view), replay->why))
        return false;
    if (pass == 0)
        figures->setup_ms = replay->placed.setup_ms + clock_ms() - start;
    figures->isa = cullis_view_isa(view);

    problem cause;
    bool played = true;
    for (uint32_t index = 0; played && index < figures->frame_count; index++) {
        uint64_t allocations = replay->counts.allocations;
        played = meter_check(&replay->counts, play_frame(replay, view, pass, index), &cause) ||
                 FAIL(replay->why, "frame %u: %s", index, cause.text);
        if (index > 0)
            figures->frame_allocations += replay->counts.allocations - allocations;
        show_progress((uint64_t)pass * figures->frame_count + index + 1,
                      (uint64_t)replay->options->passes * figures->frame_count);
    }
    cullis_view_destroy(view);
    return played;
}

static bool set_up(player *replay)
{
    const replay_options *options = replay->options;
    problem cause;
    level_animate(replay->world, 0);
    cullis_result result = level_scene_create(replay->world, meter_hooks(&replay->counts), &replay->placed);
    if (!meter_check(&replay->counts, result, &cause))
        return FAIL(replay->why, "%s: %s", options->scene.name, cause.text);
    if (options->threads > 1) {
        replay->pool = pool_create(options->threads);
        if (!replay->pool)
            return FAIL(replay->why, "--threads: cannot start %u threads", options->threads);
    }
    if (options->draw)
        replay->stage = stage_create(options, replay->world, &replay->placed, &replay->counts, replay->why);
    return !options->draw || replay->stage;
}

bool replay_run(const replay_options *options, level *world, const camera_path *path, FILE *out,
                replay_figures *figures, problem *why)
{
    uint32_t frame_count = path->count < options->frames ? path->count : options->frames;
    *figures = (replay_figures){.frames = allocate_array(frame_count, sizeof *figures->frames),
                                .frame_count = frame_count,
                                .objects = world->object_count};
    player replay = {.options = options, .world = world, .path = path, .out = out, .figures = figures, .why = why};
    replay.is_kept = allocate_array(world->object_count, sizeof *replay.is_kept);
    replay.followed.object = options->explained;

    bool played = set_up(&replay);
    for (uint32_t pass = 0; played && pass < options->passes; pass++)
        played = play_pass(&replay, pass);
    figures->peak_bytes = replay.counts.peak_bytes;
    if (replay.stage)
        figures->device = replay.stage->device;
    if (replay.worst.is_wrong)
        save_worst_frame(&replay);

    verifier_destroy(&replay.worst);
    stage_destroy(replay.stage);
    pool_destroy(replay.pool);
    level_scene_destroy(&replay.placed);
    free(replay.is_kept);
    return played;
}
