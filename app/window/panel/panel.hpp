#pragma once

#include "window/actions.hpp"
#include "window/lecture/stop_dialog.hpp"
#include "window/panel/setting_editor.hpp"

#include <map>

namespace framelab {

/// The controls beside the picture.
class Panel {
public:
    Panel(Actions& actions, StopDialog& stop_dialog)
        : workspace_(actions.workspace), chrome_(actions.chrome), actions_(actions), stop_dialog_(stop_dialog) {}

    /// `swiped` is how far a finger has dragged it down, and `render_scale` is that of the picture.
    void draw(Rect place, float swiped, double render_scale);

private:
    void draw_scenes(bool can_close);
    void draw_sentence(float width);
    void draw_compare();
    void draw_run();
    void draw_presets();
    void draw_code_offer();
    void draw_pages(Page::Slot slot, Settings& settings);
    void draw_rate(const SettingEditor& editor);
    void draw_tools();
    void draw_screenshots();
    void draw_more(const SettingEditor& editor);
    /// A heading that folds. True while it is open.
    [[nodiscard]] bool section(const std::string& name);

    Workspace& workspace_;
    Chrome& chrome_;
    Actions& actions_;
    StopDialog& stop_dialog_;
    std::map<std::string, bool> open_sections_; ///< which stay so in every scene
    double render_scale_ = 1;
    float sentence_height_ = 0;
};

} // namespace framelab
