#pragma once

#include "scenes/ships/simulation.hpp"
#include "scenes/view.hpp"

#include <memory>

namespace framelab::ships {

[[nodiscard]] std::unique_ptr<View> make_view();

} // namespace framelab::ships
