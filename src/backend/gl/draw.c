/* Draws a list with the host's program and vertex array, lending that array the id attribute meanwhile. */
#include "backend/gl/backend.h"

/* An object drawn directly takes two calls. Lending the attribute and taking it back takes about a dozen. */
enum { FEW_OBJECTS = 4 };

typedef struct draw_job {
    const gl_calls *gl;
    const cullis_draw_list *list;
    GLuint attribute;
    GLenum index_type;
    size_t index_size;
} draw_job;

static const void *first_index(const draw_job *job, const cullis_draw_command *draw)
{
    return buffer_offset(draw->first_index * job->index_size);
}

static bool has_few_objects(const cullis_draw_list *list)
{
    uint64_t objects = 0;
    for (uint32_t i = 0; i < list->draw_count && objects <= FEW_OBJECTS; i++)
        objects += list->draws[i].instance_count;
    return objects <= FEW_OBJECTS;
}

/* While its array is disabled, an attribute has the value that was last set. */
static void draw_direct(const draw_job *job, const uint32_t *ids)
{
    for (uint32_t i = 0; i < job->list->draw_count; i++) {
        const cullis_draw_command *draw = &job->list->draws[i];
        for (uint32_t instance = 0; instance < draw->instance_count; instance++) {
            job->gl->VertexAttribI1ui(job->attribute, ids[draw->first_instance + instance]);
            job->gl->DrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)draw->index_count, job->index_type,
                                            first_index(job, draw), draw->base_vertex);
        }
    }
}

static void point_at_id(const draw_job *job, uint32_t instance)
{
    size_t offset = job->list->ids_offset + instance * sizeof(uint32_t);
    job->gl->VertexAttribIPointer(job->attribute, 1, GL_UNSIGNED_INT, 0, buffer_offset(offset));
}

static void draw_instanced(const draw_job *job)
{
    const gl_calls *gl = job->gl;
    for (uint32_t i = 0; i < job->list->draw_count; i++) {
        const cullis_draw_command *draw = &job->list->draws[i];
        GLsizei indices = (GLsizei)draw->index_count, instances = (GLsizei)draw->instance_count;
        if (gl->has.base_instance) {
            gl->DrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, indices, job->index_type,
                                                            first_index(job, draw), instances, draw->base_vertex,
                                                            draw->first_instance);
        } else {
            point_at_id(job, draw->first_instance);
            gl->DrawElementsInstancedBaseVertex(GL_TRIANGLES, indices, job->index_type, first_index(job, draw),
                                                instances, draw->base_vertex);
        }
    }
}

static void draw_indirect(const draw_job *job)
{
    const gl_calls *gl = job->gl;
    const cullis_draw_list *list = job->list;
    GLuint hosts_commands =
        swap_buffer(gl, GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, (GLuint)list->buffer);
    bool counted = list->count_offset && gl->MultiDrawElementsIndirectCount;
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
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, hosts_commands);
}

static void draw_from_buffer(const draw_job *job)
{
    const gl_calls *gl = job->gl;
    GLuint hosts_buffer = swap_buffer(gl, GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, (GLuint)job->list->buffer);
    point_at_id(job, 0);
    gl->VertexAttribDivisor(job->attribute, 1);
    gl->EnableVertexAttribArray(job->attribute);

    if (!job->list->draws || (job->list->indirect && gl->has.indirect))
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
    draw_job job = {&backend->gl, list, backend->id_attribute, index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                    index_size};
    (void)commands;
    if (list->draws && (!list->buffer || has_few_objects(list)))
        draw_direct(&job, ids);
    else
        draw_from_buffer(&job);
}
