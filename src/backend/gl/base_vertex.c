#include "backend/gl/base_vertex.h"

#include "base/maths.h"

static GLint attribute_value(const gl_calls *gl, GLuint attribute, GLenum name)
{
    GLint value = 0;
    gl->GetVertexAttribiv(attribute, name, &value);
    return value;
}

static gl_stream describe_attribute(const gl_calls *gl, GLuint attribute)
{
    void *offset = NULL;
    gl->GetVertexAttribPointerv(attribute, GL_VERTEX_ATTRIB_ARRAY_POINTER, &offset);
    return (gl_stream){.index = attribute,
                       .buffer = (GLuint)attribute_value(gl, attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
                       .offset = (int64_t)(uintptr_t)offset,
                       .stride = attribute_value(gl, attribute, GL_VERTEX_ATTRIB_ARRAY_STRIDE),
                       .size = attribute_value(gl, attribute, GL_VERTEX_ATTRIB_ARRAY_SIZE),
                       .type = attribute_value(gl, attribute, GL_VERTEX_ATTRIB_ARRAY_TYPE),
                       .normalised = attribute_value(gl, attribute, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED),
                       .integer = attribute_value(gl, attribute, GL_VERTEX_ATTRIB_ARRAY_INTEGER)};
}

static gl_stream describe_binding(const gl_calls *gl, GLuint attribute)
{
    gl_stream stream = {.index = (GLuint)attribute_value(gl, attribute, GL_VERTEX_ATTRIB_BINDING),
                        .buffer = (GLuint)attribute_value(gl, attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)};
    gl->GetInteger64i_v(GL_VERTEX_BINDING_OFFSET, stream.index, &stream.offset);
    gl->GetIntegeri_v(GL_VERTEX_BINDING_STRIDE, stream.index, &stream.stride);
    return stream;
}

/* Pointing an attribute anew would undo a format that the host set apart from its buffer. The default vertex array can
 * have none. */
static void find_streams(const gl_calls *gl, gl_streams *streams)
{
    GLuint attributes = get_integer(gl, GL_MAX_VERTEX_ATTRIBS);
    streams->found = true;
    streams->are_bindings = gl->has.compute && get_integer(gl, GL_VERTEX_ARRAY_BINDING);
    streams->count = 0;
    for (GLuint i = 0; i < MIN(attributes, MAX_ATTRIBUTES); i++)
        if (attribute_value(gl, i, GL_VERTEX_ATTRIB_ARRAY_ENABLED) &&
            !attribute_value(gl, i, GL_VERTEX_ATTRIB_ARRAY_DIVISOR))
            streams->items[streams->count++] = (streams->are_bindings ? describe_binding : describe_attribute)(gl, i);
}

static GLint packed_size(const gl_stream *stream)
{
    switch (stream->type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE:
    case GL_INT_2_10_10_10_REV:
    case GL_UNSIGNED_INT_2_10_10_10_REV:
        return stream->size;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
        return 2 * stream->size;
    default:
        return 4 * stream->size;
    }
}

static int64_t moved_offset(const gl_stream *stream, int32_t base_vertex)
{
    return stream->offset + (int64_t)base_vertex * (stream->stride ? stream->stride : packed_size(stream));
}

static void point_at(const gl_calls *gl, const gl_stream *stream, const void *offset)
{
    GLuint bound = swap_buffer(gl, GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, stream->buffer);
    GLenum type = (GLenum)stream->type;
    if (stream->integer)
        gl->VertexAttribIPointer(stream->index, stream->size, type, stream->stride, offset);
    else
        gl->VertexAttribPointer(stream->index, stream->size, type, stream->normalised != 0, stream->stride, offset);
    gl->BindBuffer(GL_ARRAY_BUFFER, bound);
}

bool cullis_gl_move_streams(const gl_calls *gl, gl_streams *streams, int32_t base_vertex)
{
    if (base_vertex == streams->base_vertex)
        return true;
    if (!streams->found)
        find_streams(gl, streams);
    const gl_stream *end = streams->items + streams->count;
    for (const gl_stream *stream = streams->items; stream < end; stream++)
        if (moved_offset(stream, base_vertex) < 0)
            return false;
    for (const gl_stream *stream = streams->items; stream < end; stream++) {
        int64_t offset = moved_offset(stream, base_vertex);
        if (streams->are_bindings)
            gl->BindVertexBuffer(stream->index, stream->buffer, (ptrdiff_t)offset, stream->stride);
        else
            point_at(gl, stream, buffer_offset((size_t)offset));
    }
    streams->base_vertex = base_vertex;
    return true;
}
