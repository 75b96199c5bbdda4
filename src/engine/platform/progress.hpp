#pragma once

#include "engine/platform/signals.hpp"

#include <atomic>
#include <chrono>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>

namespace framelab {

/// How far long work has come. The worker reports; any thread may look, or cancel.
class Progress {
public:
    enum class Shown { nowhere, on_terminal };
    struct Stage {
        std::string name;
        double share = 0;
    };

    explicit Progress(Shown shown = Shown::nowhere);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase_line(); }

    /// Throws Interrupted once the work is no longer wanted.
    void report(std::string_view stage, double share);
    void cancel() { cancelled_ = true; }
    [[nodiscard]] Stage stage() const;
    /// Clears the terminal's line, before other output.
    void erase_line();

private:
    mutable std::mutex mutex_;
    Stage stage_;
    std::atomic<bool> cancelled_ = false;
    bool on_terminal_;
    bool printed_ = false;
    std::chrono::steady_clock::time_point next_print_;
};

} // namespace framelab
