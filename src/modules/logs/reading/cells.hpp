#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The cells of a table, however it was saved.

namespace framelab::logs {

using Cells = std::vector<std::string_view>;

/// Splits a row into trimmed, unquoted cells; with no `delimiter`, into one. False if a quote is left open.
/// A cell points into the row, or into `rewritten` if a doubled quote in it had to be made single.
bool split_cells(std::string_view row, char delimiter, Cells& cells, std::deque<std::string>& rewritten);
/// A row's one cell, without the empty ones that a spreadsheet puts around it.
[[nodiscard]] std::string_view lone_cell(std::string_view row);
/// Reads 1234.5 from "1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5" or "1234.5 ms".
[[nodiscard]] std::optional<double> parse_cell(std::string_view cell);
/// Whether a cell is empty or one of the ways to write "not available".
[[nodiscard]] bool is_missing(std::string_view cell);

} // namespace framelab::logs
