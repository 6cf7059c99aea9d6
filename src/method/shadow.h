/* Where a caster must be for its shadow to be seen. */
#ifndef CULLIS_METHOD_SHADOW_H
#define CULLIS_METHOD_SHADOW_H

#include "method/sieve.h"

/* The hull of the viewer's frustum and the light, relative to the light's eye. */
void cullis_shadow_volume(seen_volume *volume, const lens *light, const lens *viewer);

#endif
