#include "window/model/history.hpp"

namespace framelab {
namespace {

/// The bytes of a state that are not among those `counted`, which then include them.
std::size_t bytes_beyond(const WindowState& state, Footprint& counted) {
    Footprint own;
    for (const Playback* playback : state.all_playbacks()) {
        for (const auto& [journal, picture] : playback->session().sides()) {
            journal.add_to(own);
            own[picture.get()] = picture ? std::span(picture->image.pixels).size_bytes() : 0;
        }
    }
    std::size_t bytes = 0;
    for (const auto& part : own) {
        bytes += counted.insert(part).second ? part.second : 0;
    }
    return bytes;
}

} // namespace

void History::record(const WindowState& before, const WindowState& after) {
    redo_.clear();
    if (std::exchange(merges_, true)) {
        return;
    }
    undo_.push_front(before);
    Footprint counted;
    bytes_beyond(after, counted);
    std::size_t kept = 1;
    for (std::size_t bytes = bytes_beyond(before, counted);
         kept < std::min(undo_.size(), most_steps) && (bytes += bytes_beyond(undo_[kept], counted)) <= most_bytes;) {
        ++kept;
    }
    undo_.resize(kept);
}

std::optional<WindowState> History::exchange(std::deque<WindowState>& from, std::deque<WindowState>& to,
                                             const WindowState& now) {
    begin_step();
    if (from.empty()) {
        return std::nullopt;
    }
    to.push_front(now);
    WindowState next = std::move(from.front());
    from.pop_front();
    next.playbacks.back().renew_id();
    return next;
}

} // namespace framelab
