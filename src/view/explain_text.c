#include <stdarg.h>
#include <stdio.h>

#include "base/float_mode.h"
#include "base/maths.h"
#include "cullis/explain.h"

#define NAME(names, value) ((size_t)(value) < sizeof(names) / sizeof *(names) ? (names)[value] : "?")

static const char *const REASONS[] = {"kept",
                                      "disabled",
                                      "outside the frustum",
                                      "out of sight by portals, blocks or a window, or its shadow is unseen",
                                      "in other layers",
                                      "too far",
                                      "too small",
                                      "hidden",
                                      "over the batch's capacity"};
static const char *const STATES[] = {"untested", "visible", "occluded", "fallback visible", "pending"};
static const char *const DRAWN[] = {"not drawn", "drawn", "drawn if this frame's test uncovers it"};

typedef struct line {
    char *text;
    size_t size, length;
} line;

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
static void
say(line *out, const char *format, ...)
{
    size_t used = MIN(out->length, out->size);
    va_list values;
    va_start(values, format);
    int length = vsnprintf(used < out->size ? out->text + used : NULL, out->size - used, format, values);
    va_end(values);
    out->length += (size_t)MAX(length, 0);
}

static void say_evidence(line *out, const cullis_explanation *why)
{
    unsigned age = why->evidence_age;
    if (why->evidence == CULLIS_EVIDENCE_SOFTWARE)
        say(out, " by the software depth, which reaches %.6g there", (double)why->farthest_occluder);
    else if (why->evidence == CULLIS_EVIDENCE_QUERY)
        say(out, " by a query of age %u, samples %u", age, (unsigned)why->samples);
    else if (why->evidence == CULLIS_EVIDENCE_PYRAMID)
        say(out, " by a pyramid of age %u, whose level %u reaches %.6g there; it was %s then", age,
            (unsigned)why->pyramid_level, (double)why->farthest_occluder, DRAWN[why->drawn_then == CULLIS_DRAWN]);
}

size_t cullis_explanation_text(const cullis_explanation *explanation, char *text, size_t size)
{
    IN_DEFAULT_MODE(size_t, cullis_explanation_text(explanation, text, size));
    const cullis_explanation *why = explanation;
    line out = {text, text ? size : 0, 0};
    if (out.size)
        text[0] = 0;
    if (!why)
        return 0;
    const char *method = cullis_method_name(why->method);
    say(&out, "frame %llu, %s: object %u is %s (%s)", (unsigned long long)why->frame, method ? method : "?",
        (unsigned)why->object, NAME(DRAWN, why->drawn), NAME(REASONS, why->reason));
    if (why->region.generation)
        say(&out, "; region %u", (unsigned)why->region.index);
    if (why->cell.generation)
        say(&out, "; cell %u", (unsigned)why->cell.index);
    say(&out, "; distance %.6g, LOD %u", (double)why->distance, (unsigned)why->lod);
    if (why->in_frustum)
        say(&out, "; pixels (%u, %u) to (%u, %u), nearest %.6g", (unsigned)why->min[0], (unsigned)why->min[1],
            (unsigned)why->max[0], (unsigned)why->max[1], (double)why->nearest);
    say(&out, "; %s", NAME(STATES, why->state));
    say_evidence(&out, why);
    return out.length;
}
