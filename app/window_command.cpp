#include "window_command.hpp"

namespace framelab {

WindowRequest request_of(const Call& call, CsvWriter* csv) {
    const Arguments& arguments = call.arguments;
    WindowRequest request{.scene = call.scene,
                          .settings = call.settings,
                          .presenter = call.options.as<ShowOptions>().presenter,
                          .shots_folder = arguments.value("shots-dir"),
                          .csv = csv};
    if (arguments.has("time") || arguments.has("frames")) {
        request.finish = stated_finish(call.settings);
    } else if (!arguments.has("from")) {
        // Someone who asks for figures wants the window to close at a log's end; anyone else wants to look again.
        request.finish.at_end_of_log = arguments.has("json") || csv != nullptr;
        if (!arguments.has("preset") && !arguments.has("hitch") && !arguments.has("trace")) {
            for (const auto& [name, text] : call.scene->demonstration) {
                if (!arguments.has(name)) {
                    request.settings.assign({{name, text}});
                }
            }
        }
    } else {
        request.remembered = call.runs;
    }
    if (arguments.has("jitter")) {
        check_jitter(call.settings);
    }
    return request;
}

Command window_command(Exit (*run)(const Call&)) {
    return {
        .usage =
            {.name = "show",
             .summary = "Opens the window. It closes by itself only at --time or --frames.",
             .flags = {{.name = "shots-dir",
                        .value = "FOLDER",
                        .help = "Where F12 saves screenshots (default: the current folder)"},
                       {.name = "controls",
                        .value = "FILE.json",
                        .help =
                            "Keeps each control's name and place in this file, for a script that drives the window"}}},
        .runs_scene = true,
        .options = {{.name = "presenter",
                     .field = &ShowOptions::presenter,
                     .kind = Kind::toggle,
                     .initial = "off",
                     .help = "Full screen, with no panel but the cap, the timeline and a sentence on what to watch"},
                    {.name = "ui-scale",
                     .field = &ShowOptions::ui_scale,
                     .kind = Kind::number_or_choice,
                     .initial = "auto",
                     .min = 0.75,
                     .max = 4,
                     .choices = {"auto"},
                     .help = "Enlarges the panel; auto follows the screen"}},
        .run = run};
}

} // namespace framelab
