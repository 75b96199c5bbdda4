#pragma once

#include "window/exporter.hpp"
#include "window/file_browser.hpp"
#include "window/layout.hpp"

namespace framelab {

/// What keys and controls can reach. What they ask for is done once they have all been drawn, so that nothing changes
/// under them.
class Actions final : public PageContext {
public:
    Actions(Host& on, Workspace& state, Renderer& drawing, const WindowRequest& request);

    Workspace& workspace;
    Stage stage;
    Pages pages; ///< of the modules
    Exporter exporter;
    Chrome chrome;
    FileBrowser browser;

    void later(std::function<void()> action) override { waiting_.push_back(std::move(action)); }
    /// Edits the workspace's settings, if they are not these already.
    void edit(const Settings& settings);
    void run();

    void ask_for_file(FileQuestion question, std::function<void(const Path&)> then) override;
    void ask_to_open();
    [[nodiscard]] Path free_name(std::string_view subject, std::string_view ending) const override {
        return exporter.gallery().free_name(subject, ending);
    }
    void deliver(const Path& file) override { exporter.deliver(file); }

    [[nodiscard]] const gl::Target* picture() const override {
        return stage.shows(model.session()) ? stage.picture() : nullptr;
    }
    [[nodiscard]] const View& view() override { return stage.view(model.session()); }
    void redraw() override { stage.invalidate(); }
    /// The mouse or the walking keys, over the picture.
    void handle(const Input& input);
    void reset_view();

private:
    std::vector<std::function<void()>> waiting_;
};

} // namespace framelab
