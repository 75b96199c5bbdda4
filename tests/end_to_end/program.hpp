#pragma once

#include "engine/core/text.hpp"
#include "engine/platform/child_process.hpp"
#include "pictures.hpp"

#include <fcntl.h>

#include <csignal>
#include <thread>

namespace framelab {

/// A program that runs with its output going to scratch files.
class Running {
public:
    explicit Running(const std::vector<std::string>& command) {
        const Descriptor output(open((logs_.path() / "out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        const Descriptor error(open((logs_.path() / "err").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        process = ChildProcess::spawn(command, {.output = output.get(), .error = error.get()});
        if (!process) {
            fail("the tests need {}", command[0]);
        }
    }

    [[nodiscard]] std::string output() const { return read_file(logs_.path() / "out"); }
    [[nodiscard]] std::string error() const { return read_file(logs_.path() / "err"); }

    std::optional<ChildProcess> process;

private:
    TempFile logs_ = scratch_folder();
};

struct Outcome {
    int status;
    std::string output;
    std::string error;

    [[nodiscard]] Json json() const { return Json::parse(output); }
};

inline Outcome execute(const std::vector<std::string>& command) {
    Running running(command);
    const int status = running.process->wait();
    return {status, running.output(), running.error()};
}

/// `words` are split at spaces, and `more` are kept whole.
inline std::vector<std::string> command_line(const std::string& program, const std::string& words,
                                             const std::vector<std::string>& more = {}) {
    std::vector<std::string> command = split(words, ' ');
    command.insert(command.begin(), program);
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

inline Outcome framelab_does(const std::string& words, const std::vector<std::string>& more = {}) {
    Outcome outcome = execute(command_line(PROGRAM, words, more));
    EXPECT_LE(outcome.status, 1) << words << '\n' << outcome.error;
    return outcome;
}

template <typename Condition>
bool eventually(const Condition& holds) {
    const auto end = std::chrono::steady_clock::now() + 60s;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > end) {
            return false;
        }
        std::this_thread::sleep_for(20ms);
    }
    return true;
}

} // namespace framelab
