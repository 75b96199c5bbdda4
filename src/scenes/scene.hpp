#pragma once

#include "core/json.hpp"
#include "scenes/asset_store.hpp"
#include "settings/settings.hpp"
#include "timing/time.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <memory>
#include <optional>

namespace framelab {

/// The mouse or the keys, as a scene gets them. Places and distances are in pixels of the picture.
struct Input {
    enum class Type { press, click, drag, scroll, walk };

    Type type = Type::click;
    glm::vec2 place{};
    glm::vec2 moved{};
    float notches = 0;
    glm::vec3 walked{}; ///< seconds that keys were held: right, up, forward
};

/// What moves in a scene. It never reads a clock, and needs no OpenGL.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// Takes the settings: once at the start, and again whenever one that applies live changes.
    virtual void configure(const Settings& settings) = 0;
    virtual void step(const Frame& frame) = 0;
    /// A tree of numbers and strings, of the same shape at every frame: the JSON, the CSV and the plots.
    [[nodiscard]] virtual Json readings() const = 0;

    /// All that steps have changed, for a screenshot to keep. `restore` must survive any JSON, by throwing.
    [[nodiscard]] virtual Json state() const = 0;
    virtual void restore(const Json& state, const Frame& frame) = 0;

    /// Turns input into edits of the settings.
    virtual void handle(const Input& /*input*/, Settings& /*settings*/) const {}
    /// What the user should know about the files that were loaded.
    [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }
    /// Where its lens is focused, if it has one.
    [[nodiscard]] virtual std::optional<double> focus() const { return std::nullopt; }
    /// Lines of figures for the panel.
    [[nodiscard]] virtual std::vector<std::string> status() const { return {}; }
};

/// Settings by name, as text.
using Assignments = std::vector<std::pair<std::string, std::string>>;

struct Preset {
    std::string name;
    std::string help;
    Assignments settings;
};

/// A live chart of readings, in the panel. Its lines take the colours of naive, correct and third, in that order.
struct Plot {
    std::string title;
    std::vector<std::pair<std::string, std::string>> lines; ///< label, flattened reading
};

/// All there is to know about a scene, but how to draw it.
struct Scene {
    std::string name{};
    std::string summary{}; ///< one sentence: what to watch, and what to try
    std::string mouse_help{};
    std::shared_ptr<const Table> table{};
    std::vector<Preset> presets{};
    Assignments demonstration{}; ///< for a window that is given no frames of its own to show
    Assignments first_look{};    ///< for one quick picture, while the window compiles the shaders of the full one
    Assignments compare_a{{"fps", "20"}};
    Assignments compare_b{{"fps", "60"}};
    Plot plot{};
    Assignments csv_aliases{}; ///< more columns: their name, and the flattened reading that they repeat
    std::unique_ptr<Simulation> (*simulate)(const Settings&, const Loader&) = nullptr;

    [[nodiscard]] Settings defaults() const { return Settings(table); }
    [[nodiscard]] const Preset& preset(const std::string& preset_name) const;
};

void assign(Settings& settings, const Assignments& assignments);
/// Sets a path, or adds the file to a list with its other fields at their defaults.
void give_file(Settings& settings, const std::string& name, const Path& file);
/// A scene's rows and then the common ones, some with other defaults.
[[nodiscard]] std::shared_ptr<const Table> with_common_settings(Table own, const Assignments& defaults = {});
/// A list setting whose items are AT:MS.
[[nodiscard]] Setting episode_list(std::string name, std::string label, std::string help);

} // namespace framelab
