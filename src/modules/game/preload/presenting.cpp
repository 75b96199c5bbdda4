// Notices the end of each frame, and holds the game there until framelab has its picture.

#include "modules/game/preload/preload.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace framelab::game {
namespace {

constexpr const char* xlib = "libX11.so.6";
constexpr const char* xcb = "libxcb.so.1";
constexpr const char* glx = "libGL.so.1";
constexpr const char* egl = "libEGL.so.1";

std::array<std::atomic<void*>, 16> open_displays{};
thread_local unsigned long drawable_with_image = 0;
std::atomic<void*> xcb_connection = nullptr; ///< the one through which images are put, if any

/// An error screen goes on showing frames, and its message would stay in the buffer.
[[gnu::constructor]] void print_each_line_at_once() {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

void replace_display(void* old_one, void* new_one) {
    for (std::atomic<void*>& slot : open_displays) {
        if (void* expected = old_one; slot.compare_exchange_strong(expected, new_one)) {
            return;
        }
    }
}

/// Ends the game if framelab has gone.
Answer ask_framelab(const Presented& presented) {
    static std::atomic<int> line = -1;
    if (const char* path = std::getenv(socket_variable); line < 0 && path != nullptr) {
        sockaddr_un address{AF_UNIX, {}};
        std::strncpy(address.sun_path, path, sizeof address.sun_path - 1);
        line = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
        TEMP_FAILURE_RETRY(connect(line, reinterpret_cast<const sockaddr*>(&address), sizeof address));
    }
    Answer answer;
    if (TEMP_FAILURE_RETRY(send(line, &presented, sizeof presented, MSG_NOSIGNAL)) <= 0 ||
        TEMP_FAILURE_RETRY(recv(line, &answer, sizeof answer, 0)) <= 0) {
        _exit(EXIT_FAILURE);
    }
    return answer;
}

void sync_displays();

void report(const Presented& presented) {
    const InsideHook inside;
    sync_displays(); // The picture is on the screen.
    const Answer answer = ask_framelab(presented);
    sync_displays(); // The keys have arrived.
    if (answer.was_frame) {
        begin_frame(answer);
    }
}

/// Calls a function that shows a picture. A software renderer shows its own as an image, from inside a buffer swap.
template <typename Show>
auto note_image(unsigned long drawable, const Show& show) {
    if (!InsideHook::now()) {
        drawable_with_image = drawable;
    }
    const InsideHook inside;
    return show();
}

template <typename Swap>
auto note_swap(const Swap& swap) {
    const auto result = note_image(0, swap);
    if (!InsideHook::now()) {
        report({waited_in_frame()});
    }
    return result;
}

/// For a function that a game asks for by name. Null if this library has none, or if a driver asks for its own.
void* hook_named(const char* name) {
    Dl_info ours{};
    Dl_info found{};
    if (InsideHook::now() || dladdr(&open_displays, &ours) == 0) {
        return nullptr;
    }
    void* const hook = system_dlsym()(dlopen(ours.dli_fname, RTLD_LAZY | RTLD_NOLOAD), name);
    return dladdr(hook, &found) != 0 && found.dli_fbase == ours.dli_fbase ? hook : nullptr;
}

void* hook_for(const char* name, void* found) {
    void* const hook = found != nullptr ? hook_named(name) : nullptr;
    return hook != nullptr ? hook : found;
}

} // namespace

void end_frame_of_images() {
    if (drawable_with_image != 0 && !InsideHook::now()) {
        report({waited_in_frame(), std::exchange(drawable_with_image, 0)});
    }
}

void report_idle() {
    report({.waited = waited_in_frame(), .is_idle = true});
}

Lookup system_dlsym() {
    static std::atomic<void*> found = nullptr;
    if (found == nullptr) {
        found = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    }
    return reinterpret_cast<Lookup>(found.load());
}

HOOK(void*, XOpenDisplay, const char* name) {
    void* const display = ORIGINAL(XOpenDisplay, xlib)(name);
    replace_display(nullptr, display);
    return display;
}

HOOK(int, XCloseDisplay, void* display) {
    replace_display(display, nullptr);
    return ORIGINAL(XCloseDisplay, xlib)(display);
}

HOOK(int, XSync, void* display, int discard) {
    end_frame_of_images();
    return ORIGINAL(XSync, xlib)(display, discard);
}

HOOK(int, XFlush, void* display) {
    end_frame_of_images();
    return ORIGINAL(XFlush, xlib)(display);
}

HOOK(int, XPending, void* display) {
    end_frame_of_images();
    return ORIGINAL(XPending, xlib)(display);
}

HOOK(int, XPutImage, void* display, unsigned long drawable, void* context, void* image, int from_x, int from_y, int x,
     int y, unsigned width, unsigned height) {
    return note_image(drawable, [&] {
        return ORIGINAL(XPutImage, xlib)(display, drawable, context, image, from_x, from_y, x, y, width, height);
    });
}

HOOK(int, XShmPutImage, void* display, unsigned long drawable, void* context, void* image, int from_x, int from_y,
     int x, int y, unsigned width, unsigned height, int send_event) {
    return note_image(drawable, [&] {
        return ORIGINAL(XShmPutImage, "libXext.so.6")(display, drawable, context, image, from_x, from_y, x, y, width,
                                                      height, send_event);
    });
}

/// Vulkan's software renderer, lavapipe, presents with these two.
HOOK(unsigned, xcb_put_image, void* connection, std::uint8_t format, std::uint32_t drawable, std::uint32_t context,
     std::uint16_t width, std::uint16_t height, std::int16_t x, std::int16_t y, std::uint8_t padding,
     std::uint8_t depth, std::uint32_t size, const void* data) {
    if (!InsideHook::now()) {
        xcb_connection = connection;
    }
    return note_image(drawable, [&] {
        return ORIGINAL(xcb_put_image, xcb)(connection, format, drawable, context, width, height, x, y, padding, depth,
                                            size, data);
    });
}

HOOK(int, xcb_flush, void* connection) {
    if (connection == xcb_connection) {
        end_frame_of_images();
    }
    return ORIGINAL(xcb_flush, xcb)(connection);
}

HOOK(void, xcb_disconnect, void* connection) {
    void* expected = connection;
    xcb_connection.compare_exchange_strong(expected, nullptr);
    ORIGINAL(xcb_disconnect, xcb)(connection);
}

HOOK(void, glXSwapBuffers, void* display, unsigned long drawable) {
    note_swap([&] {
        ORIGINAL(glXSwapBuffers, glx)(display, drawable);
        return true;
    });
}

HOOK(unsigned, eglSwapBuffers, void* display, void* surface) {
    return note_swap([&] { return ORIGINAL(eglSwapBuffers, egl)(display, surface); });
}

HOOK(void*, glXGetProcAddressARB, const char* name) {
    return hook_for(name, [&] {
        const InsideHook inside;
        return ORIGINAL(glXGetProcAddressARB, glx)(name);
    }());
}

HOOK(void*, glXGetProcAddress, const char* name) {
    return hook_glXGetProcAddressARB(name);
}

HOOK(void*, eglGetProcAddress, const char* name) {
    return hook_for(name, ORIGINAL(eglGetProcAddress, egl)(name));
}

HOOK(void*, dlsym, void* library, const char* name) {
    if (void* const hook = library != RTLD_NEXT ? hook_named(name) : nullptr) {
        return system_dlsym()(library, name) != nullptr ? hook : nullptr;
    }
    // What RTLD_NEXT means depends on who calls, so this must stay a tail call.
    return system_dlsym()(library, name);
}

namespace {

void sync_displays() {
    for (void* const display : open_displays) {
        if (display != nullptr) {
            hook_XSync(display, 0);
        }
    }
    // XCB has no call for it, but the reply to any request comes after all that went before.
    if (void* const connection = xcb_connection) {
        static void* const library = dlopen(xcb, RTLD_LAZY);
        const auto ask = reinterpret_cast<unsigned (*)(void*)>(system_dlsym()(library, "xcb_get_input_focus"));
        const auto await =
            reinterpret_cast<void* (*)(void*, unsigned, void*)>(system_dlsym()(library, "xcb_get_input_focus_reply"));
        std::free(await(connection, ask(connection), nullptr));
    }
}

} // namespace
} // namespace framelab::game
