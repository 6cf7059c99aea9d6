/* The mall, the streamed levels and the blocks, drawn and compared with their unculled pictures. */
#include "level/block_mesher.h"
#include "level/block_scene.h"
#include "level/mall.h"
#include "level/streaming.h"
#include "needs_gl.h"
#include "replay/stage.h"
#include "support/check.h"

static cullis_method last_method;

typedef struct theatre {
    replay_options options;
    level world;
    camera_path tour;
    meter counts;
    level_scene placed;
    replay_stage *stage;
    cullis_view *view;

    /* Of the last frame. */
    cullis_frame *frame;
    cullis_objects drawn;
} theatre;

static void open_theatre(theatre *self, level_options scene)
{
    problem why;
    *self = (theatre){.options = {.scene = scene, .width = 160, .height = 90, .verify = true}};
    built_in_load(&scene, &self->world, &self->tour);
    if (self->world.blocks)
        level_mesh_blocks(&self->world);
    assert_true(apply_streaming(&scene, &self->world, &why));
    assert_ok(level_scene_create(&self->world, meter_hooks(&self->counts), &self->placed));
    self->stage = stage_create(&self->options, &self->world, &self->placed, &self->counts, &why);
    assert_non_null(self->stage);
}

static void start_view(theatre *self, cullis_method method)
{
    self->options.settings =
        (cullis_view_settings){.method = method, .profile = built_in_profile(self->options.scene.name)};
    self->options.settings.read_back = self->world.blocks != NULL;
    cullis_view_desc desc = {
        .settings = self->options.settings, .drawing = CULLIS_DRAWING_INDIRECT, .backend = self->stage->device.backend};
    cullis_view_destroy(self->view);
    self->frame = NULL;
    assert_ok(cullis_view_create(self->placed.scene, &desc, &self->view));
}

static void close_theatre(theatre *self)
{
    cullis_view_destroy(self->view);
    stage_destroy(self->stage);
    level_scene_destroy(&self->placed);
    path_free(&self->tour);
    level_free(&self->world);
}

static void play(theatre *self, const camera_shot *shot, uint32_t time, bool verify)
{
    cullis_camera camera = shot_camera(shot, self->options.width, self->options.height);
    frame_figures figures = {0};
    uint64_t waits = 0;
    self->options.verify = verify;
    cullis_frame_release(self->frame);
    level_animate(&self->world, time);
    assert_ok(stream_step(&self->placed, &self->world, shot->eye));
    assert_ok(level_scene_update(&self->placed, &self->world));
    assert_ok(cullis_view_cull(self->view, &camera, &self->frame));
    assert_ok(stage_draw(self->stage, self->frame, &camera, &figures.cull_ms, &waits));
    assert_ok(stage_inspect(self->stage, self->frame, &camera, &self->drawn, &figures));
    if (figures.wrong_pixels || waits)
        fail_msg("method %d, frame %u: %u wrong pixels, %u waits", self->options.settings.method, time,
                 figures.wrong_pixels, (unsigned)waits);
}

/* Each method plays its own sample of the tour's frames. */
static void check_tour(level_options scene, uint32_t stride)
{
    theatre self;
    open_theatre(&self, scene);
    for (cullis_method method = CULLIS_METHOD_FRUSTUM; method <= last_method; method++) {
        uint32_t drawn = 0;
        start_view(&self, method);
        for (uint32_t time = 3 * (uint32_t)method; time < self.tour.count; time += stride) {
            play(&self, &self.tour.shots[time], time, true);
            drawn += self.drawn.count;
        }
        assert_true(drawn > (self.world.blocks ? 40 : 1000));
    }
    close_theatre(&self);
}

TEST(every_method_draws_the_mall_right)
{
    check_tour((level_options){"mall", .seed = 1}, 36);
}

TEST(every_method_draws_the_forest_right_while_it_loads)
{
    check_tour((level_options){"forest", .blocks = 5, .seed = 1}, 30);
}

TEST(every_method_draws_the_blocks_right)
{
    check_tour((level_options){"blocks", .blocks = 2, .seed = 1}, 45);
}

static uint32_t id_in_the_middle(const theatre *self)
{
    uint32_t id = 0;
    glReadPixels((GLint)self->options.width / 2, (GLint)self->options.height / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &id);
    return id;
}

TEST(digging_and_building_show_in_the_next_frame)
{
    theatre self;
    open_theatre(&self, (level_options){"blocks", .blocks = 2, .seed = 1});
    start_view(&self, CULLIS_METHOD_SOFTWARE);
    const camera_shot down = {{20.5, 95.5, 15.5}, {0, -1, 0}, {0, 0, 1}, 20, 0.1f, 200, false};
    block_place hit, before;
    for (uint32_t time = 0; time < 12; time++) {
        /* A shaft along the border of two chunks, which is then filled in again. */
        for (int i = 0; i < 5; i++) {
            assert_true(grid_aim(self.world.blocks, down.eye, down.forward, 96, &hit, &before));
            assert_ok(time < 7 ? block_scene_set_block(&self.placed, &self.world, hit, BLOCK_AIR)
                               : block_scene_set_block(&self.placed, &self.world, before, BLOCK_BRICK));
        }
        play(&self, &down, time, true);
        assert_true(grid_aim(self.world.blocks, down.eye, down.forward, 96, &hit, &before));
        cullis_camera camera = shot_camera(&down, self.options.width, self.options.height);
        frame_figures figures = {0};
        uint64_t waits = 0;
        cullis_frame_release(self.frame);
        assert_ok(cullis_view_cull(self.view, &camera, &self.frame));
        assert_ok(stage_draw(self.stage, self.frame, &camera, &figures.cull_ms, &waits));
        assert_int_equal(id_in_the_middle(&self), self.placed.ids[grid_chunk_at(self.world.blocks, hit)].index + 1);
    }
    close_theatre(&self);
}

static bool is_prop(const theatre *self, uint32_t index)
{
    return self->world.objects[self->placed.object_at[index]].group == MALL_ATRIUM_GROUP;
}

static uint32_t count_props(const theatre *self, cullis_objects objects)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < objects.count; i++)
        count += is_prop(self, objects.ids[i]);
    return count;
}

/* Also checks that all the props that the cull kept, and nothing else, wait for that one query. */
static void assert_one_query_for_the_atrium(const theatre *self)
{
    cullis_spans late;
    uint32_t condition = 0, props = 0, objects = 0;
    assert_ok(cullis_frame_spans(self->frame, CULLIS_LATE, &late));
    for (uint32_t i = 0; i < late.count; i++)
        condition = count_props(self, late.items[i].objects) ? late.items[i].condition : condition;
    for (uint32_t i = 0; i < late.count; i++) {
        props += late.items[i].condition == condition ? count_props(self, late.items[i].objects) : 0;
        objects += late.items[i].condition == condition ? late.items[i].objects.count : 0;
    }
    assert_true(condition != 0 && props > MALL_ATRIUM_PROPS * 3 / 4);
    assert_int_equal(props, count_props(self, cullis_frame_objects(self->frame)));
    assert_int_equal(props, objects);
}

TEST(the_hidden_atrium_costs_one_query_and_is_drawn_as_soon_as_it_shows)
{
    theatre self;
    open_theatre(&self, (level_options){"mall", .seed = 1});
    start_view(&self, CULLIS_METHOD_QUERIES);
    const camera_shot *facing = &self.tour.shots[MALL_HOARDING_WAITS];
    uint32_t time = MALL_HOARDING_WAITS - 30;
    while (time < MALL_HOARDING_WAITS - 10)
        play(&self, facing, time++, false);
    for (; time <= MALL_HOARDING_WAITS; time++) {
        play(&self, facing, time, false);
        assert_int_equal(count_props(&self, self.drawn), 0);
        assert_one_query_for_the_atrium(&self);
    }
    /* No pixel may be missing as it slides, and the first props are drawn by the query that saw them. */
    while (!count_props(&self, self.drawn)) {
        assert_true(time < MALL_HOARDING_WAITS + MALL_HOARDING_SLIDES / 2);
        play(&self, facing, time++, true);
    }
    assert_one_query_for_the_atrium(&self);
    play(&self, facing, time, true);
    close_theatre(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_draws_the_mall_right),
        cmocka_unit_test(every_method_draws_the_forest_right_while_it_loads),
        cmocka_unit_test(every_method_draws_the_blocks_right),
        cmocka_unit_test(digging_and_building_show_in_the_next_frame),
        cmocka_unit_test(the_hidden_atrium_costs_one_query_and_is_drawn_as_soon_as_it_shows),
    };
    last_method = skip_without_gl() ? CULLIS_METHOD_HZB : CULLIS_METHOD_QUERIES;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
