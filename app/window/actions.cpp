#include "window/actions.hpp"

#include "window/model/navigation.hpp"

namespace framelab {

Actions::Actions(Host& on, Workspace& state, Renderer& drawing, const WindowRequest& request)
    : PageContext(on, state, drawing), workspace(state), stage(drawing),
      exporter(on, state, stage, pages, request.shots_folder) {
    for (const Module& each : all_modules()) {
        if (each.make_page != nullptr) {
            pages.push_back(each.make_page(*this));
        }
    }
}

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

void Actions::ask_for_file(FileQuestion question, std::function<void(const Path&)> then) {
    if (question.saves || !host.pick_file()) {
        browser.ask(std::move(question),
                    [this, then = std::move(then)](const Path& path) { later([then, path] { then(path); }); });
    }
}

void Actions::ask_to_open() {
    ask_for_file({"Open a screenshot, " + file_type_names()}, [this](const Path& path) { open_file(workspace, path); });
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
            workspace.arrange(arranged);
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
        workspace.arrange(arranged);
    } else {
        reset_camera(workspace);
    }
}

} // namespace framelab
