/* In a file of its own, so that only a host that asks for the text links it. */
#include "cullis/pyramid.h"
#include "shaders/pyramid.glsl.h"

const char *cullis_pyramid_glsl(void)
{
    return PYRAMID_GLSL;
}
