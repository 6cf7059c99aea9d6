#include "demo/window.h"

#include <glad/gl.h> /* before GLFW, which would include another GL header */

#include <GLFW/glfw3.h>
#include <math.h>
#include <string.h>

#include "demo/actions.h"
#include "demo/controls.h"
#include "demo/screen.h"

/* Radians a second, and radians a point. */
static const float TURN_SPEED = 1.8f, DRAG_SPEED = 0.003f;
static const double LONGEST_STEP_SECONDS = 0.25, CLICK_POINTS = 4;

typedef struct viewer {
    GLFWwindow *window;
    demo app;
    double cursor[2], pressed_at[2]; /* in the window's coordinates */
    double dragged[2];               /* in points, since the last frame */
    bool is_pressed, is_dragging;
} viewer;

GLFWwindow *window_open(const demo_options *options, problem *why)
{
    GLFWwindow *window = NULL;
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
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

static target screen_of(GLFWwindow *window)
{
    target screen = {0};
    glfwGetFramebufferSize(window, &screen.width, &screen.height);
    return screen;
}

static float pixels_a_point(GLFWwindow *window)
{
    float scale;
    glfwGetWindowContentScale(window, &scale, NULL);
    return scale;
}

/* The cursor's unit is a pixel on some systems and a point on others. */
static double pixels_a_cursor_unit(GLFWwindow *window)
{
    int width;
    glfwGetWindowSize(window, &width, NULL);
    return width > 0 ? (double)screen_of(window).width / width : 1;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    viewer *self = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    else if (action == GLFW_PRESS) /* GLFW numbers the keys that print as ASCII does */
        controls_press(&self->app, key == GLFW_KEY_ENTER ? KEY_ENTER : key, modifiers & GLFW_MOD_SHIFT);
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    viewer *self = glfwGetWindowUserPointer(window);
    const double points = pixels_a_cursor_unit(window) / pixels_a_point(window);
    self->is_dragging |= hypot(x - self->pressed_at[0], y - self->pressed_at[1]) * points > CLICK_POINTS;
    if (self->is_pressed && self->is_dragging) {
        self->dragged[0] += (x - self->cursor[0]) * points;
        self->dragged[1] += (y - self->cursor[1]) * points;
    }
    self->cursor[0] = x;
    self->cursor[1] = y;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    viewer *self = glfwGetWindowUserPointer(window);
    if (button == GLFW_MOUSE_BUTTON_RIGHT)
        self->app.picked = LEVEL_NO_OBJECT;
    if (button != GLFW_MOUSE_BUTTON_LEFT)
        return;
    const target screen = screen_of(window);
    const double scale = pixels_a_cursor_unit(window);
    if (action == GLFW_RELEASE && self->is_pressed && !self->is_dragging && screen.width && screen.height)
        action_pick(&self->app, &screen, self->cursor[0] * scale, self->cursor[1] * scale);
    self->is_pressed = action == GLFW_PRESS;
    self->is_dragging = false;
    memcpy(self->pressed_at, self->cursor, sizeof self->cursor);
}

static void on_drop(GLFWwindow *window, int count, const char **files)
{
    viewer *self = glfwGetWindowUserPointer(window);
    for (int i = 0; i < count; i++)
        action_open_file(&self->app, files[i]);
}

static bool is_down(GLFWwindow *window, int key)
{
    return glfwGetKey(window, key) == GLFW_PRESS;
}

static float key_axis(GLFWwindow *window, int less, int more)
{
    return (float)(is_down(window, more) - is_down(window, less));
}

static camera_input read_input(viewer *self, float seconds)
{
    GLFWwindow *window = self->window;
    camera_input input = {.right = key_axis(window, GLFW_KEY_A, GLFW_KEY_D),
                          .up = key_axis(window, GLFW_KEY_Q, GLFW_KEY_E),
                          .forward = key_axis(window, GLFW_KEY_S, GLFW_KEY_W),
                          .rush = is_down(window, GLFW_KEY_LEFT_SHIFT) || is_down(window, GLFW_KEY_RIGHT_SHIFT),
                          .yaw = seconds * TURN_SPEED * key_axis(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT),
                          .pitch = seconds * TURN_SPEED * key_axis(window, GLFW_KEY_DOWN, GLFW_KEY_UP)};
    input.yaw -= DRAG_SPEED * (float)self->dragged[0];
    input.pitch -= DRAG_SPEED * (float)self->dragged[1];
    self->dragged[0] = self->dragged[1] = 0;
    return input;
}

static bool draw_frame(viewer *self, const target *screen, problem *why)
{
    if (!demo_draw(&self->app, screen, NULL, why))
        return false;
    screen_draw(&self->app, screen, pixels_a_point(self->window));
    action_finish_frame(&self->app, screen);
    glfwSwapBuffers(self->window);
    return true;
}

static bool run_frames(viewer *self, problem *why)
{
    double last = glfwGetTime();
    while (!glfwWindowShouldClose(self->window)) {
        const target screen = screen_of(self->window);
        if (!screen.width || !screen.height || glfwGetWindowAttrib(self->window, GLFW_ICONIFIED)) {
            glfwWaitEvents();
            last = glfwGetTime();
            continue;
        }
        double now = glfwGetTime();
        float seconds = (float)fmin(now - last, LONGEST_STEP_SECONDS);
        last = now;
        demo_advance(&self->app, seconds, read_input(self, seconds));
        if (!draw_frame(self, &screen, why))
            return false;
        glfwPollEvents();
    }
    if (self->app.is_recording)
        action_record(&self->app, 1);
    return true;
}

static bool start(viewer *self, const demo_options *options, problem *why)
{
    if (!demo_create(&self->app, options, glfwGetProcAddress, why))
        return false;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"))
        dial_set(&self->app.settings, DIAL_RESOLUTION, 0.5f);
    const target screen = screen_of(self->window);
    if (!controls_play(&self->app, &screen, why))
        return false;
    GLFWwindow *window = self->window;
    glfwSetWindowUserPointer(window, self);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetDropCallback(window, on_drop);
    glfwGetCursorPos(window, &self->cursor[0], &self->cursor[1]);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE); /* so that a slow frame loses no tap */
    glfwSwapInterval(1);
    demo_notify(&self->app, "Drawing with %s", renderer);
    return true;
}

bool window_run(GLFWwindow *window, const demo_options *options, problem *why)
{
    viewer self = {.window = window};
    bool ran = start(&self, options, why) && run_frames(&self, why);
    demo_destroy(&self.app);
    glfwTerminate();
    return ran;
}
