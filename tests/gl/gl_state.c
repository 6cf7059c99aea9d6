#include "gl_state.h"

#include "conformance/gl_host.h"
#include "support/check.h"

enum { FIRST_NAME = 0x0B00, END_NAME = 0x9590 }; /* Mesa 22 crashes if asked for 0x9599 */
enum { MOST_NAMES = 1024, MOST_VALUES = 1 << 14, INDICES = 16 };
enum { DEPTH_TEXTURE_MODE = 0x884B, BLACKHOLE_RENDER = 0x83FC, CONSERVATIVE_RASTERISATION = 0x83FE };

typedef enum question { PLAIN, INDEXED, SWITCH, INDEXED_SWITCH, OF_ATTRIBUTE, OF_TEXTURE, QUESTION_COUNT } question;

/* Those that the context answers. */
static GLenum names[QUESTION_COUNT][MOST_NAMES];
static size_t name_counts[QUESTION_COUNT];

typedef struct answer {
    GLenum name;
    GLint values[4];
} answer;

typedef struct snapshot {
    answer answers[MOST_VALUES];
    size_t count;
} snapshot;

static snapshot remembered;

static answer ask(question kind, GLenum name, GLuint index)
{
    static GLint values[1024]; /* a list of formats may be long */
    answer given = {.name = name};
    memset(values, 0, sizeof given.values);
    if (kind == PLAIN)
        glGetIntegerv(name, values);
    else if (kind == INDEXED)
        glGetIntegeri_v(name, index, values);
    else if (kind == SWITCH || kind == INDEXED_SWITCH)
        *values = kind == SWITCH ? glIsEnabled(name) : glIsEnabledi && glIsEnabledi(name, index);
    else if (kind == OF_ATTRIBUTE)
        glGetVertexAttribiv(index, name, values);
    else
        glGetTexParameteriv(GL_TEXTURE_2D, name, values);
    memcpy(given.values, values, sizeof given.values);
    return given;
}

/* The time, and the free memory that two vendors report. */
static bool changes_by_itself(GLenum name)
{
    return name == GL_TIMESTAMP || (name >= 0x87FB && name <= 0x87FD) || (name >= 0x9047 && name <= 0x904B);
}

static void find_names(void)
{
    if (name_counts[PLAIN])
        return;
    assert_int_equal(glGetError(), GL_NO_ERROR);
    for (question kind = PLAIN; kind < QUESTION_COUNT; kind++)
        for (GLenum name = FIRST_NAME; name < END_NAME && (kind != INDEXED_SWITCH || glIsEnabledi); name++) {
            ask(kind, name, 0);
            if (glGetError() != GL_NO_ERROR || changes_by_itself(name))
                continue;
            assert_true(name_counts[kind] < MOST_NAMES);
            names[kind][name_counts[kind]++] = name;
        }
    assert_true(name_counts[PLAIN] > 150 && name_counts[SWITCH] > 10 && name_counts[OF_TEXTURE] > 10);
}

static void record(snapshot *out, question kind)
{
    GLuint indices = kind == INDEXED || kind == INDEXED_SWITCH || kind == OF_ATTRIBUTE ? INDICES : 1;
    for (const GLenum *name = names[kind]; name < names[kind] + name_counts[kind]; name++)
        for (GLuint i = 0; i < indices; i++) {
            assert_true(out->count < MOST_VALUES);
            if (*name != GL_CURRENT_VERTEX_ATTRIB || i != ID_ATTRIBUTE)
                out->answers[out->count++] = ask(kind, *name, i);
        }
}

static void take_snapshot(snapshot *out)
{
    GLint active = 0;
    find_names();
    assert_int_equal(glGetError(), GL_NO_ERROR);
    out->count = 0;
    for (question kind = PLAIN; kind < QUESTION_COUNT; kind++)
        record(out, kind);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    glActiveTexture(GL_TEXTURE0);
    record(out, PLAIN);
    glActiveTexture((GLenum)active);
    for (GLuint i = 0; i < INDICES; i++) {
        void *offset = NULL;
        glGetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &offset);
        out->answers[out->count++] = (answer){GL_VERTEX_ATTRIB_ARRAY_POINTER, {(GLint)(intptr_t)offset}};
    }
    glGetError(); /* some have fewer indices */
}

void remember_state(void)
{
    take_snapshot(&remembered);
}

void assert_state_unchanged(void)
{
    static snapshot now;
    take_snapshot(&now);
    for (const answer *is = now.answers, *was = remembered.answers; is < now.answers + now.count; is++, was++)
        if (memcmp(is, was, sizeof *is) != 0)
            fail_msg("state 0x%04X went from %d to %d", is->name, was->values[0], is->values[0]);
}

static GLuint buffers[2];

/* The targets that a context lacks give errors, which are dropped. */
void bind_buffers_everywhere(void)
{
    static const uint32_t zeroes[1024];
    static const GLenum targets[] = {
        GL_ARRAY_BUFFER,         GL_COPY_READ_BUFFER,      GL_COPY_WRITE_BUFFER, GL_DISPATCH_INDIRECT_BUFFER,
        GL_DRAW_INDIRECT_BUFFER, GL_PARAMETER_BUFFER,      GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER,
        GL_QUERY_BUFFER,         GL_SHADER_STORAGE_BUFFER, GL_UNIFORM_BUFFER};
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glGenBuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, sizeof zeroes, zeroes, GL_STATIC_DRAW);
    }
    for (GLuint i = 0; i <= CULLIS_DISPATCH_BUFFERS; i++) {
        glBindBufferBase(i % 2 ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER, i, buffers[0]);
        glBindBufferRange(i % 2 ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER, i, buffers[0], 256 * (i + 1), 64);
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        glBindBuffer(targets[i], buffers[1]);
    glGetError();
}

void unbind_buffers(void)
{
    glDeleteBuffers(2, buffers);
}

static bool was_on[MOST_NAMES];
static GLuint texture, sampler;

/* These decide where the scene's samples are, or whether anything is drawn at all. */
static bool must_be_left(GLenum name)
{
    return name == GL_MULTISAMPLE || name == BLACKHOLE_RENDER || name == CONSERVATIVE_RASTERISATION ||
           name == GL_DEBUG_OUTPUT || name == GL_DEBUG_OUTPUT_SYNCHRONOUS;
}

static void set_switches(bool hostile)
{
    for (size_t i = 0; i < name_counts[SWITCH] && hostile; i++)
        was_on[i] = glIsEnabled(names[SWITCH][i]);
    for (size_t i = 0; i < name_counts[SWITCH]; i++) {
        GLenum name = names[SWITCH][i];
        bool on = hostile ? name != GL_DEPTH_TEST && name != GL_DEPTH_CLAMP : was_on[i];
        if (!must_be_left(name))
            (on ? glEnable : glDisable)(name);
    }
}

static void spoil_settings(void)
{
    static const GLubyte no_pixels[128];
    glScissor(0, 0, 0, 0);
    glStencilFunc(GL_NEVER, 0, 0);
    glSampleCoverage(0, GL_FALSE);
    glPolygonOffset(0, -1e9f);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glBlendEquation(GL_MAX);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    if (glSampleMaski)
        glSampleMaski(0, 0);
    if (glColorMaski) {
        glColorMaski(1, GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDisablei(GL_BLEND, 2);
    }
    if (GLAD_GL_VERSION_4_1)
        glDisablei(GL_SCISSOR_TEST, 1);
    if (gl_host.es)
        return;
    glPrimitiveRestartIndex(2);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    /* Only a compatibility profile takes these. */
    glPolygonMode(GL_BACK, GL_LINE);
    ((void(GLAD_API_PTR *)(GLenum, float))headless_get_proc_address("glAlphaFunc"))(GL_NEVER, 0);
    ((void(GLAD_API_PTR *)(const GLubyte *))headless_get_proc_address("glPolygonStipple"))(no_pixels);
}

/* Leaves the depth texture bound to the active unit, so that a snapshot has its settings. */
static void spoil_textures(void)
{
    glActiveTexture(GL_TEXTURE0);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindSampler(0, sampler);
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, gl_host.target.samples ? texture : gl_host.target.depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_ZERO);
    glTexParameteri(GL_TEXTURE_2D, DEPTH_TEXTURE_MODE, GL_ALPHA);
}

void make_state_hostile(void)
{
    find_names();
    assert_int_equal(glGetError(), GL_NO_ERROR);
    set_switches(true);
    spoil_settings();
    spoil_textures();
    glGetError(); /* of what this context lacks */
    bind_buffers_everywhere();
    remember_state();
}

void end_hostile_state(void)
{
    assert_state_unchanged();
    unbind_buffers();
    glDeleteTextures(1, &texture);
    glDeleteSamplers(1, &sampler);
    glActiveTexture(GL_TEXTURE0);
    set_switches(false);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glCullFace(GL_BACK);
    if (!gl_host.es)
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glGetError();
}
