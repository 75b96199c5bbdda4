// The declaration of one setting.
#pragma once

#include "engine/settings/field.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace framelab {

class Settings;
class Trace;
struct Loader;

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
    double min = 0; ///< for a list, the fewest items
    double max = 0; ///< for a list, the most items
    std::string unit{};
    std::vector<std::string> choices{};
    std::vector<std::string> choice_labels{}; ///< the panel's words for `choices`, where they differ
    std::vector<Setting> parts{};             ///< of each item of a list
    bool items_hold_commas = false;           ///< or else a list of single parts is separated by them
    std::string block_label{};                ///< in a lecture, a code block with this label gives its value
    /// For a row with rules of its own. It can build on `parse_by_kind`.
    Value (*parse)(const Setting&, std::string_view) = nullptr;
    /// The endings of the files that a drop on the window gives to this setting. "*" is any that nothing else takes.
    std::vector<std::string> extensions{};
    /// Reads the file, for the one row that names a trace.
    std::shared_ptr<const Trace> (*load_trace)(const Settings&, const Loader&) = nullptr;
    Effect effect = Effect::motion;
    bool outlasts_presets = false; ///< as the user's own file does, unless the preset names it
    Place place = Place::main;
    bool (*applies)(const Settings&) = nullptr; ///< where it does nothing, the panel hides it
    bool logarithmic = false;
    bool whole = false;
    bool stored = true;          ///< in screenshots
    bool has_flag = true;        ///< or else only framelab itself sets it
    bool is_written_to = false;  ///< a place for files, which nothing from a stranger may name: it is never stored
    bool common = false;         ///< to all scenes
    bool chooses_trace = false;  ///< it names a trace, or says how to read one
    bool follows_window = false; ///< keeps its value when the window changes scene or preset
    bool is_input = false;       ///< times of the player's presses: the window adds to them, on both sides of Compare
    bool needs_desktop = false;  ///< so a browser's panel leaves it out
    std::string help{};
};

/// Checks and parses `text`; for a list, the text of one item. Errors give the cause alone.
[[nodiscard]] Value parse_value(const Setting& setting, std::string_view text);
/// The same, by the row's kind and range alone.
[[nodiscard]] Value parse_by_kind(const Setting& setting, std::string_view text);
/// What stands for the value in help: "N", "on|off", "AT:MS".
[[nodiscard]] std::string placeholder(const Setting& setting);
/// The range with its unit, such as "1 to 1000 fps"; empty for kinds without one.
[[nodiscard]] std::string range_text(const Setting& setting);
/// Between the parts of a list's item: "1:200", or "sky.png@0.5".
[[nodiscard]] inline char separator_of(const Setting& list) {
    return list.parts.front().kind == Kind::path ? '@' : ':';
}
[[nodiscard]] inline bool takes_commas(const Setting& setting) {
    return setting.parts.size() == 1 && !setting.items_hold_commas;
}

} // namespace framelab
