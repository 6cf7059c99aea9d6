/* What one camera sees of a scene, frame after frame.
 *
 * Threads: a view has a culling side, the calls in this header, and a drawing side, those in frame.h. Each side
 * takes one thread at a time, and the two may run at once. Different views are independent. */
#ifndef CULLIS_VIEW_H
#define CULLIS_VIEW_H

#include "backend.h"
#include "camera.h"
#include "frame.h"
#include "queries.h"
#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_MAX_FRAMES 4 /* culled and not yet released, in one view */
#define CULLIS_MAX_LOOK_AHEAD 1024

typedef struct cullis_view cullis_view;

/* The most that the host's renderer can do. */
typedef enum cullis_drawing {
    CULLIS_DRAWING_NONE,       /* the host wants only cullis_frame_objects */
    CULLIS_DRAWING_PER_OBJECT, /* the host walks the spans and draws their objects one by one */
    CULLIS_DRAWING_INSTANCED,  /* ids are uploaded too, for instanced draws. Needs a backend */
    CULLIS_DRAWING_INDIRECT    /* so are draw commands. Becomes instanced where the backend cannot */
} cullis_drawing;

/* Defaults for `effort` and `queries.cost` that suit a kind of scene. */
typedef enum cullis_profile {
    CULLIS_PROFILE_STREET, /* large occluders among many small objects */
    CULLIS_PROFILE_AERIAL, /* little is hidden, and only by the largest things */
    CULLIS_PROFILE_FOREST, /* hills hide whole groups of trees */
    CULLIS_PROFILE_INDOOR  /* walls do the hiding, and are large on screen; groups are small */
} cullis_profile;

/* What can be changed from one frame to the next. */
typedef struct cullis_view_settings {
    cullis_method method;
    cullis_profile profile;
    /* For `software`: more takes longer and culls more; it never affects the picture. From 1/64 to 64. */
    float effort;
    /* Draw at most this many objects a bucket, the nearest. This drops visible objects. Default: no limit. */
    uint32_t batch_capacity;
    /* For a method that tests on the GPU: `software` runs first, at `effort`, and the GPU gets only what it keeps. */
    bool software_first;
    /* For `hzb`: results come back a few frames late, for cullis_frame_gate and the counters' `report`. It takes CPU
     * time for each object, and the picture does not depend on it. */
    bool read_back;
    cullis_query_settings queries;

    uint32_t layers;      /* the view draws objects that share one of these bits. Default: all */
    float distance_scale; /* multiplies every LOD distance and `max_distance`; default 1 */
    float min_pixels;     /* for objects that have none of their own. This drops visible objects. Default: no limit */
    /* A limit of distance or size is passed by this share before an object loses detail. At most 1; default 0.05. */
    float hysteresis;
    bool ignore_cells; /* for a camera that looks through walls or roofs. Blocks then hide nothing either */
    bool statistics;   /* fills in the counters' `stages`, which takes time for each object in the frustum */
} cullis_view_settings;

typedef struct cullis_view_desc {
    cullis_view_settings settings;
    cullis_drawing drawing;
    const cullis_backend *backend; /* must outlive the view */
    cullis_jobs jobs;              /* default: all work is done on the caller's thread */
    cullis_isa isa;
} cullis_view_desc;

/* A null `desc` takes the defaults. Makes no backend call. The scene must outlive the view. */
cullis_result cullis_view_create(const cullis_scene *scene, const cullis_view_desc *desc, cullis_view **view);

/* Ends the view's frames too. Belongs to both sides, since it frees backend objects. Null is allowed. */
void cullis_view_destroy(cullis_view *view);

/* Takes effect from the next cull. */
cullis_result cullis_view_configure(cullis_view *view, const cullis_view_settings *settings);

/* Gives `software` an opaque surface that deforms, as it is drawn in the next cull's frame. It is copied, and counts
 * for that one cull. `transform` is affine, scene from mesh, and may be null. */
cullis_result cullis_view_add_occluder(cullis_view *view, const cullis_triangles *triangles, const float *transform,
                                       bool two_sided);

/* Finds what the camera may see of the scene as last committed. Uses only the CPU. The frame stays valid until
 * cullis_frame_release, whatever is committed meanwhile. Allocates only when the scene or the viewport has grown,
 * or more frames are held than ever before. With CULLIS_MAX_FRAMES held, it returns CULLIS_ERROR_BUSY. */
cullis_result cullis_view_cull(cullis_view *view, const cullis_camera *camera, cullis_frame **frame);

/* Both lists are in order of need, and last until the next call. */
typedef struct cullis_forecast {
    cullis_objects objects;          /* that the newest frame did not keep; never more than it did keep */
    const cullis_region_id *regions; /* with `bounds`, loaded or not, that are in view or coming into it */
    uint32_t region_count;
} cullis_forecast;

/* Guesses from the last cameras what will be seen within so many frames, at most CULLIS_MAX_LOOK_AHEAD. It is a hint
 * for streaming, and changes no frame. Needs a cull first. */
cullis_result cullis_view_look_ahead(cullis_view *view, uint32_t frames, cullis_forecast *forecast);

/* The instruction set in use: never CULLIS_ISA_AUTO. Any thread. */
cullis_isa cullis_view_isa(const cullis_view *view);

#ifdef __cplusplus
}
#endif

#endif
