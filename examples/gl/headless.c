#include "gl/headless.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MAX_DEVICES = 16 };

GLADapiproc headless_get_proc_address(const char *name)
{
    return eglGetProcAddress(name);
}

static bool open_on(headless *gl, bool es, EGLenum platform, void *device)
{
    static const EGLint core_3_3[][2] = {{EGL_CONTEXT_MAJOR_VERSION, 3},
                                         {EGL_CONTEXT_MINOR_VERSION, 3},
                                         {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
                                         {EGL_NONE, EGL_NONE}};
    static const EGLint es_3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(platform, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    gl->display = display;
    if (eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        gl->context =
            eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, es ? es_3 : (const EGLint *)core_3_3);
    if (gl->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context) &&
        (es ? gladLoadGLES2 : gladLoadGL)(headless_get_proc_address))
        return true;
    headless_close(gl);
    return false;
}

static bool is_software(EGLDeviceEXT device)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static bool open_on_a_device(headless *gl, bool es, bool software)
{
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (is_software(devices[i]) == software && open_on(gl, es, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    return false;
}

static bool open_anywhere(headless *gl, bool es)
{
    *gl = (headless){0};
    /* Left to itself, Mesa would draw in software beside a GPU that has another maker's driver. */
    bool mesa_is_told = getenv("LIBGL_ALWAYS_SOFTWARE") || getenv("DRI_PRIME");
    return (!mesa_is_told && open_on_a_device(gl, es, false)) || open_on(gl, es, EGL_PLATFORM_SURFACELESS_MESA, NULL) ||
           open_on_a_device(gl, es, true);
}

#define ADVICE " context (on Debian and Ubuntu, install libegl-mesa0 and libgl1-mesa-dri)"

const char *headless_open(headless *gl)
{
    return open_anywhere(gl, false) ? NULL : "EGL offers no OpenGL 3.3 core" ADVICE;
}

const char *headless_open_es(headless *gl)
{
    return open_anywhere(gl, true) ? NULL : "EGL offers no OpenGL ES 3" ADVICE;
}

void headless_close(headless *gl)
{
    if (gl->display) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (gl->context)
            eglDestroyContext(gl->display, gl->context);
        eglTerminate(gl->display);
        eglReleaseThread();
    }
    *gl = (headless){0};
}
