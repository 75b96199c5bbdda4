#pragma once

#include "modules/game/protocol.hpp"

#include <dlfcn.h>

#include <atomic>
#include <utility>

// The library that is preloaded into a game. The loader finds its functions before those of the same names elsewhere.

/// Begins the function that takes the place of `name`.
#define HOOK(Result, name, ...)                                                                                        \
    extern "C" __attribute__((visibility("default"))) Result hook_##name(__VA_ARGS__) __asm__(#name);                  \
    Result hook_##name(__VA_ARGS__)
/// The function whose place it took.
#define ORIGINAL(name, ...) original<hook_##name>(#name __VA_OPT__(, ) __VA_ARGS__)

namespace framelab::game {

/// dlsym, which is itself hooked.
using Lookup = void* (*)(void*, const char*);
[[nodiscard]] Lookup system_dlsym();

/// `library` is for a function that the game may have loaded privately, and `version` for one that glibc has twice.
template <auto& hook>
[[nodiscard]] auto original(const char* name, const char* library = nullptr, const char* version = nullptr) {
    static std::atomic<void*> found = nullptr;
    if (found == nullptr && version != nullptr) {
        found = dlvsym(RTLD_NEXT, name, version);
    }
    if (found == nullptr) {
        found = system_dlsym()(RTLD_NEXT, name);
    }
    if (found == nullptr && library != nullptr) {
        found = system_dlsym()(dlopen(library, RTLD_LAZY), name);
    }
    return reinterpret_cast<decltype(&hook)>(found.load());
}

/// While one lives, this thread is in a driver or in Xlib, and what it calls is not the game's doing.
class InsideHook {
public:
    InsideHook() { ++depth_; }
    InsideHook(const InsideHook&) = delete;
    InsideHook& operator=(const InsideHook&) = delete;
    ~InsideHook() { --depth_; }
    [[nodiscard]] static bool now() { return depth_ > 0; }

private:
    static inline thread_local int depth_ = 0;
};

/// The virtual time since the game began.
[[nodiscard]] Duration elapsed();
/// The virtual time since the frame began.
[[nodiscard]] Duration waited_in_frame();
/// Moves the clock on, and makes the calling thread the one that draws.
void begin_frame(const Answer& answer);
/// Calls those of SDL's timers that are due.
void run_timers();
/// A frame may be put in several images. It ends when its thread next flushes, waits or reads the clock.
void end_frame_of_images();
/// Lets framelab press keys in a game that has stopped drawing.
void report_idle();

} // namespace framelab::game
