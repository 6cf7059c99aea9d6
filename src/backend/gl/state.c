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
    const gl_features *has = &gl->has;
    const struct {
        GLenum name;
        bool exists;
    } in_the_way[] = {{GL_CULL_FACE, true},
                      {GL_POLYGON_OFFSET_FILL, true},
                      {GL_RASTERIZER_DISCARD, true},
                      {GL_STENCIL_TEST, true},
                      {GL_SAMPLE_ALPHA_TO_COVERAGE, true},
                      {GL_SAMPLE_COVERAGE, true},
                      {GL_SAMPLE_MASK, has->sample_mask},
                      /* llvmpipe offsets filled polygons for these too. */
                      {GL_POLYGON_OFFSET_LINE, has->polygon_mode},
                      {GL_POLYGON_OFFSET_POINT, has->polygon_mode},
                      {GL_POLYGON_SMOOTH, has->desktop},
                      {GL_PRIMITIVE_RESTART, has->desktop},
                      {GL_DEPTH_BOUNDS_TEST_EXT, has->depth_bounds},
                      {GL_ALPHA_TEST, has->compatibility},
                      {GL_POLYGON_STIPPLE, has->compatibility}};
    for (size_t i = 0; i < sizeof in_the_way / sizeof *in_the_way; i++)
        if (in_the_way[i].exists)
            turn_off(gl, saved, in_the_way[i].name);

    /* Without an index this would be set, and then restored, for all of the host's viewports at once. */
    change(gl, saved, (gl_switch){.name = GL_SCISSOR_TEST, .indexed = has->viewport_array});

    GLuint clip_distances = has->clip_distances ? get_integer(gl, GL_MAX_CLIP_DISTANCES) : 0;
    for (GLuint i = 0; i < MIN(clip_distances, MAX_CLIP_DISTANCES); i++)
        turn_off(gl, saved, GL_CLIP_DISTANCE0 + i);

    saved->polygon_modes[0] = saved->polygon_modes[1] = GL_FILL;
    if (has->polygon_mode) {
        gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_modes);
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

static void mask_colour(const gl_calls *gl, GLuint draw_buffer, const GLint mask[4])
{
    if (gl->has.indexed)
        gl->ColorMaski(draw_buffer, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    else
        gl->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
}

static void write_no_colour(const gl_calls *gl, host_state *saved)
{
    GLuint draw_buffers = gl->has.indexed ? get_integer(gl, GL_MAX_DRAW_BUFFERS) : 1;
    saved->draw_buffer_count = MIN(draw_buffers, MAX_DRAW_BUFFERS);
    for (GLuint i = 0; i < saved->draw_buffer_count; i++) {
        if (gl->has.indexed)
            gl->GetIntegeri_v(GL_COLOR_WRITEMASK, i, saved->colour_masks[i]);
        else
            gl->GetIntegerv(GL_COLOR_WRITEMASK, saved->colour_masks[i]);
        mask_colour(gl, i, (GLint[4]){0});
        /* Masked or not, an advanced blend equation fails any draw whose shader did not declare it. */
        change(gl, saved, (gl_switch){.name = GL_BLEND, .index = i, .indexed = gl->has.indexed});
    }
}

static void test_depth(const gl_calls *gl, bool reversed_z, host_state *saved)
{
    saved->depth_function = get_integer(gl, GL_DEPTH_FUNC);
    saved->depth_mask = (GLboolean)get_integer(gl, GL_DEPTH_WRITEMASK);
    gl->DepthFunc(reversed_z ? GL_GEQUAL : GL_LEQUAL);
    gl->DepthMask(false);
    change(gl, saved, (gl_switch){.name = GL_DEPTH_TEST, .on = true});
    /* A host that clamps depth draws what is past the far plane, so a proxy must reach there too. */
    if (gl->has.depth_clamp)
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
    for (GLuint i = 0; i < saved->draw_buffer_count; i++)
        mask_colour(gl, i, saved->colour_masks[i]);
    gl->DepthFunc(saved->depth_function);
    gl->DepthMask(saved->depth_mask);
    /* A core profile has one mode for both faces, and its driver may report just the one. */
    if (gl->has.polygon_mode)
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_modes[0]);
    if (gl->has.compatibility)
        gl->PolygonMode(GL_BACK, (GLenum)saved->polygon_modes[1]);
}
