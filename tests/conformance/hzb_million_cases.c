/* A million instances, of which a batch holds few. */
#include "pieces.h"
#include "play.h"

/* Fewer in a debug build, where the scene alone would take half a minute. */
#ifdef NDEBUG
enum { SIDE = 100, FEWEST_GROUPS = 65536 }; /* more than one axis of a dispatch may have */
#else
enum { SIDE = 50, FEWEST_GROUPS = 8192 };
#endif
enum { INSTANCES = SIDE * SIDE * SIDE, CAPACITY = 50001 };

/* A lattice that is symmetric about the line of sight, so that distances tie, with ids in no spatial order. */
static void add_instances(void)
{
    const cullis_box unit = {{-0.25f, -0.25f, -0.25f}, {0.25f, 0.25f, 0.25f}};
    const cullis_mesh_id mesh = studio.meshes[studio_add_box_mesh(unit, 0)].id;
    const float middle = (SIDE - 1) / 2.0f;
    for (uint64_t i = 0; i < INSTANCES; i++) {
        uint64_t cell = i * 618033 % INSTANCES, x = cell % SIDE, y = cell / SIDE % SIDE, z = cell / SIDE / SIDE;
        const matrix transform = translation((float)x - middle, (float)y - middle, -100 - (float)z);
        assert_ok(cullis_scene_add_object(studio.scene, &(cullis_object_desc){mesh, .transform = transform.m}, NULL));
    }
}

/* Nothing is drawn, so nothing is hidden. */
static void list_frame(void)
{
    const cullis_depth_image depth = studio_depth_image();
    cullis_frame *frame = studio_cull();
    void *commands = host_begin_commands();
    assert_ok(cullis_frame_prepare(frame, commands));
    studio_begin_pass(KEEP_NOTHING);
    assert_ok(cullis_frame_test(frame, &depth, commands));
    host_end_pass();
    assert_ok(cullis_frame_resolve(frame, commands));
    host_submit();
    studio.piece_count = 0;
    read_pieces(frame, CULLIS_EARLY);
    read_pieces(frame, CULLIS_LATE);
    studio.counters = cullis_frame_get_counters(frame);
    cullis_frame_release(frame);
    assert_false(studio.counters.untested);
    assert_int_equal(studio.piece_count, CAPACITY);
}

TEST(case_27_a_million_instances_overflow_alike_on_every_run_and_as_on_the_cpu)
{
    static bool chosen[INSTANCES];
    add_instances();
    studio_configure((cullis_view_settings){.method = CULLIS_METHOD_FRUSTUM, .batch_capacity = CAPACITY});
    list_frame();
    for (uint32_t i = 0; i < CAPACITY; i++)
        chosen[studio.pieces[i].object] = true;

    studio_configure((cullis_view_settings){.batch_capacity = CAPACITY});
    for (int run = 0; run < 3; run++) {
        list_frame();
        assert_int_equal(studio_pieces_in(run ? CULLIS_EARLY : CULLIS_LATE), CAPACITY);
        for (uint32_t i = 0; i < CAPACITY; i++) {
            uint32_t id = studio.pieces[i].object;
            assert_true(chosen[id] && (i == 0 || id > studio.pieces[i - 1].object)); /* so the order is fixed too */
        }
    }
    assert_true(studio.counters.sources == INSTANCES && studio.counters.dropped == INSTANCES - CAPACITY);
    assert_true(spy.most_groups >= FEWEST_GROUPS);
}

static const struct CMUnitTest cases[] = {
    CASE(case_27_a_million_instances_overflow_alike_on_every_run_and_as_on_the_cpu),
};
const suite hzb_million_suite = {"hzb_million", cases, COUNT_OF(cases), has_compute};
