#include <cglm/cglm.h>
#include <cullis/depth.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "level/path.h"

enum { EYE = 0, FORWARD = 3, UP = 6, FOV = 9, NEAR, FAR, CUT, FIELD_COUNT, MAX_LINE = 2048 };

static const char *const FIELD_NAMES[FIELD_COUNT] = {
    "eye.x", "eye.y", "eye.z", "forward.x", "forward.y", "forward.z", "up.x",
    "up.y",  "up.z",  "fovy",  "near",      "far",       "cut",
};
static const char SEPARATORS[] = " \t,;\"";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

/* A spreadsheet writes these in place of a number. Taken for a comment, one would lose its frame. */
static const char *const CELL_ERRORS[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};

typedef struct reader {
    FILE *stream;
    camera_path *path;
    cullis_depth *judge; /* it refuses the cameras that a view would */
    problem why;
} reader;

/* Reads a line without its end, which may be LF, CRLF or CR. A comment may be cut short. */
static bool read_line(FILE *stream, char line[MAX_LINE], problem *why)
{
    size_t length = 0;
    bool in_comment = false;
    int c;
    while ((c = getc(stream)) != EOF && c != '\n' && c != '\r') {
        if (c == 0)
            return FAIL(why, "this is not plain text; save it as UTF-8");
        in_comment |= c == '#';
        if (length < MAX_LINE - 1)
            line[length++] = (char)c;
        else if (!in_comment)
            return FAIL(why, "the line is longer than %d characters", MAX_LINE - 1);
    }
    line[length] = 0;
    if (c == '\r' && (c = getc(stream)) != '\n')
        ungetc(c, stream);
    return !ferror(stream) || FAIL(why, "%s", strerror(errno));
}

static void drop_comment(char *line)
{
    char *comment = line + strcspn(line, "#");
    for (size_t i = 0; i < COUNT_OF(CELL_ERRORS); i++)
        if (strncmp(comment, CELL_ERRORS[i], strlen(CELL_ERRORS[i])) == 0)
            return;
    *comment = 0;
}

static bool split_numbers(const char *text, double numbers[FIELD_COUNT], problem *why)
{
    int count = 0;
    for (; *text; text += strspn(text, SEPARATORS), count++) {
        char *end;
        size_t length = strcspn(text, SEPARATORS);
        double value = strtod(text, &end);
        /* Skipping a line that only looks like a title could lose a damaged frame, and renumber all the rest. */
        if (end != text + length)
            return FAIL(why, "'%.*s' is not a number%s", length < 40 ? (int)length : 40, text,
                        count || *text == '#' ? "" : "; start a title with #");
        if (count < FIELD_COUNT)
            numbers[count] = value;
        text = end;
    }
    if (count != FIELD_COUNT)
        return FAIL(why, "%d numbers where %d are needed: eye.xyz forward.xyz up.xyz fovy near far cut%s", count,
                    FIELD_COUNT, count > FIELD_COUNT ? " (write decimals with a point)" : "");
    return true;
}

static bool check_shot(camera_shot shot, problem *why)
{
    vec3 right;
    glm_vec3_normalize(shot.forward);
    glm_vec3_normalize(shot.up);
    glm_vec3_cross(shot.forward, shot.up, right);
    if (!(glm_vec3_norm(right) > 1e-6f))
        return FAIL(why, "forward and up must not be zero or parallel");
    if (!(shot.fov_y_degrees > 0 && shot.fov_y_degrees < 180))
        return FAIL(why, "fovy is %g, but must be between 0 and 180 degrees", shot.fov_y_degrees);
    if (!(shot.near_plane > 0 && shot.near_plane < shot.far_plane))
        return FAIL(why, "near is %g, but must be between 0 and far, %g", shot.near_plane, shot.far_plane);
    return true;
}

static bool add_shot(reader *self, const char *text)
{
    camera_path *path = self->path;
    problem *why = &self->why;
    double numbers[FIELD_COUNT] = {0};
    if (!split_numbers(text, numbers, why))
        return false;
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!(fabs(numbers[i]) <= FLT_MAX) && !(i == FAR && numbers[i] == INFINITY))
            return FAIL(why, "%s is %g, which is out of range", FIELD_NAMES[i], numbers[i]);
    if (numbers[CUT] != 0 && numbers[CUT] != 1)
        return FAIL(why, "cut is %g, but must be 0 or 1", numbers[CUT]);
    if (path->count == PATH_MAX_FRAMES)
        return FAIL(why, "more than %d frames", PATH_MAX_FRAMES);

    camera_shot shot = {.fov_y_degrees = (float)numbers[FOV],
                        .near_plane = (float)numbers[NEAR],
                        .far_plane = (float)numbers[FAR],
                        .cut = numbers[CUT] == 1};
    for (int axis = 0; axis < 3; axis++) {
        shot.eye[axis] = numbers[EYE + axis];
        shot.forward[axis] = (float)numbers[FORWARD + axis];
        shot.up[axis] = (float)numbers[UP + axis];
    }
    const cullis_camera camera = shot_camera(&shot, 16, 9);
    if (!check_shot(shot, why) || cullis_depth_clear(self->judge, &camera) != CULLIS_OK)
        return false;
    path_add(path, shot);
    return true;
}

static bool add_line(reader *self)
{
    char line[MAX_LINE] = "";
    if (!read_line(self->stream, line, &self->why))
        return false;
    drop_comment(line);
    const char *text = line;
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    text += strspn(text, SEPARATORS);
    bool is_header = !self->path->count && !strpbrk(text, "0123456789#");
    return !*text || is_header || add_shot(self, text);
}

static void note_refusal(void *user, cullis_result result, const char *message)
{
    (void)result;
    problem_describe(user, "the camera is unusable: %s", message);
}

bool path_read(const char *file, camera_path *path, problem *why)
{
    reader self = {.stream = fopen(file, "rb"), .path = path};
    if (!self.stream)
        return FAIL(why, "%s: %s", file, strerror(errno));
    const cullis_depth_desc desc = {.hooks = {.log = note_refusal, .user = &self.why}};
    bool read = cullis_depth_create(&desc, &self.judge) == CULLIS_OK || FAIL(why, "out of memory");
    for (unsigned long line = 1; read && !feof(self.stream); line++)
        read = add_line(&self) || FAIL(why, "%s:%lu: %s", file, line, self.why.text);
    cullis_depth_destroy(self.judge);
    fclose(self.stream);
    if (!read)
        path_free(path);
    return read && (path->count > 0 || FAIL(why, "%s: there is no camera in it", file));
}
