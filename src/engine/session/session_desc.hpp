#pragma once

#include "engine/run/saved_run.hpp"
#include "engine/session/session.hpp"

namespace framelab {

/// A SessionDesc is all that it takes to load a session. Whatever cannot be changed in a running session is opened
/// anew.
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

/// Side A has the settings of a run, and side B differs in a way that the scene suggests.
[[nodiscard]] SessionDesc comparison_of(const Scene& scene, Settings settings);

} // namespace framelab
