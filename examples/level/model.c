#include "level/model.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cglm/cglm.h>
#include <string.h>

#include "level/model_files.h"

static float material_number(const struct aiMaterial *material, const char *key, float fallback)
{
    ai_real value;
    return aiGetMaterialFloatArray(material, key, 0, 0, &value, NULL) == aiReturn_SUCCESS ? (float)value : fallback;
}

static level_alpha material_alpha(const struct aiMaterial *material)
{
    if (material_number(material, "$mat.transmission.factor", 0) > 0)
        return LEVEL_BLENDED;
    /* In glTF the mode decides, whatever the base colour's alpha. */
    struct aiString mode;
    if (aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode) == aiReturn_SUCCESS) {
        if (strcmp(mode.data, "OPAQUE") == 0)
            return LEVEL_OPAQUE;
        return strcmp(mode.data, "MASK") == 0 ? LEVEL_CUT_OUT : LEVEL_BLENDED;
    }
    if (material_number(material, "$mat.opacity", 1) < 1)
        return LEVEL_BLENDED;
    return aiGetMaterialTextureCount(material, aiTextureType_OPACITY) ? LEVEL_CUT_OUT : LEVEL_OPAQUE;
}

static uint8_t srgb_byte(float linear)
{
    return (uint8_t)(255 * powf(fminf(fmaxf(linear, 0), 1), 1 / 2.2f));
}

static void add_mesh(level *world, const struct aiMesh *mesh, const struct aiMaterial *material)
{
    int two_sided = 0;
    struct aiColor4D colour = {0.6f, 0.6f, 0.6f, 1};
    aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour);
    uint32_t added = level_add_mesh(world, material_alpha(material), two_sided != 0);

    level_vertex vertex = {.colour = {srgb_byte(colour.r), srgb_byte(colour.g), srgb_byte(colour.b)},
                           .surface = LEVEL_CLAY};
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        glm_vec3_copy((vec3){mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z}, vertex.position);
        level_add_vertex(world, vertex);
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices == 3)
            level_add_triangle(world, face->mIndices[0], face->mIndices[1], face->mIndices[2]);
        else
            world->meshes[added].has_lines = true;
    }
}

static bool add_node(level *world, const struct aiNode *node, mat4 parent)
{
    const struct aiMatrix4x4 *m = &node->mTransformation;
    mat4 local = {{m->a1, m->b1, m->c1, m->d1},
                  {m->a2, m->b2, m->c2, m->d2},
                  {m->a3, m->b3, m->c3, m->d3},
                  {m->a4, m->b4, m->c4, m->d4}};
    mat4 placed;
    glm_mat4_mul(parent, local, placed);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= world->mesh_count)
            return false;
        level_add_object(world, node->mMeshes[i], (const float *)placed, 0xffffff);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(world, node->mChildren[i], placed))
            return false;
    return true;
}

static bool is_whole(const struct aiScene *scene, const struct aiMesh *mesh)
{
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        for (unsigned corner = 0; corner < mesh->mFaces[i].mNumIndices; corner++)
            if (mesh->mFaces[i].mIndices[corner] >= mesh->mNumVertices)
                return false;
    return mesh->mMaterialIndex < scene->mNumMaterials;
}

/* assimp says the same of a format that it does not know and of a glTF file that it cannot parse. */
static void describe_failure(const char *file, problem *why)
{
    const char *ending = strrchr(file, '.'), *cause = aiGetErrorString();
    if (ending && aiIsExtensionSupported(ending) && strstr(cause, "No suitable reader"))
        cause = "the file is truncated or damaged, or is not what its name says";
    problem_describe(why, "%s: %s", file, cause);
}

/* Null on failure. */
static const struct aiScene *import_triangles(const char *file, problem *why)
{
    struct aiFileIO files = model_files(file);
    const struct aiScene *scene = aiImportFileEx(file, 0, &files);
    /* Checked first, since assimp's triangulation trusts the indices. */
    for (unsigned i = 0; scene && i < scene->mNumMeshes; i++) {
        if (!is_whole(scene, scene->mMeshes[i])) {
            problem_describe(why, "%s: mesh %u names a vertex or a material that is not there", file, i);
            aiReleaseImport(scene);
            return NULL;
        }
    }
    /* Other steps may merge, split, drop or reorder meshes, which would change the objects' numbers. */
    if (scene)
        scene = aiApplyPostProcessing(scene, aiProcess_Triangulate);
    if (!scene)
        describe_failure(file, why);
    return scene;
}

static bool add_scene(const char *file, const struct aiScene *scene, level *world, problem *why)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        add_mesh(world, scene->mMeshes[i], scene->mMaterials[scene->mMeshes[i]->mMaterialIndex]);
    if (scene->mRootNode && !add_node(world, scene->mRootNode, GLM_MAT4_IDENTITY))
        return FAIL(why, "%s: a node names a mesh that is not there", file);
    return world->object_count > 0 || FAIL(why, "%s: no node has a mesh", file);
}

bool model_load(const char *file, level *world, problem *why)
{
    const struct aiScene *scene = import_triangles(file, why);
    if (!scene)
        return false;
    bool loaded = add_scene(file, scene, world, why);
    aiReleaseImport(scene);
    if (!loaded)
        level_free(world);
    return loaded;
}
