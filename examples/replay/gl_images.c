#include "replay/gl_images.h"

const char ID_FRAGMENT[] = "#version 330 core\n"
                           "flat in uint id;\n"
                           "out vec4 bytes;\n"
                           "void main() { bytes = vec4(uvec4(id + 1u) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }\n";

static const char LAYER_FRAGMENT[] =
    "#version 330 core\n"
    "flat in uint id;\n"
    "out vec4 tally;\n"
    "void main() { tally = vec4(equal(uvec4(id & 3u), uvec4(0, 1, 2, 3))) / 255.0; }\n";

bool gl_images_create(gl_images *images, level_renderer *renderer, const target *canvas)
{
    GLuint ids = renderer_program(ID_FRAGMENT), layers = renderer_program(LAYER_FRAGMENT);
    *images = (gl_images){.renderer = renderer,
                          .canvas = canvas,
                          .opaque = {{ids, 0, 0}, {RENDER_SOLID}},
                          .see_through = {{0, layers, layers}, {RENDER_ADD, RENDER_ADD, RENDER_ADD}}};
    glDisable(GL_DITHER);
    return ids && layers && depth_reader_create(&images->depth, canvas);
}

void gl_images_destroy(gl_images *images)
{
    if (!images->renderer)
        return;
    glDeleteProgram(images->opaque.programs[LEVEL_OPAQUE]);
    glDeleteProgram(images->see_through.programs[LEVEL_BLENDED]);
    depth_reader_destroy(&images->depth);
    *images = (gl_images){0};
}

/* A null `frame` draws all that is loaded. */
static cullis_result draw_pass(level_renderer *renderer, const render_pass *pass, const cullis_frame *frame,
                               const cullis_camera *camera)
{
    cullis_drawer drawer = renderer_begin(renderer, pass, camera);
    cullis_result result = CULLIS_OK;
    if (!frame)
        renderer_draw_all_by_cluster(renderer);
    for (cullis_phase phase = CULLIS_EARLY; frame && phase <= CULLIS_BLENDED && result == CULLIS_OK; phase++)
        result = cullis_frame_draw(frame, phase, &drawer);
    if (frame)
        renderer_draw_clear_blocks(renderer, frame);
    return result;
}

cullis_result gl_images_take(const gl_images *images, const cullis_frame *frame, const cullis_camera *camera,
                             id_image *image)
{
    const target *canvas = images->canvas;
    target_bind(canvas);
    renderer_clear();
    cullis_result result = draw_pass(images->renderer, &images->opaque, frame, camera);
    if (result != CULLIS_OK)
        return result;
    target_read(canvas, image->ids);
    depth_reader_read(&images->depth, image->depths);

    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(TIE_PIXELS, TIE_DEPTH_STEPS);
    result = draw_pass(images->renderer, &images->see_through, frame, camera);
    glDisable(GL_POLYGON_OFFSET_FILL);
    target_read(canvas, image->layers);
    return result;
}
