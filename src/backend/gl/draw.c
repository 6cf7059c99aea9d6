/* Draws a list with the host's program and vertex array, lending that array the id attribute meanwhile. */
#include "backend/gl/backend.h"
#include "backend/gl/base_vertex.h"
#include "base/host.h"

/* An object drawn directly takes two calls. Lending the attribute and taking it back takes about a dozen. */
enum { FEW_OBJECTS = 4 };

typedef struct draw_job {
    const gl_calls *gl;
    const cullis_draw_list *list;
    GLuint attribute;
    GLenum index_type;
    size_t index_size;
    gl_streams *streams;
    const char *obstacle; /* to a draw that was left out */
} draw_job;

static const void *first_index(const draw_job *job, const cullis_draw_command *draw)
{
    return buffer_offset(draw->first_index * job->index_size);
}

static uint32_t first_id(const cullis_draw_list *list, uint32_t draw)
{
    return list->first_ids ? list->first_ids[draw] : list->draws[draw].first_instance;
}

static void draw_elements(draw_job *job, const cullis_draw_command *draw, uint32_t instances)
{
    const gl_calls *gl = job->gl;
    GLsizei indices = (GLsizei)draw->index_count;
    if (gl->has.base_vertex)
        gl->DrawElementsInstancedBaseVertex(GL_TRIANGLES, indices, job->index_type, first_index(job, draw),
                                            (GLsizei)instances, draw->base_vertex);
    else if (cullis_gl_move_streams(gl, job->streams, draw->base_vertex))
        gl->DrawElementsInstanced(GL_TRIANGLES, indices, job->index_type, first_index(job, draw), (GLsizei)instances);
    else
        job->obstacle = "a mesh was not drawn: its range.base_vertex is negative, and this context has no base vertex";
}

static bool has_few_objects(const cullis_draw_list *list)
{
    uint64_t objects = 0;
    for (uint32_t i = 0; i < list->draw_count && objects <= FEW_OBJECTS; i++)
        objects += list->draws[i].instance_count;
    return objects <= FEW_OBJECTS;
}

/* While its array is disabled, an attribute has the value that was last set. */
static void draw_direct(draw_job *job, const uint32_t *ids)
{
    for (uint32_t i = 0; i < job->list->draw_count; i++) {
        const cullis_draw_command *draw = &job->list->draws[i];
        for (uint32_t instance = 0; instance < draw->instance_count; instance++) {
            job->gl->VertexAttribI4ui(job->attribute, ids[first_id(job->list, i) + instance], 0, 0, 1);
            draw_elements(job, draw, 1);
        }
    }
}

static void point_at_id(const draw_job *job, uint32_t instance)
{
    size_t offset = job->list->ids_offset + instance * sizeof(uint32_t);
    job->gl->VertexAttribIPointer(job->attribute, 1, GL_UNSIGNED_INT, 0, buffer_offset(offset));
}

static void draw_instanced(draw_job *job)
{
    const gl_calls *gl = job->gl;
    for (uint32_t i = 0; i < job->list->draw_count; i++) {
        const cullis_draw_command *draw = &job->list->draws[i];
        if (gl->has.base_instance) {
            gl->DrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, (GLsizei)draw->index_count, job->index_type,
                                                            first_index(job, draw), (GLsizei)draw->instance_count,
                                                            draw->base_vertex, draw->first_instance);
        } else {
            point_at_id(job, first_id(job->list, i));
            draw_elements(job, draw, draw->instance_count);
        }
    }
}

static void draw_all_at_once(const draw_job *job)
{
    const gl_calls *gl = job->gl;
    const cullis_draw_list *list = job->list;
    bool counted = list->count_offset && gl->has.draw_count;
    /* Mesa 22 takes the draw count from a bound parameter buffer, even in the call that has none. */
    GLuint counts = counted ? (GLuint)list->buffer : 0;
    GLuint hosts_counts =
        gl->has.parameter_buffer ? swap_buffer(gl, GL_PARAMETER_BUFFER, GL_PARAMETER_BUFFER_BINDING, counts) : 0;
    const void *draws = buffer_offset(list->draws_offset);
    if (counted)
        gl->MultiDrawElementsIndirectCount(GL_TRIANGLES, job->index_type, draws, (ptrdiff_t)list->count_offset,
                                           (GLsizei)list->draw_count, 0);
    else
        gl->MultiDrawElementsIndirect(GL_TRIANGLES, job->index_type, draws, (GLsizei)list->draw_count, 0);
    if (hosts_counts != counts)
        gl->BindBuffer(GL_PARAMETER_BUFFER, hosts_counts);
}

static void draw_indirect(draw_job *job)
{
    const gl_calls *gl = job->gl;
    const cullis_draw_list *list = job->list;
    if (!gl->has.desktop && !get_integer(gl, GL_VERTEX_ARRAY_BINDING)) {
        job->obstacle = "a list was not drawn: on OpenGL ES, hzb needs drawer.bind to bind a vertex array other than 0";
        return;
    }
    GLuint hosts_commands =
        swap_buffer(gl, GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, (GLuint)list->buffer);
    if (gl->has.multi_draw)
        draw_all_at_once(job);
    for (uint32_t i = 0; !gl->has.multi_draw && i < list->draw_count; i++) {
        if (list->first_ids)
            point_at_id(job, list->first_ids[i]);
        gl->DrawElementsIndirect(GL_TRIANGLES, job->index_type,
                                 buffer_offset(list->draws_offset + i * sizeof(cullis_draw_command)));
    }
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, hosts_commands);
}

static void draw_from_buffer(draw_job *job)
{
    const gl_calls *gl = job->gl;
    GLuint hosts_buffer = swap_buffer(gl, GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, (GLuint)job->list->buffer);
    point_at_id(job, 0);
    gl->VertexAttribDivisor(job->attribute, 1);
    gl->EnableVertexAttribArray(job->attribute);

    if (!job->list->draws || (job->list->indirect && gl->has.multi_draw && gl->has.desktop))
        draw_indirect(job);
    else
        draw_instanced(job);

    /* Back to how an unused attribute starts out, so that the host's array does not keep our buffer alive. */
    gl->DisableVertexAttribArray(job->attribute);
    gl->VertexAttribDivisor(job->attribute, 0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    gl->VertexAttribPointer(job->attribute, 4, GL_FLOAT, false, 0, NULL);
    if (hosts_buffer)
        gl->BindBuffer(GL_ARRAY_BUFFER, hosts_buffer);
}

void cullis_gl_draw(void *self, void *commands, const cullis_draw_list *list, const uint32_t *ids, uint32_t index_size)
{
    const gl_backend *backend = self;
    gl_streams streams; /* not cleared: it is large, and seldom needed */
    streams.base_vertex = 0;
    streams.found = false;
    GLenum index_type = index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    draw_job job = {&backend->gl, list, backend->id_attribute, index_type, index_size, &streams, NULL};
    (void)commands;
    if (list->draws && (!list->buffer || has_few_objects(list)))
        draw_direct(&job, ids);
    else
        draw_from_buffer(&job);
    cullis_gl_move_streams(&backend->gl, &streams, 0);
    if (job.obstacle)
        cullis_fail(&backend->hooks, CULLIS_ERROR_UNSUPPORTED, job.obstacle);
}
