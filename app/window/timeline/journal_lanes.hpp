#pragma once

#include "engine/run/journal.hpp"
#include "engine/view/lane.hpp"

namespace framelab {

// What the timeline shows of a journal.

/// A bar for each frame, which ends at its time and is as tall as its delta time, with where that time went.
void draw_frames(Lane& lane, const Journal& journal, const std::string& title);
/// The scene's own plot.
void draw_plot(Lane& lane, const Journal& journal, const std::string& side);
/// What hovering says of a frame.
[[nodiscard]] std::string describe_frame(const Journal& journal, std::int64_t frame);

} // namespace framelab
