#include "cull.h"

int main(void)
{
    return !culls_a_scene();
}
