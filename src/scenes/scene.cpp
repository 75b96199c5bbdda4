#include "scenes/scene.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "timing/limiter.hpp"

#include <memory>

namespace framelab {
namespace {

constexpr double longest_episode_ms = 3'600'000;

/// Which frames a run has.
Table frame_settings() {
    return {
        {.name = "fps",
         .label = "FPS cap",
         .kind = Kind::number_or_choice,
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "fps",
         .choices = {"0"},
         .place = Place::nowhere,
         .logarithmic = true,
         .help = "The window's cap, where 0 lifts it; elsewhere the exact frame rate"},
        {.name = "time",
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
         .kind = Kind::number_or_choice,
         .initial = "auto",
         .min = 0,
         .max = limits::max_frames,
         .choices = {"auto"},
         .place = Place::nowhere,
         .whole = true,
         .help = "Advance this many frames, in place of --time"},
        {.name = "size",
         .kind = Kind::size,
         .initial = "1280x720",
         .min = limits::min_side,
         .max = limits::max_side,
         .unit = "pixels a side",
         .effect = Effect::picture,
         .place = Place::nowhere,
         .help = "Of the picture, of each tile, or of the window"},
        {.name = "overlay",
         .label = "Overlay",
         .kind = Kind::toggle,
         .initial = "on",
         .effect = Effect::picture,
         .place = Place::more,
         .help = "Labels, markers and charts in the picture"},
        episode_list("hitch", "Hitches", "The first frame that starts at or after AT seconds lasts MS milliseconds"),
        {.name = "hitch-every",
         .label = "Hitch every",
         .initial = "0",
         .min = 0,
         .max = 60,
         .unit = "s",
         .place = Place::timing,
         .help = "A hitch at each multiple of this time; 0 for none"},
        {.name = "hitch-length",
         .label = "Hitch length",
         .initial = "200",
         .min = 1,
         .max = 5000,
         .unit = "ms",
         .place = Place::timing,
         .logarithmic = true,
         .help = "How long a regular hitch lasts, and one from the panel's button"},
        {.name = "jitter",
         .label = "Jitter",
         .initial = "0",
         .min = 0,
         .max = 1000,
         .unit = "ms",
         .place = Place::timing,
         .logarithmic = true,
         .help = "Each frame starts up to this late, without adding up; less than one period"},
        {.name = "seed",
         .label = "Seed",
         .initial = "1",
         .min = 0,
         .max = 4294967295,
         .place = Place::nowhere,
         .whole = true,
         .help = "Chooses the jitter"},
        {.name = "trace",
         .label = "Frame log",
         .kind = Kind::path,
         .extensions = {".csv", ".tsv", ".txt", ".log"},
         .effect = Effect::reload,
         .place = Place::timing,
         .help = "A game's frame log, whose frames take the place of --fps"},
        {.name = "process",
         .label = "Program",
         .kind = Kind::text,
         .effect = Effect::reload,
         .place = Place::nowhere,
         .help = "Which program in the frame log; by default the busiest that is not the compositor"},
    };
}

/// How they are played.
Table pacing_settings() {
    return {
        {.name = "playback",
         .label = "Playback",
         .initial = "1",
         .min = 0.05,
         .max = 1,
         .effect = Effect::none,
         .place = Place::timing,
         .logarithmic = true,
         .help = "Slows the window or a clip down, without changing any frame's delta"},
        {.name = "clock",
         .label = "Clock",
         .kind = Kind::choice,
         .initial = "auto",
         .choices = {"auto", "real", "simulated"},
         .effect = Effect::none,
         .place = Place::timing,
         .help = "In the window: real steps once for each picture; simulated steps at the cap, whatever can be drawn; "
                 "auto is real until the cap has been missed for a second"},
        {.name = "limiter",
         .label = "Limiter",
         .kind = Kind::choice,
         .initial = "precise",
         .choices = {limiter_names.begin(), limiter_names.end()},
         .effect = Effect::none,
         .place = Place::timing,
         .help = "How the real clock waits: precise sleeps, naps and briefly spins; delay sleeps whole milliseconds; "
                 "sleep sleeps to a running deadline; spin sleeps 95% and spins the rest"},
        {.name = "work",
         .label = "Added work",
         .initial = "0",
         .min = 0,
         .max = 250,
         .unit = "ms",
         .effect = Effect::none,
         .place = Place::timing,
         .logarithmic = true,
         .help = "Busy work in each frame on the real clock, as a heavier game would have"},
        {.name = "vsync",
         .label = "Vsync",
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::none,
         .place = Place::nowhere,
         .help = "The window waits for the screen's refresh"},
        {.name = "loop",
         .label = "Start over after",
         .initial = "0",
         .min = 0,
         .max = 600,
         .unit = "s",
         .effect = Effect::none,
         .place = Place::timing,
         .logarithmic = true,
         .help = "The window starts the run over after this time; 0 for never"},
    };
}

} // namespace

Setting episode_list(std::string name, std::string label, std::string help) {
    return {.name = std::move(name),
            .label = std::move(label),
            .kind = Kind::list,
            .max = limits::max_list_items,
            .fields =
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

const Preset& Scene::preset(const std::string& preset_name) const {
    std::vector<std::string> names;
    for (const Preset& candidate : presets) {
        if (candidate.name == preset_name) {
            return candidate;
        }
        names.push_back(candidate.name);
    }
    fail("--preset {}: {} has {}{}", preset_name, name, join(names, ", "), suggestion(preset_name, names));
}

void assign(Settings& settings, const Assignments& assignments) {
    for (const auto& [name, text] : assignments) {
        settings.set(name, text);
    }
}

void give_file(Settings& settings, const std::string& name, const Path& file) {
    if (const Setting& row = settings.row(name); row.kind == Kind::list) {
        // A new layer goes in front of the others, where it can be seen and has a depth of its own.
        double position = parse_number(row.fields.at(1).initial).value();
        for (const Value& item : settings.items(name)) {
            position = std::min(position, std::floor(50 * item.items[1].number) / 100);
        }
        settings.append(name, file.string() + row.separator + print_number(position));
    } else {
        settings.set(name, file.string());
    }
    if (name == "trace") {
        settings.reset("process");
    }
}

std::shared_ptr<const Table> with_common_settings(Table own, const Assignments& defaults) {
    Table common = frame_settings();
    append_rows(common, pacing_settings());
    for (Setting& setting : common) {
        for (const auto& [name, text] : defaults) {
            setting.initial = setting.name == name ? text : setting.initial;
        }
        setting.common = true;
        own.push_back(std::move(setting));
    }
    return std::make_shared<const Table>(std::move(own));
}

} // namespace framelab
