#include "window/model/navigation.hpp"

#include "catalog.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "window/model/lecturing.hpp"

namespace framelab {
namespace {

/// With the window's own settings, such as its theme, as they are.
SessionDesc going_to(const Workspace& workspace, const Scene& scene, Settings settings) {
    settings.take_from(workspace.settings(), &Setting::follows_window);
    return SessionDesc::of(scene, settings);
}

/// Gives another scene the trace that is open, or both. A simulated machine starts as the recorded one.
void bring_traces_along(const Workspace& workspace, SessionDesc& desc) {
    const std::vector<std::size_t> sides = workspace.session().sides_with_traces();
    if (sides.size() < 2 || workspace.loading()) {
        desc.sides[0].run.settings.take_from(workspace.settings(), &Setting::chooses_trace);
    } else {
        desc.sides.push_back(desc.sides[0]);
        desc.arrangement.edited_side = 1;
    }
    for (std::size_t i = 0; i < sides.size() && !workspace.loading(); ++i) {
        const Run& run = workspace.session().sides()[sides[i]].run();
        Settings& settings = desc.sides[i].run.settings;
        settings.take_from(run.settings(), &Setting::chooses_trace);
        settings.assign(settings.as<PresentConfig>().is_on() ? run.trace()->recorded_machine() : Assignments());
    }
}

void open_picture(Workspace& workspace, const Path& path) {
    const std::shared_ptr<const PictureFile> picture = read_picture_file(app_catalog(), path);
    if (const SessionDesc wanted = workspace.wanted(); wanted.is_comparison()) {
        compare_picture(workspace, wanted.arrangement.edited_side, picture);
    } else if (!picture->image.saved_runs.empty()) {
        workspace.open(with_context(path.string(), [&] {
            std::vector<SavedRun> runs = parse_saved_runs(picture->image.saved_runs, app_catalog());
            for (SavedRun& run : runs) {
                locate_files(run, path);
            }
            return SessionDesc::of(runs);
        }));
    } else if (const Setting* row = workspace.scene().opens(extension_of(path))) {
        give_file(workspace, workspace.scene(), *row, path);
    } else {
        compare_picture(workspace, 1, picture);
        workspace.messages.say(fmt::format("{} has no framelab settings in it, so it is shown as side B of Compare",
                                           path.filename().string()));
    }
}

} // namespace

void choose_scene(Workspace& workspace, const Scene& scene) {
    SessionDesc desc = going_to(workspace, scene, workspace.settings_of(scene));
    bring_traces_along(workspace, desc);
    desc.may_lose_files = true;
    workspace.open(desc);
}

void choose_preset(Workspace& workspace, const Preset* preset) {
    const Scene& scene = workspace.scene();
    Settings settings = workspace.defaults_of(scene);
    if (preset != nullptr) {
        settings.take_from(workspace.settings(), &Setting::outlasts_presets);
    }
    settings.assign(preset != nullptr ? preset->settings : scene.demonstration);
    workspace.notebook.recall(scene, settings);
    SessionDesc desc = going_to(workspace, scene, settings);
    desc.may_lose_files = true;
    if (workspace.wanted().is_comparison()) {
        workspace.change(desc.edited().settings);
    } else {
        workspace.open(desc);
    }
}

const Preset* matching_preset(const Scene& scene, const Settings& settings) {
    const auto is_shown = [&](const Preset& preset) {
        return settings.matches(preset.settings) && std::ranges::all_of(settings.table(), [&](const Setting& row) {
                   const bool is_free = belongs_to_window(row) || row.outlasts_presets || row.place == Place::camera ||
                                        (row.field.is(&FrameOptions::cap) && !settings.as<PresentConfig>().is_on());
                   return is_free || settings.text(row) == row.initial ||
                          std::ranges::count(preset.settings, row.name, &Assignments::value_type::first) > 0;
               });
    };
    const auto found = std::ranges::find_if(scene.presets, is_shown);
    return found != scene.presets.end() ? &*found : nullptr;
}

std::vector<double> cap_steps(const Monitor& monitor) {
    const double smooth = monitor.smooth_cap().value;
    // The screen's own rate takes the place of one that is all but the same, or else of 30.
    std::vector<double> caps{10, 20, 30, 60, 144};
    caps[std::abs(smooth - 60) < 0.5 ? 3 : 2] = smooth;
    std::sort(caps.begin(), caps.end());
    caps.push_back(0);
    return caps;
}

void step_cap(Workspace& workspace, bool upward) {
    Settings settings = workspace.settings();
    const Setting& row = settings[&FrameOptions::cap];
    const std::vector<double> caps = cap_steps(workspace.monitor());
    const auto rate_of = [](double cap) { return cap == 0 ? INFINITY : cap; };
    const double now = rate_of(settings.as<FrameOptions>().cap.value_or(Hertz{0}).value);
    const auto next = std::find_if(caps.begin(), caps.end(),
                                   [&](double cap) { return upward ? rate_of(cap) > now : rate_of(cap) >= now; });
    if (row.applies(settings) && !workspace.session().edited().picture &&
        next != (upward ? caps.end() : caps.begin())) {
        settings.set(row, print_number(next[upward ? 0 : -1]));
        workspace.change(settings);
    }
}

void press_scene_key(Workspace& workspace, const SceneKey& key) {
    if (!workspace.session().edited().picture) {
        Settings settings = workspace.settings();
        key.press(settings, workspace.session().time());
        workspace.change(settings);
    }
}

void reset_camera(Workspace& workspace) {
    Settings settings = workspace.settings();
    settings.take_from(workspace.scene().defaults(), [](const Setting& row) { return row.place == Place::camera; });
    workspace.change(settings);
}

void edit_settings(Workspace& workspace, Settings settings) {
    const Settings& before = workspace.settings();
    if (const std::optional<CodeSettings>& code = workspace.scene().code) {
        if (settings.text(code->lesson) != before.text(code->lesson)) {
            settings.assign(code->unrevealed);
            settings.assign(code->built_in);
            workspace.notebook.recall(workspace.scene(), settings);
        } else if (const CodeSettings::Pane& pane = code->panes.front();
                   settings.text(pane.file).empty() && !before.text(pane.file).empty()) {
            settings.assign({{pane.text, ""}, {pane.saved, ""}});
        }
    }
    workspace.change(settings);
}

void take_offered_code(Workspace& workspace) {
    Settings settings = workspace.settings();
    workspace.notebook.take_offer(workspace.scene(), settings);
    workspace.change(settings);
}

void restart(Workspace& workspace) {
    workspace.open(workspace.restarted());
}

void hitch_now(Workspace& workspace) {
    Session next = workspace.session();
    next.hitch_now();
    workspace.commit(std::move(next));
    if (workspace.playback().is_paused()) {
        workspace.messages.say("The next frame will be a long one. Press . to step to it");
    }
}

void set_presenting(Workspace& workspace, bool on) {
    if (WindowState next = workspace.state(); std::exchange(next.presenting, on) != on) {
        workspace.commit(std::move(next));
    }
}

void loop_range(Workspace& workspace, TimeRange range) {
    // The timeline shows all of a log, and the journal may hold another part of it.
    if (const TimeRange past = workspace.session().past(); range.from < past.from || range.from > past.to) {
        workspace.run_again(range.from, range);
    } else {
        workspace.playback().loop(range);
    }
}

void open_file(Workspace& workspace, const Path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        open_picture(workspace, path);
        return;
    }
    if (is_lecture(path)) {
        start_lecture(workspace, read_lecture(app_catalog(), path));
        set_presenting(workspace, true);
        return;
    }
    std::vector takers{&workspace.scene()};
    std::ranges::transform(workspace.catalog().scenes(), std::back_inserter(takers),
                           [](const Scene& each) { return &each; });
    for (const Scene* scene : takers) {
        if (const Setting* row = scene->opens(extension)) {
            give_file(workspace, *scene, *row, path);
            return;
        }
    }
    const Setting* any = workspace.scene().opens("*");
    if (any == nullptr) {
        fail("{}: its name is not that of {}{}", path.string(), file_type_names(), workspace.catalog().module_hint());
    }
    give_file(workspace, workspace.scene(), *any, path);
}

void give_file(Workspace& workspace, const Scene& scene, const Setting& row, const Path& path) {
    for (const Module& each : all_modules()) {
        if (const auto type = std::ranges::find(each.file_types, row.name, &FileType::setting);
            type != each.file_types.end() && type->open != nullptr) {
            type->open(workspace, path);
            return;
        }
    }
    const SessionDesc wanted = workspace.wanted();
    const bool is_shown = &workspace.scene() == &scene && !wanted.sides.at(wanted.arrangement.edited_side).picture;
    Settings settings = is_shown ? workspace.settings() : workspace.defaults_of(scene);
    if (row.kind == Kind::list) {
        // A new layer goes in front of the others, where it can be seen and has a depth of its own.
        double position = parse_number(row.parts.at(1).initial).value();
        for (const Value& item : settings.value(row).items) {
            position = std::min(position, std::floor(50 * item.items[1].number) / 100);
        }
        settings.append(row, path.string() + separator_of(row) + print_number(position));
    } else if (scene.code && row.name == scene.code->panes.front().file) {
        if (!settings.matches(scene.code->exercise)) {
            settings.assign(scene.code->for_any_file);
            workspace.notebook.recall(scene, settings);
        }
        settings.assign({{row.name, path.string()}, {scene.code->panes.front().fallback, ""}});
        read_code_file(scene.code->panes.front(), settings);
    } else {
        settings.set(row, path.string());
    }
    if (!is_shown) {
        workspace.open(going_to(workspace, scene, settings));
    } else if (settings == workspace.settings()) {
        restart(workspace); // It may have been saved again.
    } else {
        workspace.change(settings);
    }
}

void toggle_compare(Workspace& workspace) {
    if (workspace.wanted().is_comparison()) {
        WindowState earlier = workspace.state();
        earlier.playbacks.erase(earlier.playbacks.end() - (workspace.session().is_comparison() ? 1 : 0),
                                earlier.playbacks.end());
        workspace.return_to(earlier, workspace.settings());
    } else {
        workspace.open(comparison_of(workspace.scene(), workspace.settings()));
    }
}

void compare_picture(Workspace& workspace, std::size_t side, std::shared_ptr<const PictureFile> picture) {
    const std::size_t edited = picture ? 1 - side : side;
    if (const Session& shown = workspace.session(); picture && shown.is_comparison() && !workspace.loading()) {
        std::vector<Side> sides = shown.sides();
        sides.at(side).picture = picture;
        Session next(sides, shown.arrangement, shown.hitches());
        next.arrangement.edited_side = edited;
        workspace.commit(std::move(next));
        return;
    }
    SessionDesc desc = workspace.wanted();
    if (!desc.is_comparison()) {
        desc = comparison_of(workspace.scene(), workspace.settings());
    } else if (!picture) {
        desc.start = {.time = workspace.session().time(), .at_end_of_trace = true};
    }
    desc.sides.at(side).picture = std::move(picture);
    desc.arrangement.edited_side = edited;
    workspace.open(desc);
}

} // namespace framelab
