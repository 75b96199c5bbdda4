#include "window/model/history.hpp"

namespace framelab {
namespace {

constexpr std::size_t most_steps = 100;
/// A playback holds its whole past, and what it has loaded.
constexpr int most_futures = 5;

void push_step(std::deque<History::Step>& steps, History::Step step) {
    steps.push_front(std::move(step));
    if (steps.size() > most_steps) {
        steps.pop_back();
    }
    for (int futures = 0; History::Step & each : steps) {
        if (each.whole && ++futures > most_futures) {
            each.whole.reset();
        }
    }
}

} // namespace

void History::record(Step back) {
    redo_.clear();
    if (merges_ && !back.whole) {
        undo_.front().from = std::move(back.from);
    } else {
        push_step(undo_, std::move(back));
    }
    merges_ = true;
}

const History::Step* History::next(Direction direction) const {
    const std::deque<Step>& steps = direction == Direction::undo ? undo_ : redo_;
    return steps.empty() ? nullptr : &steps.front();
}

void History::take(Direction direction, Step back) {
    (direction == Direction::undo ? undo_ : redo_).pop_front();
    push_step(direction == Direction::undo ? redo_ : undo_, std::move(back));
    begin_step();
}

} // namespace framelab
