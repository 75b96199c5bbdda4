#pragma once

#include "engine/platform/child_process.hpp"

namespace framelab::game {

/// A command and all that it starts, and no other process. They end with this object, or with framelab.
///
///     framelab ── keeper ── launcher ── game
///
/// The keeper is a subreaper, so what a launcher leaves behind stays below it. It exits when the last of them has.
class ProcessTree {
public:
    ProcessTree(const std::vector<std::string>& command, ChildProcess::Streams streams,
                const std::vector<std::string>& environment);
    ProcessTree(const ProcessTree&) = delete;
    ProcessTree& operator=(const ProcessTree&) = delete;
    ~ProcessTree();

    /// The command's own status, once all its processes have ended.
    [[nodiscard]] std::optional<int> exit_status();
    /// The memory map of each of them that is alive, which names its libraries.
    [[nodiscard]] std::vector<std::string> memory_maps() const;

private:
    int keeper_;
    std::optional<int> status_;
};

} // namespace framelab::game
