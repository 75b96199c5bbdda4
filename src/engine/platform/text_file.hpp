#pragma once

#include "engine/platform/input_file.hpp"

#include <string>

namespace framelab {

/// A small file's bytes. Refuses one that is larger, or that is no text. Errors give the cause alone.
[[nodiscard]] std::string read_text(const Path& path, std::size_t most_bytes);
/// The text without a byte order mark, and with a line feed at the end of each line.
[[nodiscard]] std::string as_plain_text(std::string_view saved);
/// Writes plain text, with the byte order mark and the line ends of the file that it replaces.
void write_text(const Path& path, std::string_view text);

} // namespace framelab
