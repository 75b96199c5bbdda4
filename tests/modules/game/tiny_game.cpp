// A game for the tests of `framelab game`: a square that moves to the right.
// Its words are any of: opengl, rectangles, per-frame, friction, capped, keys, title, real-time, saves, late-seed,
// fixed-seed.

#include <SDL.h>
#include <pwd.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>
#include <random>
#include <set>
#include <string>

namespace {

double real_seconds() {
    timespec time{};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double seconds() {
    return static_cast<double>(SDL_GetPerformanceCounter()) / static_cast<double>(SDL_GetPerformanceFrequency());
}

} // namespace

int main(int count, char** given) {
    const std::set<std::string> words(given + 1, given + count);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow("", 0, 0, 320, 120, 0);
    SDL_Renderer* renderer = words.contains("opengl") ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC)
                                                      : SDL_CreateSoftwareRenderer(SDL_GetWindowSurface(window));
    if (words.contains("saves")) {
        std::ofstream(std::string(SDL_GetPrefPath("", "tiny")) + "save") << "new";
        SDL_Log("home: %s", getpwuid(getuid())->pw_dir);
        return 0;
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
        } else if (!words.contains("keys") || SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_RIGHT] != 0) {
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
            SDL_Delay(20);
        }
    }
}
