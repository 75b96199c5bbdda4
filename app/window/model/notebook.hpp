// The typed code, which is kept apart from the state that undo puts back.
#pragma once

#include "engine/core/json.hpp"
#include "engine/run/scene.hpp"

namespace framelab {

/// The values of a scene's CodeSettings, by name.
using CodeVersion = std::map<std::string, std::string>;

/// All the code that has been typed, for each lesson. Only typing writes to it, so nothing that is opened can destroy
/// it.
///
/// A lesson's code is the values of its scene's CodeSettings. For a scene with none, every function does nothing.
class Notebook {
public:
    /// `before` became `after` by typing. Code that `before` did not show is kept as an earlier version.
    void note_typing(const Scene& scene, const Settings& before, const Settings& after);
    /// The code that a lesson shows now, typed or not. Each `stop` of a lecture, by its words, keeps its own.
    void note_shown(const Scene& scene, const Settings& settings, const std::string& stop = {});
    /// Gives the settings the code that their lesson showed last. A stop that has not been shown keeps what it names.
    void recall(const Scene& scene, Settings& settings, const std::string& stop = {}) const;
    /// Makes each lesson show what was last typed for it, as when the window resumes.
    void show_all_typed();

    /// How many typed versions of this lesson's code the settings do not show.
    [[nodiscard]] std::size_t offers(const Scene& scene, const Settings& settings) const;
    /// Gives the settings one of those: the newest, and then each older one in turn.
    void take_offer(const Scene& scene, Settings& settings) const;

    /// Adds what is typed to `stored`, which may have more from another window, and loses only what was typed over
    /// here.
    [[nodiscard]] Json merged_into(Json stored);
    void read(const Json& stored);

private:
    // By "scene/lesson".
    std::map<std::string, std::vector<CodeVersion>> typed_;  ///< the newest first
    std::map<std::string, std::vector<CodeVersion>> merged_; ///< `typed_` when it was last read or stored
    std::map<std::string, CodeVersion> shown_;
};

} // namespace framelab
