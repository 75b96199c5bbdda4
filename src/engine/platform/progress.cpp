#include "engine/platform/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

namespace framelab {
Progress::Progress(Shown shown)
    : on_terminal_(shown == Shown::on_terminal && isatty(STDERR_FILENO) != 0),
      next_print_(std::chrono::steady_clock::now() + std::chrono::seconds(1)) {}

void Progress::report(std::string_view stage, double share) {
    if (cancelled_ || interrupted()) {
        throw Interrupted();
    }
    const std::lock_guard lock(mutex_);
    stage_ = {std::string(stage), share};
    if (const auto now = std::chrono::steady_clock::now(); on_terminal_ && now >= next_print_) {
        fmt::print(stderr, "\r{} {:.0f}%\x1b[K", stage, 100 * share);
        printed_ = true;
        next_print_ = now + std::chrono::milliseconds(100);
    }
}

Progress::Stage Progress::stage() const {
    const std::lock_guard lock(mutex_);
    return stage_;
}

void Progress::erase_line() {
    if (printed_) {
        std::fputs("\r\x1b[K", stderr);
        printed_ = false;
    }
}

} // namespace framelab
