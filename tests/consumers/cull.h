/* What every consumer does with Cullis, in the C that C++ shares. */
#ifndef CULLIS_TESTS_CONSUMERS_CULL_H
#define CULLIS_TESTS_CONSUMERS_CULL_H

#include <cullis/cullis.h>
#include <string.h>

/* Whether a wall hides the box behind it, and not the one before it. */
static inline bool culls_a_scene(void)
{
    const float wall[] = {-9, -9, -5, 9, -9, -5, 0, 9, -5}, eye[] = {0, 0, 0}, ahead[] = {0, 0, -1}, up[] = {0, 1, 0};
    const cullis_box boxes[] = {{{0, 0, -3}, {1, 1, -2}}, {{0, 0, -9}, {1, 1, -8}}};
    cullis_mesh_desc mesh;
    cullis_object_desc objects[3];
    cullis_camera camera;
    memset(&mesh, 0, sizeof mesh);
    memset(objects, 0, sizeof objects);
    memset(&camera, 0, sizeof camera);
    mesh.triangles.positions = wall;
    mesh.triangles.vertex_count = 3;
    mesh.triangles.triangle_count = 1;
    mesh.opaque = true;
    objects[1].bounds = &boxes[0];
    objects[2].bounds = &boxes[1];
    camera.width = camera.height = 256;
    camera.depth_range = CULLIS_DEPTH_ZERO_TO_ONE;
    cullis_camera_look(&camera, eye, ahead, up);
    cullis_camera_perspective(&camera, 1, 0.1f, 100);

    cullis_scene *scene = NULL;
    cullis_view *view = NULL;
    cullis_frame *frame = NULL;
    bool right = !cullis_scene_create(NULL, &scene) && !cullis_scene_add_mesh(scene, &mesh, &objects[0].mesh);
    for (int i = 0; i < 3; i++)
        right = right && !cullis_scene_add_object(scene, &objects[i], NULL);
    right = right && !cullis_scene_commit(scene) && !cullis_view_create(scene, NULL, &view) &&
            !cullis_view_cull(view, &camera, &frame);
    const cullis_objects kept = cullis_frame_objects(frame);
    right = right && kept.count == 2 && kept.ids[0] + kept.ids[1] == 1;
    cullis_view_destroy(view);
    cullis_scene_destroy(scene);
    return right;
}

#endif
