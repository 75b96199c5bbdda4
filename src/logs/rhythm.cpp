#include "logs/rhythm.hpp"

#include "timing/percentile.hpp"

namespace framelab {
namespace {

double share_on_grid(const std::vector<Gap>& gaps, Hertz refresh) {
    const auto count =
        std::count_if(gaps.begin(), gaps.end(), [&](const Gap& gap) { return refreshes_in(gap.length, refresh) > 0; });
    return static_cast<double>(count) / static_cast<double>(gaps.size());
}

/// The rate that fits the gaps best, of those near `rough`.
Hertz refined(const std::vector<Gap>& gaps, Hertz rough) {
    std::int64_t refreshes = 0;
    double seconds = 0;
    for (const Gap& gap : gaps) {
        const std::int64_t count = refreshes_in(gap.length, rough);
        refreshes += count;
        seconds += count > 0 ? in_seconds(gap.length) : 0;
    }
    return refreshes > 0 ? Hertz{static_cast<double>(refreshes) / seconds} : rough;
}

} // namespace

std::vector<Gap> gaps_of(const FrameLog& log) {
    std::vector<Gap> gaps;
    gaps.reserve(log.frames.size());
    Duration time = log.start;
    for (const LoggedFrame& frame : log.frames) {
        if (const Duration length = log.has_display_times ? frame.longest_gap : frame.length; length > 0ns) {
            gaps.push_back({length, time, frame.line});
        }
        time += frame.length;
    }
    return gaps;
}

Duration median_length(const std::vector<Gap>& gaps) {
    std::vector<Duration> lengths(gaps.size());
    std::transform(gaps.begin(), gaps.end(), lengths.begin(), std::mem_fn(&Gap::length));
    return median(std::move(lengths));
}

std::int64_t refreshes_in(Duration gap, Hertz refresh) {
    const double count = in_seconds(gap) * refresh.value;
    return std::abs(count - std::round(count)) < 0.1 ? std::llround(count) : 0;
}

std::optional<Hertz> refresh_shown_by(const std::vector<Gap>& gaps, Duration usual_gap, std::optional<Hertz> stated) {
    constexpr double nearly_all = 0.9;
    if (stated && share_on_grid(gaps, *stated) >= nearly_all) {
        return stated;
    }
    const double usual_rate = 1 / in_seconds(usual_gap);
    // The usual gap is some whole number of periods. A finer grid must explain clearly more than a coarser one.
    std::optional<Hertz> best;
    double to_beat = nearly_all;
    for (int periods = 1; periods <= 5 && usual_rate * periods < 505; ++periods) {
        const Hertz rate = refined(gaps, {usual_rate * periods});
        if (const double share = share_on_grid(gaps, rate); rate.value > 23 && share >= to_beat) {
            best = rate;
            to_beat = share + std::max((1 - share) * 0.8, 4 / static_cast<double>(gaps.size()));
        }
    }
    return best;
}

} // namespace framelab
