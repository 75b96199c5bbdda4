#include "offscreen.hpp"
#include "window/window.hpp"

#include <nlohmann/json.hpp>

#include <memory>

namespace framelab {
namespace {

Exit run_show(const Call& call) {
    const Arguments& arguments = call.arguments;
    const std::unique_ptr<CsvWriter> csv = open_csv(call);
    WindowRequest request{
        .scene = call.scene, .settings = call.settings, .shots_folder = arguments.value("shots-dir"), .csv = csv.get()};
    if (arguments.has("time") || arguments.has("frames")) {
        request.finish = stated_finish(call.settings);
    } else if (call.remembered.empty()) {
        // Someone who asks for figures wants the window to close at a log's end; anyone else wants to look again.
        request.finish.at_end_of_log = arguments.has("json") || csv;
        if (!arguments.has("preset") && !arguments.has("hitch") && !arguments.has("trace")) {
            for (const auto& [name, text] : call.scene->demonstration) {
                request.settings.set(name, arguments.has(name) ? call.settings.text(name) : text);
            }
        }
    } else {
        request.remembered = call.remembered;
    }
    if (arguments.has("jitter")) {
        check_jitter(call.settings);
    }
    if (arguments.has("size") && call.remembered.empty()) {
        request.size = call.settings.size("size");
    }
    if (const double scale = call.value_of(ui_scale_setting()).number; scale > 0) {
        request.ui_scale = scale;
    }
    const Json report = show_window(request);
    if (csv) {
        csv->commit();
    }
    call.print(report);
    return Exit::success;
}

} // namespace

Command show_command() {
    return {.usage = {.name = "show",
                      .summary = "Opens the window. It closes by itself only at --time or --frames.",
                      .flags = {csv_flag(),
                                {.name = "shots-dir",
                                 .value = "FOLDER",
                                 .help = "Where F12 saves screenshots (default: the current folder)"},
                                flag_of(ui_scale_setting(), "Options")}},
            .runs_scene = true,
            .run = run_show};
}

} // namespace framelab
