#include "modules/logs/diagnosis.hpp"

#include "engine/core/text.hpp"

#include <fmt/format.h>

namespace framelab::logs {

Diagnosis::Diagnosis(FrameLog read, std::optional<Hertz> refresh)
    : Evidence(std::move(read), refresh), findings(find_faults(*this)), verdict(verdict_on(*this, findings)),
      cures(*this) {
    for (Finding& finding : findings) {
        if (finding.is_of_pacing && cures.better) {
            const Trial& row = cures.trials[*cures.better];
            finding.advice =
                fmt::format("Try \"{}\". In the model of {} {:.4g} Hz screen, it cuts the animation error from {:.1f} "
                            "to {:.1f} ms.",
                            row.name, presentation.refresh ? "this" : "an assumed", row.machine.refresh.value,
                            in_milliseconds(cures.trials[0].animation_error), in_milliseconds(row.animation_error));
        }
    }
}

LogTimeline::LogTimeline(Diagnosis diagnosis)
    : Diagnosis(std::move(diagnosis)), Trace(mapped(log.frames, &LoggedFrame::step)), errors_ms(log.frames.size()) {
    const auto peaks_of = [&](Duration LoggedFrame::*time) {
        return Peaks(mapped(
            log.frames, [&](const LoggedFrame& frame) { return static_cast<float>(in_milliseconds(frame.*time)); }));
    };
    lengths = peaks_of(&LoggedFrame::length);
    screen_gaps = peaks_of(&LoggedFrame::longest_gap);
    cpu = peaks_of(&LoggedFrame::cpu);
    gpu = peaks_of(&LoggedFrame::gpu);

    replay(log, {},
           [&](std::size_t frame, Duration error) { errors_ms[frame] = static_cast<float>(in_milliseconds(error)); });
    error_sizes = Peaks(mapped(errors_ms, [](float error) { return std::abs(error); }));
}

std::vector<Duration> LogTimeline::marks() const {
    return mapped(findings, [&](const Finding& finding) { return starts[finding.frame]; });
}

std::vector<std::string> LogTimeline::notes(bool on_machine) const {
    std::vector<std::string> all = log.notes;
    if (on_machine && !(log.has_cpu && log.has_gpu)) {
        all.emplace_back("the log has no CPU and GPU busy times, so the work is estimated from its frame times");
    }
    return all;
}

std::string LogTimeline::describe_frame(std::size_t index) const {
    const LoggedFrame& frame = log.frames[index];
    std::string text = fmt::format("Line {} at {:.3f} s: {:.2f} ms", with_commas(frame.line),
                                   in_seconds(log.start + starts[index]), in_milliseconds(frame.length));
    if (log.has_cpu || log.has_gpu) {
        text += fmt::format("\nCPU {:.1f} ms · GPU {:.1f} ms", in_milliseconds(frame.cpu), in_milliseconds(frame.gpu));
    }
    if (log.has_display_times) {
        text += frame.shown ? fmt::format("\nShown after a gap of {:.2f} ms", in_milliseconds(frame.longest_gap))
                            : "\nNever shown";
    }
    return text + (frame.shown ? fmt::format("\nAnimation error {:+.1f} ms", errors_ms[index]) : "");
}

float LogTimeline::peak(const Peaks& series, Duration from, Duration to) const {
    return from < length() && to > 0ns ? series.of(frame_at(from), frame_at(to - 1ns) + 1) : 0;
}

} // namespace framelab::logs
