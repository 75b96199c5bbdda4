#pragma once

#include "scenes/timecode/simulation.hpp"
#include "scenes/view.hpp"

#include <memory>

namespace framelab::timecode {

[[nodiscard]] std::unique_ptr<View> make_view();

} // namespace framelab::timecode
