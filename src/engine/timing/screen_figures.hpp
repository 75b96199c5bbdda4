#pragma once

#include "engine/timing/pipeline.hpp"

#include <string>

namespace framelab {

/// What a player would have seen, summed over frames that are added in order.
class ScreenFigures {
public:
    /// The figures over the last two seconds before `now`.
    [[nodiscard]] static ScreenFigures recent(const Pipeline& pipeline, Duration now);

    /// With `counts` off it only gives the next frame something to be measured from.
    void add(const Passage& passage, bool counts = true);

    [[nodiscard]] Hertz fps() const { return rate_of(intervals_); }
    /// The mean latency; none where no frame was shown.
    [[nodiscard]] std::optional<Duration> latency() const {
        return shown_ > 0 ? std::optional(mean(latency_, shown_)) : std::nullopt;
    }
    /// The mean size.
    [[nodiscard]] Duration animation_error() const { return mean(error_, intervals_); }
    [[nodiscard]] double never_shown() const {
        return dropped_ > 0 ? static_cast<double>(dropped_) / static_cast<double>(dropped_ + shown_) : 0;
    }
    [[nodiscard]] Hertz tears() const { return rate_of(tears_); }

private:
    [[nodiscard]] Hertz rate_of(std::int64_t count) const {
        return {span_ > 0ns ? static_cast<double>(count) / in_seconds(span_) : 0};
    }
    [[nodiscard]] static Duration mean(double seconds, std::int64_t count) {
        return from_seconds(count > 0 ? seconds / static_cast<double>(count) : 0);
    }

    std::optional<Passage> last_shown_;
    Duration span_{};
    Duration longest_later_interval_{}; ///< of all but the first
    double latency_ = 0;
    double error_ = 0;
    std::int64_t shown_ = 0;
    std::int64_t intervals_ = 0;
    std::int64_t dropped_ = 0;
    std::int64_t tears_ = 0;
};

/// One sentence on what limits a machine, and what would help.
[[nodiscard]] std::string explain(const Pipeline& pipeline, Duration now);

} // namespace framelab
