#include "modules/logs/findings.hpp"

#include "engine/core/text.hpp"
#include "engine/timing/percentile.hpp"
#include "modules/logs/advice.hpp"

#include <fmt/format.h>

namespace framelab::logs {
namespace {

using Findings = std::vector<Finding>;

std::optional<Finding> spikes(const Evidence& seen, const Findings& /*earlier*/) {
    if (seen.stutters.empty()) {
        return std::nullopt;
    }
    const Stutter& worst = seen.worst_stutter();
    const std::string cause = worst.cause_in_words();
    const bool is_one = seen.stutters.size() == 1;
    Finding finding{.kind = "spikes",
                    .title = is_one ? "a stutter" : "stutters",
                    .text =
                        fmt::format("{} the picture stood still for {:.0f} ms{}{}.",
                                    is_one ? "One stutter:"
                                           : fmt::format("The worst of {}:", counted(seen.stutters.size(), "stutter")),
                                    in_milliseconds(worst.longest.length), cause.empty() ? "" : ", held up by ", cause),
                    .advice = advice::on_stutter(seen, worst),
                    .frame = worst.frame,
                    .count = seen.stutters.size(),
                    .line = worst.line};
    const Stutter* other = nullptr;
    for (const Stutter& stutter : seen.stutters) {
        other = stutter.cause != worst.cause && (other == nullptr || stutter.longest.length > other->longest.length)
                    ? &stutter
                    : other;
        // One long stop is felt far more than the same time lost in small pieces.
        finding.harm += 4 * stutter.lost;
        finding.is_on_any_screen =
            finding.is_on_any_screen || (stutter.cause != Cause::mode_change && !stutter.game_kept_pace);
    }
    if (other != nullptr) {
        finding.advice += fmt::format(
            " One of {:.0f} ms at {:.2f} s has {}.", in_milliseconds(other->longest.length), in_seconds(other->time),
            other->cause == Cause::unknown ? "no known cause" : "another cause: " + other->cause_in_words());
    }
    return finding;
}

std::optional<Finding> periodic(const Evidence& seen, const Findings& earlier) {
    if (seen.stutters.size() < 4) {
        return std::nullopt;
    }
    std::vector<Duration> between;
    for (std::size_t i = 1; i < seen.stutters.size(); ++i) {
        between.push_back(seen.stutters[i].time - seen.stutters[i - 1].time);
    }
    const Duration period = median(between);
    const Duration slack = std::max(period / 20, std::min(2 * seen.usual_gap, period / 8));
    const auto on_time =
        std::count_if(between.begin(), between.end(), [&](Duration each) { return abs(each - period) <= slack; });
    if (on_time < 3 || 10 * on_time < 7 * std::ssize(between)) {
        return std::nullopt;
    }
    return Finding{.kind = "periodic",
                   .title = "regular stutters",
                   .text = fmt::format("The stutters come back every {:.3g} s.", in_seconds(period)),
                   .advice =
                       "Look for something on a timer: an autosave, a garbage collector, or a tool that polls sensors.",
                   .frame = seen.stutters[0].frame,
                   .period = period,
                   .harm = finding_of_kind(earlier, "spikes")->harm - 1ns};
}

std::optional<Finding> mode_change(const Evidence& seen, const Findings& /*earlier*/) {
    Finding finding{.kind = "mode_change", .title = "a change of present mode", .advice = advice::on_mode_change()};
    std::size_t count = 0;
    for (std::size_t frame = 0; frame < seen.log.frames.size(); ++frame) {
        if (changes_mode(seen.log, frame) && count++ == 0) {
            finding.frame = frame;
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    const auto mode_at = [&](std::size_t frame) { return seen.log.modes[seen.log.frames[frame].mode]; };
    finding.count = count;
    finding.text = fmt::format("The present mode changed{} from \"{:.60}\" to \"{:.60}\".",
                               count == 1 ? "" : fmt::format(" {} times, first", with_commas(count)),
                               mode_at(finding.frame - 1), mode_at(finding.frame));
    return finding;
}

/// About a quarter of a second of frames.
struct Block {
    std::size_t first = 0;
    std::size_t end = 0;
    Duration length{};
    Duration pace{}; ///< the mean frame time without the longest, so that a stutter does not make a block slow
};

std::vector<Block> blocks_of(const FrameLog& log) {
    std::vector<Block> blocks(1);
    Duration longest{};
    for (const LoggedFrame& frame : log.frames) {
        Block& block = blocks.back();
        block.length += frame.length;
        longest = std::max(longest, frame.length);
        if (const std::size_t frames = ++block.end - block.first; frames >= 4 && block.length - longest >= 200ms) {
            block.pace = (block.length - std::exchange(longest, {})) / static_cast<std::int64_t>(frames - 1);
            blocks.push_back({block.end, block.end});
        }
    }
    blocks.pop_back();
    return blocks;
}

std::optional<Finding> slump(const Evidence& seen, const Findings& /*earlier*/) {
    const std::vector<Block> blocks = blocks_of(seen.log);
    std::vector<Duration> paces(blocks.size());
    std::transform(blocks.begin(), blocks.end(), paces.begin(), std::mem_fn(&Block::pace));
    std::sort(paces.begin(), paces.end());
    // Not the median, so that a slump may fill a little over half of a short log.
    const Duration usual = paces.empty() ? 0ns : percentile(paces, 0.4);
    const auto is_slow = [&](const Block& block) { return block.pace > scaled(usual, 1.4); };
    const auto lost_in = [&](const Block& stretch) {
        return stretch.length - usual * static_cast<std::int64_t>(stretch.end - stretch.first);
    };

    Finding finding{.kind = "slump", .title = "a slump", .count = 0};
    Block worst;
    for (auto block = blocks.begin(); (block = std::find_if(block, blocks.end(), is_slow)) != blocks.end();) {
        Block stretch{block->first};
        Duration slow_time{};
        for (; block != blocks.end() && is_slow(*block); ++block) {
            stretch.end = block->end;
            stretch.length += block->length;
            slow_time += block->pace * static_cast<std::int64_t>(block->end - block->first);
        }
        // A few very long frames are stutters.
        if (slow_time >= 900ms && stretch.end - stretch.first >= 12) {
            finding.count = finding.count.value_or(0) + 1;
            finding.harm += 2 * lost_in(stretch);
            worst = lost_in(stretch) > lost_in(worst) ? stretch : worst;
        }
    }
    if (finding.count == 0) {
        return std::nullopt;
    }
    finding.frame = worst.first;
    finding.text = fmt::format(
        "{} {:.1f} s the game ran at {:.0f} fps, against its usual {:.0f}.",
        finding.count == 1 ? "For" : fmt::format("In the worst of {} slumps, for", finding.count.value_or(0)),
        in_seconds(worst.length), static_cast<double>(worst.end - worst.first) / in_seconds(worst.length),
        1 / in_seconds(usual));
    const LoggedFrame during = usual_frame(std::span(seen.log.frames).subspan(worst.first, worst.end - worst.first));
    finding.advice = advice::on_slump(seen, during);
    // On a grid, it may be vsync that turns a near miss into a slump.
    finding.is_on_any_screen =
        bound_of(seen.log, during) != Bound::wait && (!seen.presentation.grid || seen.log.has_gpu);
    return finding;
}

std::optional<Finding> beat(const Evidence& seen, const Findings& /*earlier*/) {
    const Presentation& presentation = seen.presentation;
    // Frame times that lie on the grid are what the screen showed, and then they have no beat.
    if (!presentation.refresh || seen.log.has_display_times != presentation.grid.has_value()) {
        return std::nullopt;
    }
    // The pace of the usual frames, with what generated frames add to it.
    double frames = 0;
    double pictures = 0;
    Duration time{};
    for (const LoggedFrame& frame : seen.log.frames) {
        if (abs(frame.length - seen.usual.length) < seen.usual.length / 4) {
            ++frames;
            pictures += 1 + frame.generated;
            time += frame.length;
        }
    }
    if (frames < 0.7 * static_cast<double>(seen.log.frames.size())) {
        return std::nullopt;
    }
    const Hertz rate{pictures / in_seconds(time)};
    const double refreshes = presentation.refresh->value / rate.value;
    const auto off = [](double count) { return std::abs(count - std::round(count)) / count; };
    // Both the mean and the median, since a game that holds the rate and misses a few moves only the mean.
    const double misfit =
        std::min(off(refreshes), off(in_seconds(seen.usual.length) * frames / pictures * presentation.refresh->value));
    if (refreshes < 1 || misfit < std::max(0.008, 0.1 / std::sqrt(frames))) {
        return std::nullopt;
    }
    return Finding{.kind = "beat",
                   .title = "judder",
                   .text = fmt::format("The usual {:.3g} fps does not divide {:.3g} Hz, so {}frames stay for {:.0f} or "
                                       "{:.0f} refreshes and motion judders.",
                                       rate.value, presentation.refresh->value,
                                       seen.log.has_display_times ? "" : "unless the refresh rate is variable, ",
                                       std::floor(refreshes), std::ceil(refreshes)),
                   .advice = advice::on_beat(seen, rate, *presentation.refresh),
                   .frame = seen.gaps[seen.gaps.size() / 2].frame,
                   .harm = scaled(time, 0.15 * misfit)};
}

/// Whether a frame was dropped in this gap or the one before, which then explains why they differ.
bool follows_a_drop(const Evidence& seen, std::size_t gap) {
    return seen.gaps[gap].frame - seen.gaps[gap - 1].first_frame > 1;
}

std::optional<Finding> alternating(const Evidence& seen, const Findings& earlier) {
    constexpr std::size_t shortest_run = 12;
    Finding finding{.kind = "alternating", .title = "alternating frames"};
    std::size_t frames = 0;
    std::size_t longest_run = 0;
    std::pair<Duration, Duration> pair;
    for (std::size_t i = 2, run = 0; i < seen.gaps.size(); ++i) {
        const Duration now = seen.gaps[i].length;
        const Duration before = seen.gaps[i - 1].length;
        const Duration swing = abs(now - before);
        const bool swings_back =
            swing > std::max<Duration>((now + before) / 10, 2ms) && abs(now - seen.gaps[i - 2].length) < swing / 2;
        run = swings_back && !follows_a_drop(seen, i) ? run + 1 : 0;
        if (run >= shortest_run) {
            const std::size_t added = run == shortest_run ? run : 1;
            frames += added;
            finding.harm += swing / 2 * static_cast<std::int64_t>(added);
        }
        if (run > longest_run) {
            longest_run = run;
            pair = std::minmax(now, before);
            finding.frame = seen.gaps[i - run].frame;
        }
    }
    if (frames * 20 < seen.gaps.size() || finding_of_kind(earlier, "beat") != nullptr) {
        return std::nullopt;
    }
    finding.count = frames;
    finding.text =
        fmt::format("{} alternate between about {:.0f} and {:.0f} ms, which looks no better than {:.0f} fps.",
                    counted(frames, "frame"), in_milliseconds(pair.first), in_milliseconds(pair.second),
                    1 / in_seconds(pair.second));
    finding.advice =
        "Pairs of frames may be frame generation. If that is off, look for work that is done in every other frame.";
    return finding;
}

std::optional<Finding> jitter(const Evidence& seen, const Findings& earlier) {
    if (finding_of_kind(earlier, "beat") != nullptr) {
        return std::nullopt;
    }
    const Duration noticed = std::max<Duration>(scaled(seen.usual_gap, 0.3), 4ms);
    Finding finding{.kind = "jitter", .title = "jitter", .advice = advice::on_uneven_frames(seen)};
    std::vector<std::size_t> uneven;
    Duration sum{};
    for (std::size_t i = 1; i < seen.gaps.size(); ++i) {
        if (const Duration change = abs(seen.gaps[i].length - seen.gaps[i - 1].length);
            change > noticed && !follows_a_drop(seen, i)) {
            uneven.push_back(seen.gaps[i].frame);
            sum += std::min(change, 2 * seen.usual_gap);
        }
    }
    const std::size_t jumps = uneven.size();
    const Finding* alternates = finding_of_kind(earlier, "alternating");
    const std::size_t explained = std::min(alternates != nullptr ? alternates->count.value_or(0) : 0, jumps);
    if (4 * (jumps - explained) < seen.gaps.size() || 2 * explained > jumps) {
        return std::nullopt;
    }
    finding.count = jumps;
    finding.frame = uneven[jumps / 2];
    finding.harm = sum / 4;
    finding.text = fmt::format("Frames {} unevenly, with no pattern: {:.0f}% differ from the one before by over {:.0f} "
                               "ms, where the usual one lasts {:.0f} ms.",
                               seen.log.has_display_times ? "reach the screen" : "come",
                               100.0 * static_cast<double>(jumps) / static_cast<double>(seen.gaps.size()),
                               in_milliseconds(noticed), in_milliseconds(seen.usual_gap));
    return finding;
}

std::optional<Finding> missed_refreshes(const Evidence& seen, const Findings& earlier) {
    const std::optional<RefreshGrid>& grid = seen.presentation.grid;
    const auto explains = [&](std::string_view kind) { return finding_of_kind(earlier, kind) != nullptr; };
    if (!grid || explains("beat") || explains("alternating") || explains("jitter")) {
        return std::nullopt;
    }
    const std::int64_t usual = std::max<std::int64_t>(grid->rate.count_by(seen.usual_gap + grid->rate.period() / 2), 1);
    Finding finding{.kind = "missed_refreshes",
                    .title = "missed refreshes",
                    .advice = advice::on_missed_refreshes(seen, grid->rate.time_of(usual))};
    std::size_t count = 0;
    for (const Gap& gap : seen.gaps) {
        // Any longer is a stutter, and a switch of mode is a finding of its own.
        if (const std::int64_t refreshes = grid->refreshes_in(gap.length);
            refreshes > usual && 2 * refreshes <= 5 * usual && !is_beside_mode_change(seen.log, gap)) {
            finding.frame = count++ == 0 ? gap.frame : finding.frame;
            finding.harm += 2 * (gap.length - seen.usual_gap);
        }
    }
    finding.count = count;
    finding.text = fmt::format("{} missed a refresh at {:.3g} Hz, so the one before stayed on screen longer.",
                               counted(count, "frame"), grid->rate.value);
    return count > 0 ? std::optional(finding) : std::nullopt;
}

std::optional<Finding> never_shown(const Evidence& seen, const Findings& /*earlier*/) {
    Finding finding{.kind = "never_shown", .title = "dropped frames", .advice = advice::on_never_shown(seen)};
    std::vector<std::size_t> dropped;
    std::size_t in_usual_mode = 0; // The others belong to a change of mode.
    for (std::size_t i = 0; i < seen.log.frames.size(); ++i) {
        if (const LoggedFrame& frame = seen.log.frames[i]; !frame.shown) {
            dropped.push_back(i);
            in_usual_mode += seen.log.modes[frame.mode] == seen.presentation.mode ? 1 : 0;
            // Between refreshes the screen loses nothing by it, but a variable one waits for the next frame.
            finding.harm += frame.length / (seen.presentation.grid ? 20 : 2);
        }
    }
    const std::size_t count = dropped.size();
    const double share = static_cast<double>(count) / static_cast<double>(seen.log.frames.size());
    finding.count = count;
    finding.frame = count > 0 ? dropped[count / 2] : 0;
    finding.text = fmt::format("{} ({:.0f}%) never reached the screen.", counted(count, "frame"), 100 * share);
    return in_usual_mode >= 3 && 100 * in_usual_mode >= seen.log.frames.size() ? std::optional(finding) : std::nullopt;
}

} // namespace

Evidence::Evidence(FrameLog read, std::optional<Hertz> refresh)
    : log(std::move(read)), statistics(statistics_of(log)), usual(usual_frame(log.frames)), bound(bound_of(log, usual)),
      gaps(gaps_of(log)), usual_gap(median_length(gaps)), stutters(find_stutters(log, gaps, usual)),
      presentation(log, gaps, usual, refresh) {}

const Stutter& Evidence::worst_stutter() const {
    return *std::max_element(stutters.begin(), stutters.end(),
                             [](const Stutter& a, const Stutter& b) { return a.longest.length < b.longest.length; });
}

const Finding* finding_of_kind(const Findings& findings, std::string_view kind) {
    const auto found =
        std::find_if(findings.begin(), findings.end(), [&](const Finding& each) { return each.kind == kind; });
    return found == findings.end() ? nullptr : &*found;
}

Findings find_faults(const Evidence& seen) {
    Findings found;
    for (const auto rule :
         {spikes, periodic, mode_change, slump, beat, alternating, jitter, missed_refreshes, never_shown}) {
        // Samples can show a slump, and a few frames a stutter, but neither shows anything else.
        const bool applies = seen.has_enough_frames() || rule == spikes || rule == slump;
        if (std::optional<Finding> finding = applies ? rule(seen, found) : std::nullopt) {
            finding->time = time_of(seen.log, finding->frame);
            finding->line = finding->line > 0 ? finding->line : seen.log.frames[finding->frame].line;
            found.push_back(std::move(*finding));
        }
    }
    std::stable_sort(found.begin(), found.end(), [](const Finding& a, const Finding& b) { return a.harm > b.harm; });
    return found;
}

std::string verdict_on(const Evidence& seen, const Findings& findings) {
    const std::array<std::string, bound_names.size()> limits{
        ", limited by " + cpu_in_words(seen.usual.thread), ", limited by the GPU", ", waiting for a cap or vsync", ""};
    // PresentMon counts a game's own limiter as CPU time.
    const bool may_be_capped =
        seen.bound == Bound::cpu && seen.presentation.cap && seen.usual.thread == CpuThread::unnamed;
    const std::string pace =
        fmt::format("{:.{}f} fps{}{}", seen.statistics.mean.value, seen.statistics.mean.value < 10 ? 1 : 0,
                    limits.at(static_cast<std::size_t>(seen.bound)), may_be_capped ? " or a cap" : "");
    std::vector<std::string> faults;
    for (const Finding& finding : findings) {
        if (finding.kind != "spikes" && finding.kind != "periodic" && finding.kind != "mode_change") {
            faults.push_back(finding.title);
        }
    }
    if (!seen.has_enough_frames() && seen.stutters.empty()) {
        return fmt::format("About {}{}. {} cannot show whether it stutters.", pace,
                           faults.empty() ? "" : ", with " + faults[0], seen.log.sampled ? "Samples" : "So few frames");
    }
    const auto is_long = [&](const Gap& gap) {
        return gap.length > std::max<Duration>(scaled(seen.usual_gap, 1.8), seen.usual_gap + 8ms);
    };
    if (const auto count = std::count_if(seen.gaps.begin(), seen.gaps.end(), is_long);
        count > 0 && faults.empty() && seen.stutters.empty()) {
        return fmt::format("Runs at {}, with no stutters but {} of {}{:.0f} ms.", pace, counted(count, "long gap"),
                           count > 1 ? "up to " : "", in_milliseconds(seen.statistics.longest_gap()));
    }
    const char* opening = !faults.empty() ? "Uneven" : seen.stutters.empty() ? "Steady" : "Runs";
    const std::string stutters = seen.stutters.empty()
                                     ? "no stutters"
                                     : fmt::format("{} of {}{:.0f} ms", counted(seen.stutters.size(), "stutter"),
                                                   seen.stutters.size() > 1 ? "up to " : "",
                                                   in_milliseconds(seen.worst_stutter().longest.length));
    return fmt::format("{} at {}, with {}{}{}.", opening, pace, join(faults, ", "),
                       faults.empty()          ? ""
                       : seen.stutters.empty() ? " but "
                                               : " and ",
                       stutters);
}

} // namespace framelab::logs
