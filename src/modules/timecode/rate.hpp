#pragma once

#include "engine/core/time.hpp"

#include <span>
#include <string>
#include <string_view>

namespace framelab::timecode {

/// Frames since midnight. It may run past a day, or be negative; labels wrap.
using FrameNumber = std::int64_t;

struct Rate {
    std::string_view name;
    int numerator = 0;
    int denominator = 1;
    bool drop_frame = false;

    [[nodiscard]] Hertz fps() const { return {static_cast<double>(numerator) / denominator}; }
    /// How many labels a second has: 30 at 29.97.
    [[nodiscard]] int labels_per_second() const { return (numerator + denominator - 1) / denominator; }
    /// How many labels drop-frame leaves out at the start of each minute but every tenth.
    [[nodiscard]] int dropped_per_minute() const { return drop_frame ? labels_per_second() / 15 : 0; }
    [[nodiscard]] FrameNumber frames_per_day() const { return 144 * frames_per_ten_minutes(); }
    [[nodiscard]] FrameNumber frames_per_ten_minutes() const {
        return 600 * labels_per_second() - 9 * dropped_per_minute();
    }
    /// The same frame of the day as `frame`, on whichever day puts it nearest to `near`.
    [[nodiscard]] FrameNumber unwrapped(FrameNumber frame, FrameNumber near) const;
};

/// HH:MM:SS:FF, in its parts.
struct Label {
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    int frames = 0;
    bool operator==(const Label&) const = default;
};

// Errors here give the cause alone.

[[nodiscard]] std::span<const Rate> all_rates();
[[nodiscard]] Rate find_rate(std::string_view name);

[[nodiscard]] Label label_of(FrameNumber frame, const Rate& rate);
/// Refuses a label that does not exist at the rate.
[[nodiscard]] FrameNumber frame_of(const Label& label, const Rate& rate);
/// A frame's label, with ';' before the frames in drop-frame.
[[nodiscard]] std::string print_label(FrameNumber frame, const Rate& rate);
/// Takes ':', ';' or '.' before the frames.
[[nodiscard]] FrameNumber parse_label(std::string_view text, const Rate& rate);

} // namespace framelab::timecode
