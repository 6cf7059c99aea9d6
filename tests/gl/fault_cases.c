/* A driver that runs out of memory, and a context that is lost. */
#include "conformance/crates.h"
#include "conformance/gl_host.h"
#include "conformance/replacement.h"

static uint32_t calls_to_failure; /* counting from 1; 0 for none */

static bool works(void)
{
    return !calls_to_failure || --calls_to_failure;
}

/* Every call that allocates, failing as GL's specification lets it. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FALLIBLE_CALLS(WRITES, RETURNS) \
    WRITES(BufferData, (GLenum t, GLsizeiptr n, const void *data, GLenum use), (t, n, data, use)) \
    WRITES(GenBuffers, (GLsizei n, GLuint *names), (n, names)) \
    WRITES(GenQueries, (GLsizei n, GLuint *names), (n, names)) \
    WRITES(GenSamplers, (GLsizei n, GLuint *names), (n, names)) \
    WRITES(GenVertexArrays, (GLsizei n, GLuint *names), (n, names)) \
    WRITES(CompileShader, (GLuint shader), (shader)) \
    WRITES(LinkProgram, (GLuint program), (program)) \
    RETURNS(CreateProgram, GLuint, (void), ()) \
    RETURNS(CreateShader, GLuint, (GLenum stage), (stage)) \
    RETURNS(FenceSync, GLsync, (GLenum condition, GLbitfield flags), (condition, flags)) \
    RETURNS(MapBufferRange, void *, (GLenum t, GLintptr at, GLsizeiptr n, GLbitfield access), (t, at, n, access))
#define DEFINE_WRITER(name, parameters, arguments) \
    static void GLAD_API_PTR fallible_##name parameters { if (works()) gl##name arguments; }
#define DEFINE_RETURNER(name, result, parameters, arguments) \
    static result GLAD_API_PTR fallible_##name parameters { return works() ? gl##name arguments : 0; }
FALLIBLE_CALLS(DEFINE_WRITER, DEFINE_RETURNER)
#define LIST(name, ...) {"gl" #name, (GLADapiproc)fallible_##name},
static const gl_replacement fallible[] = {FALLIBLE_CALLS(LIST, LIST)};
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static GLADapiproc load_fallible(const char *name)
{
    return load_replaced(fallible, COUNT_OF(fallible), headless_get_proc_address, name);
}

/* The wait spy would take some of those calls for itself. False if the failure came here. */
static bool start_on_fallible_backend(uint32_t failing_call)
{
    const cullis_gl_desc desc = {.get_proc_address = load_fallible, .hooks = heap_hooks(&studio.heap)};
    cullis_backend *backend = NULL;
    calls_to_failure = failing_call;
    if (cullis_gl_create(&desc, &backend) != CULLIS_OK) {
        assert_true(!backend && !calls_to_failure && heap_logged(&studio.heap, "GL could not"));
        return false;
    }
    cullis_view_destroy(studio.view);
    studio.view = NULL;
    cullis_gl_destroy(studio.real_backend);
    studio.real_backend = backend;
    studio_reset();
    return true;
}

static cullis_view_settings busiest_settings(cullis_method method)
{
    return (cullis_view_settings){method, .read_back = true, .statistics = true,
                                  .queries = {.cost = 1, .lagged = !traits.expected.conditions}};
}

/* How many objects GL has of the kinds that can be asked about. */
static uint32_t count_objects(void)
{
    uint32_t count = 0;
    for (GLuint name = 1; name < 1 << 15; name++)
        count +=
            (uint32_t)(glIsBuffer(name) + glIsQuery(name) + glIsProgram(name) + glIsShader(name) + glIsSampler(name));
    for (size_t i = 0; i < COUNT_OF(gl_host.counts); i++) /* which exist only once they have been used */
        count -= glIsQuery(gl_host.counts[i]);
    return count;
}

TEST(each_allocation_of_gl_may_fail)
{
    NEEDS(strcmp(gl_host.run, "zink") != 0); /* which would compile every shader again for each */
    uint32_t objects = count_objects();
    for (cullis_method method = CULLIS_METHOD_QUERIES; method <= CULLIS_METHOD_HZB && studio_can_use(method); method++)
        for (uint32_t failing_call = 1, failed = true; failed; failing_call++) {
            if (!start_on_fallible_backend(failing_call))
                continue;
            studio_configure(busiest_settings(method));
            add_crates(2, 2);
            for (int frame = 0; frame < 3; frame++) {
                cullis_frame *culled = studio_cull();
                studio_submit(culled);
                cullis_frame_release(culled);
                assert_true(studio.counters.degraded || studio_missing_samples() == 0);
            }
            failed = !calls_to_failure;
            calls_to_failure = 0;
            studio_draw(studio_cull());
            studio_play(3);
            assert_true(failing_call > 12 || failed);
            assert_int_equal(studio.piece_count, 1);
        }
    studio_renew_backend();
    assert_int_equal(count_objects(), objects);
}

enum { DECOYS = 64 };

/* In the new context, the names that the backend had are the host's. */
TEST(after_a_lost_context_the_teardown_leaves_the_next_one_alone_and_the_scene_is_drawn_in_it)
{
    GLuint buffers[DECOYS], queries[DECOYS];
    const cullis_view_settings settings = busiest_settings(has_compute() ? CULLIS_METHOD_HZB : CULLIS_METHOD_QUERIES);
    studio_configure(busiest_settings(CULLIS_METHOD_QUERIES));
    add_crates(CRATES, 0);
    studio_play(3);
    studio_configure(settings);
    studio_play(3);

    gl_host_replace_context();
    glGenBuffers(DECOYS, buffers);
    glGenQueries(DECOYS, queries);
    for (int i = 0; i < DECOYS; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[i]);
        glEndQuery(GL_ANY_SAMPLES_PASSED);
    }
    studio.target.width = 0;
    const camera_plan plan = plain_camera(WIDTH, HEIGHT);
    studio_aim(&plan);
    uint32_t objects = count_objects();

    cullis_gl_abandon(studio.real_backend);
    cullis_gl_abandon(NULL);
    spy_follow(studio.real_backend);
    for (int frame = 0; frame < 3; frame++) {
        cullis_frame *culled = studio_cull();
        studio_submit(culled);
        cullis_frame_release(culled);
    }
    assert_true(studio.counters.untested || studio.counters.direct);
    assert_true(heap_logged(&studio.heap, "abandoned"));
    cullis_view_destroy(studio.view);
    cullis_gl_destroy(studio.real_backend);
    assert_int_equal(count_objects(), objects);
    glDeleteBuffers(DECOYS, buffers);
    glDeleteQueries(DECOYS, queries);

    /* The host loads its meshes again. Cullis's scene has never needed the context. */
    cullis_scene *scene = studio.scene;
    studio.scene = NULL;
    studio.view = NULL;
    studio.real_backend = NULL;
    studio_renew_backend();
    add_crates(CRATES, 0);
    cullis_view_destroy(studio.view);
    cullis_scene_destroy(studio.scene);
    studio.scene = scene;
    studio.view = studio_new_view();
    studio_configure(settings);
    studio_play(4);
    assert_int_equal(studio.piece_count, 1 + CRATES / 2);
}

static const struct CMUnitTest cases[] = {
    CASE(each_allocation_of_gl_may_fail),
    CASE(after_a_lost_context_the_teardown_leaves_the_next_one_alone_and_the_scene_is_drawn_in_it),
};
const suite fault_suite = {"fault", cases, COUNT_OF(cases), NULL};
