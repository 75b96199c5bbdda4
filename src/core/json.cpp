#include "core/json.hpp"

#include <nlohmann/json.hpp>

namespace framelab {

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace framelab
