// Loading a session from its description.
#pragma once

#include "engine/session/session_desc.hpp"
#include "window/model/window_state.hpp"

namespace framelab {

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
