/* Where there is no base vertex, the backend moves the host's arrays, whatever their format. */
#include "conformance/gl_host.h"
#include "conformance/rig.h"
#include "gl_state.h"

enum { VERTICES = 16, PADDING = 8 };

static bool lacks_base_vertex(void)
{
    return gl_host.es && !strstr((const char *)glGetString(GL_EXTENSIONS), "draw_elements_base_vertex");
}

/* The studio's positions are all -1, 0 or 1, which every format holds. */
static void read_positions(float positions[VERTICES][3])
{
    glBindBuffer(GL_ARRAY_BUFFER, gl_host.buffers[HOST_POSITION_ARRAY]);
    const void *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof(float[VERTICES][3]), GL_MAP_READ_BIT);
    assert_non_null(mapped);
    memcpy(positions, mapped, sizeof(float[VERTICES][3]));
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

typedef struct format {
    GLenum type;
    GLint size;
    GLboolean normalised;
    uint32_t bits, one, minus_one; /* of a component */
    GLsizei stride;
} format;

static GLuint store_positions(const format *as)
{
    uint8_t bytes[PADDING + VERTICES * 32] = {0};
    float positions[VERTICES][3];
    GLuint buffer = 0;
    read_positions(positions);
    size_t packed_size = as->type == GL_INT_2_10_10_10_REV ? 4 : (size_t)as->size * as->bits / 8;
    size_t stride = as->stride ? (size_t)as->stride : packed_size;
    for (size_t i = 0; i < 3 * VERTICES; i++) {
        float value = positions[i / 3][i % 3];
        uint32_t word = value > 0 ? as->one : value < 0 ? as->minus_one : 0;
        for (size_t bit = 0, at = 8 * (PADDING + i / 3 * stride) + i % 3 * as->bits; bit < as->bits; bit++, at++)
            bytes[at / 8] |= (uint8_t)((word >> bit & 1) << at % 8);
    }
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof bytes, bytes, GL_STATIC_DRAW);
    return buffer;
}

static void assert_list_is_drawn(void)
{
    remember_state();
    rig_draw(rig.upload.ids);
    assert_state_unchanged();
    rig_assert_picture(LISTED);
}

TEST(arrays_of_any_format_are_moved_and_put_back)
{
    static const format formats[] = {{GL_BYTE, 3, GL_TRUE, 8, 127, 0x81, 0},
                                     {GL_SHORT, 3, GL_FALSE, 16, 1, 0xffff, 20},
                                     {GL_HALF_FLOAT, 4, GL_FALSE, 16, 0x3c00, 0xbc00, 0},
                                     {GL_FIXED, 3, GL_FALSE, 32, 0x10000, 0xffff0000, 0},
                                     {GL_INT_2_10_10_10_REV, 4, GL_FALSE, 10, 1, 0x3ff, 0}};
    rig_create();
    for (const format *as = formats; as < formats + COUNT_OF(formats); as++) {
        rig_begin();
        GLuint buffer = store_positions(as);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        glVertexAttribPointer(0, as->size, as->type, as->normalised, as->stride, (const void *)PADDING);
        glVertexAttribIPointer(1, 2, GL_UNSIGNED_BYTE, 0, NULL);
        glEnableVertexAttribArray(1);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        assert_list_is_drawn();
        glDisableVertexAttribArray(1);
        glDeleteBuffers(1, &buffer);
    }
    rig_destroy();
}

TEST(a_format_that_is_apart_from_its_buffer_stays_so)
{
    NEEDS(GLAD_GL_ES_VERSION_3_1);
    rig_create();
    rig_begin();
    GLuint buffer = store_positions(&(format){GL_SHORT, 3, GL_FALSE, 16, 1, 0xffff, 12});
    glVertexAttribFormat(0, 3, GL_SHORT, GL_FALSE, PADDING / 2);
    glVertexAttribBinding(0, 5);
    glBindVertexBuffer(5, buffer, PADDING / 2, 12);
    assert_list_is_drawn();
    glDeleteBuffers(1, &buffer);
    rig_destroy();
}

TEST(an_array_that_would_start_before_its_buffer_is_reported)
{
    rig_create();
    rig_begin();
    rig.upload.draws[2].base_vertex = -1;
    rig_draw(rig.upload.ids);
    assert_true(heap_logged(&studio.heap, "base_vertex is negative"));
    rig_assert_picture(3);
    rig_destroy();
}

static const struct CMUnitTest cases[] = {
    WORLD_CASE(arrays_of_any_format_are_moved_and_put_back),
    WORLD_CASE(a_format_that_is_apart_from_its_buffer_stays_so),
    WORLD_CASE(an_array_that_would_start_before_its_buffer_is_reported),
};
const suite base_vertex_suite = {"base_vertex", cases, COUNT_OF(cases), lacks_base_vertex};
