#include "platform/signals.hpp"

#include <atomic>
#include <csignal>

namespace framelab {
namespace {

std::atomic<bool> interrupt_seen = false;
std::atomic<bool> continue_seen = false;

void on_interrupt(int number) {
    if (interrupt_seen.exchange(true) && number == SIGINT) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace

void catch_signals() {
    struct sigaction action {};
    action.sa_handler = on_interrupt;
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        sigaction(number, &action, nullptr);
    }
    action.sa_handler = [](int /*number*/) { continue_seen = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGCONT, &action, nullptr);
    // A closed pipe or a file size limit should be a write error with a message.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen;
}

bool take_continued() {
    return continue_seen.exchange(false);
}

} // namespace framelab
