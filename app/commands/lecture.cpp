#include "commands/commands.hpp"
#include "desktop/host.hpp"
#include "engine/core/text.hpp"
#include "window/model/lecturing.hpp"
#include "window/window_command.hpp"

#include <nlohmann/json.hpp>

namespace framelab {
namespace {

/// Loads each stop, since only that shows whether its log, its mesh or its code is sound.
void list_stops(const Call& call, const Lecture& lecture) {
    Json stops = Json::array();
    std::string summary;
    std::string chapter;
    for (const Stop& stop : lecture.stops) {
        const LoadedState loaded = with_context(stop.place, [&] {
            AssetStore store;
            Progress unshown;
            return load_session(desc_of_stop(lecture, stops.size(), call.settings), {store, unshown});
        });
        if (const Run& run = loaded.state.playbacks.back().session().edited().run(); run.scene().code) {
            std::vector<std::string> notes = run.simulation().notes();
            for (const MarkdownBlock& block : stop.blocks) {
                if (std::ranges::count(*run.scene().table, lower(block.label), &Setting::block_label) == 0) {
                    notes.push_back(
                        fmt::format("The block `lua {}` is not used; label it starter or solution.", block.label));
                }
            }
            if (run.readings().value("solved", false)) {
                notes.emplace_back("The starter already solves this exercise.");
            }
            for (const std::string& note : notes) {
                print_notes({fmt::format("{}: {}", stop.place, note)});
            }
        }
        const std::string& scene = stop.shown.runs.front().scene->name;
        stops.push_back({{"title", stop.title}, {"text", stop.text}, {"scene", scene}, {"chapter", stop.chapter}});
        if (std::exchange(chapter, stop.chapter) != stop.chapter) {
            summary += fmt::format("{}{}\n", summary.empty() ? "" : "\n", chapter);
        }
        summary += fmt::format("{:4}  {:9} {}\n", stops.size(), scene, stop.title);
    }
    call.print({{"stops", stops}}, summary);
}

Exit run_lecture(const Call& call) {
    const Arguments& arguments = call.arguments;
    const auto options = call.settings.as<ShowOptions>();
    const Lecture lecture =
        arguments.operands.empty() ? built_in_tour(app_catalog()) : read_lecture(app_catalog(), arguments.operands[0]);
    const OpenLecture open = lecture_at(lecture, options.stop, "--stop", app_catalog().default_scene().defaults());
    if (arguments.has("list")) {
        list_stops(call, lecture);
        return Exit::success;
    }
    const SessionDesc desc = desc_of_stop(lecture, open.place, call.settings);
    const Arguments& named = lecture.stops[open.place].shown.arguments;
    const WindowRequest request{.desc = desc,
                                .names_cap = named.has("fps") || desc.paused == true,
                                .names_vsync = named.has("vsync"),
                                .presenter = options.presenter,
                                .presents_in_window = arguments.has("size"),
                                .lecture = open,
                                .shots_folder = arguments.value("shots-dir")};
    DesktopOptions desktop{.ui_scale = options.ui_scale,
                           .controls_file = arguments.has("controls") ? call.output("controls") : Path()};
    if (arguments.has("size")) {
        desktop.size = call.settings.as<PictureOptions>().size;
    }
    call.print(show_window(request, desktop));
    return Exit::success;
}

} // namespace

Command lecture_command() {
    const Command show = window_command(nullptr);
    std::vector<Flag> flags{{.name = "list", .help = "Checks every stop and lists them, with no window"}};
    std::ranges::copy_if(show.usage.flags, std::back_inserter(flags),
                         [](const Flag& flag) { return flag.name != "beside" && flag.name != "lecture"; });
    Table settings;
    for (Setting row : joined({*app_catalog().default_scene().table, show.options})) {
        // `show` needs the longer name, since a scene may have a --stop of its own.
        row.name = row.field.is(&ShowOptions::stop) ? "stop" : row.name;
        if (std::set<std::string>{"stop", "theme", "text-scale", "size", "presenter", "ui-scale"}.contains(row.name)) {
            row.initial = row.name == "presenter" ? "on" : row.initial;
            settings.push_back(row);
        }
    }
    return {.usage = {.name = "lecture",
                      .operands = "[FILE.md]",
                      .most_operands = 1,
                      .summary = "Presents a lecture from a Markdown file, or the built-in tour. Each second-level "
                                 "heading is a stop, whose first paragraph is the caption and whose code block "
                                 "holds the words of `framelab show`.",
                      .flags = flags},
            .settings = settings,
            .run = run_lecture};
}

} // namespace framelab
