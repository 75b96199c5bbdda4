#include "logs/findings.hpp"

#include "core/text.hpp"
#include "logs/rhythm.hpp"
#include "timing/percentile.hpp"

#include <fmt/format.h>

namespace framelab {
namespace {

constexpr std::size_t fewest_frames = 10;

/// What every rule may look at.
struct Evidence {
    const FrameLog& log;
    const Causes& causes;
    std::vector<Gap> gaps;
    std::vector<Stutter> spikes;
    std::optional<Hertz> stated;
    std::optional<Hertz> grid;
    Duration usual_gap;
    std::vector<Finding> found{}; ///< by the rules before

    [[nodiscard]] const Finding* earlier(std::string_view kind) const {
        const auto finding =
            std::find_if(found.begin(), found.end(), [&](const Finding& each) { return each.kind == kind; });
        return finding == found.end() ? nullptr : &*finding;
    }
};

std::optional<Finding> spikes(const Evidence& seen) {
    constexpr std::array<std::string_view, 4> blame{", held up by the CPU", ", held up by the GPU",
                                                    ", waiting in Present", ""};
    constexpr std::array<std::string_view, 4> advice{
        "Profile the CPU there: look for loading, shader compilation or garbage collection.",
        "Capture that frame on the GPU: look for uploads, a new effect, or memory that is paged in.",
        "The driver, the compositor or an overlay blocked the game: try full screen, with overlays off.",
        "The log does not show the cause; PresentMon 2 records the CPU's and the GPU's work in each frame."};
    if (seen.spikes.empty()) {
        return std::nullopt;
    }
    const Stutter& worst = *std::max_element(seen.spikes.begin(), seen.spikes.end(),
                                             [](const Stutter& a, const Stutter& b) { return a.longest < b.longest; });
    const auto cause = static_cast<std::size_t>(seen.causes.of(seen.log, worst));
    Finding finding{.kind = "spikes",
                    .text = fmt::format("{}: the picture stood still for {}{:.0f} ms{}.",
                                        counted(seen.spikes.size(), "spike"), seen.spikes.size() > 1 ? "up to " : "",
                                        in_milliseconds(worst.longest), blame.at(cause)),
                    .advice = std::string(advice.at(cause)),
                    .time = worst.time,
                    .line = worst.line,
                    .count = seen.spikes.size()};
    for (const Stutter& spike : seen.spikes) {
        // One long stop is felt far more than the same time lost in small pieces.
        finding.harm += 4 * spike.frames * std::max(spike.longest - seen.usual_gap, 0ns);
    }
    return finding;
}

std::optional<Finding> periodic(const Evidence& seen) {
    if (seen.spikes.size() < 4) {
        return std::nullopt;
    }
    std::vector<Duration> between;
    for (std::size_t i = 1; i < seen.spikes.size(); ++i) {
        between.push_back(seen.spikes[i].time - seen.spikes[i - 1].time);
    }
    const Duration period = median(between);
    const Duration slack = std::max(period / 20, std::min(2 * seen.usual_gap, period / 8));
    const auto on_time =
        std::count_if(between.begin(), between.end(), [&](Duration each) { return abs(each - period) <= slack; });
    if (on_time < 3 || 10 * on_time < 7 * std::ssize(between)) {
        return std::nullopt;
    }
    return Finding{.kind = "periodic",
                   .text = fmt::format("The spikes come back every {:.3g} s.", in_seconds(period)),
                   .advice =
                       "Look for something on a timer: an autosave, a garbage collector, or a tool that polls sensors.",
                   .time = seen.spikes[0].time,
                   .line = seen.spikes[0].line,
                   .period = period,
                   .harm = seen.earlier("spikes")->harm - 1ns};
}

std::optional<Finding> beat(const Evidence& seen) {
    if (!seen.stated && !(seen.log.has_display_times && seen.grid)) {
        return std::nullopt;
    }
    const double refresh = seen.stated.value_or(seen.grid.value_or(Hertz())).value;
    // The pace of the usual frames, with what generated frames add to it.
    const Duration usual = seen.causes.usual().length;
    double frames = 0;
    double pictures = 0;
    Duration time{};
    for (const LoggedFrame& frame : seen.log.frames) {
        if (abs(frame.length - usual) < usual / 4) {
            ++frames;
            pictures += 1 + frame.generated;
            time += frame.length;
        }
    }
    if (frames < 0.7 * static_cast<double>(seen.log.frames.size())) {
        return std::nullopt;
    }
    const double fps = pictures / in_seconds(time);
    const double ratio = std::max(fps / refresh, refresh / fps);
    const double off = std::abs(ratio - std::round(ratio));
    if (off < std::max(0.008, 0.1 / std::sqrt(frames)) * ratio) {
        return std::nullopt;
    }
    const double even = fps > refresh ? refresh : refresh / std::ceil(ratio);
    return Finding{
        .kind = "beat",
        .text = fmt::format(
            "The usual {:.3g} fps does not divide {:.3g} Hz, so frames reach the screen unevenly and motion judders.",
            fps, refresh),
        .advice = fmt::format("Cap the game at {:.3g} fps, or use a variable refresh rate.", even),
        .time = seen.gaps[0].time,
        .line = seen.gaps[0].line,
        .harm = scaled(time, 0.15 * off / ratio)};
}

std::optional<Finding> missed_refreshes(const Evidence& seen) {
    if (!seen.grid || seen.earlier("beat") != nullptr) {
        return std::nullopt;
    }
    const std::int64_t usual = std::max<std::int64_t>(seen.grid->count_by(seen.usual_gap + seen.grid->period() / 2), 1);
    Finding finding{.kind = "missed_refreshes"};
    std::size_t count = 0;
    for (const Gap& gap : seen.gaps) {
        // Any longer is a spike.
        if (const std::int64_t refreshes = refreshes_in(gap.length, *seen.grid);
            refreshes > usual && 2 * refreshes <= 5 * usual) {
            if (count++ == 0) {
                finding.time = gap.time;
                finding.line = gap.line;
            }
            finding.harm += 2 * (gap.length - seen.usual_gap);
        }
    }
    finding.count = count;
    finding.text = fmt::format("{} missed a refresh at {:.3g} Hz, so the one before stayed on screen again.",
                               counted(count, "frame"), seen.grid->value);
    finding.advice =
        fmt::format("Bring the slowest frames under {:.1f} ms, add a third buffer, or use a variable refresh rate.",
                    in_milliseconds(seen.grid->time_of(usual)));
    return count > 0 ? std::optional(finding) : std::nullopt;
}

std::optional<Finding> alternating(const Evidence& seen) {
    constexpr std::size_t shortest_run = 12;
    Finding finding{.kind = "alternating"};
    std::size_t frames = 0;
    std::size_t longest_run = 0;
    std::pair<Duration, Duration> pair;
    for (std::size_t i = 2, run = 0; i < seen.gaps.size(); ++i) {
        const Duration now = seen.gaps[i].length;
        const Duration before = seen.gaps[i - 1].length;
        const Duration swing = abs(now - before);
        const bool swings_back =
            swing > std::max<Duration>((now + before) / 10, 2ms) && abs(now - seen.gaps[i - 2].length) < swing / 2;
        run = swings_back ? run + 1 : 0;
        if (run >= shortest_run) {
            const std::size_t added = run == shortest_run ? run : 1;
            frames += added;
            finding.harm += swing / 2 * static_cast<std::int64_t>(added);
        }
        if (run > longest_run) {
            longest_run = run;
            pair = std::minmax(now, before);
            finding.time = seen.gaps[i - run].time;
            finding.line = seen.gaps[i - run].line;
        }
    }
    if (frames * 50 < seen.gaps.size() || seen.earlier("beat") != nullptr) {
        return std::nullopt;
    }
    finding.count = frames;
    finding.text =
        fmt::format("{} alternate between about {:.0f} and {:.0f} ms, which looks no better than {:.0f} fps.",
                    counted(frames, "frame"), in_milliseconds(pair.first), in_milliseconds(pair.second),
                    1 / in_seconds(pair.second));
    finding.advice = "Look for work that is done every other frame, or pace the frames with a cap.";
    return finding;
}

std::optional<Finding> never_shown(const Evidence& seen) {
    Finding finding{.kind = "never_shown"};
    std::size_t count = 0;
    Duration time = seen.log.start;
    for (const LoggedFrame& frame : seen.log.frames) {
        if (!frame.shown && count++ == 0) {
            finding.time = time;
            finding.line = frame.line;
        }
        finding.harm += frame.shown ? 0ns : frame.length / 20;
        time += frame.length;
    }
    const double share = static_cast<double>(count) / static_cast<double>(seen.log.frames.size());
    finding.count = count;
    finding.text = fmt::format("{} ({:.0f}%) never reached the screen.", counted(count, "frame"), 100 * share);
    finding.advice = "Cap the game at the screen's rate: those frames cost power, and make the others' steps uneven.";
    return count >= 3 && share >= 0.01 ? std::optional(finding) : std::nullopt;
}

} // namespace

std::vector<Finding> find_faults(const FrameLog& log, const LogStatistics& statistics, const Causes& causes,
                                 std::optional<Hertz> refresh) {
    std::vector<Gap> gaps = gaps_of(log);
    if (log.sampled || gaps.size() < fewest_frames) {
        return {};
    }
    const Duration usual_gap = median_length(gaps);
    const std::optional<Hertz> grid = refresh_shown_by(gaps, usual_gap, refresh);
    Evidence seen{log,
                  causes,
                  std::move(gaps),
                  log.has_display_times ? find_stutters(log, &LoggedFrame::longest_gap) : statistics.stutters,
                  refresh,
                  grid,
                  usual_gap};
    for (const auto rule : {spikes, periodic, beat, missed_refreshes, alternating, never_shown}) {
        if (std::optional<Finding> finding = rule(seen)) {
            seen.found.push_back(std::move(*finding));
        }
    }
    std::stable_sort(seen.found.begin(), seen.found.end(),
                     [](const Finding& a, const Finding& b) { return a.harm > b.harm; });
    return std::move(seen.found);
}

std::string verdict_on(const FrameLog& log, const LogStatistics& statistics, Bound bound,
                       const std::vector<Finding>& findings) {
    constexpr std::array<std::string_view, 4> limits{", limited by the CPU", ", limited by the GPU",
                                                     ", waiting for a cap or vsync", ""};
    const std::string pace =
        fmt::format("{:.0f} fps{}", statistics.mean.value, limits.at(static_cast<std::size_t>(bound)));
    if (log.sampled || log.frames.size() < fewest_frames) {
        return fmt::format("About {}. {} cannot show whether it stutters.", pace,
                           log.sampled ? "Samples" : "So few frames");
    }
    return findings.empty() ? fmt::format("Steady at {}.", pace)
                            : fmt::format("Uneven at {}. {}", pace, findings[0].text);
}

} // namespace framelab
