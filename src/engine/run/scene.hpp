// How a scene describes itself.
#pragma once

#include "engine/run/asset_store.hpp"
#include "engine/run/common_settings.hpp"
#include "engine/run/simulation.hpp"

#include <functional>

namespace framelab {

class Renderer;
class Run;
class View;

/// A named set of settings.
struct Preset {
    std::string name;
    std::string title;
    std::string help; ///< one sentence on what to watch
    Assignments settings;
};

[[nodiscard]] std::vector<double> plotted_by_simulation(const Run& run);

/// What the timeline plots under the frames.
struct Plot {
    std::string title{};
    std::vector<std::string> lines{};
    std::vector<double> (*values)(const Run&) = plotted_by_simulation; ///< fewer, while the last lines are hidden

    [[nodiscard]] std::size_t lines_shown(const Run& run) const { return std::min(lines.size(), values(run).size()); }
};

/// A key of one scene's own.
struct SceneKey {
    char letter;
    std::string help;
    std::function<void(Settings&, Duration now)> press;
    std::string button{}; ///< the text of a button in the panel that does the same
};

/// The names of the settings that hold a scene's code, where that can be edited.
struct CodeSettings {
    struct Pane {
        std::string file;     ///< whose content is the text
        std::string text;     ///< empty for the lesson's own code
        std::string fallback; ///< what runs while that text has an error
        std::string saved;    ///< the hash of the text as it was last read from a file, or saved to one
    };
    std::string lesson; ///< each of its values has code of its own
    std::string judged; ///< if it is set, the lesson is a lecturer's own, and only the first pane is the user's
    std::vector<Pane> panes;
    Assignments for_any_file; ///< for a file that is opened with no word on which lesson it belongs to
    Assignments exercise;     ///< while these hold, a file that is opened is an answer, and the lesson stays
    Assignments unrevealed;   ///< hides an exercise's cure again, for another lesson or a link
    Assignments built_in;     ///< forgets a lecturer's own exercise, for a built-in lesson
    /// Refuses an exercise that lacks a solution, or whose cure misses its answer. Stored ones open as no exercise.
    void (*check_exercise)(const Settings&);
};

/// All there is to know about a scene.
struct Scene {
    std::string name{};
    std::string topic{}; ///< what it teaches, short enough for its button
    std::string title{};
    std::string summary{}; ///< one sentence: what to watch, and what to try
    std::string mouse_help{};
    std::vector<SceneKey> keys{};
    std::shared_ptr<const Table> table{};
    std::vector<Preset> presets{};
    Assignments demonstration{};  ///< for a window that is given no frames of its own to show
    Assignments older_defaults{}; ///< for a screenshot that was stored before these settings existed
    std::optional<CodeSettings> code{};
    /// What side B of Compare changes: the first of these that differs from side A.
    std::vector<Assignments> contrasts{{{"fps", "20"}}, {{"fps", "60"}}};
    Plot plot{};
    std::unique_ptr<Simulation> (*simulate)(const Settings&, const Loader&) = nullptr;
    std::unique_ptr<View> (*make_view)(Renderer&) = nullptr;

    [[nodiscard]] Settings defaults() const { return Settings(table); }
    [[nodiscard]] std::span<const CodeSettings::Pane> panes() const {
        return code ? code->panes : std::span<const CodeSettings::Pane>();
    }
    [[nodiscard]] std::string lesson_in(const Settings& chosen) const {
        return code ? chosen.text(code->lesson) + chosen.text(code->judged) : "";
    }
    [[nodiscard]] const Preset& preset(const std::string& preset_name) const;
    /// The row that takes files with this ending, if there is one.
    [[nodiscard]] const Setting* opens(std::string_view extension) const;
};

/// Puts the text of a pane's file into the pane, if the settings name one.
void read_code_file(const CodeSettings::Pane& pane, Settings& settings);

} // namespace framelab
