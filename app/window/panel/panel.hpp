#pragma once

#include "window/actions.hpp"
#include "window/panel/setting_editor.hpp"

#include <set>

namespace framelab {

/// The controls beside the picture.
class Panel {
public:
    /// How the window keeps up.
    struct Pace {
        const Pacer& pacer;
        double drawn = 0; ///< pictures a second
    };

    explicit Panel(Actions& actions) : workspace_(actions.workspace), chrome_(actions.chrome), actions_(actions) {}

    void draw(Rect place, const Pace& pace);

private:
    [[nodiscard]] const Preset& present_stop() const;
    void draw_scenes(bool can_close);
    void draw_compare();
    void draw_run(const Pace& pace);
    void draw_presets();
    void draw_code_buttons();
    void draw_rate(const SettingEditor& editor, const Pace& pace);
    void draw_tools();
    void draw_screenshots();
    void draw_sections(const SettingEditor& editor);

    Workspace& workspace_;
    Chrome& chrome_;
    Actions& actions_;
    std::set<Place> open_sections_;
    float sentence_height_ = 0;
};

} // namespace framelab
