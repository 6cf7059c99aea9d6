/* A mesh's clusters: checked, and copied into a form that needs no more checks. */
#ifndef CULLIS_SCENE_CLUSTERS_H
#define CULLIS_SCENE_CLUSTERS_H

#include "scene/mesh.h"

cullis_result cullis_check_clusters(const cullis_mesh_desc *desc, const cullis_hooks *hooks);

/* For a mesh whose bounds are known. False if memory ran out. */
bool cullis_copy_clusters(scene_mesh *mesh, const cullis_mesh_desc *desc, const cullis_hooks *hooks);

#endif
