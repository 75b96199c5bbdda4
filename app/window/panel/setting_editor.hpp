#pragma once

#include "engine/run/simulation.hpp"
#include "engine/ui/gui.hpp"
#include "window/model/workspace.hpp"

#include <functional>

namespace framelab {

/// Draws the widget that a setting's row calls for, and edits a copy of the settings with it.
struct SettingEditor {
    Settings& settings;
    const Simulation& simulation;
    std::vector<const Setting*> marked; ///< those that differ from the other side's
    std::function<void(const Setting&)> browse;
    /// Runs an edit, which may be refused.
    std::function<void(const std::function<void()>&)> attempt;

    [[nodiscard]] bool has(Place place) const;
    [[nodiscard]] bool is_marked(const Setting& row) const;
    void draw_all(Place place) const;
    void draw(const Setting& row) const;

private:
    [[nodiscard]] bool offers(const Setting& row) const;
    void draw_choice(const Setting& row) const;
    void draw_number_or_choice(const Setting& row) const;
    void draw_colour(const Setting& row) const;
    void draw_path(const Setting& row) const;
    void draw_list(const Setting& row) const;
};

/// The slider of the FPS cap, `width` wide. A right click puts the scene's default back.
void cap_slider(Settings& settings, const Workspace& workspace, float width);
/// Resets a row when its widgets, from `corner` to the end of the last item, are right-clicked.
void reset_on_right_click(Settings& settings, const Setting& row, ImVec2 corner);
/// A row's help, and its flag.
[[nodiscard]] std::string help_of(const Setting& row);

} // namespace framelab
