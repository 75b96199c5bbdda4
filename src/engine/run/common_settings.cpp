#include "engine/run/common_settings.hpp"

#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/timing/stepper.hpp"

namespace framelab {
namespace {

constexpr double longest_episode_ms = 3'600'000;

/// Which frames a run has.
Table frame_settings() {
    return {
        {.name = "fps",
         .field = &FrameOptions::cap,
         .label = "FPS cap",
         .kind = Kind::number_or_choice,
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "fps",
         .choices = {"0"},
         .place = Place::nowhere,
         .applies =
             [](const Settings& settings) {
                 return settings.as<FrameOptions>().trace.empty() || settings.as<PresentConfig>().is_on();
             },
         .logarithmic = true,
         .help = "The cap of the window or of a simulated machine, where 0 lifts it; elsewhere the exact frame rate"},
        {.name = "time",
         .field = &FrameOptions::time,
         .kind = Kind::number_or_choice,
         .initial = "auto",
         .min = 0,
         .max = limits::max_seconds,
         .unit = "s",
         .choices = {"auto"},
         .place = Place::nowhere,
         .help =
             "Run to the last frame that starts by this time; auto is 2 s or a log's end, and endless in the window"},
        {.name = "frames",
         .field = &FrameOptions::frames,
         .kind = Kind::number_or_choice,
         .initial = "auto",
         .min = 0,
         .max = limits::max_frames,
         .choices = {"auto"},
         .place = Place::nowhere,
         .whole = true,
         .help = "Advance this many frames, in place of --time"},
        episode_list("hitch", &FrameOptions::hitches, "Hitches",
                     "The first frame that starts at or after AT seconds lasts MS milliseconds"),
        {.name = "hitch-every",
         .field = &FrameOptions::hitch_every,
         .label = "Hitch every",
         .initial = "0",
         .min = 0,
         .max = 60,
         .unit = "s",
         .place = Place::timing,
         .help = "A hitch at each multiple of this time; 0 for none"},
        {.name = "hitch-length",
         .field = &FrameOptions::hitch_length,
         .label = "Hitch length",
         .initial = "200",
         .min = 1,
         .max = 5000,
         .unit = "ms",
         .place = Place::timing,
         .logarithmic = true,
         .help = "How long a regular hitch lasts, and one from the panel's button"},
        {.name = "jitter",
         .field = &FrameOptions::jitter,
         .label = "Jitter",
         .initial = "0",
         .min = 0,
         .max = 1000,
         .unit = "ms",
         .place = Place::timing,
         .logarithmic = true,
         .help = "Each frame starts up to this late, without adding up; less than one period"},
        {.name = "seed",
         .field = &FrameOptions::seed,
         .label = "Seed",
         .initial = "1",
         .min = 0,
         .max = 4294967295,
         .place = Place::nowhere,
         .whole = true,
         .help = "Chooses the jitter"},
    };
}

bool has_machine(const Settings& settings) {
    return settings.as<PresentConfig>().is_on();
}

bool takes_given_work(const Settings& settings) {
    return has_machine(settings) && settings.as<FrameOptions>().trace.empty();
}

Table machine_settings() {
    return {
        {.name = "present",
         .field = &PresentConfig::present,
         .label = "Screen",
         .kind = Kind::choice,
         .initial = "off",
         .choices = {present_names.begin(), present_names.end()},
         .choice_labels = {"not simulated", "vsync off (immediate)", "vsync on (fifo)", "adaptive (relaxed)",
                           "fast sync (mailbox)", "windowed (composed)", "G-Sync or FreeSync (vrr)"},
         .place = Place::screen,
         .help = "How a simulated machine hands frames to its screen. It then sets the frames, and the picture is what "
                 "that screen shows"},
        {.name = "cpu",
         .field = &FrameOptions::cpu,
         .label = "CPU work",
         .initial = "2",
         .min = 0,
         .max = 1000,
         .unit = "ms",
         .place = Place::screen,
         .applies = takes_given_work,
         .logarithmic = true,
         .help = "In each of the simulated machine's frames; hitches and jitter add to it"},
        {.name = "gpu",
         .field = &FrameOptions::gpu,
         .label = "GPU work",
         .initial = "3",
         .min = 0,
         .max = 1000,
         .unit = "ms",
         .place = Place::screen,
         .applies = takes_given_work,
         .logarithmic = true,
         .help = "In each of the simulated machine's frames"},
        {.name = "refresh",
         .field = &PresentConfig::refresh,
         .label = "Refresh rate",
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .place = Place::screen,
         .applies =
             [](const Settings& settings) {
                 return has_machine(settings) || settings.as<StepOptions>().policy == Policy::snapped;
             },
         .logarithmic = true,
         .help = "The screen's rate, or its highest under vrr; the snapped policy rounds to its periods"},
        {.name = "buffers",
         .field = &PresentConfig::buffers,
         .label = "Buffers",
         .initial = "3",
         .min = 2,
         .max = 8,
         .place = Place::screen,
         .applies =
             [](const Settings& settings) {
                 return has_machine(settings) && !settings.as<PresentConfig>().drops_frames();
             },
         .whole = true,
         .help = "Pictures that the simulated machine can hold, the one on screen included"},
        {.name = "in-flight",
         .field = &PresentConfig::in_flight,
         .label = "In flight",
         .initial = "1",
         .min = 1,
         .max = 4,
         .place = Place::screen,
         .applies = has_machine,
         .whole = true,
         .help = "Frames that its CPU may have begun and its GPU not finished"},
        {.name = "vrr-min",
         .field = &PresentConfig::vrr_min,
         .label = "Lowest rate",
         .initial = "48",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .place = Place::screen,
         .applies = [](const Settings& settings) { return settings.as<PresentConfig>().present == PresentMode::vrr; },
         .logarithmic = true,
         .help = "Under vrr, the rate below which the screen scans the old frame again"},
        {.name = "frame-doubling",
         .field = &PresentConfig::doubling,
         .label = "Frame doubling",
         .kind = Kind::choice,
         .initial = "auto",
         .choices = {"auto", "off"},
         .place = Place::screen,
         .applies = [](const Settings& settings) { return settings.as<PresentConfig>().present == PresentMode::vrr; },
         .help = "Under vrr, repeats slow frames evenly. It needs a highest rate of at least twice the lowest"},
    };
}

Table picture_settings() {
    return {
        {.name = "size",
         .field = &PictureOptions::size,
         .kind = Kind::size,
         .initial = "1280x720",
         .min = limits::min_side,
         .max = limits::max_side,
         .unit = "pixels a side",
         .effect = Effect::picture,
         .place = Place::nowhere,
         .follows_window = true,
         .help = "Of the picture, of each tile, or of the window"},
        {.name = "overlay",
         .field = &PictureOptions::overlay,
         .label = "Overlay",
         .kind = Kind::toggle,
         .initial = "on",
         .effect = Effect::picture,
         .place = Place::window,
         .help = "Labels, markers and charts in the picture"},
        {.name = "text-scale",
         .field = &PictureOptions::text_scale,
         .label = "Text size",
         .initial = "1",
         .min = 0.75,
         .max = 3,
         .effect = Effect::picture,
         .place = Place::window,
         .follows_window = true,
         .help = "Enlarges the text in pictures and in the window, as far as it fits"},
        {.name = "density",
         .field = &PictureOptions::density,
         .initial = "1",
         .min = 1,
         .max = 8,
         .effect = Effect::picture,
         .place = Place::nowhere,
         .follows_window = true,
         .help = "Pixels to a point on the screen that the picture is for, which keeps its text legible. The window "
                 "sets it"},
        {.name = "theme",
         .field = &PictureOptions::theme,
         .label = "Theme",
         .kind = Kind::choice,
         .initial = "dark",
         .choices = {"dark", "light"},
         .effect = Effect::picture,
         .place = Place::window,
         .follows_window = true,
         .help = "Of pictures and of the window; light suits a projector"},
    };
}

/// How they are played.
Table pacing_settings() {
    return {
        {.name = "playback",
         .field = &PlayOptions::playback,
         .label = "Slow motion",
         .initial = "1",
         .min = 0.05,
         .max = 1,
         .effect = Effect::none,
         .place = Place::nowhere,
         .logarithmic = true,
         .help = "Slows the window or a clip down, without changing any frame's delta"},
        {.name = "clock",
         .field = &PlayOptions::clock,
         .label = "Clock",
         .kind = Kind::choice,
         .initial = "auto",
         .choices = {"auto", "real", "simulated"},
         .effect = Effect::none,
         .place = Place::window,
         .follows_window = true,
         .help = "In the window: real steps once for each picture; simulated steps at the cap, whatever can be drawn; "
                 "auto is real while drawing holds the cap"},
        {.name = "render-scale",
         .field = &PlayOptions::render_scale,
         .label = "Render scale",
         .kind = Kind::number_or_choice,
         .initial = "auto",
         .min = 0.5,
         .max = 1,
         .choices = {"auto"},
         .effect = Effect::none,
         .place = Place::window,
         .follows_window = true,
         .help = "The share of the picture's width and height at which the window draws a moving scene; auto lowers it "
                 "while drawing misses the cap"},
        {.name = "limiter",
         .field = &PlayOptions::limiter,
         .label = "Limiter",
         .kind = Kind::choice,
         .initial = "precise",
         .choices = {limiter_names.begin(), limiter_names.end()},
         .effect = Effect::none,
         .place = Place::window,
         .applies = [](const Settings& settings) { return settings.as<PlayOptions>().clock != ClockChoice::simulated; },
         .follows_window = true,
         .needs_desktop = true,
         .help = "How the real clock waits: precise sleeps, naps and briefly spins; delay sleeps whole milliseconds; "
                 "sleep sleeps to a running deadline; spin sleeps 95% and spins the rest"},
        {.name = "work",
         .field = &PlayOptions::work,
         .label = "Added work",
         .initial = "0",
         .min = 0,
         .max = 250,
         .unit = "ms",
         .effect = Effect::none,
         .place = Place::timing,
         .logarithmic = true,
         .help = "Busy work in each of the window's frames, as a heavier game would have"},
        {.name = "vsync",
         .field = &PlayOptions::vsync,
         .label = "Real vsync",
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::none,
         .place = Place::window,
         .follows_window = true,
         .needs_desktop = true,
         .help = "The window waits for your own monitor's refresh, and does so by default where it can. For the "
                 "simulated one, see --present"},
        {.name = "loop",
         .field = &PlayOptions::loop,
         .label = "Start over after",
         .initial = "0",
         .min = 0,
         .max = 600,
         .unit = "s",
         .effect = Effect::none,
         .place = Place::window,
         .logarithmic = true,
         .help = "The window starts the run over after this time; 0 for never"},
    };
}

} // namespace

Setting episode_list(std::string name, Field field, std::string label, std::string help) {
    return {.name = std::move(name),
            .field = std::move(field),
            .label = std::move(label),
            .kind = Kind::list,
            .max = limits::max_list_items,
            .parts =
                {{.name = "AT", .label = "the time", .initial = "1", .min = 0, .max = limits::max_seconds, .unit = "s"},
                 {.name = "MS",
                  .label = "the length",
                  .initial = "200",
                  .min = 0,
                  .max = longest_episode_ms,
                  .unit = "ms"}},
            .place = Place::timing,
            .help = std::move(help)};
}

void forget_input(Settings& settings) {
    for (const Setting& row : settings.table()) {
        if (row.is_input) {
            settings.reset(row);
        }
    }
}

void end_at(Settings& settings, std::optional<Duration> time) {
    settings.set(&FrameOptions::frames, "auto");
    settings.set(&FrameOptions::time, time ? print_number(std::min(in_seconds(*time), limits::max_seconds)) : "auto");
}

std::shared_ptr<const Table> with_common_settings(Table own, const Assignments& defaults, Place up_front) {
    Table common = joined({frame_settings(), machine_settings(), picture_settings(), pacing_settings()});
    for (Setting& setting : common) {
        for (const auto& [name, text] : defaults) {
            setting.initial = setting.name == name ? text : setting.initial;
        }
        setting.place = setting.place == up_front ? Place::main : setting.place;
        setting.common = true;
        own.push_back(std::move(setting));
    }
    return std::make_shared<const Table>(std::move(own));
}

} // namespace framelab
