#include <cullis/gl.h>

#include "cull.h"

int main()
{
    cullis_gl_destroy(nullptr);
    return !culls_a_scene();
}
