#pragma once

#include "engine/core/time.hpp"

namespace framelab {

/// A monotonic clock that can be slept on. Tests put a fake in its place.
class Clock {
public:
    virtual ~Clock() = default;
    [[nodiscard]] virtual Duration now() = 0;
    /// May return late, or early on a signal.
    virtual void sleep_until(Duration moment) = 0;

    /// Whether the process was stopped and continued, as by Ctrl-Z, since this was last asked.
    [[nodiscard]] virtual bool was_suspended() { return false; }

    void spin_until(Duration moment) {
        while (now() < moment) {
        }
    }
};

class SystemClock final : public Clock {
public:
    [[nodiscard]] Duration now() override;
    void sleep_until(Duration moment) override;
    [[nodiscard]] bool was_suspended() override;
};

/// Asks the system to wake the calling thread promptly, or puts its defaults back. Does nothing where it cannot.
void set_prompt_wakeups(bool prompt);
/// Keeps the calling thread, and those that it starts, on the core that it is on. Does nothing where it cannot.
void stay_on_this_core();
/// The processor time that the calling thread has used.
[[nodiscard]] Duration thread_cpu_time();

/// How long `work` takes.
template <typename Work>
[[nodiscard]] Duration time_taken(const Work& work) {
    SystemClock clock;
    const Duration start = clock.now();
    work();
    return clock.now() - start;
}

} // namespace framelab
