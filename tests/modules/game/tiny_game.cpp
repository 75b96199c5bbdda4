// A game for the tests of `framelab game`: a square that moves to the right.
// Its words are any of: opengl, rectangles, per-frame, friction, capped, keys, mouse, title, real-time, saves,
// late-seed, fixed-seed, error-screen, timer, threaded, and the names of the waits in `wait_with`.

#include <SDL.h>
#include <dlfcn.h>
#include <poll.h>
#include <pwd.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <future>
#include <random>
#include <set>
#include <string>
#include <thread>

namespace {

double real_seconds() {
    timespec time{};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double seconds() {
    return static_cast<double>(SDL_GetPerformanceCounter()) / static_cast<double>(SDL_GetPerformanceFrequency());
}

using Words = std::set<std::string>;

/// Waits until the clock has passed a deadline, as a cap does.
void wait_with(const Words& words, long ms) {
    const timespec length{0, ms * 1'000'000};
    const auto read_clock =
        reinterpret_cast<decltype(&clock_gettime)>(dlsym(dlopen("libc.so.6", RTLD_LAZY), "clock_gettime"));
    const auto now = [&] {
        timespec time{};
        read_clock(CLOCK_MONOTONIC, &time);
        return time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
    };
    for (const long deadline = now() + ms; now() < deadline;) {
        if (words.contains("ppoll")) {
            ppoll(nullptr, 0, &length, nullptr);
        } else if (words.contains("pselect")) {
            pselect(0, nullptr, nullptr, nullptr, &length, nullptr);
        } else if (words.contains("futex")) {
            std::promise<void> never;
            never.get_future().wait_for(std::chrono::milliseconds(ms));
        } else {
            nanosleep(&length, nullptr);
        }
    }
}

/// Gives how many times the timer has fired since the last call, after waiting for one.
int await_timer() {
    SDL_Event event{};
    while (SDL_WaitEvent(&event) != 0 && event.type != SDL_USEREVENT) {
    }
    int count = 1;
    while (SDL_PollEvent(&event) != 0) {
        count += event.type == SDL_USEREVENT ? 1 : 0;
    }
    return count;
}

Uint32 push_event(Uint32 interval, void* /*data*/) {
    SDL_Event event{SDL_USEREVENT};
    SDL_PushEvent(&event);
    return interval;
}

bool is_steered(const Words& words) {
    SDL_Point pointer{};
    const bool is_clicked = SDL_GetMouseState(&pointer.x, &pointer.y) != 0 && pointer.x == 200 && pointer.y == 30;
    static bool was_clicked = false;
    was_clicked = was_clicked || is_clicked;
    return words.contains("mouse") ? was_clicked
                                   : !words.contains("keys") || SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_RIGHT] != 0;
}

void play(const Words& words) {
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow("", 0, 0, 320, 120, 0);
    SDL_Renderer* renderer = words.contains("opengl") ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC)
                                                      : SDL_CreateSoftwareRenderer(SDL_GetWindowSurface(window));
    if (words.contains("saves")) {
        std::ofstream(std::string(SDL_GetPrefPath("", "tiny")) + "save") << "new";
        SDL_Log("home: %s", getpwuid(getuid())->pw_dir);
        return;
    }
    // An image that is no frame, and then a wait inside Xlib.
    SDL_SetCursor(SDL_CreateColorCursor(SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_ARGB8888), 0, 0));
    SDL_GetGlobalMouseState(nullptr, nullptr);
    if (words.contains("title")) {
        for (SDL_UpdateWindowSurface(window); SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_RETURN] == 0;
             SDL_PumpEvents()) {
            SDL_Delay(50);
        }
    }
    if (words.contains("timer")) {
        SDL_AddTimer(13, push_event, nullptr);
    }
    double x = 0;
    double speed = 900;
    int y = 50;
    int frame = 0;
    std::minstd_rand random;
    for (double before = seconds(), real_before = real_seconds();;) {
        SDL_PumpEvents();
        const double delta = words.contains("real-time") ? real_seconds() - real_before : seconds() - before;
        before = seconds();
        real_before = real_seconds();
        if (words.contains("friction")) {
            speed *= 0.92;
            x += speed * delta;
        } else if (words.contains("timer")) {
            x += 2 * await_timer();
        } else if (is_steered(words)) {
            x += words.contains("per-frame") ? 2 : 120 * delta;
        }
        if (words.contains("late-seed") && ++frame == 2) {
            y = static_cast<int>(SDL_GetTicks() * 37 % 100);
        }
        if (const auto drawn = random(); words.contains("fixed-seed") && x > 30 && y == 50) {
            y = static_cast<int>(drawn % 49) * 2 + 1;
        }
        const SDL_Rect square{static_cast<int>(x), y, 20, 20};
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
        SDL_RenderFillRect(renderer, &square);
        SDL_RenderPresent(renderer);
        if (const std::array<SDL_Rect, 2> halves{{{0, 0, 160, 120}, {160, 0, 160, 120}}};
            words.contains("rectangles")) {
            SDL_UpdateWindowSurfaceRects(window, halves.data(), 2);
        } else if (!words.contains("opengl")) {
            SDL_UpdateWindowSurface(window);
        }
        if (words.contains("capped")) {
            wait_with(words, 20);
        }
        if (words.contains("error-screen") && ++frame == 10) {
            std::printf("Error: main.lua:7: out of fuel\nstack traceback:\n");
        }
    }
}

} // namespace

int main(int count, char** given) {
    const Words words(given + 1, given + count);
    if (words.contains("threaded")) {
        // As Java does.
        std::thread([&] {
            wait_with(words, 50);
            play(words);
        }).join();
    } else {
        play(words);
    }
}
