#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace framelab {

/// Keeps members in the order they were written, which is also the order of CSV columns.
using Json = nlohmann::ordered_json;

/// Compact JSON text. Bytes that are not UTF-8, as in some file names, become U+FFFD.
[[nodiscard]] std::string to_text(const Json& json);

} // namespace framelab
