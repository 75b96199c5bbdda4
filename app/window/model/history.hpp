#pragma once

#include "window/model/window_state.hpp"

#include <deque>

namespace framelab {

/// The states that undo and redo return to.
class History {
public:
    static constexpr std::size_t most_steps = 100;
    /// The most memory that only these states may hold, in their pasts and files. One step is always kept.
    static constexpr std::size_t most_bytes = std::size_t{256} << 20;

    /// The next change is a step of its own. Until then, changes merge, so that a drag is one step.
    void begin_step() { merges_ = false; }
    [[nodiscard]] bool is_in_step() const { return merges_; }
    void record(const WindowState& before, const WindowState& after);

    /// These take the present state, and give the one to go to. None at the end.
    [[nodiscard]] std::optional<WindowState> undo(const WindowState& now) { return exchange(undo_, redo_, now); }
    [[nodiscard]] std::optional<WindowState> redo(const WindowState& now) { return exchange(redo_, undo_, now); }

private:
    std::optional<WindowState> exchange(std::deque<WindowState>& from, std::deque<WindowState>& to,
                                        const WindowState& now);

    std::deque<WindowState> undo_; ///< the newest first
    std::deque<WindowState> redo_;
    bool merges_ = false;
};

} // namespace framelab
