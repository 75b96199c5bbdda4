#include "window/actions.hpp"

#include "engine/platform/system.hpp"
#include "modules/code/editor/typing.hpp"
#include "modules/logs/window/log_actions.hpp"
#include "window/model/navigation.hpp"

namespace framelab {

void Actions::edit(const Settings& settings) {
    if (settings != workspace.settings()) {
        waiting_.insert(waiting_.begin(), [this, settings] { edit_settings(workspace, settings); });
    }
}

void Actions::run() {
    for (const std::function<void()>& action : std::exchange(waiting_, {})) {
        workspace.messages.attempt(action);
    }
}

void Actions::ask_for_file(std::string title, std::vector<std::string> extensions,
                           std::function<void(const Path&)> then) {
    if (!host.pick_file()) {
        browser.ask({std::move(title), std::move(extensions)},
                    [this, then = std::move(then)](const Path& path) { later([then, path] { then(path); }); });
    }
}

void Actions::ask_to_open() {
    ask_for_file("Open a screenshot, a picture, a lecture, a frame log, code, a mesh or a recording", {},
                 [this](const Path& path) { open_file(workspace, path); });
}

void Actions::ask_for_log() {
    ask_for_file("A frame log", workspace.settings()[&FrameOptions::trace].extensions,
                 [this](const Path& path) { open_log(workspace, path); });
}

void Actions::save_code(std::size_t pane) {
    const auto save = [this, pane](const Path& file) {
        if (pane < editable_panes(workspace)) {
            exporter.save_code(pane, file);
        }
    };
    if (pane >= editable_panes(workspace)) {
        return;
    }
    const Path file = file_of_pane(workspace, pane);
    if (!file.empty() && !has_other_text(workspace, pane, file)) {
        save(file);
    } else if (is_in_browser) {
        save(exporter.gallery().free_name("code", ".lua"));
    } else {
        const std::string changed = file.filename().string() + " has changed since this code was loaded from it. ";
        browser.ask({.title = (file.empty() ? "" : changed) + "Save the code as",
                     .extensions = {".lua"},
                     .saves = true,
                     .folder = file.parent_path()},
                    [this, save](const Path& path) { later([save, path] { save(path); }); });
    }
}

void Actions::handle(const Input& input) {
    const Session& session = workspace.session();
    const bool only_points = input.type == Input::Type::hover || input.type == Input::Type::leave;
    if (!only_points || (!session.is_comparison() && stage.view(session).follows_pointer())) {
        stage.invalidate();
    }
    if (session.is_comparison()) {
        Arrangement arranged = session.arrangement;
        stage.panes().look = arranged.look;
        stage.panes().handle(input);
        if (std::exchange(arranged.look, stage.panes().look) != stage.panes().look) {
            arrange(workspace, arranged);
        }
    } else if (!workspace.loading()) {
        Settings settings = workspace.settings();
        stage.view(session).handle(session.edited().run(), input, settings);
        workspace.change(settings);
    }
}

void Actions::reset_view() {
    if (workspace.session().is_comparison()) {
        Arrangement arranged = workspace.session().arrangement;
        arranged.look.zoom = 1;
        arranged.look.centre = glm::dvec2(0.5);
        arrange(workspace, arranged);
    } else {
        reset_camera(workspace);
    }
}

} // namespace framelab
