#include "modules/logs/statistics.hpp"

#include "engine/timing/percentile.hpp"

#include <numeric>
#include <utility>

namespace framelab::logs {
namespace {

Hertz rate_of(std::size_t frames, Duration time) {
    return {static_cast<double>(frames) / in_seconds(time)};
}

/// Of the slowest one frame in `parts`.
Low low_of(const std::vector<Duration>& sorted, Duration total, int parts) {
    const std::ptrdiff_t slowest = (std::ssize(sorted) + parts - 1) / parts;
    auto frame = sorted.rbegin();
    for (Duration sum = *frame; sum * parts < total; sum += *frame) {
        ++frame;
    }
    return {.percentile = rate_of(1, percentile(sorted, 1 - 1.0 / parts)),
            .mean = rate_of(slowest, std::accumulate(sorted.end() - slowest, sorted.end(), 0ns)),
            .integral = rate_of(1, *frame)};
}

Displayed displayed_in(const FrameLog& log) {
    Displayed seen;
    std::size_t changes = 0;
    Duration span{};
    for (const LoggedFrame& frame : log.frames) {
        seen.never_shown += frame.shown ? 0 : 1;
        seen.longest = std::max(seen.longest, frame.longest_gap);
        // The first change of all is known only as the start of a gap.
        const bool starts_log = span == 0ns && frame.generated > 0 && frame.longest_gap == frame.since_last_display;
        changes += frame.since_last_display > 0ns ? frame.generated + (starts_log ? 0 : 1) : 0;
        changes += frame.shown && frame.since_last_display == 0ns && span > 0ns && !frame.gap_left_out ? 1 : 0;
        span += frame.since_last_display;
    }
    seen.rate = span > 0ns ? rate_of(changes, span) : Hertz{0};
    return seen;
}

} // namespace

LogStatistics statistics_of(const FrameLog& log) {
    std::vector<Duration> sorted = mapped(log.frames, &LoggedFrame::length);
    std::sort(sorted.begin(), sorted.end());

    LogStatistics result;
    result.total = std::accumulate(sorted.begin(), sorted.end(), 0ns);
    result.mean = rate_of(sorted.size(), result.total);
    for (std::size_t i = 0; i < reported_percentiles.size(); ++i) {
        result.percentiles[i] = percentile(sorted, reported_percentiles[i] / 100);
    }
    result.longest = sorted.back();
    result.one_percent = low_of(sorted, result.total, 100);
    result.tenth_percent = low_of(sorted, result.total, 1000);
    result.displayed = log.has_display_times ? std::optional(displayed_in(log)) : std::nullopt;
    return result;
}

PolicyOutcome replay(const FrameLog& log, const StepOptions& options,
                     const std::function<void(std::size_t frame, Duration error)>& see) {
    PolicyOutcome outcome;
    GameClock clock;
    Duration unseen{}; // stepped since the last shown frame
    Duration behind{};
    double error_seconds = 0;
    double lag_seconds = 0;
    std::size_t errors = 0;
    bool any_shown = !log.has_display_times || log.frames.front().shown;
    for (std::size_t i = 1; i < log.frames.size(); ++i) {
        const Duration known = log.frames[i - 1].step;
        const Duration step = clock.advance(known, options);
        unseen += step;
        behind += known - step;
        lag_seconds += in_seconds(behind - clock.clamp.dropped);

        const Duration display = log.has_display_times ? log.frames[i].since_last_display : log.frames[i].length;
        if (!log.has_display_times || log.frames[i].shown) {
            // The first shown frame has nothing known to be measured from.
            if (std::exchange(any_shown, true) && display > 0ns) {
                if (see) {
                    see(i, unseen - display);
                }
                const Duration error = std::chrono::abs(unseen - display);
                error_seconds += in_seconds(error);
                outcome.worst_error = std::max(outcome.worst_error, error);
                ++errors;
            }
            unseen = {};
        }
    }
    outcome.mean_error = from_seconds(error_seconds / static_cast<double>(std::max<std::size_t>(errors, 1)));
    outcome.lag = from_seconds(lag_seconds / static_cast<double>(std::max<std::size_t>(log.frames.size() - 1, 1)));
    outcome.dropped = clock.clamp.dropped;
    return outcome;
}

std::optional<Duration> own_animation_error(const FrameLog& log) {
    double sum = 0;
    double count = 0;
    for (const LoggedFrame& frame : log.frames) {
        if (!std::isnan(frame.own_error_ms)) {
            sum += std::abs(frame.own_error_ms);
            ++count;
        }
    }
    return count > 0 ? std::optional(from_milliseconds(sum / count)) : std::nullopt;
}

} // namespace framelab::logs
