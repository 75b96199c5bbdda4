#include "engine/run/asset_store.hpp"
#include "engine/run/common_settings.hpp"
#include "modules/logs/diagnosis.hpp"

#include <fmt/format.h>

namespace framelab::logs {
namespace {

std::shared_ptr<const Trace> load_log(const Settings& settings, const Loader& loader) {
    const std::string file = settings.as<FrameOptions>().trace;
    const auto choice = settings.as<LogChoice>();
    const std::string key =
        fmt::format("trace {}\n{}\n{}\n{}\n{}\n{}", choice.refresh.value_or(Hertz{0}).value, choice.process,
                    choice.column, fmt::underlying(choice.unit), choice.range, AssetStore::key_of(file));
    return loader.store.get<LogTimeline>(key, [&] {
        return LogTimeline({read_frame_log(file, choice, loader.progress), choice.refresh});
    });
}

} // namespace

Table log_settings() {
    Table rows{
        {.name = "trace",
         .field = &FrameOptions::trace,
         .label = "Frame log",
         .kind = Kind::path,
         .extensions = {".csv", ".tsv", ".txt", ".log", ".hml", ".json"},
         .load_trace = load_log,
         .effect = Effect::reload,
         .place = Place::timing,
         .help = "A game's frame log, whose frames take the place of --fps"},
        {.name = "process",
         .field = &LogChoice::process,
         .label = "Program",
         .kind = Kind::text,
         .effect = Effect::reload,
         .place = Place::nowhere,
         .help = "Which stream of the frame log, by name, process id or swap chain; by default the busiest that is no "
                 "compositor"},
        {.name = "column",
         .field = &LogChoice::column,
         .label = "Log column",
         .kind = Kind::text,
         .effect = Effect::reload,
         .place = Place::timing,
         .help = "Which column of a game's own table has the frame times, by its name or by its number from 1"},
        {.name = "unit",
         .field = &LogChoice::unit,
         .label = "Log unit",
         .kind = Kind::choice,
         .initial = "auto",
         .choices = {unit_names.begin(), unit_names.end()},
         .effect = Effect::reload,
         .place = Place::timing,
         .help = "Of the frame log's times, where its header does not say"},
        {.name = "range",
         .field = &LogChoice::range,
         .label = "Log range",
         .kind = Kind::text,
         .effect = Effect::reload,
         .place = Place::timing,
         .applies = [](const Settings& settings) { return !settings.as<FrameOptions>().trace.empty(); },
         .help = "FROM:TO, the seconds of the frame log to take; either may be left out"},
        {.name = "log-refresh",
         .field = &LogChoice::refresh,
         .label = "Log's screen",
         .kind = Kind::number_or_choice,
         .initial = "auto",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .choices = {"auto"},
         .effect = Effect::reload,
         .place = Place::nowhere,
         .help = "The refresh rate of the screen that the frame log was captured on; auto takes it from the log, where "
                 "that shows it"},
    };
    for (Setting& row : rows) {
        row.chooses_trace = true;
    }
    return rows;
}

} // namespace framelab::logs
