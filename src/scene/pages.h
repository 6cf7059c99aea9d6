/* How objects are stored: a cache line each, in pages, so that a scene grows without copying. What few objects have
 * is kept beside them, in arrays that a page gets only once it needs them. */
#ifndef CULLIS_SCENE_PAGES_H
#define CULLIS_SCENE_PAGES_H

#include "scene/mesh.h"

/* These follow on from cullis_object_flags. */
enum {
    OBJECT_EXISTS = 1 << 8,
    OBJECT_RIGID = 1 << 9,           /* it has a mesh, and the mesh's own bounds */
    OBJECT_MIRRORED = 1 << 10,       /* its transform's determinant is negative */
    OBJECT_ONLY_TRIANGLES = 1 << 11, /* it is known to draw no lines or points */
    OBJECT_LOOSE = 1 << 12,          /* it is not in the tree, and always visible. Its box may not be finite */
    OBJECT_MOVING = 1 << 13,         /* it has moved since it was first committed */
    OBJECT_RULED = 1 << 14,          /* it has LODs, layers or a limit of distance or size */
    OBJECT_CHUNK = 1 << 15           /* of the block world */
};

typedef struct scene_object {
    affine transform;
    const scene_mesh *mesh; /* may be null */
    uint32_t place;         /* in the tree, or its index in `loose`; NO_PLACE if disabled */
    uint16_t bucket, flags;
} scene_object;

/* Each is a word, and 0 by default. The last three are the bits of floats. */
typedef enum object_trait_kind {
    TRAIT_REGION,
    TRAIT_GROUP,
    TRAIT_LAYERS,
    TRAIT_MAX_DISTANCE,
    TRAIT_MIN_PIXELS,
    TRAIT_LOD_SCALE,
    TRAIT_COUNT
} object_trait_kind;

/* All of an object in one place. */
typedef struct object_state {
    scene_object object;
    cullis_box bounds; /* unless it is rigid */
    uint32_t traits[TRAIT_COUNT];
} object_state;

enum { PAGE_SHIFT = 9, PAGE_OBJECTS = 1 << PAGE_SHIFT };

typedef struct object_page {
    scene_object *objects;
    cullis_box *bounds;
    uint32_t *traits[TRAIT_COUNT];
    uint64_t regions; /* has region_bit of every region that its objects are in */
} object_page;

static inline uint64_t region_bit(uint32_t region)
{
    return (uint64_t)1 << region % 64;
}

static inline uint32_t page_trait(const object_page *page, uint32_t index, object_trait_kind trait)
{
    return page->traits[trait] ? page->traits[trait][index % PAGE_OBJECTS] : 0;
}

static inline const cullis_box *page_bounds(const object_page *page, uint32_t index)
{
    const scene_object *object = &page->objects[index % PAGE_OBJECTS];
    return object->flags & OBJECT_RIGID ? &object->mesh->bounds : &page->bounds[index % PAGE_OBJECTS];
}

static inline bool object_is_shown(const scene_object *object)
{
    return (object->flags & (OBJECT_EXISTS | CULLIS_OBJECT_DISABLED)) == OBJECT_EXISTS;
}

static inline bool object_is_in_tree(const scene_object *object)
{
    return object_is_shown(object) && !(object->flags & OBJECT_LOOSE);
}

static inline bool object_occludes(const scene_object *object)
{
    const uint32_t deciding = OBJECT_RIGID | CULLIS_OBJECT_SEE_THROUGH | CULLIS_OBJECT_BLENDED;
    return (object->flags & deciding) == OBJECT_RIGID && object->mesh && object->mesh->quad_area > 0;
}

/* Gives a page, which may be zeroed, the arrays that `state` needs. False if memory ran out. */
bool cullis_page_reserve(object_page *page, const object_state *state, const cullis_hooks *hooks);

/* The page must have been reserved for the state. */
void cullis_page_store(object_page *page, uint32_t index, const object_state *state);

void cullis_page_release(const object_page *page, const cullis_hooks *hooks);

#endif
