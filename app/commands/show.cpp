#include "desktop/host.hpp"
#include "offscreen.hpp"

#include <nlohmann/json.hpp>

#include <memory>

namespace framelab {
namespace {

struct ShowOptions {
    bool presenter = false;
    std::optional<float> ui_scale;
};

Exit run_show(const Call& call) {
    const Arguments& arguments = call.arguments;
    const std::unique_ptr<CsvWriter> csv = open_csv(call);
    WindowRequest request{.scene = call.scene,
                          .settings = call.settings,
                          .presenter = call.options.as<ShowOptions>().presenter,
                          .shots_folder = arguments.value("shots-dir"),
                          .csv = csv.get()};
    if (arguments.has("time") || arguments.has("frames")) {
        request.finish = stated_finish(call.settings);
    } else if (call.remembered.empty()) {
        // Someone who asks for figures wants the window to close at a log's end; anyone else wants to look again.
        request.finish.at_end_of_log = arguments.has("json") || csv;
        if (!arguments.has("preset") && !arguments.has("hitch") && !arguments.has("trace")) {
            for (const auto& [name, text] : call.scene->demonstration) {
                if (!arguments.has(name)) {
                    request.settings.assign({{name, text}});
                }
            }
        }
    } else {
        request.remembered = call.remembered;
    }
    if (arguments.has("jitter")) {
        check_jitter(call.settings);
    }
    DesktopOptions desktop{.ui_scale = call.options.as<ShowOptions>().ui_scale,
                           .controls_file = arguments.value("controls")};
    if (arguments.has("size") && call.remembered.empty()) {
        desktop.size = call.settings.as<PictureOptions>().size;
    }
    const Json report = show_window(request, desktop);
    if (csv) {
        csv->commit();
    }
    call.print(report);
    return Exit::success;
}

} // namespace

Command show_command() {
    return {
        .usage =
            {.name = "show",
             .summary = "Opens the window. It closes by itself only at --time or --frames.",
             .flags = {csv_flag(),
                       {.name = "shots-dir",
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
        .run = run_show};
}

} // namespace framelab
