#include "modules/display/simulation.hpp"

#include <nlohmann/json.hpp>

namespace framelab::display {

Json Panning::readings() const {
    return {{"distance", distance_at(time_)}};
}

} // namespace framelab::display
