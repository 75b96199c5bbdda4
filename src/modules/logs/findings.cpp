#include "modules/logs/findings.hpp"

#include "engine/core/text.hpp"
#include "engine/timing/percentile.hpp"
#include "modules/logs/thresholds.hpp"

#include <fmt/format.h>

namespace framelab::logs {
namespace {

using Findings = std::vector<Finding>;

constexpr std::string_view capture_work =
    "Capture again with the CPU's and the GPU's time in each frame, or run a profiler there.";

std::string where_to_look(const Evidence& seen, const Stutter& stutter) {
    if (stutter.pso_misses > 0) {
        return "The game compiled shaders as it played. Look at its PSO cache for this scene.";
    }
    if (stutter.cause == Cause::mode_change) {
        return fmt::format("Look for what covered the game's window then.{}",
                           stutter.time < 3s ? " To leave out the start of the capture, use --range 3: (from 3 s on)."
                                             : "");
    }
    if (!stutter.column.empty()) {
        return fmt::format("Profile what {:.60} measures at that moment.", stutter.column);
    }
    return seen.log.sampled
               ? "Log every frame, to see more."
               : fmt::format("No column of the log explains it. {}",
                             seen.log.has_cpu && seen.log.has_gpu ? "Run a system-wide profiler there." : capture_work);
}

void add_stutters(Findings& findings, const Evidence& seen) {
    const std::vector<Stutter>& all = seen.stutters;
    if (all.empty()) {
        return;
    }
    const Stutter& worst = seen.worst_stutter();
    const std::string cause = worst.cause_in_words();
    Finding spikes{.kind = "spikes",
                   .title = all.size() == 1 ? "a stutter" : "stutters",
                   .text =
                       fmt::format("{} the picture stood still for {:.0f} ms{}{}.",
                                   all.size() == 1 ? "One stutter:"
                                                   : fmt::format("The worst of {}:", counted(all.size(), "stutter")),
                                   in_milliseconds(worst.longest.length), cause.empty() ? "" : ", held up by ", cause),
                   .advice = where_to_look(seen, worst),
                   .frame = worst.frame,
                   .count = all.size(),
                   .line = worst.line};
    std::vector<Duration> between;
    std::size_t of_other_causes = 0;
    for (const Stutter& stutter : all) {
        spikes.harm += 4 * stutter.longest.length; // One long stop is felt far more than the same time in small pieces.
        of_other_causes += stutter.cause != worst.cause || stutter.column != worst.column ? 1 : 0;
        if (&stutter != all.data()) {
            between.push_back(stutter.time - (&stutter)[-1].time);
        }
    }
    if (of_other_causes > 0) {
        spikes.advice += fmt::format(" The cause differs for {} of the others.", with_commas(of_other_causes));
    }
    findings.push_back(spikes);

    const Duration period = between.empty() ? 0ns : median(between);
    const auto on_time =
        std::ranges::count_if(between, [&](Duration each) { return abs(each - period) <= period / 10; });
    // A train whose long gaps are merged has no period of its own.
    if (on_time >= 3 && 10 * on_time >= 7 * std::ssize(between) && period > 2 * stutter_span) {
        findings.push_back({.kind = "periodic",
                            .title = "regular stutters",
                            .text = fmt::format("The stutters come back every {:.3g} s.", in_seconds(period)),
                            .advice = "Look for something that runs on a timer of that period.",
                            .frame = all[0].frame,
                            .period = period,
                            .harm = spikes.harm - 1ns});
    }
}

void add_mode_changes(Findings& findings, const FrameLog& log) {
    std::vector<std::size_t> frames;
    for (std::size_t frame = 0; frame < log.frames.size(); ++frame) {
        if (changes_mode(log, frame)) {
            frames.push_back(frame);
        }
    }
    if (!frames.empty()) {
        findings.push_back(
            {.kind = "mode_change",
             .title = "a change of present mode",
             .text = fmt::format("The present mode changed{} from \"{:.60}\" to \"{:.60}\".",
                                 frames.size() == 1 ? "" : fmt::format(" {} times, first", with_commas(frames.size())),
                                 log.modes[log.frames[frames[0] - 1].mode], log.modes[log.frames[frames[0]].mode]),
             .advice = "Windows composes a game's frames while another window covers it. Look for what appeared then.",
             .frame = frames[0],
             .count = frames.size()});
    }
}

/// The pace that holds for half of the log's time.
Duration usual_pace(std::vector<Phase> phases, Duration total) {
    std::ranges::sort(phases, {}, &Phase::pace);
    auto phase = phases.begin();
    for (Duration sum = phase->length; 2 * sum < total; sum += phase->length) {
        ++phase;
    }
    return phase->pace;
}

/// How long these phases were not much quicker than `pace`.
Duration time_at_about(std::span<const Phase> phases, Duration pace) {
    constexpr std::size_t remembered = 100;
    Duration sum{};
    for (const Phase& phase : phases.last(std::min(phases.size(), remembered))) {
        sum += scaled(phase.pace, slump_ratio) > pace ? phase.length : 0ns;
    }
    return sum;
}

/// Phases in a row that are slow against one pace are one slump.
void add_slumps(Findings& findings, const Evidence& seen) {
    const std::vector<Phase>& phases = seen.phases;
    const Duration usual = usual_pace(phases, seen.statistics.total);
    for (std::size_t i = 0; i < phases.size(); ++i) {
        const auto is_slow = [&](Duration pace) {
            return i < phases.size() && phases[i].pace >= scaled(pace, slump_ratio);
        };
        // Coming back from a quick stretch, such as a menu, to a pace that had held for longer is no slump.
        const bool has_fallen = i > 0 && is_slow(phases[i - 1].pace) &&
                                phases[i - 1].length > time_at_about(std::span(phases).first(i), phases[i].pace);
        if (!has_fallen && !is_slow(usual)) {
            continue;
        }
        const Duration before = is_slow(usual) ? usual : phases[i - 1].pace;
        Phase slump = phases[i];
        for (++i; is_slow(before); ++i) {
            slump.end = phases[i].end;
            slump.length += phases[i].length;
        }
        --i;
        const LoggedFrame during = usual_frame(slump.frames_in(seen.log));
        const std::array<std::string, bound_names.size()> advice{
            fmt::format("Profile {} in that scene, since it was the limit there.", cpu_in_words(during.thread)),
            "The GPU was the limit there. Look at what is drawn in that scene.",
            "The game was waiting there, for a cap or for vsync. Look at how its work fits the refresh.",
            fmt::format("Look at what the game does in that scene. {}", capture_work)};
        findings.push_back({.kind = "slump",
                            .title = "a slump",
                            .text = fmt::format("For {} {:.1f} s the game ran at {:.0f} fps, against {:.0f} {}.",
                                                slump.end == seen.log.frames.size() ? "its last" : "about",
                                                in_seconds(slump.length), slump.mean_rate().value,
                                                1 / in_seconds(before), before == usual ? "as a rule" : "before"),
                            .advice = advice.at(static_cast<std::size_t>(bound_of(seen.log, during))),
                            .frame = slump.first,
                            .count = 1,
                            .harm = 2 * (slump.length - before * static_cast<std::int64_t>(slump.end - slump.first))});
    }
}

/// What a phase's gaps do, apart from its stutters and its changes of mode.
struct Cadence {
    Cadence(const Evidence& seen, const Phase& phase) {
        const std::optional<RefreshGrid>& grid = seen.presentation.grid;
        for (const Gap& gap : phase.gaps_among(seen.gaps)) {
            if (gap.is_stutter || is_beside_mode_change(seen.log, gap)) {
                dropped_in_stops += gap.frame - gap.first_frame;
            } else {
                gaps.push_back(gap);
            }
        }
        usual = median_length(gaps);
        const Duration noticed = std::max(scaled(usual, uneven_share), least_uneven);
        for (std::size_t i = 0, run = 0; i < gaps.size(); ++i) {
            const Gap& gap = gaps[i];
            const std::int64_t refreshes = grid ? grid->refreshes_in(gap.length) : 0;
            const std::int64_t more =
                refreshes > 0 ? refreshes - std::llround(in_seconds(usual) * grid->rate.value) : 0;
            off_beat += more != 0 ? 1 : 0;
            if (more > 0) {
                missed.push_back(gap.frame);
            }
            // A dropped frame explains why two gaps differ.
            const Duration swing =
                i >= 2 && gap.frame - gaps[i - 1].first_frame == 1 ? abs(gap.length - gaps[i - 1].length) : 0ns;
            uneven += swing > noticed ? 1 : 0;
            unevenness += swing / 2;
            run = swing > noticed && abs(gap.length - gaps[i - 2].length) < swing / 2 ? run + 1 : 0;
            if (run >= least_pattern_gaps) {
                swinging.push_back(i);
            }
        }
    }

    [[nodiscard]] double share(std::size_t count) const {
        return static_cast<double>(count) / static_cast<double>(gaps.size());
    }

    std::vector<Gap> gaps;
    Duration usual{};
    std::vector<std::size_t> missed;   ///< the frames that came a refresh or more after the usual one
    std::size_t off_beat = 0;          ///< gaps of another number of refreshes than the usual one
    std::size_t uneven = 0;            ///< gaps that look unlike the one before
    std::vector<std::size_t> swinging; ///< the places of those that are deep in a run of long and short ones
    std::size_t dropped_in_stops = 0;  ///< frames that were dropped in the gaps that are left out
    Duration unevenness{};
};

/// The first pattern that fits explains the phase.
std::optional<Finding> pattern_in(const Evidence& seen, const Phase& phase, const Cadence& cadence) {
    const Presentation& screen = seen.presentation;
    const LoggedFrame usual = usual_frame(phase.frames_in(seen.log));
    const double rate = (1 + usual.generated) / in_seconds(usual.length);
    const double refreshes = screen.refresh.value_or(Hertz{0}).value / rate;
    // With no display times, frame times that are off the refreshes are all that a beat shows.
    const bool beats = seen.log.has_display_times ? cadence.share(cadence.off_beat) > least_beat : !screen.grid;
    Finding found{.frame = cadence.gaps[cadence.gaps.size() / 2].frame, .harm = cadence.unevenness};
    if (beats && refreshes > 1 && std::abs(refreshes - std::round(refreshes)) > least_beat) {
        found.kind = "beat";
        found.title = "judder";
        found.text = fmt::format(
            "{:.3g} fps does not divide {:.3g} Hz, so {}frames stay for {:.0f} or {:.0f} refreshes and motion judders.",
            rate, refreshes * rate, seen.log.has_display_times ? "" : "unless the refresh rate is variable, ",
            std::floor(refreshes), std::ceil(refreshes));
        found.advice = "Look at what holds the game to that rate.";
    } else if (!cadence.swinging.empty() &&
               phase.pace * std::ssize(cadence.swinging) >= std::min(least_alternation, phase.length / 2)) {
        const std::size_t middle = cadence.swinging[cadence.swinging.size() / 2];
        const auto [shorter, longer] = std::minmax(cadence.gaps[middle].length, cadence.gaps[middle - 1].length);
        found.kind = "alternating";
        found.title = "alternating frames";
        found.count = cadence.swinging.size();
        found.frame = cadence.gaps[middle].frame;
        found.text =
            fmt::format("{} alternate between about {:.0f} and {:.0f} ms, which looks no better than {:.0f} fps.",
                        counted(cadence.swinging.size(), "frame"), in_milliseconds(shorter), in_milliseconds(longer),
                        1 / in_seconds(longer));
        found.advice = "Look for frame generation, or for work that is done in every other frame.";
    } else if (!screen.grid && cadence.share(cadence.uneven) > jitter_share) {
        found.kind = found.title = "jitter";
        found.count = cadence.uneven;
        found.text = fmt::format("Frames {} unevenly, with no pattern: {:.0f}% differ plainly from the one before, "
                                 "where the usual one lasts {:.0f} ms.",
                                 seen.log.has_display_times ? "reach the screen" : "come",
                                 100 * cadence.share(cadence.uneven), in_milliseconds(cadence.usual));
        found.advice = "Look for work that is done only in some frames, and at how the game paces them.";
    } else if (!cadence.missed.empty()) {
        found.kind = "missed_refreshes";
        found.title = "missed refreshes";
        found.count = cadence.missed.size();
        found.frame = cadence.missed[0];
        found.text = fmt::format("{} missed a refresh at {:.3g} Hz, so the one before stayed on screen longer.",
                                 counted(cadence.missed.size(), "frame"), refreshes * rate);
        found.advice = fmt::format("Look at the frames that take over {:.1f} ms.", in_milliseconds(cadence.usual));
        found.harm = 2 * cadence.usual * std::ssize(cadence.missed);
    }
    return found.kind.empty() ? std::nullopt : std::optional(found);
}

void add_pacing(Findings& findings, const Evidence& seen, const Phase& phase) {
    const Cadence cadence(seen, phase);
    if (seen.log.sampled || cadence.gaps.size() < least_pattern_gaps) {
        return;
    }
    const auto add = [&](Finding finding) {
        finding.is_of_pacing = true;
        if (seen.phases.size() > 1) {
            finding.text += fmt::format(" That is between {:.1f} and {:.1f} s.", in_seconds(phase.time),
                                        in_seconds(phase.time + phase.length));
        }
        findings.push_back(std::move(finding));
    };
    if (const std::optional<Finding> pattern = pattern_in(seen, phase, cadence)) {
        add(*pattern);
    }
    const std::span<const LoggedFrame> frames = phase.frames_in(seen.log);
    const auto dropped = static_cast<std::size_t>(std::ranges::count(frames, false, &LoggedFrame::shown));
    const double share = static_cast<double>(dropped) / static_cast<double>(frames.size());
    if (const auto unexplained = static_cast<double>(dropped) - static_cast<double>(cadence.dropped_in_stops);
        unexplained >= std::max(3.0, least_dropped_share * static_cast<double>(frames.size()))) {
        add({.kind = "never_shown",
             .title = "dropped frames",
             .text = fmt::format("{} ({:.0f}%) never reached the screen.", counted(dropped, "frame"), 100 * share),
             .advice = "A frame is dropped when the next is ready before the screen takes it. Look at whether the game "
                       "outruns the screen, or generates frames.",
             .frame = phase.first + (std::ranges::find(frames, false, &LoggedFrame::shown) - frames.begin()),
             .count = dropped,
             .harm = scaled(phase.length, share / 20)});
    }
}

/// One of each kind, the worst first. It has the words of the worst case, and the count of all.
Findings merged(Findings all) {
    std::ranges::stable_sort(all, std::greater(), &Finding::harm);
    Findings kinds;
    for (const Finding& each : all) {
        if (finding_of_kind(kinds, each.kind) != nullptr) {
            continue;
        }
        Finding& worst = kinds.emplace_back(each);
        std::size_t others = 0;
        for (const Finding& other : all) {
            if (other.kind == each.kind && &other != &each) {
                ++others;
                worst.harm += other.harm;
                worst.count = worst.count ? std::optional(*worst.count + other.count.value_or(0)) : std::nullopt;
            }
        }
        worst.title = worst.kind == "slump" && others > 0 ? "slumps" : worst.title;
        worst.text += others == 0 ? "" : fmt::format(" It happens in {} too.", counted(others, "other part"));
    }
    std::ranges::stable_sort(kinds, std::greater(), &Finding::harm);
    return kinds;
}

} // namespace

Evidence::Evidence(FrameLog read, std::optional<Hertz> refresh)
    : log(std::move(read)), statistics(statistics_of(log)), usual(usual_frame(log.frames)), bound(bound_of(log, usual)),
      phases(phases_of(log)), gaps(gaps_of(log)), stutters(find_stutters(log, phases, gaps)),
      presentation(log, gaps, usual, refresh) {}

const Stutter& Evidence::worst_stutter() const {
    return *std::ranges::max_element(stutters, {}, [](const Stutter& each) { return each.longest.length; });
}

const Finding* finding_of_kind(const Findings& findings, std::string_view kind) {
    const auto found = std::ranges::find(findings, kind, &Finding::kind);
    return found == findings.end() ? nullptr : &*found;
}

Findings find_faults(const Evidence& seen) {
    Findings found;
    add_stutters(found, seen);
    add_slumps(found, seen);
    for (const Phase& phase : seen.phases) {
        add_pacing(found, seen, phase);
    }
    add_mode_changes(found, seen.log);
    found = merged(std::move(found));
    for (Finding& finding : found) {
        finding.time = time_of(seen.log, finding.frame);
        finding.line = finding.line > 0 ? finding.line : seen.log.frames[finding.frame].line;
    }
    return found;
}

std::string verdict_on(const Evidence& seen, const Findings& findings) {
    // PresentMon counts a game's own limiter as CPU time.
    const bool may_be_capped = seen.presentation.cap && seen.usual.thread == CpuThread::unnamed;
    const std::array<std::string, bound_names.size()> limits{
        ", limited by " + cpu_in_words(seen.usual.thread) + (may_be_capped ? " or a cap" : ""), ", limited by the GPU",
        ", waiting for a cap or vsync", ""};
    std::vector<std::string> faults;
    for (const Finding& finding : findings) {
        if (finding.is_of_pacing || finding.kind == "slump") {
            faults.push_back(finding.title);
        }
    }
    const double longest = in_milliseconds(seen.statistics.longest_gap());
    const std::string stutters =
        !seen.stutters.empty() ? fmt::format("It has {} of {}{:.0f} ms.", counted(seen.stutters.size(), "stutter"),
                                             seen.stutters.size() > 1 ? "up to " : "",
                                             in_milliseconds(seen.worst_stutter().longest.length))
        : seen.log.sampled     ? "Samples cannot show whether it stutters."
        : seen.gaps.size() < least_pattern_gaps
            ? "So few frames cannot show whether it stutters."
            : fmt::format("It has no stutters, and its longest gap is {:.0f} ms.", longest);
    const auto [quickest, slowest] = std::ranges::minmax(seen.phases, {}, &Phase::pace);
    const std::string range =
        slowest.pace < scaled(quickest.pace, slump_ratio)
            ? ""
            : fmt::format(" (from {:.0f} to {:.0f})", slowest.mean_rate().value, quickest.mean_rate().value);
    return fmt::format("Runs at {:.{}f} fps{}{}{}{}. {}", seen.statistics.mean.value,
                       seen.statistics.mean.value < 10 ? 1 : 0, range, limits.at(static_cast<std::size_t>(seen.bound)),
                       faults.empty() ? "" : ", with ", join(faults, " and "), stutters);
}

} // namespace framelab::logs
