#pragma once

#include "window/model/opening.hpp"

#include <deque>

namespace framelab {

/// The edits that can be undone, and those that can be done again.
class History {
public:
    enum class Direction { undo, redo };

    /// The way back from an edit.
    struct Step {
        Opening from;
        Opening to;
        std::optional<Playback> whole{}; ///< all that there was, if the edit cut off a future
    };

    /// The next edit is a step of its own. Until then, edits merge, so that a drag is one step.
    void begin_step() { merges_ = false; }

    void record(Step back);

    /// None at the end.
    [[nodiscard]] const Step* next(Direction direction) const;
    /// Says that the next step has been taken, and how to come back from it.
    void take(Direction direction, Step back);

private:
    std::deque<Step> undo_;
    std::deque<Step> redo_;
    bool merges_ = false;
};

} // namespace framelab
