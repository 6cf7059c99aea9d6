#include "backend/gl/calls.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/host.h"

/* 33 for "3.3 Mesa". 0 for OpenGL ES, whose version begins with its name. */
static long parse_version(const char *text)
{
    char *end;
    long major = strtol(text, &end, 10);
    return *end == '.' ? 10 * major + strtol(end + 1, NULL, 10) : 0;
}

/* A loader may give an address for any name at all, so only the version and the extensions tell what works. */
static gl_features detect_features(const gl_calls *gl, long version)
{
    gl_features has = {0};
    const struct {
        bool *feature;
        long core_since;
        const char *extension;
    } sources[] = {
        {&has.feedback_objects, 40, "GL_ARB_transform_feedback2"},
        {&has.viewport_array, 41, "GL_ARB_viewport_array"},
        {&has.base_instance, 42, "GL_ARB_base_instance"},
        {&has.indirect, 43, "GL_ARB_multi_draw_indirect"},
        {&has.conservative_queries, 43, "GL_ARB_ES3_compatibility"},
        {&has.query_buffer, 44, "GL_ARB_query_buffer_object"},
        {&has.parameter_buffer, 46, "GL_ARB_indirect_parameters"},
        {&has.depth_bounds, LONG_MAX, "GL_EXT_depth_bounds_test"},
    };
    GLuint extension_count = get_integer(gl, GL_NUM_EXTENSIONS);
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        bool found = version >= sources[i].core_since;
        for (GLuint j = 0; !found && j < extension_count; j++) {
            const char *extension = (const char *)gl->GetStringi(GL_EXTENSIONS, j);
            found = extension && strcmp(extension, sources[i].extension) == 0;
        }
        *sources[i].feature = found;
    }
    has.indirect = has.indirect && has.base_instance; /* or a command's first_instance must be 0 */
    has.compatibility = get_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    return has;
}

/* On Zink over lavapipe, indirect draws that have no count take that of an earlier one that had, and so go missing. */
static bool indirect_count_lingers(const gl_calls *gl)
{
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    return renderer && strstr(renderer, "zink") && strstr(renderer, "llvmpipe");
}

static cullis_gl_function find(const cullis_gl_desc *desc, const char *name, bool *all_found)
{
    cullis_gl_function function = desc->get_proc_address(name);
    if (!function)
        *all_found = false;
    return function;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define LOAD_CALL(result, name, parameters)                                                                            \
    gl->name = (result(GL_CONVENTION *) parameters)find(desc, "gl" #name, &all_found);
/* NOLINTEND(bugprone-macro-parentheses) */

cullis_result cullis_gl_load(gl_calls *gl, const cullis_gl_desc *desc)
{
    const cullis_hooks *hooks = &desc->hooks;
    bool all_found = true;
    *gl = (gl_calls){0};
    CORE_CALLS(LOAD_CALL)
    if (!all_found)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "get_proc_address lacks a function of OpenGL 3.3");

    const char *version_text = (const char *)gl->GetString(GL_VERSION);
    if (!version_text)
        return cullis_fail(hooks, CULLIS_ERROR_ORDER, "no GL context is current");
    long version = parse_version(version_text);
    if (version < 33)
        return cullis_fail(hooks, CULLIS_ERROR_UNSUPPORTED, "the context is not desktop OpenGL 3.3 or later");

    gl->has = detect_features(gl, version);
    BASE_INSTANCE_CALLS(LOAD_CALL)
    gl->has.base_instance = gl->has.base_instance && all_found;
    INDIRECT_CALLS(LOAD_CALL)
    gl->has.indirect = gl->has.indirect && all_found;
    COMPUTE_CALLS(LOAD_CALL)
    gl->has.compute = version >= 43 && all_found;
    if (gl->has.parameter_buffer && !indirect_count_lingers(gl)) {
        cullis_gl_function counted = desc->get_proc_address(version >= 46 ? "glMultiDrawElementsIndirectCount"
                                                                          : "glMultiDrawElementsIndirectCountARB");
        memcpy(&gl->MultiDrawElementsIndirectCount, &counted, sizeof counted);
    }
    return CULLIS_OK;
}
