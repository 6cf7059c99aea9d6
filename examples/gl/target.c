#include "gl/target.h"

static GLuint attach(const target *self, GLenum attachment, GLenum format, uint32_t samples)
{
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)samples, format, self->width, self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

bool target_create(target *out, uint32_t width, uint32_t height, GLenum format, uint32_t samples)
{
    *out = (target){.format = format, .width = (GLsizei)width, .height = (GLsizei)height};
    glGenFramebuffers(1, &out->framebuffer);
    target_bind(out);
    out->colour = attach(out, GL_COLOR_ATTACHMENT0, format, samples);
    out->depth = attach(out, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, samples);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    target_destroy(out);
    return false;
}

void target_destroy(target *self)
{
    if (self->framebuffer) {
        glDeleteFramebuffers(1, &self->framebuffer);
        glDeleteRenderbuffers(1, &self->colour);
        glDeleteRenderbuffers(1, &self->depth);
    }
    *self = (target){0};
}

void target_bind(const target *self)
{
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, self->width, self->height);
}

void target_read(const target *self, void *pixels)
{
    GLsizei width = self->width, height = self->height;
    GLint multisampled = 0;
    target resolved = {0};
    target_bind(self);
    glGetIntegerv(GL_SAMPLE_BUFFERS, &multisampled);
    if (multisampled && target_create(&resolved, (uint32_t)width, (uint32_t)height, self->format, 0)) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        target_bind(&resolved);
    }
    if (self->format == GL_R32UI)
        glReadPixels(0, 0, width, height, GL_RED_INTEGER, GL_UNSIGNED_INT, pixels);
    else
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    target_destroy(&resolved);
    target_bind(self);
}
