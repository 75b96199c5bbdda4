#include "modules/logs/cures.hpp"

#include "engine/core/text.hpp"
#include "engine/timing/percentile.hpp"
#include "engine/timing/screen_figures.hpp"
#include "modules/logs/thresholds.hpp"

#include <fmt/format.h>

namespace framelab::logs {
namespace {

void run(Trial& trial, const Evidence& seen, std::size_t most_frames) {
    Pipeline pipeline(trial.machine, trial.cap, 0, 0ns, work_of(seen, 0));
    ScreenFigures figures;
    for (std::int64_t frame = 1; std::cmp_less(frame, std::min(seen.log.frames.size(), most_frames)); ++frame) {
        pipeline.enter(work_of(seen, frame));
        figures.add(pipeline[frame - 1]);
        if (frame % 1024 == 0) {
            pipeline.forget_old(frame);
        }
    }
    figures.add(pipeline[pipeline.newest()]);
    trial.fps = figures.fps();
    trial.latency = figures.latency().value_or(0ns);
    trial.animation_error = figures.animation_error();
}

/// The game's own frames that were shown in a second. The model generates none.
Hertz measured_rate(const Evidence& seen) {
    const std::size_t dropped = seen.statistics.displayed ? seen.statistics.displayed->never_shown : 0;
    return {static_cast<double>(seen.log.frames.size() - dropped) / in_seconds(seen.statistics.total)};
}

/// To the digits that a flag is given with. Without evidence, it is the slowest common screen that could have shown the
/// log.
Hertz refresh_of(const Evidence& seen) {
    if (const std::optional<Hertz> known = seen.presentation.refresh) {
        return {std::abs(known->value - std::round(known->value)) < 0.03 ? std::round(known->value)
                                                                         : std::round(100 * known->value) / 100};
    }
    // Without vsync, tearing or the compositor, the screen is likely a variable one, which reaches well above the game.
    const Presentation& presentation = seen.presentation;
    const double shown = seen.statistics.displayed ? seen.statistics.displayed->rate.value : 0;
    const bool is_variable =
        shown > 0 && presentation.vsync == false && !presentation.may_tear && !presentation.is_composed;
    const double needed = is_variable ? std::max(1.1 * shown, 100.0) : 0.99 * shown;
    constexpr std::array common{60.0, 120.0, 144.0, 165.0, 240.0, 360.0, 500.0, 1000.0};
    return {*std::lower_bound(common.begin(), common.end() - 1, needed)};
}

PresentConfig machine_of(PresentMode present, Hertz refresh, int buffers, int in_flight) {
    return {.present = present,
            .refresh = refresh,
            .vrr_min = {std::min(PresentConfig().vrr_min.value, refresh.value)},
            .buffers = buffers,
            .in_flight = in_flight};
}

std::vector<PresentMode> modes_that_fit(const Evidence& seen) {
    using enum PresentMode;
    const Presentation& presentation = seen.presentation;
    if (presentation.is_composed) {
        return presentation.vsync == true ? std::vector{composed, fifo} : std::vector{composed};
    }
    if (presentation.grid) {
        return presentation.vsync == false ? std::vector{mailbox, fifo, vrr} : std::vector{fifo};
    }
    if (presentation.vsync == true) {
        return seen.log.has_display_times ? std::vector{vrr, fifo} : std::vector{fifo, vrr};
    }
    // Frames that may not tear, and yet come at any time, are on a variable screen.
    return seen.log.has_display_times && presentation.vsync && !presentation.may_tear ? std::vector{vrr, immediate}
                                                                                      : std::vector{immediate};
}

/// How far a trial is from the log, where 1 is the most that still reproduces it.
double misfit(const Trial& trial, const Evidence& seen) {
    const std::optional<Duration> latency = seen.presentation.latency;
    return std::max(std::abs(trial.fps.value / measured_rate(seen).value - 1) / rate_tolerance,
                    latency ? std::abs(in_seconds(trial.latency) / in_seconds(*latency) - 1) / latency_tolerance : 0);
}

/// The time that each frame's work takes, from the least.
std::vector<Duration> needs_of(const Evidence& seen, int in_flight) {
    std::vector<Duration> needs(seen.log.frames.size());
    for (std::size_t frame = 0; frame < needs.size(); ++frame) {
        const Work work = work_of(seen, frame);
        needs[frame] = in_flight > 1 ? std::max(work.cpu, work.gpu) : work.cpu + work.gpu;
    }
    std::sort(needs.begin(), needs.end());
    return needs;
}

/// A log does not say how deep the game's queues are, so each depth is tried.
Trial calibrated(const Evidence& seen, Hertz refresh) {
    constexpr std::size_t frames_tried = 10'000;
    std::vector<std::optional<Hertz>> caps{std::nullopt};
    if (const double held = seen.presentation.cap.value_or(Hertz{1 / in_seconds(seen.usual.length)}).value;
        (seen.presentation.cap || seen.bound == Bound::wait) && held >= 1 && held <= 1000) {
        caps.emplace_back(Hertz{std::round(100 * held) / 100});
    }
    // Work that adds up to more than a frame was done side by side.
    const bool overlaps = percentile(needs_of(seen, 1), 0.5) > scaled(seen.usual.length, 1.02);
    const Duration logged_error = replay(seen.log, {}).mean_error;
    Trial best;
    double least = INFINITY;
    for (const PresentMode present : modes_that_fit(seen)) {
        for (int in_flight = overlaps ? 2 : 1; in_flight <= 4; ++in_flight) {
            for (const int buffers : {3, 2, 4}) {
                for (const std::optional<Hertz> cap : caps) {
                    Trial trial{
                        .machine = machine_of(present, refresh, buffers, in_flight), .cap = cap, .as_captured = true};
                    run(trial, seen, frames_tried);
                    // The likelier ones come first, and give way only to one that is clearly better. One that judders
                    // where the log does not is less likely.
                    if (const double score = misfit(trial, seen) +
                                             in_milliseconds(std::max(trial.animation_error - logged_error, 0ns)) / 10;
                        score < least - 0.15) {
                        least = score;
                        best = trial;
                    }
                }
            }
        }
    }
    const bool is_known = seen.presentation.vsync || seen.presentation.grid || seen.presentation.is_composed;
    best.name = fmt::format("as captured ({}{})", is_known ? "" : "assuming ",
                            best.machine.present == PresentMode::vrr
                                ? "variable refresh"
                                : present_titles.at(static_cast<std::size_t>(best.machine.present)));
    return best;
}

/// What nearly all frames could keep. No cap cures a stutter or a slump, so those do not drag it down.
Hertz sustained_rate(const Evidence& seen, int in_flight) {
    if (seen.presentation.cap && !seen.log.has_gpu) {
        return {std::min(seen.presentation.cap->value, 1000.0)}; // Nothing shows that it could do more.
    }
    std::vector<Duration> needs = needs_of(seen, in_flight);
    needs.erase(std::upper_bound(needs.begin(), needs.end(), scaled(percentile(needs, 0.5), slump_ratio)), needs.end());
    const double kept = 1 / in_seconds(std::max<Duration>(percentile(needs, 0.99), 1ms));
    return {std::clamp(seen.presentation.cap.value_or(Hertz{0}).value, kept, 1000.0)};
}

std::vector<Trial> alternatives(const Evidence& seen, const Trial& as_captured) {
    const PresentConfig& captured = as_captured.machine;
    const auto machine = [&](PresentMode present, int buffers) {
        return machine_of(present, captured.refresh, buffers, captured.in_flight);
    };
    const double refresh = captured.refresh.value;
    const double sustained = sustained_rate(seen, captured.in_flight).value;
    const double even = std::max(refresh / std::ceil(0.995 * refresh / sustained), 1.0);
    const double in_range = std::max(std::floor(std::min(1.005 * sustained, 0.96 * refresh)), 1.0);
    std::vector<Trial> rows{
        {"vsync off", machine(PresentMode::immediate, 3)},
        {"vsync, two buffers", machine(PresentMode::fifo, 2)},
        {"vsync, three buffers", machine(PresentMode::fifo, 3)},
        {fmt::format("vsync, cap {:.4g}", even), machine(PresentMode::fifo, 3), Hertz{even}},
        {"windowed", machine(PresentMode::composed, 3)},
        {"variable refresh", machine(PresentMode::vrr, 3)},
        {fmt::format("variable refresh, cap {:.4g}", in_range), machine(PresentMode::vrr, 3), Hertz{in_range}},
    };
    // A game's own cap stays, whatever its screen does.
    const double own = as_captured.cap.value_or(captured.refresh).value;
    for (Trial& row : rows) {
        row.cap = !row.cap && own >= lowest_cap.value && own < least_rate_kept * refresh ? as_captured.cap : row.cap;
    }
    std::erase_if(rows, [](const Trial& row) { return row.cap.value_or(lowest_cap).value < lowest_cap.value; });
    return rows;
}

/// Differences under a tenth of a millisecond are not seen, so the next figure decides. A tear is not smooth.
auto roughness(const Trial& trial) {
    return std::tuple(trial.machine.present == PresentMode::immediate, trial.animation_error / 100us,
                      -std::round(trial.fps.value), trial.latency);
}

std::optional<std::size_t> better_row(const std::vector<Trial>& trials) {
    std::optional<std::size_t> best;
    for (std::size_t i = 1; i < trials.size(); ++i) {
        const Duration gain = trials[0].animation_error - trials[i].animation_error;
        if (trials[i].machine.present != PresentMode::immediate &&
            trials[i].fps.value >= least_rate_kept * trials[0].fps.value &&
            gain >= std::max(least_error_gain, trials[0].animation_error / 3) &&
            (!best || roughness(trials[i]) < roughness(trials[*best]))) {
            best = i;
        }
    }
    return best;
}

} // namespace

Work work_of(const Evidence& seen, std::size_t index) {
    const LoggedFrame& frame = seen.log.frames[index];
    if (seen.log.has_cpu && seen.log.has_gpu) {
        return {frame.cpu, frame.gpu};
    }
    // A frame that a cap or vsync held to its rate had some time to spare, though the log does not say how much.
    const Duration held = seen.presentation.cap.value_or(Hertz{1e9}).period();
    const Duration length =
        frame.length < scaled(held, 1.25) ? std::min(frame.length, scaled(held, 0.9)) : frame.length;
    // Frames that the GPU usually finishes within a frame time of Present are not waiting in its queue.
    const Duration usual = from_milliseconds(seen.usual.render_ms);
    if (usual == 0ns || usual >= seen.usual.length) {
        return {0ns, length};
    }
    const LoggedFrame& before = seen.log.frames[std::max<std::size_t>(index, 1) - 1];
    const Duration gpu_before = from_milliseconds(before.render_ms);
    const Duration waited = std::max(before.in_present, std::min(gpu_before - usual, length - seen.usual.length));
    return {std::max(length - waited, 0ns),
            std::max(from_milliseconds(frame.render_ms) - std::max(gpu_before - frame.length, 0ns), 0ns)};
}

std::vector<std::pair<std::string, std::string>> Trial::settings() const {
    std::vector<std::pair<std::string, std::string>> all{
        {"present", std::string(present_names.at(static_cast<std::size_t>(machine.present)))},
        {"refresh", print_number(machine.refresh.value)},
        {"buffers", std::to_string(machine.buffers)},
        {"in-flight", std::to_string(machine.in_flight)},
        {"fps", print_number(cap ? cap->value : 0)}};
    if (machine.present == PresentMode::vrr) {
        all.emplace_back("vrr-min", print_number(machine.vrr_min.value));
    }
    return all;
}

Cures::Cures(const Evidence& seen) {
    constexpr std::size_t fewest_gaps = 30; // so that the queues have filled
    if (seen.log.sampled || seen.gaps.size() < fewest_gaps) {
        return;
    }
    const Trial captured = calibrated(seen, refresh_of(seen));
    trials = alternatives(seen, captured);
    trials.insert(trials.begin(), captured);
    for (Trial& trial : trials) {
        run(trial, seen, seen.log.frames.size());
    }
    reproduces_log = misfit(trials[0], seen) <= 1;
    if (std::ranges::any_of(seen.stutters,
                            [](const Stutter& each) { return each.cause == Cause::cpu || each.cause == Cause::gpu; })) {
        conclusion = "No display setting can help with a stutter whose work is late. ";
    }
    if (!reproduces_log) {
        const bool has_rate = std::abs(trials[0].fps.value / measured_rate(seen).value - 1) <= rate_tolerance;
        conclusion += fmt::format(
            "The model cannot reproduce the log's {}, so the rows are not ranked, and are only a rough guide.",
            has_rate ? fmt::format("{:.0f} ms of lag", in_milliseconds(seen.presentation.latency.value_or(0ns)))
                     : fmt::format("{:.0f} frames a second on screen", measured_rate(seen).value));
        return;
    }
    std::ranges::min_element(trials, {}, roughness)->smoothest = true;
    std::ranges::min_element(trials, {}, [](const Trial& trial) {
        return std::pair(trial.latency / 100us, trial.animation_error);
    })->quickest = true;
    better = better_row(trials);
    conclusion += better ? fmt::format("At about the same rate, \"{}\" is smoother than the log as it was captured.",
                                       trials[*better].name)
                         : "No row is clearly smoother than the log as it was captured, at about the same rate.";
}

} // namespace framelab::logs
