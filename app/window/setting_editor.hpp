#pragma once

#include "settings/settings.hpp"

#include <functional>
#include <optional>

namespace framelab {

/// Draws the widget that a setting's row calls for, and edits a copy of the settings with it.
struct SettingEditor {
    Settings& settings;
    std::vector<std::string> marked; ///< the names that differ from the other side's
    std::optional<double> focus;     ///< where a swinging focus is now, for its slider to follow
    std::function<void(const Setting&)> browse;
    /// Runs an edit, which may be refused.
    std::function<void(const std::function<void()>&)> attempt;

    void draw_all(Place place) const;
    void draw(const Setting& row) const;

private:
    void draw_choice(const Setting& row) const;
    void draw_number_or_choice(const Setting& row) const;
    void draw_colour(const Setting& row) const;
    void draw_path(const Setting& row) const;
    void draw_list(const Setting& row) const;
};

/// A slider over a row's range. `text` stands in for the number where it is not empty.
[[nodiscard]] bool number_slider(const Setting& row, double& number, const std::string& text = {});

} // namespace framelab
