#include "backend/gl/state.h"

#include "base/maths.h"

static void apply(const gl_calls *gl, gl_switch setting)
{
    if (setting.indexed)
        (setting.on ? gl->Enablei : gl->Disablei)(setting.name, setting.index);
    else
        (setting.on ? gl->Enable : gl->Disable)(setting.name);
}

static void change(const gl_calls *gl, host_state *saved, gl_switch wanted)
{
    gl_switch hosts = wanted;
    hosts.on = wanted.indexed ? gl->IsEnabledi(wanted.name, wanted.index) : gl->IsEnabled(wanted.name);
    if (hosts.on == wanted.on)
        return;
    saved->switches[saved->switch_count++] = hosts;
    apply(gl, wanted);
}

static void turn_off(const gl_calls *gl, host_state *saved, GLenum name)
{
    change(gl, saved, (gl_switch){.name = name});
}

static void keep_every_sample(const gl_calls *gl, host_state *saved)
{
    static const GLenum in_the_way[] = {
        GL_CULL_FACE,    GL_POLYGON_OFFSET_FILL,      GL_POLYGON_SMOOTH,  GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD,
        GL_STENCIL_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK};
    for (size_t i = 0; i < sizeof in_the_way / sizeof *in_the_way; i++)
        turn_off(gl, saved, in_the_way[i]);

    /* Without an index this would be set, and then restored, for all of the host's viewports at once. */
    change(gl, saved, (gl_switch){.name = GL_SCISSOR_TEST, .indexed = gl->has.viewport_array});

    GLuint clip_distances = get_integer(gl, GL_MAX_CLIP_DISTANCES);
    for (GLuint i = 0; i < MIN(clip_distances, MAX_CLIP_DISTANCES); i++)
        turn_off(gl, saved, GL_CLIP_DISTANCE0 + i);

    if (gl->has.depth_bounds)
        turn_off(gl, saved, GL_DEPTH_BOUNDS_TEST_EXT);
    if (gl->has.compatibility) {
        turn_off(gl, saved, GL_ALPHA_TEST);
        turn_off(gl, saved, GL_POLYGON_STIPPLE);
    }

    saved->polygon_modes[0] = saved->polygon_modes[1] = GL_FILL;
    gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_modes);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void write_no_colour(const gl_calls *gl, host_state *saved)
{
    GLuint draw_buffers = get_integer(gl, GL_MAX_DRAW_BUFFERS);
    saved->draw_buffer_count = MIN(draw_buffers, MAX_DRAW_BUFFERS);
    for (GLuint i = 0; i < saved->draw_buffer_count; i++) {
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, saved->colour_masks[i]);
        gl->ColorMaski(i, false, false, false, false);
        /* Masked or not, an advanced blend equation fails any draw whose shader did not declare it. */
        change(gl, saved, (gl_switch){.name = GL_BLEND, .index = i, .indexed = true});
    }
}

static void test_depth(const gl_calls *gl, bool reversed_z, host_state *saved)
{
    saved->depth_function = get_integer(gl, GL_DEPTH_FUNC);
    saved->depth_mask = (GLboolean)get_integer(gl, GL_DEPTH_WRITEMASK);
    gl->DepthFunc(reversed_z ? GL_GEQUAL : GL_LEQUAL);
    gl->DepthMask(false);
    change(gl, saved, (gl_switch){.name = GL_DEPTH_TEST, .on = true});
    /* What the near or far plane cut off a proxy would read as hidden. */
    change(gl, saved, (gl_switch){.name = GL_DEPTH_CLAMP, .on = true});
}

void cullis_gl_set_proxy_state(const gl_calls *gl, bool reversed_z, host_state *saved)
{
    *saved = (host_state){0};
    keep_every_sample(gl, saved);
    write_no_colour(gl, saved);
    test_depth(gl, reversed_z, saved);
}

void cullis_gl_restore_state(const gl_calls *gl, const host_state *saved)
{
    for (uint32_t i = 0; i < saved->switch_count; i++)
        apply(gl, saved->switches[i]);
    for (GLuint i = 0; i < saved->draw_buffer_count; i++) {
        const GLboolean *mask = saved->colour_masks[i];
        gl->ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    }
    gl->DepthFunc(saved->depth_function);
    gl->DepthMask(saved->depth_mask);
    /* A core profile has one mode for both faces, and its driver may report just the one. */
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_modes[0]);
    if (gl->has.compatibility)
        gl->PolygonMode(GL_BACK, (GLenum)saved->polygon_modes[1]);
}
