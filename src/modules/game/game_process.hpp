#pragma once

#include "modules/game/private_screen.hpp"
#include "modules/game/process_tree.hpp"
#include "modules/game/protocol.hpp"

namespace framelab::game {

/// The user's command, with the library preloaded and its files in `folder`. All that it starts ends with its owner.
class GameProcess {
public:
    GameProcess(const std::vector<std::string>& command, const PrivateScreen& screen, const Path& folder);

    /// The game then stands still until `resume`. An error gives the cause, the status and the end of the output.
    [[nodiscard]] Presented next_frame(Duration timeout);
    void resume(Answer answer) const;

private:
    [[nodiscard]] std::string why_no_frame(Duration timeout) const;
    void take_output();
    [[noreturn]] void give_up(const std::string& cause);

    Descriptor library_;
    Descriptor folder_;
    Descriptor listener_;
    Descriptor line_;
    Descriptor output_;
    std::string last_output_;
    bool has_shown_a_frame_ = false;
    std::optional<ProcessTree> processes_;
};

} // namespace framelab::game
