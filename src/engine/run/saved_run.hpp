#pragma once

#include "engine/run/catalog.hpp"
#include "engine/run/run.hpp"

// What a screenshot remembers. docs/formats.md describes it.

namespace framelab {

constexpr int saved_run_version = 1;

/// How to make one run's picture again.
struct SavedRun {
    const Scene* scene = nullptr;
    Settings settings;
    Duration time{};
    std::map<std::string, std::string> hashes{}; ///< of the files that the settings name
    /// JSON, for a run that cannot be stepped again: one on the real clock, or whose settings changed on the way.
    std::string state{};
    std::string view{}; ///< JSON, on the first run of a comparison: how its sides were shown

    /// Where a run that starts from this has the picture.
    [[nodiscard]] Finish finish() const { return state.empty() ? offscreen_finish(settings) : Finish{.frames = 0}; }
    /// The state is dropped if the run would have gone otherwise with these.
    void change_settings(const Settings& changed);
};

[[nodiscard]] SavedRun saved_run_of(const Run& run, bool with_state);
/// One saved run for a screenshot; two for a comparison.
[[nodiscard]] std::string print_saved_runs(const std::vector<SavedRun>& saved_runs);
/// Errors give the cause alone.
[[nodiscard]] std::vector<SavedRun> parse_saved_runs(const std::string& text, const Catalog& catalog);

/// The scene of a stored run. Another build may have stored settings that this one lacks. Those that are empty or
/// "auto" ask for nothing, and any other is refused.
[[nodiscard]] const Scene& stored_scene(const Json& run, const Catalog& catalog);

/// Finds each file that the saved run still names: where it was, or else beside the picture. Refuses a missing or
/// changed one.
void locate_files(SavedRun& saved, const Path& picture);
/// Puts a new run into the saved run's state. Errors give the cause alone.
void restore_state(Run& run, const std::string& state);
/// Settings by name, for a window that resumes, perhaps in another folder. Unlike a screenshot's, they have the code
/// file, and every path is absolute.
[[nodiscard]] Json json_to_resume(const Settings& settings);
[[nodiscard]] Json json_to_resume(const Setting& row, std::vector<std::string> words);
/// `settings`, with the values that `json` has.
[[nodiscard]] Settings settings_to_resume(Settings settings, const Json& json);

/// The words after `framelab COMMAND` that give this run: its scene, its settings and, as `--state`, any state.
[[nodiscard]] std::string command_words(const SavedRun& saved);
/// The JSON in a value of `--state`. Errors give the cause alone.
[[nodiscard]] std::string state_in_word(std::string_view word);

} // namespace framelab
