#pragma once

#include "settings/field.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace framelab {

class Settings;

enum class Kind { toggle, number, choice, number_or_choice, colour, size, text, path, list };

/// What a change disturbs, from least to most.
enum class Effect {
    none,    ///< only how the window or a clip keeps time
    picture, ///< how a frame is drawn
    motion,  ///< applies live, but a run that had it from the start would have gone otherwise
    restart,
    reload,
};

/// Where the panel offers a setting. The mouse sets those of the camera, and one key resets them.
enum class Place { main, more, light, timing, screen, window, camera, nowhere };

/// One row of the settings table. Its flag, widget, check, stored form and line in the manual all come from here.
struct Setting {
    std::string name{};
    Field field{};
    std::string label{}; ///< in the panel
    Kind kind = Kind::number;
    std::string initial{};
    std::string if_not_stored{}; ///< for a screenshot that is older than the setting, where `initial` would change it
    double min = 0;              ///< for a list, the fewest items
    double max = 0;              ///< for a list, the most items
    std::string unit{};
    std::vector<std::string> choices{};
    std::vector<std::string> choice_labels{};            ///< the panel's words for `choices`, where they differ
    void (*explain_refusal)(std::string_view) = nullptr; ///< throws a better cause for a word that is no choice
    std::vector<Setting> parts{};                        ///< of each item of a list
    char separator = ':';                                ///< between those parts; a list of single parts takes commas
    /// Of the files that a drop on the window gives to this setting. "*" is any that nothing else takes.
    std::vector<std::string> extensions{};
    std::vector<std::pair<std::string, std::string>> with_drop{}; ///< what such a drop also sets
    /// For a file whose content is itself a setting. The window does it again whenever the file is saved.
    void (*load)(Settings&, const std::string& file) = nullptr;
    Effect effect = Effect::motion;
    bool outlasts_presets = false;     ///< as the user's own file does, unless the preset names it
    std::vector<std::string> resets{}; ///< the rows that go back to their defaults when the panel changes this one
    Place place = Place::main;
    bool (*applies)(const Settings&) = nullptr; ///< where it does nothing, the panel dims it
    bool logarithmic = false;
    bool whole = false;
    bool clamps = false;         ///< a number out of range is pulled in, not refused
    bool stored = true;          ///< in screenshots; never so for a place that is written to
    bool common = false;         ///< to all scenes
    bool follows_window = false; ///< keeps its value when the window changes scene or preset
    bool needs_desktop = false;  ///< so a browser's panel leaves it out
    std::string help{};
};

/// Checks and parses `text`; for a list, the text of one item. Errors give the cause alone.
[[nodiscard]] Value parse_value(const Setting& setting, std::string_view text);
/// What stands for the value in help: "N", "on|off", "AT:MS".
[[nodiscard]] std::string placeholder(const Setting& setting);
/// The range with its unit, such as "1 to 1000 fps"; empty for kinds without one.
[[nodiscard]] std::string range_text(const Setting& setting);
[[nodiscard]] inline bool takes_commas(const Setting& setting) {
    return setting.parts.size() == 1;
}

} // namespace framelab
