#pragma once

#include "window/file_browser.hpp"
#include "window/gui.hpp"
#include "window/setting_editor.hpp"
#include "window/workspace.hpp"

#include <functional>

namespace framelab {

/// The controls beside the picture.
class Panel {
public:
    static constexpr float width = 324;

    Panel(Workspace& workspace, const Pacer& pacer, ImFont* title_font)
        : workspace_(workspace), pacer_(pacer), title_font_(title_font) {}

    /// Actions take effect when the panel has been drawn, so that nothing changes under it.
    void draw();
    void ask_for_file();

private:
    void draw_scenes(const Scene& shown);
    void draw_header(const Scene& shown);
    void draw_compare(Comparison& comparison);
    void draw_run(LiveRun& live);
    void draw_presets(const LiveRun& live);
    void draw_rate(const SettingEditor& editor);
    void draw_actions();
    void draw_log(const Trace& trace, Settings& settings);
    void draw_screenshots();
    void title(std::string_view text, Colour colour = palette::text) const;
    void later(std::function<void()> action) { actions_.push_back(std::move(action)); }

    Workspace& workspace_;
    const Pacer& pacer_;
    ImFont* title_font_;
    FileBrowser browser_;
    std::vector<std::function<void()>> actions_;
};

} // namespace framelab
