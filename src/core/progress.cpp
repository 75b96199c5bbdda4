#include "core/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace framelab {
namespace {

std::atomic<bool> interrupt_seen = false;

void on_interrupt(int number) {
    if (interrupt_seen.exchange(true) && number == SIGINT) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace

void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = on_interrupt;
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        sigaction(number, &action, nullptr);
    }
    // A closed pipe or a file size limit should be a write error with a message.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen;
}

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
