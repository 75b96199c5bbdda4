#pragma once

#include "window/exporter.hpp"
#include "window/file_browser.hpp"
#include "window/layout.hpp"

namespace framelab {

/// What keys and controls can reach. What they ask for is done once they have all been drawn, so that nothing changes
/// under them.
class Actions {
public:
    Actions(Host& on, Workspace& state, Renderer& renderer, const WindowRequest& request)
        : host(on), workspace(state), stage(renderer), exporter(on, state, stage, request.shots_folder) {}

    Host& host;
    Workspace& workspace;
    Stage stage;
    Exporter exporter;
    Chrome chrome;
    FileBrowser browser;

    void later(std::function<void()> action) { waiting_.push_back(std::move(action)); }
    /// Edits the workspace's settings, if they are not these already.
    void edit(const Settings& settings);
    void run();

    /// With no extensions, any file.
    void ask_for_file(std::string title, std::vector<std::string> extensions, std::function<void(const Path&)> then);
    void ask_to_open();
    void ask_for_log();
    /// To the pane's file. If it has none, or another program has changed it, the user is asked for a name.
    void save_code(std::size_t pane);

    /// The mouse or the walking keys, over the picture.
    void handle(const Input& input);
    void reset_view();

private:
    std::vector<std::function<void()>> waiting_;
};

} // namespace framelab
