#include "gl/depth_reader.h"

#include "gl/program.h"

static const char COVER_VERTEX[] =
    "#version 300 es\n"
    "void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }\n";

static const char BITS_FRAGMENT[] = "#version 300 es\n"
                                    "uniform sampler2D depth;\n"
                                    "out vec4 bytes;\n"
                                    "void main() {\n"
                                    "    uint bits = floatBitsToUint(texelFetch(depth, ivec2(gl_FragCoord), 0).r);\n"
                                    "    bytes = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;\n"
                                    "}\n";

bool depth_reader_create(depth_reader *out, const target *source)
{
    *out = (depth_reader){.source = source};
    if (!GLAD_GL_ES_VERSION_3_0)
        return true;
    out->program = program_create(COVER_VERTEX, BITS_FRAGMENT);
    glGenVertexArrays(1, &out->vertex_array);
    return out->program && target_create(&out->bits, (uint32_t)source->width, (uint32_t)source->height, GL_RGBA8, 0);
}

void depth_reader_destroy(depth_reader *self)
{
    if (self->vertex_array) {
        glDeleteProgram(self->program);
        glDeleteVertexArrays(1, &self->vertex_array);
        target_destroy(&self->bits);
    }
    *self = (depth_reader){0};
}

static void read_as_colours(const depth_reader *self, float *depths)
{
    target_bind(&self->bits);
    glUseProgram(self->program);
    glBindVertexArray(self->vertex_array);
    glBindTexture(GL_TEXTURE_2D, self->source->depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    target_read(&self->bits, depths);
}

void depth_reader_read(const depth_reader *self, float *depths)
{
    const target *source = self->source;
    if (self->program)
        read_as_colours(self, depths);
    target_bind(source);
    if (!self->program)
        glReadPixels(0, 0, source->width, source->height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
}
