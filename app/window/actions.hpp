#pragma once

#include "window/gui/file_browser.hpp"
#include "window/workspace.hpp"

namespace framelab {

/// What controls have asked for. It is done once they have all been drawn, so that nothing changes under them.
class Actions {
public:
    explicit Actions(Host& host) : host_(host) {}

    FileBrowser browser;

    void later(std::function<void()> action) { waiting_.push_back(std::move(action)); }
    /// Edits the workspace's settings, if they are not these already.
    void edit(Workspace& workspace, Settings settings) {
        for (const Setting* changed : settings.differences(workspace.track().settings())) {
            for (const std::string& name : changed->resets) {
                settings.reset(settings.row(name));
            }
        }
        if (settings != workspace.track().settings()) {
            waiting_.insert(waiting_.begin(), [&workspace, settings] { workspace.edit(settings); });
        }
    }
    /// With no extensions, any file.
    void ask_for_file(std::string title, std::vector<std::string> extensions, std::function<void(const Path&)> then) {
        if (host_.pick_file()) {
            return;
        }
        browser.ask(std::move(title), std::move(extensions),
                    [this, then = std::move(then)](const Path& path) { later([then, path] { then(path); }); });
    }
    void ask_to_open(Workspace& workspace) {
        ask_for_file("Open a screenshot, a picture, a frame log, code, a mesh or a recording", {},
                     [&workspace](const Path& path) { workspace.open_file(path); });
    }

    void run(Messages& messages) {
        for (const std::function<void()>& action : std::exchange(waiting_, {})) {
            messages.attempt(action);
        }
    }

private:
    Host& host_;
    std::vector<std::function<void()>> waiting_;
};

} // namespace framelab
