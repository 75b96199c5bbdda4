#include "engine/platform/clock.hpp"

#include "engine/platform/windows/win32.hpp"

namespace framelab {
namespace {

/// Timers and thread times count in these.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

} // namespace

Duration SystemClock::now() {
    LARGE_INTEGER count{};
    LARGE_INTEGER rate{};
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return 1s * (count.QuadPart / rate.QuadPart) + Duration(1s) * (count.QuadPart % rate.QuadPart) / rate.QuadPart;
}

void SystemClock::sleep_until(Duration moment) {
    // An ordinary sleep lasts whole ticks of the scheduler, which may be 15.6 ms.
    constexpr DWORD high_resolution = 2;
    thread_local const win32::Handle timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS),
                                           CloseHandle);
    LARGE_INTEGER due{};
    due.QuadPart = -std::chrono::ceil<Ticks>(moment - now()).count(); // A negative time is relative.
    if (due.QuadPart < 0 && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) != 0) {
        WaitForSingleObject(timer.get(), INFINITE);
    }
}

bool SystemClock::was_suspended() {
    return false;
}

Duration thread_cpu_time() {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
    const auto ticks_of = [](FILETIME time) {
        return Ticks(std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
    };
    return ticks_of(kernel) + ticks_of(user);
}

void set_prompt_wakeups(bool prompt) {
    SetThreadPriority(GetCurrentThread(), prompt ? THREAD_PRIORITY_ABOVE_NORMAL : THREAD_PRIORITY_NORMAL);
}

void stay_on_this_core() {
    SetProcessAffinityMask(GetCurrentProcess(), DWORD_PTR{1} << GetCurrentProcessorNumber());
}

} // namespace framelab
