#pragma once

#include "scenes/catalog.hpp"
#include "scenes/recipe.hpp"
#include "timing/pacer.hpp"
#include "window/live_run.hpp"

#include <optional>

namespace framelab {

/// What the window shows: one run, or a comparison of two.
class Stage {
public:
    virtual ~Stage() = default;

    /// The run that the panel edits; none where that side is a file.
    [[nodiscard]] virtual LiveRun* edited() = 0;
    virtual void edit(const Settings& settings, bool paused) = 0;
    /// Goes back to the start, and on to `time`.
    virtual void seek(Duration time) = 0;
    virtual void hitch_now() = 0;
    /// Takes over runs that have loaded, and says whether there were any.
    virtual bool poll() = 0;
    [[nodiscard]] virtual std::optional<Progress::Stage> loading() const = 0;

    [[nodiscard]] virtual Pacer::Options pacing() = 0;
    [[nodiscard]] virtual Duration time() const = 0;
    /// How long until the next step; none where there is nothing to step.
    [[nodiscard]] virtual std::optional<Duration> planned_length() const = 0;
    virtual void step(std::optional<Duration> measured) = 0;

    /// Draws for an area of the window. The picture may be of another size, and is then scaled to fit.
    virtual const gl::Target& paint(Size area, bool paused) = 0;
    virtual void handle(const Input& input) = 0;
    /// What was painted last, with its settings.
    [[nodiscard]] virtual Image screenshot() = 0;
    /// The command line for what is on screen.
    [[nodiscard]] virtual std::string command() const = 0;
};

/// A run's settings as those of a picture of its present frame.
[[nodiscard]] Settings settings_at_present(const Run& run);
/// How to start a run on the picture that a recipe describes.
[[nodiscard]] LiveRun::Start start_of(const Recipe& recipe);
/// The recipe for a picture of a run in the window.
[[nodiscard]] Recipe recipe_at_present(const Run& run);

} // namespace framelab
