/* The `software` and `frustum` methods against the reference, in random scenes. */
#include "support/clutter.h"
#include "support/jobs.h"

static clutter things;
static test_mesh deforming;

static void assert_useful(void)
{
    assert_share("hidden objects found", yard.found_hidden, yard.clearly_hidden, 0.8);
}

TEST(what_shows_is_kept_from_any_camera)
{
    FOR_EACH_TRIAL (dice, 300) {
        const camera_plan plan = random_camera(dice);
        begin_clutter(dice, &things, &plan, 1 + random_below(dice, 100));
        yard_look(&plan);
    }
    assert_useful();
}

TEST(what_shows_at_any_sample_is_kept)
{
    FOR_EACH_TRIAL (dice, 150) {
        camera_plan plan = random_camera(dice);
        random_samples(dice, &plan);
        begin_clutter(dice, &things, &plan, 80);
        yard_look(&plan);
    }
    assert_useful();
}

TEST(deforming_occluders_hide_only_what_is_behind_them)
{
    FOR_EACH_TRIAL (dice, 150) {
        const camera_plan plan = random_camera(dice);
        begin_clutter(dice, &things, &plan, 40);
        random_triangles(dice, &plan, 1 + random_below(dice, one_in(dice, 8) ? 100 : 8), &deforming);
        yard.deforming = &deforming;
        yard_look(&plan);
    }
    assert_useful();
}

TEST(no_effort_hides_what_shows)
{
    FOR_EACH_TRIAL (dice, 60) {
        const camera_plan plan = random_camera(dice);
        begin_clutter(dice, &things, &plan, 80);
        const float efforts[] = {1.0f / 64, (float)random_scale(dice, -6, 6), 64};
        for (size_t i = 0; i < COUNT_OF(efforts); i++) {
            assert_ok(cullis_view_configure(yard.views[BY_SOFTWARE], &(cullis_view_settings){.effort = efforts[i]}));
            yard_look(&plan);
        }
    }
}

/* Each view culls twice, since it shares the work out by how the last cull went. */
static void assert_view_agrees(cullis_view_desc desc, const camera_plan *plan, way method)
{
    cullis_view *view;
    desc.settings.method = method == BY_FRUSTUM ? CULLIS_METHOD_FRUSTUM : CULLIS_METHOD_SOFTWARE;
    assert_ok(cullis_view_create(yard.scene, &desc, &view));
    assert_true(desc.isa == CULLIS_ISA_AUTO || cullis_view_isa(view) == desc.isa);
    for (int i = 0; i < (desc.jobs.run ? 2 : 1); i++)
        assert_same_objects(view, plan, method);
    cullis_view_destroy(view);
}

TEST(every_instruction_set_keeps_the_same_objects)
{
    FOR_EACH_TRIAL (dice, 150) {
        const camera_plan plan = random_camera(dice);
        begin_clutter(dice, &things, &plan, 150);
        yard_look(&plan);
        for (cullis_isa isa = CULLIS_ISA_SCALAR; cullis_isa_name(isa); isa++)
            for (way method = BY_FRUSTUM; method <= BY_SOFTWARE && cullis_isa_is_available(isa); method++)
                assert_view_agrees((cullis_view_desc){.isa = isa}, &plan, method);
    }
}

TEST(any_number_and_order_of_jobs_keeps_the_same_objects)
{
    uint32_t job_count = 0;
    FOR_EACH_TRIAL (dice, 80) {
        camera_plan plan = random_camera(dice);
        plan.width = 190 + random_below(dice, one_in(dice, 4) ? 2000 : 500);
        plan.height = 1 + random_below(dice, one_in(dice, 8) ? 400 : 60);
        if (one_in(dice, 8))
            random_samples(dice, &plan);
        begin_clutter(dice, &things, &plan, 150);
        random_triangles(dice, &plan, random_below(dice, 4), &deforming);
        yard.deforming = &deforming;
        yard_look(&plan);
        const cullis_jobs jobs[] = {{run_backward, &job_count, 2},
                                    {run_evens_first, NULL, 3 + random_below(dice, 6)},
                                    {run_backward, &job_count, 1000}};
        for (size_t i = 0; i < COUNT_OF(jobs); i++)
            assert_view_agrees((cullis_view_desc){.jobs = jobs[i]}, &plan, BY_SOFTWARE);
    }
    assert_true(job_count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(what_shows_is_kept_from_any_camera),
        WITH_FIXTURE(what_shows_at_any_sample_is_kept),
        WITH_FIXTURE(deforming_occluders_hide_only_what_is_behind_them),
        WITH_FIXTURE(no_effort_hides_what_shows),
        WITH_FIXTURE(every_instruction_set_keeps_the_same_objects),
        WITH_FIXTURE(any_number_and_order_of_jobs_keeps_the_same_objects),
    };
    return cmocka_run_group_tests(tests, NULL, print_digest);
}
