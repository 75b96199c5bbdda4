#pragma once

#include "engine/core/time.hpp"
#include "engine/image/image.hpp"

#include <functional>

namespace framelab {

/// Hands every `stride`th picture of a clip to a sink, from its start.
using ClipSource = std::function<void(std::int64_t stride, const std::function<void(const Image&)>& sink)>;

struct Clip {
    Size size;
    Hertz rate;
    std::int64_t pictures = 0;
    ClipSource play;
};

enum class ClipFormat { folder, mp4, webm, gif };

[[nodiscard]] ClipFormat clip_format_of(const Path& path);
/// The rate that is wanted, or the highest that the format plays truly.
[[nodiscard]] Hertz clip_rate(ClipFormat format, Hertz wanted);
/// Refuses a count past the limit.
void check_clip_length(std::int64_t pictures);
/// Holds one picture at a time. A failure or Ctrl-C leaves nothing behind.
void write_clip(const Clip& clip, const Path& path);

} // namespace framelab
