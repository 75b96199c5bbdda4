#pragma once

#include "engine/ui/host.hpp"

union SDL_Event;

namespace framelab {

/// Nothing for an event that the window has no use for. `density` is pixels to one of SDL's points.
[[nodiscard]] std::optional<Event> event_from(const SDL_Event& event, float density);

} // namespace framelab
