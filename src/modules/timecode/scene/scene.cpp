#include "modules/timecode/scene/simulation.hpp"

#include <memory>

namespace framelab::timecode {

Setting channel_setting() {
    return {.name = "channel",
            .field = &Options::channel,
            .label = "Channel",
            .kind = Kind::number_or_choice,
            .initial = "auto",
            .min = 1,
            .max = 64,
            .choices = {"auto"},
            .effect = Effect::reload,
            .place = Place::more,
            .applies = [](const Settings& settings) { return !settings.as<Options>().ltc.empty(); },
            .whole = true,
            .needs_desktop = true,
            .help = "Which channel of the recording carries the timecode, from 1"};
}

namespace {

Table timecode_rows() {
    std::vector<std::string> rates;
    for (const Rate& rate : all_rates()) {
        rates.emplace_back(rate.name);
    }
    const auto is_simulated = [](const Settings& settings) { return settings.as<Options>().ltc.empty(); };
    const auto source_fault = [&](Setting list) {
        list.effect = Effect::restart;
        list.place = Place::more;
        list.applies = is_simulated;
        return list;
    };
    Setting jump = source_fault(episode_list("jump", &Options::jumps, "Source jumps",
                                             "At AT seconds the simulated source jumps by FRAMES, forward or back"));
    jump.parts[1] = {.name = "FRAMES",
                     .label = "the frames",
                     .initial = "10",
                     .min = -1'000'000,
                     .max = 1'000'000,
                     .unit = "frames",
                     .logarithmic = true,
                     .whole = true};

    return {
        {.name = "rate",
         .field = &Options::rate,
         .label = "Rate",
         .kind = Kind::choice,
         .initial = "24",
         .choices = rates,
         .parse = [](const Setting& row, std::string_view name) { return parse_by_kind(row, find_rate(name).name); },
         .effect = Effect::restart,
         .applies = is_simulated,
         .help = "Of the simulated source; df is drop-frame"},
        {.name = "catch-up",
         .field = &Options::catch_up,
         .label = "Catch-up",
         .initial = "2",
         .min = 1,
         .max = 16,
         .logarithmic = true,
         .help = "How many times as long the third lane's deltas may be while it is behind"},
        {.name = "drift-ppm",
         .field = &Options::drift_ppm,
         .label = "Drift",
         .initial = "0",
         .min = -10'000,
         .max = 10'000,
         .unit = "ppm",
         .effect = Effect::restart,
         .applies = is_simulated,
         .help = "How much faster than its rate the simulated source runs"},
        {.name = "ltc",
         .field = &Options::ltc,
         .label = "LTC audio",
         .kind = Kind::path,
         .extensions = {".wav", ".bwf", ".w64", ".rf64", ".aif", ".aiff", ".caf", ".flac", ".ogg", ".mp3"},
         .effect = Effect::reload,
         .needs_desktop = true,
         .help = "A recording of linear timecode, in place of the simulated source and its rate"},
        channel_setting(),
        {.name = "start",
         .field = &Options::start,
         .label = "Start",
         .kind = Kind::text,
         .initial = "00:09:12:04",
         .effect = Effect::restart,
         .place = Place::more,
         .applies = is_simulated,
         .help = "The simulated source's label at time 0"},
        {.name = "phase",
         .field = &Options::phase,
         .label = "Phase",
         .initial = "0.5",
         .min = 0,
         .max = 1,
         .effect = Effect::restart,
         .place = Place::more,
         .help = "How far into its frame the source is at time 0"},
        {.name = "samples",
         .field = &Options::samples,
         .label = "Samples",
         .initial = "120",
         .min = 1,
         .max = 10'000,
         .effect = Effect::restart,
         .place = Place::more,
         .logarithmic = true,
         .whole = true,
         .help = "How many samples the line is fitted to"},
        {.name = "buffer",
         .field = &Options::buffer,
         .label = "Data buffer",
         .initial = "48",
         .min = 1,
         .max = 100'000,
         .unit = "frames",
         .place = Place::more,
         .logarithmic = true,
         .whole = true,
         .help = "How much tracking data is kept; a lane that lags by more runs past it"},
        jump,
        source_fault(episode_list("stop", &Options::stops, "Source stops",
                                  "At AT seconds the simulated source stands still for MS milliseconds")),
        source_fault(episode_list("dropout", &Options::dropouts, "Source dropouts",
                                  "At AT seconds the simulated source falls silent for MS milliseconds")),
    };
}

} // namespace

Scene describe() {
    return {
        .name = "timecode",
        .topic = "Timecode",
        .title = "Keeping a virtual camera on timecode",
        .summary =
            "At each hitch the first lane loses frames and the estimated one loses none; click Hitch to make one.",
        .table = with_common_settings(timecode_rows(), {{"fps", "24"}}),
        .presets = {{"boundary",
                     "On a frame boundary",
                     "Jitter on a frame boundary: reading the source flickers",
                     {{"phase", "0.98"}, {"jitter", "2"}}},
                    {"faults",
                     "A faulty source",
                     "The source drops out, jumps and stops",
                     {{"dropout", "2:1000"}, {"jump", "4.5:12"}, {"stop", "7:1500"}, {"loop", "12"}}}},
        .demonstration = {{"hitch-every", "3"}, {"loop", "11.9"}},
        .contrasts = {{{"catch-up", "4"}}, {{"catch-up", "1.25"}}},
        .plot = {"Lag, in frames", {lane_titles.begin(), lane_titles.end()}},
        .simulate = [](const Settings& settings, const Loader& loader) -> std::unique_ptr<Simulation> {
            return std::make_unique<Lookups>(settings, loader);
        },
        .make_view = make_view,
    };
}

} // namespace framelab::timecode
