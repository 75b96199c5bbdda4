#include "engine/timing/screen_figures.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace framelab {
namespace {

/// How the frames of the last second spent their time, as means in ms and as shares.
struct Habits {
    double cpu = 0;
    double gpu = 0;
    double buffer_wait = 0;
    double queued = 0;
    double capped = 0;
};

Habits habits_of(const Pipeline& pipeline, Duration now) {
    const std::int64_t from = pipeline.on_screen(now - 1s);
    const auto count = static_cast<double>(std::max<std::int64_t>(pipeline.newest() - from, 1));
    Habits mean;
    for (std::int64_t frame = from + 1; frame <= pipeline.newest(); ++frame) {
        const Passage& each = pipeline[frame];
        mean.cpu += in_milliseconds(each.work.cpu) / count;
        mean.gpu += in_milliseconds(each.work.gpu) / count;
        mean.buffer_wait +=
            in_milliseconds(each.gpu_start() - std::max(each.cpu_end(), pipeline[frame - 1].done)) / count;
        mean.queued += in_milliseconds(each.shown - each.done) / count;
        mean.capped += each.held == Passage::Held::by_cap ? 1 / count : 0;
    }
    return mean;
}

/// In ms, of the frames that the recent figures cover.
double longest_work(const Pipeline& pipeline, Duration now) {
    Duration longest{};
    for (std::int64_t frame = pipeline.on_screen(now - Pipeline::memory); frame <= pipeline.on_screen(now); ++frame) {
        longest = std::max({longest, pipeline[frame].work.cpu, pipeline[frame].work.gpu});
    }
    return in_milliseconds(longest);
}

} // namespace

ScreenFigures ScreenFigures::recent(const Pipeline& pipeline, Duration now) {
    ScreenFigures figures;
    for (std::int64_t frame = pipeline.on_screen(now - Pipeline::memory);
         frame <= pipeline.newest() && pipeline[frame].shown <= now; ++frame) {
        figures.add(pipeline[frame], pipeline[frame].shown > now - Pipeline::memory);
    }
    // The first interval begins before the two seconds. If it is a hitch, its earlier part is left out.
    if (figures.span_ > Pipeline::memory + figures.longest_later_interval_) {
        figures.span_ = Pipeline::memory;
    }
    return figures;
}

void ScreenFigures::add(const Passage& passage, bool counts) {
    if (passage.dropped) {
        dropped_ += counts ? 1 : 0;
        return;
    }
    if (counts) {
        ++shown_;
        latency_ += in_seconds(passage.shown - passage.start);
    }
    if (counts && last_shown_) {
        const Duration interval = passage.shown - last_shown_->shown;
        longest_later_interval_ = intervals_ == 0 ? 0ns : std::max(longest_later_interval_, interval);
        ++intervals_;
        span_ += interval;
        error_ += std::abs(in_seconds(passage.start - last_shown_->start - interval));
        tears_ += passage.tears ? 1 : 0;
    }
    last_shown_ = passage;
}

std::string explain(const Pipeline& pipeline, Duration now) {
    const PresentConfig& machine = pipeline.machine();
    const ScreenFigures seen = ScreenFigures::recent(pipeline, now);
    const Habits mean = habits_of(pipeline, now);
    const double fps = seen.fps().value;
    const double refresh = machine.refresh.value;
    const double lag = in_milliseconds(seen.latency().value_or(0ns));
    const double slowest = machine.in_flight == 1 ? mean.cpu + mean.gpu : std::max(mean.cpu, mean.gpu);
    const bool variable = machine.present == PresentMode::vrr;
    const std::string limit = mean.capped > 0.5 ? "The cap" : mean.gpu >= mean.cpu ? "The GPU" : "The CPU";

    if (fps == 0) {
        return now < Pipeline::memory ? "The first frames are on their way to the screen."
                                      : "No new frame has reached the screen in the last two seconds.";
    }
    if (const double longest = longest_work(pipeline, now); longest > std::max(2500 / fps, 2500 / refresh)) {
        return fmt::format(
            "One frame took {:.0f} ms of work, so the picture stood still; no display setting can hide that.", longest);
    }
    if (variable && fps < machine.vrr_min.value && machine.doubles_frames()) {
        return fmt::format("{} holds it to {:.0f} fps, under the screen's minimum of {:.4g} Hz, so each frame is "
                           "scanned {:.0f} times at even intervals, and the lag is {:.0f} ms.",
                           limit, fps, machine.vrr_min.value, std::ceil(machine.vrr_min.value / fps), lag);
    }
    if (variable && fps < machine.vrr_min.value && mean.queued > 0.05) {
        return fmt::format("{} holds it to {:.0f} fps, under the screen's minimum of {:.4g} Hz, so new frames wait for "
                           "old ones to be scanned again; {:.4g} fps or more would be smooth.",
                           limit, fps, machine.vrr_min.value, machine.vrr_min.value);
    }
    if (seen.tears().value > 1) {
        return fmt::format("{} sets the pace, and frames go to the screen in the middle of a scan: {:.0f} tears a "
                           "second, for a lag of only {:.0f} ms; vsync or a variable refresh would end them.",
                           limit, seen.tears().value, lag);
    }
    if (mean.buffer_wait > 0.05 && fps < 0.9 * refresh && machine.buffers == 2) {
        return fmt::format("Drawing takes {:.3g} ms, longer than a refresh, and with two buffers the GPU then idles "
                           "until the next: {:.0f} fps; a third buffer would give {:.0f}.",
                           mean.gpu, fps, 1000 / slowest);
    }
    if (!machine.drops_frames() && fps > 0.98 * refresh && mean.capped < 0.5 && mean.queued > 0.05) {
        return fmt::format("The screen sets the pace, so the queue is full and {:.3g} ms of work becomes {:.0f} ms of "
                           "lag; a cap of {:.0f} fps would keep the queue empty.",
                           mean.cpu + mean.gpu, lag, std::floor(variable ? refresh * 0.96 : refresh - 0.5));
    }
    if (!machine.drops_frames() && machine.present != PresentMode::immediate && pipeline.cap() &&
        pipeline.cap()->value > refresh && mean.capped > 0.5) {
        return fmt::format("The cap of {:.5g} fps is over the screen's {:.5g} Hz, so the queue fills and the lag, now "
                           "{:.0f} ms, creeps up; a cap under the refresh rate would stop that.",
                           pipeline.cap()->value, refresh, lag);
    }
    if (seen.never_shown() > 0.05) {
        return fmt::format("The screen takes the newest frame, so {:.0f}% are never shown and the rest are {:.1f} ms "
                           "off their time; a cap of {:.4g} fps would even them out.",
                           100 * seen.never_shown(), in_milliseconds(seen.animation_error()), refresh);
    }
    if (const double refreshes = refresh / fps; !variable && std::abs(refreshes - std::round(refreshes)) > 0.03) {
        return fmt::format(
            "{} holds it to {:.0f} fps, which does not divide {:.4g} Hz, so frames stay for {:.0f} or {:.0f} refreshes "
            "and motion judders; a cap of {:.4g} or a variable refresh would even it out.",
            limit, fps, refresh, std::floor(refreshes), std::ceil(refreshes), refresh / std::ceil(refreshes));
    }
    return fmt::format(
        "{} sets the pace and the queue stays short: {:.0f} fps with {:.0f} ms of lag; {} would cut that further.",
        limit, fps, lag,
        mean.queued > 2        ? (variable ? "a cap under the refresh rate" : "vsync off or a variable refresh")
        : mean.capped > 0.5    ? "less work"
        : mean.gpu >= mean.cpu ? "less drawing"
                               : "less work on the CPU");
}

} // namespace framelab
