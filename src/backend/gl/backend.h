/* The GL backend's instance, and the entries of its table. */
#ifndef CULLIS_BACKEND_GL_BACKEND_H
#define CULLIS_BACKEND_GL_BACKEND_H

#include "backend/gl/calls.h"
#include "backend/handles.h"

enum { MAX_SHADERS = 16 };

typedef struct gl_shader {
    GLuint program;  /* 0 until it is first asked for */
    GLint constants; /* the uniform's location */
} gl_shader;

typedef struct gl_backend {
    cullis_backend table;
    gl_calls gl;
    cullis_hooks hooks;
    GLuint id_attribute;
    GLuint proxy_program, proxy_array;
    GLint clip_from_proxy; /* the uniform's location */
    bool conditional;      /* we have begun conditional rendering */
    bool abandoned;
    gl_shader shaders[MAX_SHADERS];
    GLuint depth_sampler;
    GLuint filler_query; /* only with `hasty_fences` */
} gl_backend;

/* buffers.c */
cullis_result cullis_gl_create_buffer(void *self, size_t size, cullis_handle *buffer);
void cullis_gl_destroy_buffer(void *self, cullis_handle buffer);
cullis_result cullis_gl_upload(void *self, void *commands, cullis_handle buffer, const void *data, size_t size);
cullis_result cullis_gl_create_storage(void *self, size_t size, bool readable, cullis_handle *buffer);
void cullis_gl_copy(void *self, void *commands, cullis_handle from, cullis_handle to, size_t size);
cullis_result cullis_gl_read(void *self, cullis_handle buffer, void *data, size_t size);
cullis_result cullis_gl_create_fence(void *self, void *commands, cullis_handle *fence);
void cullis_gl_destroy_fence(void *self, cullis_handle fence);
bool cullis_gl_fence_passed(void *self, cullis_handle fence);

/* queries.c */
cullis_result cullis_gl_create_queries(void *self, uint32_t capacity, cullis_handle *pool);
void cullis_gl_destroy_queries(void *self, cullis_handle pool);
void cullis_gl_free_pool(void *self, cullis_handle pool); /* only its memory */
cullis_result cullis_gl_run_queries(void *self, void *commands, const cullis_proxy_pass *pass);
bool cullis_gl_poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples);
void cullis_gl_begin_condition(void *self, void *commands, cullis_handle pool, uint32_t query);
void cullis_gl_end_condition(void *self, void *commands);
void cullis_gl_write_timer(void *self, void *commands, cullis_handle pool, uint32_t timer);
bool cullis_gl_poll_timers(void *self, cullis_handle pool, uint32_t count, uint64_t *nanoseconds);

/* proxies.c. Drawing runs one of `queries` for each query of the pass, and leaves GL state as it was. */
cullis_result cullis_gl_create_proxy_program(gl_backend *backend);
void cullis_gl_destroy_proxy_program(const gl_backend *backend);
void cullis_gl_draw_proxies(const gl_backend *backend, const cullis_proxy_pass *pass, const GLuint *queries);

/* shaders.c. Linking gives 0 if it fails. */
typedef struct gl_stage {
    GLenum kind;
    const char *source; /* without its #version line */
} gl_stage;
GLuint cullis_gl_link(const gl_calls *gl, const gl_stage *stages, uint32_t count);
cullis_result cullis_gl_load_shader(void *self, const char *name, cullis_handle *shader);
void cullis_gl_destroy_shaders(const gl_backend *backend);

/* compute.c */
cullis_result cullis_gl_compute(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count);

/* lost.c */
extern const cullis_backend_calls cullis_gl_lost_entries;

/* draw.c */
void cullis_gl_draw(void *self, void *commands, const cullis_draw_list *list, const uint32_t *ids, uint32_t index_size);

#endif
