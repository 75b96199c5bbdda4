#include "modules/game/private_screen.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/system_files.hpp"

#include <X11/Xauth.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>
#include <X11/extensions/XTest.h>
#include <sys/shm.h>
#include <sys/wait.h>

#include <csignal>
#include <random>

// In a unity build, this macro of Xlib's would spoil the next file.
#undef KeyPress

namespace framelab::game {
namespace {

constexpr Size screen_size{1920, 1080};

/// Writes a new secret in the format of .Xauthority, and has Xlib use it.
void make_cookie(const Path& file) {
    std::string protocol = "MIT-MAGIC-COOKIE-1";
    std::string secret(16, 0);
    std::random_device random;
    std::ranges::generate(secret, [&] { return static_cast<char>(random()); });
    // It is for any host, and with no display number, for any display.
    Xauth entry{};
    entry.family = FamilyWild;
    entry.name = protocol.data();
    entry.name_length = static_cast<unsigned short>(protocol.size());
    entry.data = secret.data();
    entry.data_length = static_cast<unsigned short>(secret.size());
    const std::unique_ptr<FILE, int (*)(FILE*)> out(std::fopen(file.c_str(), "wb"), std::fclose);
    permissions(file, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    if (!out || XauWriteAuth(out.get(), &entry) == 0 || std::fflush(out.get()) != 0) {
        fail("{} cannot be written: {}", file.string(), system_cause());
    }
    XSetAuthorization(protocol.data(), static_cast<int>(protocol.size()), secret.data(),
                      static_cast<int>(secret.size()));
}

} // namespace

struct PrivateScreen::Connection {
    std::unique_ptr<Display, int (*)(Display*)> display{nullptr, XCloseDisplay};
    XShmSegmentInfo memory{};
    std::shared_ptr<void> attached;
    ::Window focused = 0;
};

PrivateScreen::PrivateScreen(const Path& folder)
    : authority_(folder / "authority"), x_(std::make_unique<Connection>()) {
    make_cookie(authority_);
    Pipe number = make_pipe();
    const Descriptor nowhere = open_file("/dev/null", Access::write);
    // With -terminate it ends with its last client, even if framelab is killed.
    server_ = ChildProcess::spawn({"Xvfb", "-displayfd", "1", "-auth", authority_, "-nolisten", "tcp", "-terminate",
                                   "-screen", "0", fmt::format("{}x{}x24", screen_size.width, screen_size.height)},
                                  {.output = number.write_end.get(), .error = nowhere.get()});
    if (!server_) {
        fail("game needs Xvfb, which Debian and Ubuntu have in the package xvfb");
    }
    number.write_end.close();
    name_ = ":";
    for (std::byte digit{}; number.read_end.read({&digit, 1}) == 1 && digit != std::byte{'\n'};) {
        name_ += static_cast<char>(digit);
    }
    x_->display.reset(XOpenDisplay(name_.c_str()));
    XSetAuthorization(nullptr, 0, nullptr, 0);
    Display* const display = x_->display.get();
    if (display == nullptr) {
        fail("Xvfb did not start; run `Xvfb -displayfd 1` to see why");
    }
    // A window may go at any moment, and Ctrl-C ends the server too. Xlib would end framelab for either.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    XSetIOErrorHandler([](Display*) { return 0; });
    XSetIOErrorExitHandler(
        display, [](Display*, void*) {}, nullptr);
    XAutoRepeatOff(display); // It would repeat in real time.

    x_->memory.shmid = shmget(IPC_PRIVATE, screen_size.area() * 4, IPC_CREAT | 0600);
    if (x_->memory.shmid < 0) {
        fail("cannot share memory with Xvfb: {}", system_cause());
    }
    x_->attached.reset(shmat(x_->memory.shmid, nullptr, 0), shmdt);
    x_->memory.shmaddr = static_cast<char*>(x_->attached.get());
    XShmAttach(display, &x_->memory);
    XSync(display, False);
    shmctl(x_->memory.shmid, IPC_RMID, nullptr);
}

PrivateScreen::~PrivateScreen() {
    x_.reset();
    // Killed outright, it would leave its socket behind.
    kill(server_->id(), SIGTERM);
    siginfo_t ended{};
    waitid(P_PID, server_->id(), &ended, WEXITED | WNOWAIT);
}

void PrivateScreen::check_key(const std::string& name) {
    if (XStringToKeysym(name.c_str()) == NoSymbol) {
        const std::string near =
            suggestion(name, split("Left Right Up Down Return Escape space Tab Shift_L Control_L Alt_L", ' '));
        fail("'{}' is not the X name of a key{}", name, near.empty() ? ", such as Right, Return, space or a" : near);
    }
}

bool PrivateScreen::shows(unsigned long drawable) const {
    XWindowAttributes window{};
    return XGetWindowAttributes(x_->display.get(), drawable, &window) != 0 && window.map_state == IsViewable;
}

std::optional<Rect> PrivateScreen::focus_on_game() {
    Display* const display = x_->display.get();
    ::Window root = 0;
    ::Window parent = 0;
    ::Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, XDefaultRootWindow(display), &root, &parent, &children, &count);
    const std::unique_ptr<void, int (*)(void*)> owner(children, XFree);
    Rect largest{0, 0, 1, 1};
    ::Window game = 0;
    for (const ::Window child : std::span(children, count)) {
        XWindowAttributes window{};
        XGetWindowAttributes(display, child, &window);
        const Rect part =
            Rect{window.x + window.border_width, window.y + window.border_width, window.width, window.height}.within(
                screen_size);
        if (window.map_state == IsViewable && window.c_class == InputOutput &&
            part.size().area() >= largest.size().area()) {
            largest = part;
            game = child;
        }
    }
    if (game == 0) {
        return std::nullopt;
    }
    if (std::exchange(x_->focused, game) != game) {
        XSetInputFocus(display, game, RevertToPointerRoot, CurrentTime);
        XSync(display, False);
    }
    return largest;
}

Image PrivateScreen::capture(Rect part, int scale) {
    Display* const display = x_->display.get();
    const std::unique_ptr<XImage, int (*)(XImage*)> screen(XShmCreateImage(display, XDefaultVisual(display, 0), 24,
                                                                           ZPixmap, x_->memory.shmaddr, &x_->memory,
                                                                           part.width, part.height),
                                                           [](XImage* image) { return image->f.destroy_image(image); });
    if (!screen || XShmGetImage(display, XDefaultRootWindow(display), screen.get(), part.x, part.y, AllPlanes) == 0) {
        fail("Xvfb gave no picture");
    }
    const auto* const pixels = reinterpret_cast<const std::uint32_t*>(screen->data);
    Image image(part.size().in_squares(scale));
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const Rect square = Rect{x * scale, y * scale, scale, scale}.within(part.size());
            std::array<std::uint32_t, 3> sum{};
            for (std::ptrdiff_t row = square.y; row < square.y + square.height; ++row) {
                for (const std::uint32_t pixel : std::span(pixels + row * part.width + square.x, square.width)) {
                    sum = {sum[0] + (pixel >> 16 & 255), sum[1] + (pixel >> 8 & 255), sum[2] + (pixel & 255)};
                }
            }
            const auto mean = [&](std::size_t i) {
                return static_cast<std::uint8_t>(sum.at(i) / (square.width * square.height));
            };
            image.at(x, y) = {mean(0), mean(1), mean(2)};
        }
    }
    return image;
}

void PrivateScreen::set_key(const std::string& name, bool is_down) {
    const KeyCode code = XKeysymToKeycode(x_->display.get(), XStringToKeysym(name.c_str()));
    if (code == 0) {
        fail("--press: the game's keyboard, a US one, has no key {}", name);
    }
    XTestFakeKeyEvent(x_->display.get(), code, is_down ? True : False, CurrentTime);
    XSync(x_->display.get(), False);
}

void PrivateScreen::point_at(int x, int y) {
    XTestFakeMotionEvent(x_->display.get(), 0, x, y, CurrentTime);
    XSync(x_->display.get(), False);
}

void PrivateScreen::set_left_button(bool is_down) {
    XTestFakeButtonEvent(x_->display.get(), Button1, is_down ? True : False, CurrentTime);
    XSync(x_->display.get(), False);
}

} // namespace framelab::game
