#include "engine/timing/render_scaler.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace framelab {
namespace {

/// Pictures count as late by this factor, and as plainly too slow by the second.
constexpr double late = 1.03;
constexpr double plainly_late = 1.25;
constexpr std::size_t frames_judged = 8;

} // namespace

std::size_t RenderScaler::step_for(Duration allowed) const {
    const auto fits = [&](Duration cost) { return cost <= scaled(allowed, late); };
    return std::find_if(known_cost_.begin(), known_cost_.end() - 1, fits) - known_cost_.begin();
}

/// One slow picture is a hitch, but half of the last few are the cost of drawing. Zero if it cannot tell yet.
Duration RenderScaler::sustained_interval() const {
    if (recent_.size() < frames_judged) {
        return {};
    }
    std::vector<Duration> sorted(recent_.begin(), recent_.end());
    std::sort(sorted.begin(), sorted.end());
    // The mean tells pictures that are slow from ones that are only uneven.
    return std::min(sorted[frames_judged / 2], std::reduce(sorted.begin(), sorted.end()) / std::ssize(sorted));
}

void RenderScaler::note(Duration allowed, const Sample& sample) {
    if (const std::size_t step = step_for(allowed); std::exchange(step_, step) != step) {
        recent_.clear();
    }
    recent_.push_front(sample.interval);
    recent_.resize(std::min(recent_.size(), frames_judged));

    const Duration cost =
        sample.least_recent_cost > scaled(allowed, plainly_late) ? sample.least_recent_cost : sustained_interval();
    if (cost > scaled(allowed, late)) {
        for (std::size_t step = 0; step < steps.size(); ++step) {
            // Under vsync a near miss doubles the interval, so a lower step is credited with more than its pixels.
            const double share = std::min(steps.at(step) / steps.at(step_), 1.0);
            known_cost_.at(step) = std::max(known_cost_.at(step), scaled(cost, share * share * share));
        }
    }

    // The slow spell may have been another program's doing. Each retry waits longer than the last.
    const bool is_idle =
        step_ > 0 && sample.work < scaled(allowed, steps.at(step_) * steps.at(step_)) && cost <= scaled(allowed, late);
    idle_frames_ = is_idle ? idle_frames_ + 1 : 0;
    if (idle_frames_ >= idle_frames_to_retry_) {
        known_cost_ = {};
        idle_frames_to_retry_ *= 4;
    }
}

} // namespace framelab
