// The JSON type, without its large header.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace framelab {

/// Keeps members in the order they were written, which is also the order of CSV columns.
using Json = nlohmann::ordered_json;

/// Compact JSON text. Bytes that are not UTF-8, as in some file names, become U+FFFD.
[[nodiscard]] std::string to_text(const Json& json);

/// JSON holds only UTF-8, and a file's name may be any bytes. So other bytes, and %, become %XX for `percent_decoded`.
[[nodiscard]] std::string escaped_for_json(const std::string& text);
/// Refuses JSON that nests so deeply that copying it could overflow the stack.
[[nodiscard]] Json parse_shallow(std::string_view text);

} // namespace framelab
