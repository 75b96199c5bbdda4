#pragma once

#include "modules/code/editor/typing.hpp"
#include "support.hpp"
#include "window/model/navigation.hpp"

namespace framelab {

inline WindowRequest request_for(const std::string& scene, const Assignments& assignments = {}) {
    return {.desc = SessionDesc::of(app_catalog().scene(scene), settings_of(scene, assignments))};
}

/// What a user can do to a workspace, each as one step that has finished loading.
class InWorkspace {
protected:
    void start(WindowRequest request) {
        workspace.reset();
        request.state_file = std::filesystem::absolute("state/window.json");
        workspace.emplace(clock, std::move(request));
        settle();
    }
    /// As a plain `framelab` does.
    void resume() {
        WindowRequest request = request_for("spheres");
        request.resumes = true;
        start(request);
    }
    void settle() {
        while (workspace->loading()) {
            workspace->poll(1s);
        }
    }
    void act(const std::function<void(Workspace&)>& action) {
        workspace->begin_step();
        workspace->messages.attempt([&] { action(*workspace); });
        settle();
    }
    void drop(const Path& path) {
        act([&](Workspace& on) { open_file(on, path); });
    }
    void edit(const Assignments& changes) {
        act([&](Workspace& on) { edit_settings(on, changed(on.settings(), changes)); });
    }
    void go_to(const char* scene) {
        act([&](Workspace& on) { choose_scene(on, app_catalog().scene(scene)); });
    }
    void type(const std::string& text, std::size_t pane = 0) {
        act([&](Workspace& on) { code::type_code(on, pane, text); });
    }
    void undo() {
        act([](Workspace& on) { on.undo(); });
    }
    void redo() {
        act([](Workspace& on) { on.redo(); });
    }
    void play(int steps) {
        for (int step = 0; step < steps && workspace->playback().planned_length(); ++step) {
            workspace->step(*workspace->playback().planned_length());
        }
    }
    [[nodiscard]] bool has(const Assignments& assignments) const { return workspace->settings().matches(assignments); }
    [[nodiscard]] std::string last_message() const { return workspace->messages.shown().at(0).text; }
    [[nodiscard]] std::vector<std::string> differing() const {
        std::vector<std::string> names;
        for (const Setting* row : workspace->session().differences()) {
            names.push_back(row->name);
        }
        return names;
    }

    SystemClock clock;
    std::optional<Workspace> workspace;
};

/// With no OpenGL and no ImGui.
class Model : public InFolder, public InWorkspace {
protected:
    Model() { start(request_for("spheres")); }
};

} // namespace framelab
