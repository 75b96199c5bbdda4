#pragma once

#include "engine/settings/settings.hpp"

namespace framelab::logs {

/// The settings that say which frame log sets a scene's frames, and how it is read.
[[nodiscard]] Table log_settings();

} // namespace framelab::logs
