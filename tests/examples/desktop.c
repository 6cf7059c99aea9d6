#define _POSIX_C_SOURCE 200809L
#include "desktop.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 }; /* only so that a fault ends the suite */

static struct {
    program_pipe server, program;
    Display *display;
    Window window;
    char line[2048];
} desk;

/* A read that this interrupts fails. */
static void on_alarm(int signal_number)
{
    (void)signal_number;
}

static bool read_line(const program_pipe *from)
{
    alarm(PATIENCE_SECONDS);
    bool read = fgets(desk.line, sizeof desk.line, from->out);
    alarm(0);
    desk.line[strcspn(desk.line, "\n")] = 0;
    return read;
}

static int finish(program_pipe *process, int signal_number)
{
    int status = 0;
    if (!process->out)
        return 0;
    if (signal_number)
        kill(process->id, signal_number);
    waitpid(process->id, &status, 0);
    fclose(process->out);
    process->out = NULL;
    return status;
}

int desktop_start(void **state)
{
    if (scratch_enter(state) || sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL))
        return -1;
    /* It takes a free display, says which, and ends with its last client. */
    desk.server = start_program(XVFB, "-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -terminate");
    char name[32];
    if (read_line(&desk.server)) {
        snprintf(name, sizeof name, ":%.8s", desk.line);
        desk.display = XOpenDisplay(name);
    }
    if (!desk.display) {
        finish(&desk.server, SIGTERM);
        return -1;
    }
    return setenv("DISPLAY", name, true) || unsetenv("WAYLAND_DISPLAY");
}

int desktop_stop(void **state)
{
    if (desk.display)
        XCloseDisplay(desk.display);
    finish(&desk.server, SIGTERM);
    return scratch_leave(state);
}

static Atom atom(const char *name)
{
    return XInternAtom(desk.display, name, False);
}

static void set_text(Window window, Atom property, Atom type, const char *text)
{
    XChangeProperty(desk.display, window, property, type, 8, PropModeReplace, (const unsigned char *)text,
                    (int)strlen(text));
    XSync(desk.display, False);
}

void desktop_set_dpi(int dpi)
{
    char resources[32];
    snprintf(resources, sizeof resources, "Xft.dpi: %d\n", dpi);
    set_text(DefaultRootWindow(desk.display), XA_RESOURCE_MANAGER, XA_STRING, resources);
}

void desktop_launch(const char *program, const char *arguments, const char *ready)
{
    int revert;
    desk.program = start_program(program, arguments);
    await_line(ready);
    XGetInputFocus(desk.display, &desk.window, &revert);
    assert_true(desk.window != None && desk.window != PointerRoot);
}

int desktop_wait(void)
{
    while (read_line(&desk.program)) {
    }
    assert_true(feof(desk.program.out));
    int status = finish(&desk.program, 0);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

int desktop_kill(void **state)
{
    (void)state;
    finish(&desk.program, SIGKILL);
    return 0;
}

const char *await_line(const char *start)
{
    do {
        if (!read_line(&desk.program))
            fail_msg("no line starts with \"%s\"; the last was \"%s\"", start, desk.line);
    } while (strncmp(desk.line, start, strlen(start)) != 0);
    return desk.line + strlen(start);
}

void user_does(const char *commands)
{
    assert_int_equal(run_program(XDOTOOL, commands).status, 0);
}

const char *user_presses(const char *key, const char *answer)
{
    /* GLFW takes a key that goes down within 20 ms of coming up to have been held. */
    char commands[64];
    snprintf(commands, sizeof commands, "key --delay 0 %s sleep 0.025", key);
    user_does(commands);
    const char *line = await_line("");
    if (strncmp(line, answer, strlen(answer)) != 0)
        fail_msg("the answer to %s is \"%s\", not \"%s\"", key, line, answer);
    return line + strlen(answer);
}

static void send_message(const char *type, Window source, long flags, long format)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = desk.window,
                                .message_type = atom(type),
                                .format = 32,
                                .data.l = {(long)source, flags, format}}};
    XSendEvent(desk.display, desk.window, False, NoEventMask, &event);
}

/* By the XDND protocol, version 5. */
void user_drops(const char *file)
{
    char folder[1024], list[2048];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(list, sizeof list, "file://%s/%s\r\n", folder, file);
    Window source = XCreateSimpleWindow(desk.display, DefaultRootWindow(desk.display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(desk.display, atom("XdndSelection"), source, CurrentTime);
    send_message("XdndEnter", source, 5L << 24, (long)atom("text/uri-list"));
    send_message("XdndDrop", source, 0, CurrentTime);

    XEvent event;
    do
        XNextEvent(desk.display, &event);
    while (event.type != SelectionRequest);
    const XSelectionRequestEvent asked = event.xselectionrequest;
    set_text(asked.requestor, asked.property, asked.target, list);
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = asked.requestor,
                                         .selection = asked.selection,
                                         .target = asked.target,
                                         .property = asked.property};
    XSendEvent(desk.display, asked.requestor, False, NoEventMask, &event);
    XSync(desk.display, False);
}

void user_resizes(int width, int height)
{
    XResizeWindow(desk.display, desk.window, (unsigned)width, (unsigned)height);
    XSync(desk.display, False);
}

void user_minimises(bool minimised)
{
    const long state[2] = {minimised ? IconicState : NormalState, None};
    XChangeProperty(desk.display, desk.window, atom("WM_STATE"), atom("WM_STATE"), 32, PropModeReplace,
                    (const unsigned char *)state, 2);
    XSync(desk.display, False);
}
