#include "scenes/display/simulation.hpp"

#include <nlohmann/json.hpp>

namespace framelab::display {

Json Panning::readings() const {
    return {{"distance", distance_at(time_)}};
}

/// It follows from the time alone.
Json Panning::state() const {
    return Json::object();
}

} // namespace framelab::display
