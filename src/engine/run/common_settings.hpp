#pragma once

#include "engine/core/theme.hpp"
#include "engine/settings/settings.hpp"
#include "engine/timing/pacer.hpp"
#include "engine/timing/pipeline.hpp"

// The settings that every scene has.

namespace framelab {

/// Which frames a run has.
struct FrameOptions {
    std::optional<Hertz> cap;
    std::optional<Duration> time;
    std::optional<std::int64_t> frames;
    std::vector<Episode> hitches;
    Duration hitch_every{};
    Duration hitch_length{};
    Duration jitter{};
    std::uint64_t seed = 0;
    std::string trace; ///< a file; always empty in a build with no module that reads one

    Duration cpu{};
    Duration gpu{};
};

/// How a frame becomes a picture.
struct PictureOptions {
    Size size;
    bool overlay = true;
    float text_scale = 1;
    float density = 1;
    Theme theme = Theme::dark;
};

/// How the window or a clip plays the frames.
struct PlayOptions {
    double playback = 1;
    ClockChoice clock = ClockChoice::automatic;
    LimiterMethod limiter = LimiterMethod::precise;
    Duration work{};
    std::optional<double> render_scale; ///< none for auto
    bool vsync = false;
    Duration loop{};
};

/// Whether a run needs no real clock to tell how long its frames are.
[[nodiscard]] inline bool has_frames_of_its_own(const Settings& settings) {
    const auto options = settings.as<FrameOptions>();
    return options.cap || !options.trace.empty() || settings.as<PresentConfig>().is_on();
}
/// Whether a setting is about the window that shows a run, such as its size or slow motion, and not about the run.
[[nodiscard]] inline bool belongs_to_window(const Setting& row) {
    return row.follows_window || row.effect == Effect::none;
}
/// A scene's rows and then the common ones, some with other defaults. The panel offers those of `up_front` at once.
[[nodiscard]] std::shared_ptr<const Table> with_common_settings(Table own, const Assignments& defaults = {},
                                                                Place up_front = Place::main);
/// A list setting whose items are AT:MS.
[[nodiscard]] Setting episode_list(std::string name, Field field, std::string label, std::string help);
/// Forgets the presses that were made while a run played, for a new one.
void forget_input(Settings& settings);
/// Makes a run end at `time`, or with none, wherever it does by default.
void end_at(Settings& settings, std::optional<Duration> time);

} // namespace framelab
