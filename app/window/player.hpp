#pragma once

#include "view/painter.hpp"
#include "window/track.hpp"

namespace framelab {

/// Moves through time and draws what is there: one run (Solo), or two against each other (Comparison).
class Player {
public:
    virtual ~Player() = default;
    /// One that has the same past and goes its own way, to be filmed.
    [[nodiscard]] virtual std::unique_ptr<Player> copy() const = 0;

    /// The run that the panel edits; none where that side is a file.
    [[nodiscard]] virtual Track* edited() = 0;
    /// The past of each run that it shows.
    [[nodiscard]] virtual std::vector<Journal*> journals() = 0;
    virtual void edit(const Settings& settings, bool paused) = 0;
    virtual void hitch_now() = 0;
    /// Takes over runs that have loaded, and says whether there were any.
    virtual bool poll() = 0;
    [[nodiscard]] virtual std::optional<Progress::Stage> loading() const = 0;

    [[nodiscard]] virtual Pacer::Options pacing() = 0;
    [[nodiscard]] virtual Duration time() const = 0;
    /// How long until the next step; none where there is nothing to step.
    [[nodiscard]] virtual std::optional<Duration> planned_length() const = 0;
    virtual void step(Duration length) = 0;
    /// To the start of the next frame.
    virtual void step_frame() = 0;
    /// To the last frame that had begun by `time`, of those that have been.
    virtual void seek(Duration time) = 0;
    /// The same, and on a simulated screen, on to `time` itself.
    virtual void seek_exactly(Duration time) = 0;
    /// Forgets the past, and runs again from the start up to `time`.
    virtual void run_again(Duration time) = 0;

    /// Draws for an area of the window. The picture may be of another size, and is then scaled to fit.
    virtual void paint(Size area, Occasion occasion) = 0;
    /// What was painted last, if anything was.
    [[nodiscard]] virtual const gl::Target* picture() const = 0;
    [[nodiscard]] virtual bool is_preview() const = 0;
    /// The view of the run that the panel edits.
    [[nodiscard]] virtual View& view() = 0;
    virtual void handle(const Input& input) = 0;
    /// What a screenshot remembers of the picture.
    [[nodiscard]] virtual std::string saved() const = 0;
    /// The command line for what is on screen.
    [[nodiscard]] virtual std::string command() const = 0;
};

/// From `now` until a run has something new to show: its next frame, or on a simulated screen, the next refresh or the
/// next step of slow motion.
[[nodiscard]] Duration until_next_picture(const Journal& journal, Duration now);
/// Moves a run on to `time`, through the frames that start by then.
void play_until(Journal& journal, Duration time);
/// A run's settings as those of a picture of its present frame.
[[nodiscard]] Settings settings_at_present(const Run& run);
/// The saved run for a picture of a run in the window.
[[nodiscard]] SavedRun saved_at_present(const Run& run);

} // namespace framelab
