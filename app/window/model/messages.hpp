#pragma once

#include "engine/platform/clock.hpp"

#include <deque>
#include <functional>
#include <string>

namespace framelab {

/// The last few things that the window had to say. Each also goes to standard error.
class Messages {
public:
    struct Message {
        std::string text;
        bool is_error = false;
        Duration until{};
    };

    explicit Messages(Clock& clock) : clock_(&clock) {}

    void say(std::string text, bool is_error = false);
    /// Runs an action, and turns its failure into a message: the scene keeps running.
    void attempt(const std::function<void()>& action);
    /// Drops those that have been shown long enough, and says whether the list has changed since the last call.
    bool expire();
    void clear() { shown_.clear(); }
    /// The newest first.
    [[nodiscard]] const std::deque<Message>& shown() const { return shown_; }

private:
    Clock* clock_;
    std::deque<Message> shown_;
    bool changed_ = false;
};

} // namespace framelab
