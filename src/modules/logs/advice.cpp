#include "modules/logs/advice.hpp"

#include <fmt/format.h>

namespace framelab::logs::advice {
namespace {

constexpr std::string_view generation =
    "The frames come in pairs, which may be frame generation. Capture again with that off, to see the game's own pace.";

std::string to_learn_more(const FrameLog& log) {
    // These run on Windows, as PresentMon does.
    constexpr std::array<std::string_view, 3> without_busy_times{"FrameView", "OCAT", "FRAPS"};
    return std::count(without_busy_times.begin(), without_busy_times.end(), log.format) > 0
               ? "PresentMon 2 records the CPU's and the GPU's work in each frame."
               : "Run a profiler at that point, or log the CPU's and the GPU's time in each frame.";
}

std::string variable_refresh(const Evidence& seen) {
    return seen.presentation.is_composed ? "run full screen with a variable refresh rate"
                                         : "use a variable refresh rate";
}

} // namespace

std::string on_stutter(const Evidence& seen, const Stutter& stutter) {
    if (stutter.pso_misses > 0) {
        return "The game compiled shaders as it played. Turn on PSO precaching, or ship a PSO cache that covers this "
               "scene.";
    }
    switch (stutter.cause) {
    case Cause::cpu:
        return fmt::format("Profile {} there: look for loading, shader compilation or garbage collection.",
                           cpu_in_words(stutter.thread));
    case Cause::gpu:
        return "Capture that frame on the GPU: look for uploads, a new effect, or memory that is paged in.";
    case Cause::present:
        return "The driver, the compositor or an overlay blocked the game. Capture again with overlays off.";
    case Cause::mode_change:
        return stutter.time < 3s
                   ? "It comes as the capture starts, so the tool's own overlay is the likely cause. To look past it, "
                     "use --range 3: (from 3 s on)."
                   : "The switch is the likely cause, and not the game's own work. Capture again with overlays off.";
    case Cause::unknown:
        break;
    }
    if (stutter.game_kept_pace) {
        return "The game kept its pace, so its frames were held up on their way to the screen. Look at overlays, "
               "recording software and the driver.";
    }
    return seen.log.has_cpu && seen.log.has_gpu ? "Neither the CPU's nor the GPU's work explains it. Look for a wait: "
                                                  "the disk, a lock, or another program."
                                                : "The log does not show the cause. " + to_learn_more(seen.log);
}

std::string on_mode_change() {
    return "Windows composes a game's frames while something covers it, such as a notification or an overlay. That "
           "adds lag, and a switch either way can hold up a frame.";
}

std::string on_slump(const Evidence& seen, const LoggedFrame& during) {
    switch (bound_of(seen.log, during)) {
    case Bound::gpu:
        return "The GPU was the limit there. Look at what is drawn in that scene, or use dynamic resolution.";
    case Bound::cpu:
        return fmt::format("Profile {} in that scene, since it was the limit there.", cpu_in_words(during.thread));
    case Bound::wait:
        return seen.presentation.grid && during.cpu + during.gpu > seen.usual_gap
                   ? "The work no longer fitted a refresh there, so vsync divided the rate. Add a buffer, or lighten "
                     "that scene."
                   : "The game was waiting there. Look for a cap in a menu or a cutscene.";
    case Bound::unknown:
        break;
    }
    return "Look at what the game does in that scene. " + to_learn_more(seen.log);
}

std::string on_beat(const Evidence& seen, Hertz rate, Hertz refresh) {
    const double refreshes = std::ceil(refresh.value / rate.value);
    const double below = refresh.value / refreshes;
    const std::string cap =
        fmt::format("{} {:.3g} fps", seen.presentation.cap ? "Change the cap to" : "Cap the game at", below);
    return refreshes > 1 && below < 0.75 * rate.value
               ? fmt::format("Lower the settings until it holds {:.3g} fps, or {}. Failing those, {:.3g} fps would be "
                             "slower but even.",
                             refresh.value / (refreshes - 1), variable_refresh(seen), below)
               : fmt::format("{}, or {}.", cap, variable_refresh(seen));
}

std::string on_missed_refreshes(const Evidence& seen, Duration allowed) {
    if (seen.presentation.cap && seen.presentation.vsync == false) {
        return fmt::format("The game's own cap drifts against the screen. Pace it with vsync, or {}.",
                           variable_refresh(seen));
    }
    return fmt::format("Bring the slowest frames under {:.1f} ms, or {}.", in_milliseconds(allowed),
                       variable_refresh(seen));
}

std::string on_uneven_frames(const Evidence& seen) {
    if (seen.presentation.comes_in_pairs) {
        return std::string(generation);
    }
    return seen.presentation.cap ? "The average rate is held, but single frames are not. Look at how the limiter paces "
                                   "them, and at frame generation if it is on."
                                 : "Look for work that is done only in some frames, or pace the frames with a cap that "
                                   "the slow ones can keep.";
}

std::string on_never_shown(const Evidence& seen) {
    const Presentation& presentation = seen.presentation;
    if (presentation.comes_in_pairs) {
        return std::string(generation);
    }
    if (presentation.refresh && seen.statistics.mean.value > 1.02 * presentation.refresh->value) {
        return fmt::format(
            "{} the screen's {:.3g} fps. Frames beyond that cost power, and make the others' steps uneven.",
            presentation.cap ? "Lower the cap to" : "Cap the game at", presentation.refresh->value);
    }
    return presentation.refresh || presentation.cap
               ? "A frame is dropped when the next is ready before the screen takes it. Look at the pacing, and at "
                 "frame generation if it is on."
               : "If the game outruns the screen, cap it at the screen's rate. Otherwise look at the pacing, and at "
                 "frame generation if it is on.";
}

} // namespace framelab::logs::advice
