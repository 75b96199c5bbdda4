#include "modules/timecode/estimator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace framelab::timecode {
namespace {

/// λ, in s², at 120 samples: the slope follows the samples only when they span long enough to outweigh this.
constexpr double slope_prior = 14'000;
constexpr double outlier_frames = 1.5;
constexpr std::size_t outliers_to_relock = 3;
/// From the middle of the expected frame: half a frame to leave it, and 0.45 more.
constexpr double label_tolerance = 0.95;

} // namespace

Estimator::Estimator(Rate rate, std::size_t window_size, Memory memory)
    : rate_(rate), window_size_(window_size), memory_(std::move(memory)) {
    if (memory_.window.empty()) {
        memory_ = {};
    } else {
        recentre();
    }
}

void Estimator::observe(Duration clock, std::optional<FrameNumber> frame_of_day) {
    State& state = memory_.state;
    if (!frame_of_day) {
        // A stopped source that falls silent is still stopped.
        state = state == State::locked ? State::lost : state;
        return;
    }
    const bool first = state == State::searching;
    const Sample sample{clock, first ? *frame_of_day : rate_.unwrapped(*frame_of_day, std::llround(at(clock)))};
    const bool moved = first || sample.frame != memory_.last_change.frame;
    if (moved) {
        memory_.last_change = sample;
    }

    if (!moved && in_seconds(clock - memory_.last_change.clock) * rate_.fps().value > outlier_frames) {
        state = State::stopped;
    } else if (first || state == State::stopped) {
        lock_on({sample});
    } else if (std::abs(static_cast<double>(sample.frame) + 0.5 - line_at(clock)) <= outlier_frames) {
        memory_.set_aside.clear();
        state = State::locked;
        accept(sample);
    } else {
        memory_.set_aside.push_back(sample);
        if (memory_.set_aside.size() >= outliers_to_relock) {
            lock_on(std::exchange(memory_.set_aside, {}));
        }
    }
}

double Estimator::at(Duration time) const {
    const double line = line_at(time);
    return memory_.state == State::stopped ? std::min(line, static_cast<double>(memory_.last_change.frame) + 0.5)
                                           : line;
}

double Estimator::line_at(Duration time) const {
    const auto count = static_cast<double>(memory_.window.size());
    const double mean_x = sums_.x / count;
    const double mean_r = sums_.r / count;
    const double tilt = (sums_.xr - sums_.x * mean_r) / (std::max(sums_.xx - sums_.x * mean_x, 0.0) + slope_prior);
    const double x = in_seconds(time - origin_.clock);
    // A sample tells the frame that has begun, which on average began half a frame ago.
    return static_cast<double>(origin_.frame) + 0.5 + rate_.fps().value * x + mean_r + tilt * (x - mean_x);
}

void Estimator::accept(Sample sample) {
    memory_.window.push_back(sample);
    add_to_sums(sample, 1);
    if (memory_.window.size() > window_size_) {
        add_to_sums(memory_.window.front(), -1);
        memory_.window.pop_front();
    }
    // Once a window, which is a constant cost a sample, and keeps the sums small through any uptime.
    if (++since_recentring_ >= window_size_) {
        recentre();
    }
}

/// Starts over from the newest sample, and those before it that agree with it.
void Estimator::lock_on(const std::vector<Sample>& samples) {
    const Sample newest = samples.back();
    memory_.window.clear();
    memory_.set_aside.clear();
    for (const Sample& sample : samples) {
        const double residual = static_cast<double>(newest.frame - sample.frame) -
                                rate_.fps().value * in_seconds(newest.clock - sample.clock);
        if (std::abs(residual) < 1) {
            memory_.window.push_back(sample);
        }
    }
    memory_.state = State::locked;
    recentre();
}

void Estimator::add_to_sums(Sample sample, double sign) {
    const double x = in_seconds(sample.clock - origin_.clock);
    const double r = static_cast<double>(sample.frame - origin_.frame) - rate_.fps().value * x;
    sums_ = {sums_.x + sign * x, sums_.r + sign * r, sums_.xx + sign * x * x, sums_.xr + sign * x * r};
}

void Estimator::recentre() {
    origin_ = memory_.window.back();
    sums_ = {};
    for (const Sample& sample : memory_.window) {
        add_to_sums(sample, 1);
    }
    since_recentring_ = 0;
}

FrameNumber LabelFollower::follow(double estimate, double advance) {
    expected += advance;
    if (std::abs(estimate - expected) > label_tolerance) {
        expected += std::round(estimate - expected);
    }
    // Deltas are whole nanoseconds, so an expectation on a boundary may fall a hair short of it.
    return static_cast<FrameNumber>(std::floor(expected + 1e-4));
}

} // namespace framelab::timecode
