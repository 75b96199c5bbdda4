// SDL runs its timers on a thread that waits in real time. Here the drawing thread runs them, on the virtual clock.

#include "modules/game/preload/preload.hpp"

#include <unistd.h>

#include <cstdint>
#include <map>
#include <mutex>

namespace framelab::game {
namespace {

/// It gives the milliseconds until its next call, or 0 for none. The order of its arguments depends on SDL's version.
using Callback = std::uint32_t (*)(std::uintptr_t, std::uintptr_t, std::uintptr_t);

struct Timer {
    Callback callback;
    std::uintptr_t data;
    std::uint32_t interval_ms;
    Duration due;
};

// A callback may add or remove timers.
std::recursive_mutex guard;

/// It is never destroyed, since a game may sleep while it exits.
std::map<std::uint32_t, Timer>& timers() {
    static auto* const all = new std::map<std::uint32_t, Timer>;
    return *all;
}

} // namespace

void run_timers() {
    const InsideHook inside;
    const std::scoped_lock lock(guard);
    while (!timers().empty()) {
        const auto [id, timer] =
            *std::ranges::min_element(timers(), {}, [](const auto& each) { return each.second.due; });
        if (timer.due > elapsed()) {
            return;
        }
        static const bool is_sdl3 = system_dlsym()(RTLD_DEFAULT, "SDL_GetTicksNS") != nullptr;
        const std::uint32_t next_ms = is_sdl3 ? timer.callback(timer.data, id, timer.interval_ms)
                                              : timer.callback(timer.interval_ms, timer.data, 0);
        if (timers().erase(id) > 0 && next_ms > 0) {
            timers()[id] = {timer.callback, timer.data, next_ms, timer.due + next_ms * 1ms};
        }
    }
}

HOOK(std::uintptr_t, SDL_AddTimer, std::uint32_t interval_ms, Callback callback, std::uintptr_t data) {
    static std::uint32_t last_id = 0;
    const std::scoped_lock lock(guard);
    timers()[++last_id] = {callback, data, interval_ms, elapsed() + interval_ms * 1ms};
    return last_id;
}

HOOK(int, SDL_RemoveTimer, std::uint32_t id) {
    const std::scoped_lock lock(guard);
    return static_cast<int>(timers().erase(id));
}

/// SDL's own would wait for ever, as no time passes in it. SDL 3 returns a bool, which is only the lowest byte.
HOOK(int, SDL_WaitEvent, void* event) {
    while ((original<hook_SDL_WaitEvent>("SDL_PollEvent", "libSDL2-2.0.so.0")(event) & 0xFF) == 0) {
        usleep(1000);
    }
    return 1;
}

} // namespace framelab::game
