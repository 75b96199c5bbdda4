#include "engine/core/json.hpp"

#include "engine/core/error.hpp"

#include <nlohmann/json.hpp>

namespace framelab {

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string escaped_for_json(const std::string& text) {
    const bool valid = Json::parse(to_text(text)) == text;
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        result += c == '%' || (!valid && byte >= 0x80) ? fmt::format("%{:02X}", byte) : std::string(1, c);
    }
    return result;
}

Json parse_shallow(std::string_view text) {
    constexpr int deepest = 16;
    return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        if (depth > deepest) {
            fail("its settings are damaged: they nest too deeply");
        }
        return true;
    });
}

} // namespace framelab
