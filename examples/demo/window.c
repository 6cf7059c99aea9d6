#include "demo/window.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <string.h>

#include "common/arguments.h"
#include "demo/overlay.h"
#include "demo/pilot.h"
#include "level/block_scene.h"

/* Metres and radians a second, and radians a pixel. */
static const float WALK_SPEED = 12, RUSH_SPEED = 80, TURN_SPEED = 1.8f, DRAG_SPEED = 0.003f;
static const double LONGEST_STEP_SECONDS = 0.25, FIGURE_SECONDS = 0.3, TOOL_REACH = 64;

const char WINDOW_KEYS[] = "1 frustum   2 software   3 queries   4 hzb\n"
                           "W A S D fly   Q E down, up   Shift faster\n"
                           "Arrows or drag look   T teleport   Space tour\n"
                           "P portals   H hide this   Esc quit\n";
const char BLOCK_KEYS[] = "X dig   B build   G build in glass\n";

typedef struct viewer {
    GLFWwindow *window;
    const demo_options *options;
    level_show show;
    target canvas; /* for `hzb`, since a shader cannot read the window's own depth */
    text_overlay overlay;
    pilot camera;
    double cursor[2];
    double cull_ms, frame_ms; /* smoothed */
    bool panel_hidden;
    cullis_result edit_result; /* the first failure, since a key's callback cannot return it */
} viewer;

GLFWwindow *window_open(const demo_options *options, problem *why)
{
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        window = glfwCreateWindow((int)options->width, (int)options->height, "Cullis", NULL, NULL);
    }
    if (window) {
        glfwMakeContextCurrent(window);
        if (gladLoadGL(glfwGetProcAddress))
            return window;
    }
    const char *reason = NULL;
    glfwGetError(&reason);
    problem_describe(why, "%s", reason ? reason : "GL could not be loaded");
    glfwTerminate();
    return NULL;
}

static void teleport(viewer *self)
{
    if (strcmp(self->options->scene.name, "city") == 0)
        pilot_jump_to_corner(&self->camera, self->options->scene.blocks);
    else
        pilot_jump_into_tour(&self->camera, &self->show.tour);
}

/* Air takes the place of the block that is aimed at. Anything else is put in front of it. */
static void edit_block(viewer *self, block_id id)
{
    level *world = &self->show.world;
    const camera_shot *shot = &self->camera.shot;
    block_place hit, before;
    if (!world->blocks || !grid_aim(world->blocks, shot->eye, shot->forward, TOOL_REACH, &hit, &before))
        return;
    block_place place = id == BLOCK_AIR ? hit : before;
    self->camera.touring = false;
    if (self->edit_result == CULLIS_OK && grid_holds(world->blocks, place))
        self->edit_result = block_scene_set_block(&self->show.culler.placed, world, place, id);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode, (void)modifiers;
    viewer *self = glfwGetWindowUserPointer(window);
    if (action != GLFW_PRESS)
        return;
    if (key >= GLFW_KEY_1 && key - GLFW_KEY_1 <= (int)(show_last_method(&self->show) - CULLIS_METHOD_FRUSTUM))
        self->show.settings.method = (cullis_method)(CULLIS_METHOD_FRUSTUM + key - GLFW_KEY_1);
    else if (key == GLFW_KEY_T)
        teleport(self);
    else if (key == GLFW_KEY_SPACE)
        self->camera.touring = !self->camera.touring;
    else if (key == GLFW_KEY_P)
        self->show.settings.ignore_cells = !self->show.settings.ignore_cells;
    else if (key == GLFW_KEY_X)
        edit_block(self, BLOCK_AIR);
    else if (key == GLFW_KEY_B)
        edit_block(self, BLOCK_BRICK);
    else if (key == GLFW_KEY_G)
        edit_block(self, BLOCK_GLASS);
    else if (key == GLFW_KEY_H)
        self->panel_hidden = !self->panel_hidden;
    else if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

static float key_axis(GLFWwindow *window, int less, int more)
{
    return (float)((glfwGetKey(window, more) == GLFW_PRESS) - (glfwGetKey(window, less) == GLFW_PRESS));
}

static pilot_input read_input(viewer *self, float seconds)
{
    GLFWwindow *window = self->window;
    float step = seconds * (glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ? RUSH_SPEED : WALK_SPEED);
    pilot_input input = {.right = step * key_axis(window, GLFW_KEY_A, GLFW_KEY_D),
                         .up = step * key_axis(window, GLFW_KEY_Q, GLFW_KEY_E),
                         .forward = step * key_axis(window, GLFW_KEY_S, GLFW_KEY_W),
                         .yaw = seconds * TURN_SPEED * key_axis(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT),
                         .pitch = seconds * TURN_SPEED * key_axis(window, GLFW_KEY_DOWN, GLFW_KEY_UP)};
    double x = self->cursor[0], y = self->cursor[1];
    glfwGetCursorPos(window, &self->cursor[0], &self->cursor[1]);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        input.yaw += DRAG_SPEED * (float)(x - self->cursor[0]);
        input.pitch += DRAG_SPEED * (float)(y - self->cursor[1]);
    }
    return input;
}

static void draw_panel(viewer *self, const target *screen, double seconds)
{
    const cullis_frame_counters *counters = &self->show.counters;
    double weight = seconds / (seconds + FIGURE_SECONDS);
    self->cull_ms += weight * (self->show.cull_ms - self->cull_ms);
    self->frame_ms += weight * (1000 * seconds - self->frame_ms);
    char drawn[128], text[512];
    if (self->show.settings.method == CULLIS_METHOD_HZB)
        snprintf(drawn, sizeof drawn, "%u %s drawn early, %u late\nof %u objects", counters->report.early,
                 self->options->clusters ? "clusters" : "objects", counters->report.late, counters->objects);
    else
        snprintf(drawn, sizeof drawn, "%u of %u objects drawn\n%u more behind %u queries", counters->unconditional,
                 counters->objects, counters->conditional, counters->queries);
    snprintf(text, sizeof text, "%s, %s%s\n%s\ncull %.2f ms   frame %.1f ms\n\n%s%s",
             method_name(self->show.settings.method), self->camera.touring ? "on tour" : "flying",
             self->show.settings.ignore_cells ? ", no portals" : "", drawn, self->cull_ms, self->frame_ms, WINDOW_KEYS,
             self->show.world.blocks ? BLOCK_KEYS : "");
    if (!self->panel_hidden)
        overlay_draw(&self->overlay, screen, text);
}

static void draw_crosshair(const target *screen)
{
    static const GLfloat WHITE[4] = {1, 1, 1, 1};
    GLsizei thin = 1 + screen->height / 1080, wide = 8 * thin;
    glEnable(GL_SCISSOR_TEST);
    for (int bar = 0; bar < 2; bar++) {
        GLsizei across = bar ? thin : wide, up = bar ? wide : thin;
        glScissor(screen->width / 2 - across, screen->height / 2 - up, 2 * across, 2 * up);
        glClearBufferfv(GL_COLOR, 0, WHITE);
    }
    glDisable(GL_SCISSOR_TEST);
}

static bool draw_level(viewer *self, const target *screen, problem *why)
{
    GLsizei width = screen->width, height = screen->height;
    bool copied = self->show.settings.method == CULLIS_METHOD_HZB;
    if (copied && (self->canvas.width != width || self->canvas.height != height)) {
        target_destroy(&self->canvas);
        if (!target_create(&self->canvas, (uint32_t)width, (uint32_t)height, GL_RGBA8, 0))
            return FAIL(why, "this driver cannot draw off screen at %dx%d", width, height);
    }
    if (!show_draw(&self->show, &self->camera.shot, self->camera.time, copied ? &self->canvas : screen, NULL, why))
        return false;
    if (copied) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, screen->framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        target_bind(screen);
    }
    return true;
}

static bool run_frames(viewer *self, problem *why)
{
    double last = glfwGetTime();
    while (!glfwWindowShouldClose(self->window)) {
        target screen = {0};
        glfwGetFramebufferSize(self->window, &screen.width, &screen.height);
        if (!screen.width || !screen.height || glfwGetWindowAttrib(self->window, GLFW_ICONIFIED)) {
            glfwWaitEvents();
            last = glfwGetTime();
            continue;
        }
        double now = glfwGetTime(), seconds = now - last;
        double step = seconds < LONGEST_STEP_SECONDS ? seconds : LONGEST_STEP_SECONDS;
        last = now;
        pilot_advance(&self->camera, &self->show.tour, step, read_input(self, (float)step));
        if (!meter_check(&self->show.counts, self->edit_result, why) || !draw_level(self, &screen, why))
            return false;
        self->camera.shot.cut = false;
        if (self->show.world.blocks)
            draw_crosshair(&screen);
        draw_panel(self, &screen, seconds);
        glfwSwapBuffers(self->window);
        glfwPollEvents();
    }
    return true;
}

bool window_run(GLFWwindow *window, const demo_options *options, problem *why)
{
    viewer self = {.window = window, .options = options, .camera.touring = true};
    bool ran = (overlay_create(&self.overlay) || FAIL(why, "the panel's shaders could not be built")) &&
               show_create(&self.show, options, glfwGetProcAddress, why);
    if (ran) {
        self.camera.shot = self.show.tour.shots[0];
        glfwSetWindowUserPointer(window, &self);
        glfwSetKeyCallback(window, on_key);
        glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE); /* so that a slow frame loses no tap */
        glfwSwapInterval(1);
        ran = run_frames(&self, why);
    }
    show_destroy(&self.show);
    target_destroy(&self.canvas);
    overlay_destroy(&self.overlay);
    glfwTerminate();
    return ran;
}
