#pragma once

#include "engine/cli/arguments.hpp"
#include "engine/run/saved_run.hpp"

// The words that name a run, such as `spheres --fps 10`: on a command line, in a link, or in a lecture's stop.

namespace framelab {

struct RunSyntax {
    const Catalog& catalog;
    Usage usage;                     ///< with the flags that it has beside those of a run
    bool takes_state = true;         ///< --state
    bool takes_comparison = false;   ///< --from may name a screenshot of Compare
    bool goes_on_from_state = false; ///< so that a later --time keeps a screenshot's state
    /// Of words that a file holds, which may be a stranger's. They can name only plain files to read, which are found
    /// here.
    std::optional<Path> folder{};

    /// The usage, with the scene's name, --preset, --from and the settings of `scene`, if one is known.
    [[nodiscard]] Usage usage_for(const Scene* scene) const;
    /// The scene that the words name, or that their screenshot shows.
    [[nodiscard]] const Scene& scene_in(const Words& words) const;
};

struct RunWords {
    Arguments arguments;
    std::vector<SavedRun> runs; ///< one, or the two sides of a comparison
};

[[nodiscard]] RunWords parse_run_words(const RunSyntax& syntax, const Words& words);
/// Adds the scene's demonstration, unless the arguments give the run frames of its own to show.
void add_demonstration(SavedRun& run, const Arguments& arguments);

} // namespace framelab
