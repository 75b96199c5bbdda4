// What moves in `timecode`: three ways to look up the same source.
#pragma once

#include "modules/timecode/estimator.hpp"
#include "modules/timecode/ltc.hpp"
#include "modules/timecode/scene/scene.hpp"

#include <array>
#include <deque>
#include <memory>
#include <optional>

namespace framelab::timecode {

/// The lanes' names, in the readings, and on screen.
constexpr std::array<const char*, 3> lane_names{"current", "estimated", "catch_up"};
constexpr std::array<const char*, 3> lane_titles{"current", "estimated", "catching up"};

/// What a lane took in one frame.
struct Take {
    FrameNumber frame = 0;
    Duration game_time{};
    double estimate = 0; ///< the line at that game time
    std::int64_t skipped = 0;
    std::int64_t repeated = 0;
};

/// One frame of the engine.
struct Moment {
    Duration clock{};
    bool heard = false; ///< whether the source gave a sample, which is then the first lane's frame
    double line = 0;    ///< at the clock's time
    std::array<Take, 3> takes{};
};

struct Tally {
    std::int64_t skipped = 0;
    std::int64_t repeated = 0;
    std::int64_t overruns = 0; ///< frames whose data had left the buffer
};

/// Three ways to look up tracking data, on the same frames and the same source.
class Lookups final : public CopyableSimulation<Lookups> {
public:
    Lookups(const Settings& settings, const Loader& loader);

    void configure(const Settings& settings) override;
    void step(const Frame& frame) override;
    [[nodiscard]] Json readings() const override;
    void archive(const Archive& state, const Frame& frame) override;
    [[nodiscard]] std::vector<std::string> notes() const override { return notes_; }
    [[nodiscard]] std::vector<double> plotted() const override { return {lag_frames(0), lag_frames(1), lag_frames(2)}; }

    /// The recording that is played; none for the simulated source.
    [[nodiscard]] const Recording* recording() const { return recording_.get(); }

    [[nodiscard]] Rate rate() const { return source_->rate(); }
    [[nodiscard]] Estimator::State source_state() const { return estimator_.state(); }
    /// The last few seconds, the newest last.
    [[nodiscard]] const std::deque<Moment>& history() const { return history_; }
    [[nodiscard]] const Tally& tally(std::size_t lane) const { return tallies_.at(lane); }
    [[nodiscard]] double lag_frames(std::size_t lane) const;
    [[nodiscard]] FrameNumber buffer_frames() const { return buffer_frames_; }
    /// The oldest frame that the buffer of data still holds.
    [[nodiscard]] FrameNumber oldest_buffered() const { return history_.back().takes[0].frame - buffer_frames_ + 1; }

private:
    void count(Take& take, const Take& before, Tally& tally) const;

    std::shared_ptr<const Recording> recording_;
    std::shared_ptr<const Source> source_;
    std::size_t window_size_;
    Estimator estimator_;
    Hertz fps_;
    double catch_up_ = 1;
    std::array<LabelFollower, 2> followers_;
    double frames_per_step_ = 1; ///< of timecode, in one frame of the engine
    FrameNumber buffer_frames_ = 0;
    std::deque<Moment> history_;
    std::array<Tally, 3> tallies_;
    std::vector<std::string> notes_;
};

[[nodiscard]] const char* name_of(Estimator::State state);

} // namespace framelab::timecode
