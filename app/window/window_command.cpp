#include "window/window_command.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/system.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/navigation.hpp"

namespace framelab {

namespace {

bool names_a_run(const Call& call) {
    const Arguments& arguments = call.arguments;
    return !arguments.operands.empty() || arguments.has("from") || arguments.has("preset") || arguments.has("state") ||
           arguments.has("beside") ||
           std::any_of(call.settings.table().begin(), call.settings.table().end(),
                       [&](const Setting& row) { return arguments.has(row.name); });
}

/// Side B is a picture, or a run in words of its own.
void add_side(SessionDesc& desc, const std::string& words) {
    SessionDesc::Side side = desc.sides.front();
    if (const std::string ending = extension_of(words);
        (ending == ".png" || ending == ".jpg" || ending == ".jpeg") && words.find(" --") == std::string::npos) {
        side.picture = read_picture_file(app_catalog(), words);
    } else {
        side.run = with_context("--beside", [&] {
            return scene_call(app_catalog(), window_command(nullptr), shell_words(words)).runs.front();
        });
        if (side.run.scene != desc.edited().scene) {
            fail("--beside: names {}, and both sides must be of one scene", side.run.scene->name);
        }
        side.run.settings.take_from(desc.edited().settings, belongs_to_window);
    }
    desc.sides = {desc.sides.front(), side};
    desc.arrangement.edited_side = side.picture ? 0 : 1;
    for (SessionDesc::Side& each : desc.sides) {
        end_at(each.run.settings, std::nullopt);
    }
}

} // namespace

WindowRequest request_of(const Call& call, CsvWriter* csv) {
    const Arguments& arguments = call.arguments;
    const auto options = call.options.as<ShowOptions>();
    WindowRequest request{.desc = SessionDesc::of(*call.scene, call.settings),
                          .resumes = !names_a_run(call),
                          .names_vsync = arguments.has("vsync"),
                          .presenter = arguments.has("presenter") ? std::optional(options.presenter) : std::nullopt,
                          .shots_folder = arguments.value("shots-dir"),
                          .csv = csv};
    const bool has_length = arguments.has("time") || arguments.has("frames");
    const bool is_a_moment =
        has_length ? arguments.has("state") || arguments.has("beside") || (is_in_browser && !arguments.has("json"))
                   : arguments.has("state") || arguments.has("from");
    if (is_a_moment) {
        request.desc = SessionDesc::of(call.runs);
        request.desc.keeps_size = arguments.has("from");
    } else if (has_length) {
        request.finish = stated_finish(call.settings);
    } else {
        // Someone who asks for figures wants the window to close at a log's end; anyone else wants to look again.
        request.finish.at_end_of_trace = arguments.has("json") || csv != nullptr;
        add_demonstration(request.desc.sides.front().run, arguments);
    }
    request.names_cap = is_a_moment || arguments.has("fps") || arguments.has("from") || arguments.has("beside");
    // A link, or a command that was copied, may name files that are on another computer.
    request.desc.may_lose_files = is_in_browser || arguments.has("state") || arguments.has("beside");
    if (const std::string words = arguments.value("beside"); !words.empty()) {
        try {
            add_side(request.desc, words);
        } catch (const Error& error) {
            if (!is_in_browser) {
                throw;
            }
            request.complaint = fmt::format("{}; the rest is opened without it", error.what());
        }
    }
    if (arguments.has("compare-view")) {
        request.desc.arrangement.look.mode = options.compare_view;
    }
    if (arguments.has("lecture")) {
        const auto read = [&] { return lecture_in_word(app_catalog(), arguments.value("lecture")); };
        request.lecture =
            lecture_at(with_context("--lecture", read), options.stop, "--lecture-stop", call.scene->defaults());
        request.desc.arrangement.stop = options.stop - 1;
        if (request.resumes) {
            request.desc = desc_of_stop(*request.lecture->content, options.stop - 1, call.settings);
            request.resumes = false;
        }
    }
    for (auto& [run, picture] : request.desc.sides) {
        run.settings.assign(is_in_browser && run.scene->code ? run.scene->code->unrevealed : Assignments());
    }
    if (arguments.has("jitter") && !is_in_browser && !is_a_moment) {
        check_jitter(call.settings);
    }
    return request;
}

Command window_command(Exit (*run)(const Call&)) {
    return {
        .usage =
            {.name = "show",
             .summary = "Opens the window. With no scene or setting, it resumes where you left off. It closes by "
                        "itself only at --time or --frames.",
             .flags = {{.name = "beside",
                        .value = "WORDS|PICTURE",
                        .help = "Opens Compare. Side B is a picture, or a scene and its settings in quotes. --time is "
                                "then where it opens paused"},
                       {.name = "lecture",
                        .value = "tour|WORD",
                        .help = "Opens the tour, or the lecture that \"Copy link\" wrote as a word"},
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
                     .help = "Full screen, laid out for an audience: a caption, one large reading and no panel"},
                    {.name = "lecture-stop",
                     .field = &ShowOptions::stop,
                     .initial = "1",
                     .min = 1,
                     .max = limits::max_stops,
                     .whole = true,
                     .help = "The lecture's stop to start at"},
                    {.name = "compare-view",
                     .field = &ShowOptions::compare_view,
                     .kind = Kind::choice,
                     .initial = "side-by-side",
                     .choices = {compare_mode_names.begin(), compare_mode_names.end()},
                     .help = "How Compare shows its sides"},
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
