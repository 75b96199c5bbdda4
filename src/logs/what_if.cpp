#include "logs/what_if.hpp"

#include "core/text.hpp"
#include "timing/percentile.hpp"
#include "timing/screen_figures.hpp"

#include <fmt/format.h>

namespace framelab {
namespace {

void run(Trial& trial, const FrameLog& log) {
    Pipeline pipeline(trial.machine, trial.cap, 0, 0ns, work_of(log, log.frames[0]));
    ScreenFigures seen;
    for (std::int64_t frame = 1; frame < std::ssize(log.frames); ++frame) {
        pipeline.enter(work_of(log, log.frames[frame]));
        seen.add(pipeline[frame - 1]);
        if (frame % 1024 == 0) {
            pipeline.forget_old(frame);
        }
    }
    seen.add(pipeline[pipeline.newest()]);
    trial.fps = seen.fps();
    trial.latency = seen.latency().value_or(0ns);
    trial.animation_error = seen.animation_error();
}

} // namespace

Workload::Workload(const FrameLog& log, const Causes& causes) {
    const Work usual = work_of(log, causes.usual());
    overlaps = usual.cpu + usual.gpu > scaled(causes.usual().length, 1.02);
    std::vector<Duration> needed;
    for (const LoggedFrame& frame : log.frames) {
        const Work work = work_of(log, frame);
        needed.push_back(overlaps ? std::max(work.cpu, work.gpu) : work.cpu + work.gpu);
    }
    std::sort(needed.begin(), needed.end());
    sustained = {1 / in_seconds(std::max<Duration>(percentile(needed, 0.99), 1ms))};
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

std::vector<Trial> cures_for(const Workload& workload, Hertz refresh) {
    const auto machine = [&](PresentMode present, int buffers) {
        return Machine{
            present, refresh, {std::min(Machine().vrr_min.value, refresh.value)}, buffers, workload.overlaps ? 2 : 1};
    };
    const double sustained = workload.sustained.value;
    const double even = std::max(refresh.value / std::ceil(refresh.value / sustained - 1e-3), 1.0);
    const double in_range = std::max(std::floor(std::min(sustained, 0.96 * refresh.value)), 1.0);
    return {
        {"vsync off", machine(PresentMode::immediate, 3)},
        {"vsync, two buffers", machine(PresentMode::fifo, 2)},
        {"vsync, three buffers", machine(PresentMode::fifo, 3)},
        {fmt::format("vsync, cap {:.4g}", even), machine(PresentMode::fifo, 3), Hertz{even}},
        {"variable refresh", machine(PresentMode::vrr, 3)},
        {fmt::format("variable refresh, cap {:.4g}", in_range), machine(PresentMode::vrr, 3), Hertz{in_range}},
    };
}

std::vector<Trial> try_cures(const FrameLog& log, const Workload& workload, Hertz refresh) {
    if (log.sampled || log.frames.size() < 2) {
        return {};
    }
    std::vector<Trial> trials = cures_for(workload, refresh);
    for (Trial& trial : trials) {
        run(trial, log);
    }
    // Differences under a tenth of a millisecond are not seen, so the next figure decides. A tear is not smooth.
    const auto roughly = [](Duration time) { return time / 100us; };
    const auto roughness = [&](const Trial& trial) {
        return std::tuple(trial.machine.present == PresentMode::immediate, roughly(trial.animation_error),
                          -std::round(trial.fps.value), trial.latency);
    };
    const auto slowness = [&](const Trial& trial) { return std::tuple(roughly(trial.latency), trial.animation_error); };
    std::min_element(trials.begin(), trials.end(), [&](const Trial& a, const Trial& b) {
        return roughness(a) < roughness(b);
    })->smoothest = true;
    std::min_element(trials.begin(), trials.end(), [&](const Trial& a, const Trial& b) {
        return slowness(a) < slowness(b);
    })->quickest = true;
    return trials;
}

} // namespace framelab
