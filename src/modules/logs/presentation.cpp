#include "modules/logs/presentation.hpp"

#include "engine/core/text.hpp"
#include "engine/timing/percentile.hpp"

namespace framelab::logs {
namespace {

constexpr double nearly_all = 0.9;

bool is_composed_mode(const std::string& mode) {
    return lower(mode).starts_with("composed");
}

bool is_common_refresh(Hertz rate) {
    constexpr std::array common{50,  60,  72,  75,  85,  90,  100, 120, 144, 160,
                                165, 170, 175, 180, 200, 240, 280, 360, 480};
    return std::any_of(common.begin(), common.end(),
                       [&](double each) { return std::abs(rate.value / each - 1) < 0.004; });
}

/// The rate that fits the gaps best, of those near `rough`.
RefreshGrid refined(const FrameLog& log, std::span<const Gap> gaps, Hertz rough) {
    const RefreshGrid grid = RefreshGrid::of(log, rough);
    std::int64_t refreshes = 0;
    double seconds = 0;
    for (const Gap& gap : gaps) {
        const std::int64_t count = grid.refreshes_in(gap.length);
        refreshes += count;
        seconds += count > 0 ? in_seconds(gap.length) : 0;
    }
    return refreshes > 0 ? RefreshGrid::of(log, {static_cast<double>(refreshes) / seconds}) : grid;
}

/// The usual gap is some whole number of periods. A finer grid must explain clearly more than a coarser one.
std::optional<RefreshGrid> best_grid(const FrameLog& log, std::span<const Gap> gaps, Duration usual_gap) {
    constexpr double slowest_screen = 47;
    const double usual_rate = 1 / in_seconds(usual_gap);
    std::optional<RefreshGrid> best;
    double to_beat = nearly_all;
    for (int periods = 1; periods <= 8 && usual_rate * periods < 505; ++periods) {
        const RefreshGrid grid = refined(log, gaps, {usual_rate * periods});
        if (const double share = grid.share_on_it(gaps); grid.rate.value > slowest_screen && share >= to_beat) {
            best = grid;
            to_beat = share + std::max((1 - share) * 0.7, 3 / static_cast<double>(gaps.size()));
        }
    }
    return best;
}

/// A steady game fits some grid on any screen. A fixed screen shows where its refreshes overrule the game's own pace.
std::optional<Hertz> fixed_refresh(const FrameLog& log, std::span<const Gap> gaps, int sync_interval,
                                   bool is_composed) {
    constexpr std::size_t fewest_gaps = 10;
    const Duration usual_gap = median_length(gaps);
    const std::optional<RefreshGrid> grid = gaps.size() >= fewest_gaps ? best_grid(log, gaps, usual_gap) : std::nullopt;
    if (!grid) {
        return std::nullopt;
    }
    const std::int64_t usual = grid->refreshes_in(usual_gap);
    std::size_t next_to_usual = 0; // gaps of one refresh more or less
    std::size_t overruled = 0;     // gaps that differ from the time that their frames took, or hold several
    for (const Gap& gap : gaps) {
        const std::int64_t refreshes = grid->refreshes_in(gap.length);
        Duration taken{};
        for (std::size_t frame = gap.first_frame; frame <= gap.frame; ++frame) {
            taken += log.frames[frame].length;
        }
        next_to_usual += refreshes > 0 && std::abs(refreshes - usual) == 1 ? 1 : 0;
        overruled += refreshes > 0 && log.frames[gap.frame].generated == 0 &&
                             (gap.frame > gap.first_frame + 1 || abs(taken - gap.length) > grid->rate.period() / 5)
                         ? 1
                         : 0;
    }
    const bool waits = sync_interval > 0 || is_composed;
    const bool steps_between_refreshes =
        next_to_usual >= 3 && (log.has_display_times ? waits : is_common_refresh(grid->rate));
    const bool follows_vsync = sync_interval == usual && is_common_refresh(grid->rate);
    const bool holds_frames_back =
        overruled >= std::max<std::size_t>(gaps.size() / 10, 5) && (usual == 1 || next_to_usual >= 3);
    return steps_between_refreshes || follows_vsync || holds_frames_back ? std::optional(grid->rate) : std::nullopt;
}

/// A rate that stays the same to a few parts in a thousand is set by a clock, and not by the work.
std::optional<Hertz> held_rate(const FrameLog& log) {
    constexpr std::size_t block = 30;
    std::vector<Duration> blocks(log.frames.size() / block);
    for (std::size_t i = 0; i < blocks.size() * block; ++i) {
        blocks[i / block] += log.frames[i].length;
    }
    if (blocks.size() < 3 || log.sampled) {
        return std::nullopt;
    }
    const Duration usual = median(blocks);
    const auto alike =
        std::count_if(blocks.begin(), blocks.end(), [&](Duration each) { return abs(each - usual) < usual / 300; });
    return 10 * alike >= 7 * std::ssize(blocks) ? std::optional(Hertz{block / in_seconds(usual)}) : std::nullopt;
}

} // namespace

RefreshGrid RefreshGrid::of(const FrameLog& log, Hertz rate) {
    return {rate, std::min<Duration>(rate.period() / 10, log.has_display_times ? 500us : 2ms)};
}

std::int64_t RefreshGrid::refreshes_in(Duration gap) const {
    const std::int64_t count = std::llround(in_seconds(gap) * rate.value);
    return abs(gap - rate.time_of(count)) < tolerance ? count : 0;
}

double RefreshGrid::share_on_it(std::span<const Gap> gaps) const {
    const auto count =
        std::count_if(gaps.begin(), gaps.end(), [&](const Gap& gap) { return refreshes_in(gap.length) > 0; });
    return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(gaps.size(), 1));
}

Presentation::Presentation(const FrameLog& log, const std::vector<Gap>& gaps, const LoggedFrame& usual,
                           std::optional<Hertz> stated)
    : refresh(stated ? stated : log.refresh), cap(bound_of(log, usual) == Bound::gpu ? std::nullopt : held_rate(log)) {
    std::vector<std::size_t> frames_in_mode(log.modes.size());
    std::size_t tearing = 0;
    std::size_t measured = 0;
    double latency_ms = 0;
    for (const LoggedFrame& frame : log.frames) {
        ++frames_in_mode[frame.mode];
        tearing += frame.may_tear ? 1 : 0;
        measured += frame.latency_ms > 0 ? 1 : 0;
        latency_ms += frame.latency_ms;
    }
    mode = log.modes[std::max_element(frames_in_mode.begin(), frames_in_mode.end()) - frames_in_mode.begin()];
    is_composed = is_composed_mode(mode);
    may_tear = !is_composed && 2 * tearing > log.frames.size();
    vsync = usual.sync_interval < 0 ? std::nullopt : std::optional(usual.sync_interval > 0);
    latency =
        measured > 0 ? std::optional(from_milliseconds(latency_ms / static_cast<double>(measured))) : std::nullopt;
    if (log.sampled) {
        return;
    }

    // A variable screen runs at its highest rate under the compositor, so even a short stretch there can show it.
    const std::vector<bool> composes = mapped(log.modes, is_composed_mode);
    std::vector<Gap> composed;
    composed.reserve(is_composed ? gaps.size() : 0);
    std::copy_if(gaps.begin(), gaps.end(), std::back_inserter(composed), [&](const Gap& gap) {
        return composes[log.frames[gap.frame].mode] && !is_beside_mode_change(log, gap);
    });
    refresh = refresh ? refresh : fixed_refresh(log, composed, usual.sync_interval, true);
    refresh = refresh ? refresh : fixed_refresh(log, gaps, usual.sync_interval, false);
    if (refresh && RefreshGrid::of(log, *refresh).share_on_it(gaps) >= nearly_all) {
        grid = RefreshGrid::of(log, *refresh);
    }
}

} // namespace framelab::logs
