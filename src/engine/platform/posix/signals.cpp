#include "engine/platform/signals.hpp"

#include "engine/platform/child_process.hpp"
#include "engine/platform/temp_file.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <thread>

namespace framelab {
namespace {

std::atomic<bool> interrupt_seen = false;
std::atomic<bool> continue_seen = false;

int watchdog_pipe = -1;

void on_interrupt(int /*number*/) {
    if (!interrupt_seen.exchange(true)) {
        [[maybe_unused]] const ssize_t woken = ::write(watchdog_pipe, "!", 1);
    }
}

void start_watchdog(int status) {
    Pipe pipe = make_pipe();
    watchdog_pipe = pipe.write_end.get();
    std::thread([status, pipe = std::move(pipe)] {
        for (char byte = 0; ::read(pipe.read_end.get(), &byte, 1) != 1;) {
        }
        std::this_thread::sleep_for(std::chrono::seconds(1));
        ChildProcess::end_all(); // First, or one could write its file again.
        TempFile::remove_all_of_this_process();
        std::fputs("framelab: interrupted\n", stderr);
        _exit(status);
    }).detach();
}

} // namespace

void catch_signals(int status) {
    start_watchdog(status);
    struct sigaction action {};
    action.sa_handler = on_interrupt;
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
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
