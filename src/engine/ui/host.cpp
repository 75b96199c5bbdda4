#include "engine/ui/host.hpp"

#include "engine/core/json.hpp"

#include <nlohmann/json.hpp>

namespace framelab {

std::string controls_json(const ControlPlaces& controls) {
    Json json = Json::object();
    for (const auto& [name, place] : controls) {
        json[name] = {place.x, place.y, place.width, place.height};
    }
    return to_text(json);
}

} // namespace framelab
