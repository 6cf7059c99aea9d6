#include "gl/target.h"

static void attach_colour(target *self, uint32_t samples)
{
    GLint chosen = 0;
    glGenRenderbuffers(1, &self->colour);
    glBindRenderbuffer(GL_RENDERBUFFER, self->colour);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)samples, self->format, self->width, self->height);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &chosen);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, self->colour);
    self->samples = (uint32_t)chosen;
}

static void attach_depth(target *self)
{
    GLenum kind = self->samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLint bound = 0;
    glGetIntegerv(self->samples ? GL_TEXTURE_BINDING_2D_MULTISAMPLE : GL_TEXTURE_BINDING_2D, &bound);
    glGenTextures(1, &self->depth);
    glBindTexture(kind, self->depth);
    if (self->samples)
        (GLAD_GL_ES_VERSION_3_0 ? glTexStorage2DMultisample : glTexImage2DMultisample)(
            kind, (GLsizei)self->samples, GL_DEPTH32F_STENCIL8, self->width, self->height, GL_TRUE);
    else
        glTexImage2D(kind, 0, GL_DEPTH32F_STENCIL8, self->width, self->height, 0, GL_DEPTH_STENCIL,
                     GL_FLOAT_32_UNSIGNED_INT_24_8_REV, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, kind, self->depth, 0);
    glBindTexture(kind, (GLuint)bound);
}

bool target_create(target *out, uint32_t width, uint32_t height, GLenum format, uint32_t samples)
{
    *out = (target){.format = format, .width = (GLsizei)width, .height = (GLsizei)height};
    glGenFramebuffers(1, &out->framebuffer);
    target_bind(out);
    attach_colour(out, samples);
    attach_depth(out);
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
        glDeleteTextures(1, &self->depth);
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
    target resolved = {0};
    target_bind(self);
    if (self->samples && target_create(&resolved, (uint32_t)width, (uint32_t)height, self->format, 0)) {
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
