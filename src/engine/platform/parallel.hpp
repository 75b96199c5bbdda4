// Spreading a loop over the processor's cores.
#pragma once

#include "engine/platform/clock.hpp"
#include "engine/platform/system.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace framelab {

[[nodiscard]] inline unsigned all_cores() {
    return is_in_browser ? 1 : std::max(1U, std::thread::hardware_concurrency());
}

/// Starts `task` on a thread of its own, which wakes no sooner than others, whatever its starter asked for.
/// In a browser it runs when its result is taken.
template <typename Task>
[[nodiscard]] auto start_task(Task task) {
    return std::async(is_in_browser ? std::launch::deferred : std::launch::async, [task = std::move(task)]() mutable {
        set_prompt_wakeups(false);
        return task();
    });
}

template <typename Result>
[[nodiscard]] bool is_ready(const std::future<Result>& result) {
    return result.wait_for(0s) != std::future_status::timeout;
}

/// Calls `task(i)` for every i below `count`, on up to `threads` threads, and passes on what any of them throws.
template <typename Task>
void parallel_for(std::size_t count, unsigned threads, const Task& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < count; i = next++) {
            task(i);
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) {
        helpers.push_back(start_task(work));
    }
    work();
    for (auto& helper : helpers) {
        helper.get();
    }
}

} // namespace framelab
