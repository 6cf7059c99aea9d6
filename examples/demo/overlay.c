#include "demo/overlay.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "gl/program.h"
#include "render/renderer.h"
#include "shaders/overlay.frag.h"
#include "shaders/overlay.vert.h"

enum { FIRST_GLYPH = ' ', GLYPHS = '~' + 1 - ' ', MAX_VERTICES = 6 * 1024, ATLAS_POINTS = 384 };
enum { BODY, TITLE, FACES };

static const float FACE_HEIGHTS[FACES] = {14.5f, 19}, BASELINE = 0.86f;

typedef struct overlay_vertex {
    float x, y, s, t; /* a negative `s` is solid */
    uint32_t colour;
} overlay_vertex;

struct overlay {
    GLuint program, vertex_array, buffer, atlas;
    unsigned char *font;
    stbtt_packedchar glyphs[FACES][GLYPHS];
    int atlas_side;
    float scale;
    target screen;
    overlay_vertex vertices[MAX_VERTICES];
    int vertex_count;
};

/* Null on failure. */
static unsigned char *read_font(const char *file)
{
    FILE *stream = fopen(file, "rb");
    if (!stream)
        return NULL;
    long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : 0;
    unsigned char *font = size > 0 && fseek(stream, 0, SEEK_SET) == 0 ? allocate_array((size_t)size, 1) : NULL;
    bool whole = font && fread(font, (size_t)size, 1, stream) == 1;
    fclose(stream);
    if (whole)
        return font;
    free(font);
    return NULL;
}

overlay *overlay_create(problem *why)
{
    overlay *self = allocate_array(1, sizeof *self);
    self->font = read_font(DEMO_FONT);
    self->program = program_create(OVERLAY_VERT, OVERLAY_FRAG);
    glGenTextures(1, &self->atlas);
    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(overlay_vertex), NULL);
    glVertexAttribIPointer(1, 1, GL_UNSIGNED_INT, sizeof(overlay_vertex),
                           buffer_offset(offsetof(overlay_vertex, colour)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    if (self->font && self->program)
        return self;
    problem_describe(why, "%s", self->font ? "the panel's shaders could not be built" : DEMO_FONT ": cannot be read");
    overlay_destroy(self);
    return NULL;
}

void overlay_destroy(overlay *self)
{
    if (!self)
        return;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
    glDeleteTextures(1, &self->atlas);
    free(self->font);
    free(self);
}

/* For each scale anew, so that text is sharp on any screen. */
static void bake_glyphs(overlay *self)
{
    int side = self->atlas_side = 4 * (int)ceilf(ATLAS_POINTS * self->scale / 4);
    unsigned char *pixels = allocate_array((size_t)side, (size_t)side);
    stbtt_pack_context packer;
    if (stbtt_PackBegin(&packer, pixels, side, side, 0, 1, NULL)) {
        stbtt_PackSetOversampling(&packer, 3, 1);
        for (int face = 0; face < FACES; face++)
            stbtt_PackFontRange(&packer, self->font, 0, FACE_HEIGHTS[face] * self->scale, FIRST_GLYPH, GLYPHS,
                                self->glyphs[face]);
        stbtt_PackEnd(&packer);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    free(pixels);
}

rectangle overlay_begin(overlay *self, const target *screen, float scale)
{
    self->screen = *screen;
    glBindTexture(GL_TEXTURE_2D, self->atlas);
    if (self->scale != scale) {
        self->scale = scale;
        bake_glyphs(self);
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "screen"), (float)screen->width, (float)screen->height);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    return (rectangle){0, 0, (float)screen->width / scale, (float)screen->height / scale};
}

void overlay_end(overlay *self)
{
    glBufferData(GL_ARRAY_BUFFER, self->vertex_count * (GLsizeiptr)sizeof(overlay_vertex), self->vertices,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, self->vertex_count);
    self->vertex_count = 0;
}

static void add_quad(overlay *self, stbtt_aligned_quad quad, uint32_t colour)
{
    static const int CORNERS[] = {0, 1, 2, 2, 1, 3};
    if (self->vertex_count == MAX_VERTICES)
        overlay_end(self);
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        bool right = CORNERS[i] & 1, low = CORNERS[i] & 2;
        self->vertices[self->vertex_count++] =
            (overlay_vertex){right ? quad.x1 : quad.x0, low ? quad.y1 : quad.y0, right ? quad.s1 : quad.s0,
                             low ? quad.t1 : quad.t0, colour};
    }
}

static stbtt_aligned_quad in_pixels(const overlay *self, rectangle area)
{
    return (stbtt_aligned_quad){.x0 = roundf(area.x * self->scale),
                                .y0 = roundf(area.y * self->scale),
                                .x1 = roundf((area.x + area.width) * self->scale),
                                .y1 = roundf((area.y + area.height) * self->scale),
                                .s0 = -1,
                                .s1 = -1};
}

void overlay_fill(overlay *self, rectangle area, uint32_t colour)
{
    stbtt_aligned_quad quad = in_pixels(self, area);
    if (area.height > 0)
        quad.y1 = fmaxf(quad.y1, quad.y0 + 1);
    add_quad(self, quad, colour);
}

void overlay_copy(overlay *self, rectangle area, const target *from)
{
    const stbtt_aligned_quad to = in_pixels(self, area);
    overlay_end(self);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    GLint cropped = (GLint)fmaxf(((float)from->height - (float)from->width * area.height / area.width) / 2, 0);
    glBlitFramebuffer(0, cropped, from->width, from->height - cropped, (GLint)to.x0, self->screen.height - (GLint)to.y1,
                      (GLint)to.x1, self->screen.height - (GLint)to.y0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    target_bind(&self->screen);
}

static int glyph_of(char letter)
{
    return (letter >= FIRST_GLYPH && letter < FIRST_GLYPH + GLYPHS ? letter : '?') - FIRST_GLYPH;
}

static float letter_width(const overlay *self, char letter)
{
    return self->glyphs[BODY][glyph_of(letter)].xadvance / self->scale;
}

float overlay_text_width(const overlay *self, const char *text)
{
    float widest = 0, width = 0;
    for (; *text; text++) {
        width = *text == '\n' ? 0 : width + letter_width(self, *text);
        widest = fmaxf(widest, width);
    }
    return widest;
}

static void add_letters(overlay *self, float x, float y, int face, uint32_t colour, const char *text, size_t count)
{
    x = roundf(x * self->scale);
    y = roundf((y + BASELINE * FACE_HEIGHTS[face]) * self->scale);
    for (size_t i = 0; i < count; i++) {
        stbtt_aligned_quad quad;
        stbtt_GetPackedQuad(self->glyphs[face], self->atlas_side, self->atlas_side, glyph_of(text[i]), &x, &y, &quad,
                            0);
        add_quad(self, quad, colour);
    }
}

void overlay_text(overlay *self, float x, float y, text_style style, uint32_t colour, const char *text)
{
    if (style == TEXT_RIGHT)
        x -= overlay_text_width(self, text);
    add_letters(self, x, y, style == TEXT_TITLE ? TITLE : BODY, colour, text, strlen(text));
}

/* Up to a line end or the last space that fits. A word that is too long is cut. */
static size_t line_length(const overlay *self, const char *text, float width)
{
    size_t length = 0, at_space = 0;
    for (; text[length] && text[length] != '\n'; length++) {
        at_space = text[length] == ' ' ? length : at_space;
        width -= letter_width(self, text[length]);
        if (width < 0 && length > 0)
            return at_space ? at_space : length;
    }
    return length;
}

float overlay_paragraph(overlay *self, rectangle area, uint32_t colour, const char *text)
{
    float height = 0;
    while (*text) {
        size_t length = line_length(self, text, area.width);
        add_letters(self, area.x, area.y + height, BODY, colour, text, colour ? length : 0);
        text += length + (text[length] == ' ' || text[length] == '\n');
        height += LINE_HEIGHT;
    }
    return height;
}
