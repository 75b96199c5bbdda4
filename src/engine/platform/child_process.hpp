// Starting another program, with no shell, and pipes to it.
#pragma once

#include "engine/platform/descriptor.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace framelab {

struct Pipe {
    Descriptor read_end;
    Descriptor write_end;
};
[[nodiscard]] Pipe make_pipe();

/// Another process, which is killed if it still runs when its owner goes.
class ChildProcess {
public:
    /// The descriptors that become the child's own; -1 leaves ours.
    struct Streams {
        int input = -1;
        int output = -1;
        int error = -1;
    };

    /// Starts a program from PATH, with no shell. Gives nothing when there is no such program. The environment is ours,
    /// unless one is given as NAME=VALUE.
    [[nodiscard]] static std::optional<ChildProcess> spawn(std::vector<std::string> command, Streams streams,
                                                           std::vector<std::string> environment = {});
    /// Starts this very program again.
    [[nodiscard]] static ChildProcess spawn_self(std::vector<std::string> arguments, Streams streams);

    ChildProcess(ChildProcess&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    ChildProcess& operator=(ChildProcess&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~ChildProcess();

    /// Its number, or on Windows its handle.
    [[nodiscard]] int id() const { return id_; }
    /// The exit status, or on POSIX, 128 plus the signal that ended it.
    int wait();

    /// Ends every child, for a process that is about to end without unwinding.
    static void end_all();
    /// Whether a status says that something else ended the process, and not a fault of its own.
    [[nodiscard]] static bool was_killed(int status);

private:
    explicit ChildProcess(int id) : id_(id) {}
    int id_;
};

/// For a helper process: makes it end when the one that started it does. Gives its standard output, which nothing else
/// can write to from then on.
[[nodiscard]] Descriptor become_helper();

} // namespace framelab
