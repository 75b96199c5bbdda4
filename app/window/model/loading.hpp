#pragma once

#include "engine/run/saved_run.hpp"
#include "window/model/window_state.hpp"

namespace framelab {

/// All that it takes to make what the window plays. Whatever cannot be changed in a running session is opened anew.
struct SessionDesc {
    struct Side {
        SavedRun run;
        std::shared_ptr<const PictureFile> picture{};
    };

    std::vector<Side> sides;
    Arrangement arrangement{};
    Finish start{.frames = 0};    ///< of each side that has no stored state
    std::optional<bool> paused{}; ///< by default, as the window is
    bool keeps_size = false;
    std::optional<TimeRange> loop{};
    /// The user did not ask for these files just now. So one that fails is left out, with a message.
    bool may_lose_files = false;

    /// A new run, playing.
    [[nodiscard]] static SessionDesc of(const Scene& scene, const Settings& settings);
    /// Paused on the picture that one saved run or two describe.
    [[nodiscard]] static SessionDesc of(const std::vector<SavedRun>& runs);
    /// The same sides, from frame 0.
    [[nodiscard]] static SessionDesc of(const Session& session);

    [[nodiscard]] bool is_comparison() const { return sides.size() > 1; }
    [[nodiscard]] const SavedRun& edited() const { return sides.at(arrangement.edited_side).run; }
    /// Gives the edited side these settings, and the other side those of them that belong to the window.
    void edit(const Settings& settings);
    /// Whether a session that was opened as `before` can become this one only by running again.
    [[nodiscard]] bool needs_new_runs(const SessionDesc& before) const;
};

/// What a SessionDesc, or a stored state, has become.
struct LoadedState {
    WindowState state{};
    std::vector<std::string> complaints{}; ///< about files that were left out
    std::vector<std::string> unchosen{};   ///< the stored settings that came from the screen, and not from the user
};

/// Loads all that is named, which may take long. It changes nothing else, so a failure leaves the window as it was.
[[nodiscard]] LoadedState load_session(const SessionDesc& desc, const Loader& loader);

/// The moment that a screenshot of one run shows. None for any other picture, or if it needs a file that is gone.
[[nodiscard]] std::optional<Run> run_in_screenshot(const PictureFile& picture);

} // namespace framelab
