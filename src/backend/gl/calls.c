/* Finds out what the context has. A loader may give an address for any name at all, so only the version and the
 * extensions tell what works. */
#include "backend/gl/calls.h"

#include <stdlib.h>
#include <string.h>

#include "base/host.h"

enum { NEVER = 1000, LONGEST_NAME = 64 };

typedef struct gl_loader {
    const cullis_gl_desc *desc;
    const gl_calls *gl;
    long version; /* 33 for 3.3 */
    bool es, web;
    GLuint extension_count;
    const char *suffix; /* of the group of calls that is being loaded */
    bool all_found;
} gl_loader;

/* Where a feature comes from: the versions that made it core, and extensions, as a vendor and a name. */
typedef struct gl_origin {
    long desktop_since, es_since;
    const char *desktop_extension, *es_extension, *es_vendors[3];
} gl_origin;

static void parse_version(gl_loader *loader, const char *text)
{
    static const char es_prefix[] = "OpenGL ES ";
    char *end;
    loader->es = strncmp(text, es_prefix, sizeof es_prefix - 1) == 0;
    loader->web = strstr(text, "WebGL");
    long major = strtol(text + (loader->es ? sizeof es_prefix - 1 : 0), &end, 10);
    loader->version = *end == '.' && major < NEVER / 10 ? 10 * major + (end[1] - '0') : 0;
}

static bool has_extension(const gl_loader *loader, const char *vendor, const char *name)
{
    size_t length = strlen(vendor);
    for (GLuint i = 0; i < loader->extension_count; i++) {
        const char *listed = (const char *)loader->gl->GetStringi(GL_EXTENSIONS, i);
        if (listed && strncmp(listed, "GL_", 3) == 0 && strncmp(listed + 3, vendor, length) == 0 &&
            listed[3 + length] == '_' && strcmp(listed + 4 + length, name) == 0)
            return true;
    }
    return false;
}

/* Also notes what the feature's calls end in. Those of a desktop extension that became core end in nothing. */
static bool offers(gl_loader *loader, gl_origin origin)
{
    loader->suffix = "";
    loader->all_found = true;
    if (loader->version >= (loader->es ? origin.es_since : origin.desktop_since))
        return true;
    if (!loader->es)
        return origin.desktop_extension && has_extension(loader, "ARB", origin.desktop_extension);
    for (size_t i = 0; i < sizeof origin.es_vendors / sizeof *origin.es_vendors && origin.es_vendors[i]; i++)
        if (has_extension(loader, loader->suffix = origin.es_vendors[i], origin.es_extension))
            return true;
    return false;
}

static cullis_gl_function find(gl_loader *loader, const char *stem)
{
    char name[LONGEST_NAME];
    size_t length = strlen(stem);
    memcpy(name, stem, length + 1);
    memcpy(name + length, loader->suffix, strlen(loader->suffix) + 1);
    cullis_gl_function function = loader->desc->get_proc_address(name);
    loader->all_found = loader->all_found && function;
    return function;
}

/* Each is an expression that says whether all so far were found. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define LOAD_CALL(result, name, parameters) gl->name = (result(GL_CONVENTION *) parameters)find(loader, "gl" #name),
#define LOAD(CALLS) (CALLS(LOAD_CALL) loader->all_found)
/* NOLINTEND(bugprone-macro-parentheses) */
#define OFFERS(desktop, es, ...) offers(loader, (gl_origin){.desktop_since = (desktop), .es_since = (es), __VA_ARGS__})
#define ON_DESKTOP(extension) .desktop_extension = (extension)
#define ON_ES(extension, ...) .es_extension = (extension), .es_vendors = {__VA_ARGS__}

static bool renderer_is(const gl_calls *gl, const char *name)
{
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    return renderer && strstr(renderer, name);
}

/* On Zink over lavapipe, indirect draws that have no count take that of an earlier one that had, and so go missing. */
static bool indirect_count_lingers(const gl_calls *gl)
{
    return renderer_is(gl, "zink") && renderer_is(gl, "llvmpipe");
}

static void load_drawing(gl_calls *gl, gl_loader *loader)
{
    gl_features *has = &gl->has;
    has->base_vertex = OFFERS(0, 32, ON_ES("draw_elements_base_vertex", "OES", "EXT")) && LOAD(BASE_VERTEX_CALLS);
    has->base_instance =
        OFFERS(42, NEVER, ON_DESKTOP("base_instance"), ON_ES("base_instance", "EXT")) && LOAD(BASE_INSTANCE_CALLS);
    has->multi_draw = has->base_instance && /* or a command's first_instance must be 0 */
                      OFFERS(43, NEVER, ON_DESKTOP("multi_draw_indirect"), ON_ES("multi_draw_indirect", "EXT")) &&
                      LOAD(MULTI_DRAW_CALLS);
    has->compute = OFFERS(43, 31, ON_DESKTOP(NULL)) && LOAD(COMPUTE_CALLS);
    has->parameter_buffer = OFFERS(46, NEVER, ON_DESKTOP("indirect_parameters"));
    loader->suffix = loader->version < 46 ? "ARB" : "";
    has->draw_count = has->parameter_buffer && !indirect_count_lingers(gl) && LOAD(DRAW_COUNT_CALLS);
}

static void load_state(gl_calls *gl, gl_loader *loader)
{
    gl_features *has = &gl->has;
    has->indexed = OFFERS(0, 32, ON_ES("draw_buffers_indexed", "OES", "EXT")) && LOAD(INDEXED_CALLS);
    has->polygon_mode = OFFERS(0, NEVER, ON_ES("polygon_mode", "NV", "ANGLE")) && LOAD(POLYGON_MODE_CALLS);
    has->viewport_array =
        has->indexed && OFFERS(41, NEVER, ON_DESKTOP("viewport_array"), ON_ES("viewport_array", "OES", "NV"));
    has->feedback_objects = OFFERS(40, 30, ON_DESKTOP("transform_feedback2"));
    has->conservative_queries = OFFERS(43, 30, ON_DESKTOP("ES3_compatibility"));
    has->query_buffer = OFFERS(44, NEVER, ON_DESKTOP("query_buffer_object"));
    has->clip_distances = OFFERS(0, NEVER, ON_ES("clip_cull_distance", "EXT", "ANGLE")) ||
                          has_extension(loader, "APPLE", "clip_distance");
    has->depth_clamp = OFFERS(0, NEVER, ON_ES("depth_clamp", "EXT"));
    has->sample_mask = !loader->es || loader->version >= 31;
    has->depth_bounds = has_extension(loader, "EXT", "depth_bounds_test");
    has->compatibility = !loader->es && get_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

cullis_result cullis_gl_load(gl_calls *gl, const cullis_gl_desc *desc)
{
    static const char lacking[] = "get_proc_address lacks a function of OpenGL 3.3 or OpenGL ES 3.0";
    const cullis_hooks *hooks = &desc->hooks;
    gl_loader *loader = &(gl_loader){.desc = desc, .gl = gl, .suffix = "", .all_found = true};
    *gl = (gl_calls){0};
    if (!LOAD(CORE_CALLS))
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, lacking);
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version)
        return cullis_fail(hooks, CULLIS_ERROR_ORDER, "no GL context is current");
    parse_version(loader, version);
    if (loader->version < (loader->es ? 30 : 33))
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED,
                           "the context is older than OpenGL 3.3, OpenGL ES 3.0 or WebGL2");

    /* WebGL lists extensions that nobody has turned on, and whose names are then errors. */
    loader->extension_count = loader->web ? 0 : get_integer(gl, GL_NUM_EXTENSIONS);
    gl->has.desktop = !loader->es && LOAD(DESKTOP_CALLS);
    gl->has.mapping = !loader->web && LOAD(MAPPING_CALLS);
    if (!loader->all_found)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, lacking);
    gl->has.hasty_fences = gl->has.desktop && renderer_is(gl, "zink");
    load_drawing(gl, loader);
    load_state(gl, loader);
    return CULLIS_OK;
}
